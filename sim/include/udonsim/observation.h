// One stream of observations feeds the checkers, the digest and the trace.
#ifndef UDONSIM_OBSERVATION_H
#define UDONSIM_OBSERVATION_H

#include <udonsim/message.h>
#include <udonsim/vocabulary.h>

// Each comment names the members that the kind fills in, beside `time` and `player`.
typedef enum UsSeen {
    // On a behaviour: `target` is its index, and `fields` and `owner` are its state at this moment.
    US_SEEN_ENTER,   // what: a call. number: its UsCause. other: the player in it. values, serial.
    US_SEEN_EXIT,    // what: the call. number: 1 if OnOwnershipRequest approved.
    US_SEEN_WARNING, // text.
    US_SEEN_ERROR,   // text.
    US_SEEN_HALT,    // text.
    US_SEEN_SHOW,    // what, text, values: from us_show().
    US_SEEN_TIMER_SET,      // what: the method. number: the delay.
    US_SEEN_SEND_REQUESTED, // RequestSerialization, whether or not it did anything.
    US_SEEN_EVENT_CALLED,   // what: the method. number: the UsEventTarget. values, serial.
    US_SEEN_EVENT_QUEUED,   // what, serial: it must wait for a rate limit or the byte budget.
    US_SEEN_SEND_FAILED,    // text: why a packet or an event was not sent.
    US_SEEN_PACKET_SENT,    // values, serial. number: its size.
    US_SEEN_PACKET_APPLIED, // values, serial (0 for an unsent snapshot). other: its sender.
    US_SEEN_PACKET_SKIPPED, // serial, other.
    US_SEEN_PACKET_REFUSED, // serial. By the server; `player` sent it.
    US_SEEN_SEND_HELD,      // A send fell due while an ownership request was open.
    US_SEEN_MARK_DROPPED,   // Unsent data will now never be sent.
    US_SEEN_FINAL,          // For each copy on each awake client. number: UsFinalFlag bits.

    // On an object: `target` is its index.
    US_SEEN_SET_OWNER, // other: the player named. Seen even if the call did nothing.
    US_SEEN_BELIEF,    // other: whom the player now believes the owner.
    US_SEEN_RECORD,    // other: the new owner of record. On the server, so there is no `player`.
    US_SEEN_GRABBED,
    US_SEEN_DROPPED, // After the callbacks. number: 1 if robbed.
    US_SEEN_MOVED,   // values: the position.

    // On a client.
    US_SEEN_ACTION,  // what: the action. act. number: 1 if the network was idle.
    US_SEEN_STARTED, // A new client is about to run Start. other: the master.
    US_SEEN_SUSPENDED,
    US_SEEN_WOKE,
    US_SEEN_GONE,          // what: a UsDeparture. Only their last callbacks can follow.
    US_SEEN_DATA_WRITTEN,  // text: the key. values: the value.
    US_SEEN_DATA_SENT,     // The whole store left for the server. number: its size.
    US_SEEN_DATA_REFUSED,  // It was over the limit. number: its size.
    US_SEEN_DATA_RESTORED, // Just before the local player's OnPlayerRestored.

    // On the run.
    US_SEEN_NEW_INSTANCE, // other: the first master, who owns everything.
    US_SEEN_TIMERS_STOPPED,
    US_SEEN_END, // After the US_SEEN_FINALs. A run that was cut off has neither.

    // Not in the digest. A checker gets the first only after us_await_step_end(), and no others.
    US_SEEN_STEP_END,  // A message, timer, frame or line is done, with all that nested in it.
    US_SEEN_SENT,      // message. number: when it will arrive.
    US_SEEN_RECEIVED,  // message. what: its UsFate.
    US_SEEN_EXPECT,    // text: the line and its result. number: 1 if met.
    US_SEEN_VIOLATION, // what: the property. text: what was expected.
    US_SEEN_RUN,       // From us_tell_run(). text: the event. values: its object. number: is_frame.
    US_SEEN_RETURN,    // From us_tell_return(). These two have a `target` too.
    US_SEEN_CODE,      // code: from us_show_code(). Only a checker gets it.
} UsSeen;

enum {
    US_SEEN_KIND_COUNT = US_SEEN_CODE + 1
};

// A call is a callback, or one of the script's methods.
typedef enum UsCallId {
    US_ON_START,
    US_ON_UPDATE,
    US_ON_PLAYER_JOINED,
    US_ON_PLAYER_LEFT,
    US_ON_PLAYER_SUSPEND_CHANGED, // Its one value is whether that player is suspended.
    US_ON_PLAYER_RESTORED,
    US_ON_PLAYER_DATA_UPDATED,
    US_ON_MASTER_TRANSFERRED,
    US_ON_OWNERSHIP_REQUEST, // `other` is the would-be owner.
    US_ON_OWNERSHIP_TRANSFERRED,
    US_ON_PRE_SERIALIZATION,
    US_ON_POST_SERIALIZATION,
    US_ON_FIELD_CHANGED, // Its one value is the field's index.
    US_ON_DESERIALIZATION,
    US_ON_PICKUP,
    US_ON_DROP,
    US_ON_PICKUP_USE_DOWN,
    US_ON_PICKUP_USE_UP,
    US_CALLBACK_COUNT
} UsCallId;

#define US_METHOD_CALL(method) (US_CALLBACK_COUNT + (uint32_t)(method))

// Udon's name for the callback, or the script's for the method.
const char *us_call_name(const UsScript *script, uint32_t call);

typedef enum UsCause {
    US_CAUSE_DIRECT,
    US_CAUSE_NETWORK, // `other` sent it.
    US_CAUSE_TIMER,
    US_CAUSE_EARLY_TIMER
} UsCause;

typedef enum UsDeparture {
    US_LEFT,
    US_CRASHED,
    US_REMOVED // For sleeping too long.
} UsDeparture;

typedef enum UsFate {
    US_HANDLED,
    US_PILED_UP, // The client sleeps; it is seen again when handled.
    US_LOST
} UsFate;

typedef enum UsFinalFlag {
    US_FINAL_STRANDED = 1,
    US_FINAL_HALTED = 2
} UsFinalFlag;

// Its pointers last only for the call that it is passed to; what its values point to lasts the run.
typedef struct UsObservation {
    UsTime time;
    UsSeen kind;
    uint32_t what;
    UsPlayer player; // On whose client it happened.
    UsPlayer other;
    int64_t number;
    uint32_t target;
    uint32_t serial; // Ties a network event or packet to its delivery. Counts from 1.
    UsPlayer owner;  // Whom `player` believes the owner of the behaviour's object.
    uint32_t value_count;
    const UsValue *values;
    const UsValue *fields;
    union {
        const char *text;
        const UsAct *act;
        const UsMessage *message;
        const void *code;
    };
} UsObservation;

#endif
