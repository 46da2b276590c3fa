// A hardened Process: the same public calls and hooks, on another protocol.
//
// A call only makes a wish, which its caller repeats to the owner until the synced fields show that
// it is met or outdated (wishes.c). The owner grants wishes in OnPreSerialization, and only while
// it is in control: it has called the roll, and no other awake player takes itself for the owner
// (control.c). So the invariant is that a run starts or ends (run.c) on one client at a time, from
// the latest state, and in the very step in which the packet that tells of it leaves.
#ifndef MODEL_PROCESS_HARDENED_HARDENED_H
#define MODEL_PROCESS_HARDENED_HARDENED_H

#include "model/process/behaviour.h"

// The values of the setting `hardened`. Leaving a cure out is one `if`, and shows what it is for.
typedef enum ProcessDesign {
    PROCESS_ORIGINAL,
    PROCESS_ALL_CURES,
    WITHOUT_COMMIT,
    WITHOUT_ROLL_CALL,
    WITHOUT_HEIR,
    WITHOUT_RETRY,
    WITHOUT_ASKED_AT,
    WITHOUT_ASKED_HANDOFF,
    WITHOUT_QUEUED_END,
    WITHOUT_LATCH_RELEASE,
    WITHOUT_TAKEOVER_SEND,
    WITHOUT_IDLE_REPEAT,
    WITHOUT_TICK_RETRY
} ProcessDesign;

// Server times, in microseconds.
enum {
    PROCESS_CHANGED_AT = PROCESS_TOKEN + 1, // Of the latest start or end.
    PROCESS_HANDED_AT                       // Of the latest handoff that was asked for.
};

enum {
    PROCESS_ASK = PROCESS_RELAY,
    PROCESS_CALL_ROLL,
    PROCESS_ANSWER_ROLL,
    PROCESS_DO_CHORES,
    PROCESS_HARDENED_METHOD_COUNT
};

typedef struct Wish {
    ProcessMethod method; // One of the three requests, or PROCESS_SET_OWNER.
    UsValue argument;
    UsTime asked_at;
    int32_t ticket; // The same each time that it is sent; 0 if there is no wish.
} Wish;

typedef enum WishKind {
    WISH_TO_START,
    WISH_TO_END,
    WISH_TO_HAND_OVER,
    WISH_KIND_COUNT
} WishKind;

typedef struct Control {
    bool is_held;
    bool has_claimed; // From a sleeper, and nothing has changed since.
    int32_t roll;     // The number of the roll call under way, or 0.
    US_LIST(UsPlayer) answered;
    UsTime roll_called_at;
    UsTime news_is_stale_until; // After waking. An answer ends that early.
    UsTime contested_until;     // A rival has called the roll, and may have claimed and then slept.
} Control;

typedef struct HardenedProcess {
    ProcessState base; // First, for the subclass and the observables.
    uint32_t pending_ticks;
    UsTime idle_repeat_due;

    Wish wishes[WISH_KIND_COUNT]; // The latest of each kind.
    US_LIST(Wish) inbox;
    UsTime last_frame_at;
    bool is_committing;
    UsPlayer next_owner; // Gets the object once the packet has left.

    Control control;
} HardenedProcess;

static inline bool lacks(const UsBehaviour *self, ProcessDesign cure) {
    return self->settings[PROCESS_HARDENED] == cure;
}

static inline bool sees_a_run(const UsBehaviour *self) {
    return self->fields[PROCESS_RUNNING].integer != 0;
}

static inline UsValue time_value(UsTime time) {
    return (UsValue){.type = US_INT64, .integer = time};
}

// script.c
extern const UsScript process_hardened_script;

// hash.c
void process_hash_hardened(const UsBehaviour *self, UsStateHash *hash);

// rulings.c
extern const char *const process_design_words[];
extern const UsVariant process_hardened;

// run.c
void process_begin_run(UsBehaviour *self, UsValue wants_update);
void process_end_run(UsBehaviour *self, bool completed);
void process_grant_request(UsBehaviour *self, const UsCall *call);
void process_follow_charge(UsBehaviour *self); // After any news of the owner or the run.
void process_tick(UsBehaviour *self, const UsCall *call);

// wishes.c
void process_wish_for_start(UsBehaviour *self, const UsCall *call);
void process_wish_for_end(UsBehaviour *self, const UsCall *call);
void process_wish_for_handoff(UsBehaviour *self, const UsCall *call);
void process_ask_once(UsBehaviour *self, ProcessMethod method, UsValue argument);
void process_repeat_wishes(UsBehaviour *self);
void process_hear_wish(UsBehaviour *self, const UsCall *call);
void process_prepare_commit(UsBehaviour *self); // In Update.
void process_commit(UsBehaviour *self);
void process_finish_commit(UsBehaviour *self, bool success, uint64_t byte_count);

// control.c
void process_doubt_news(UsBehaviour *self); // On waking.
void process_give_up_control(UsBehaviour *self);
void process_restart_roll(UsBehaviour *self);
void process_repeat_roll(UsBehaviour *self);
void process_seek_control(UsBehaviour *self); // In Update.
void process_hear_roll(UsBehaviour *self, const UsCall *call);
void process_hear_answer(UsBehaviour *self, const UsCall *call);

#endif
