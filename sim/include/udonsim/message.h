// Everything that waits in the kernel's queue: messages on a link, and a client's own alarms.
// Traces see those on links; models never see any.
#ifndef UDONSIM_MESSAGE_H
#define UDONSIM_MESSAGE_H

#include <udonsim/script.h>

typedef enum UsMessageKind {
    // To the server, from `client`.
    US_UP_JOIN,
    US_UP_LEAVE,
    US_UP_CRASH,
    US_UP_SUSPEND,
    US_UP_WAKE,
    US_UP_EVENT,   // Calls method `detail` of behaviour `target`; `extra` is a UsEventTarget.
    US_UP_PACKET,  // The fields of behaviour `target`, in term `detail`.
    US_UP_REQUEST, // That `subject` own object `target`, which `client` believed was `other`'s.
    US_UP_ANSWER,  // To ask number `detail` about object `target`; `extra` is 1 for approval.
    US_UP_RESTORED,
    US_UP_DATA,
    // From the server, to `client`. `sender` is the player whose message caused it.
    US_DOWN_WELCOME,
    US_DOWN_JOINED,
    US_DOWN_LEFT,            // `other` is the master now.
    US_DOWN_SUSPEND_CHANGED, // `extra` is 1 for asleep.
    US_DOWN_EVENT,
    US_DOWN_PACKET,  // `extra` is 1 if it will be lost on the way.
    US_DOWN_ASK,     // Number `detail`: may `subject` have object `target`?
    US_DOWN_VERDICT, // `subject` owns object `target` in term `detail`; `extra` is 1 if granted.
    US_DOWN_RESTORED,
    US_DOWN_DATA,
    // Alarms on `client`.
    US_DUE_TIMER,
    US_DUE_ANSWER,
    US_DUE_SEND,
    US_DUE_METHOD_TOKEN,
    US_DUE_SHARED_TOKEN,
    US_DUE_BUDGET,
    US_DUE_RESTORE,
    US_DUE_DATA,
    // The platform's own.
    US_DUE_REMOVAL,
    US_DUE_FRAME,
    US_MESSAGE_KIND_COUNT
} UsMessageKind;

typedef struct UsMessage {
    UsMessageKind kind;
    UsPlayer client;
    UsPlayer sender;
    UsPlayer subject;
    UsPlayer other;
    uint32_t target;
    uint32_t detail;
    uint32_t extra;
    uint32_t serial; // Of the event or packet, the same on both of its hops.
    uint32_t place;  // Among the messages of its link, from 1.
    uint32_t count;
    union {
        const UsValue *values; // `count` arguments or fields.
        const void *payload;
    };
} UsMessage;

#endif
