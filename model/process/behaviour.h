// The script: the class itself (behaviour.c), and a subclass that reacts to its hooks (subclass.c).
#ifndef MODEL_PROCESS_BEHAVIOUR_H
#define MODEL_PROCESS_BEHAVIOUR_H

#include "model/process/process.h"

typedef enum ProcessMutant {
    PROCESS_FAITHFUL,
    NO_RUN_CHECK,
    RUN_CHECK_AT_LEAST,
    NO_OWNER_CHECK,
    CLEANUP_ALWAYS,
    CLEANUP_NEVER,
    NO_LATCH,
    LATCH_KEPT_BY_CLEANUP,
    TAKEOVER_ON_LEFT_ONLY,
    TAKEOVER_ON_TRANSFER_ONLY,
    NO_SUSPENSION_CLAIM,
    NO_TICK_DEADLINE,
    EX_OWNER_TICKS,
    NO_HEARTBEAT,
    NO_RESTART_ON_PACKET
} ProcessMutant;

enum {
    PROCESS_HOOK_COUNT = PROCESS_METHOD_COUNT - PROCESS_STARTED
};

typedef US_LIST(const UsAct *) Reactions;

typedef struct ProcessState {
    bool latch;   // "I have already taken over."
    bool loop_on; // "A tick is scheduled."
    UsTime tick_due;
    UsTime resync_due;

    // Kept for the observables.
    int32_t rejected;
    int32_t rejected_stale;
    int32_t hook_counts[PROCESS_HOOK_COUNT];
    US_LIST(uint8_t) hook_history;

    Reactions armed[PROCESS_HOOK_COUNT];
} ProcessState;

extern const UsScript process_script;

void process_run_hook(UsBehaviour *self, const UsCall *call);

// clang-format off
#define PROCESS_SUBCLASS_METHODS \
    [PROCESS_STARTED] = {"OnProcessStarted", process_run_hook, .is_hook = true}, \
    [PROCESS_STOPPED] = {"OnProcessStopped", process_run_hook, .is_hook = true}, \
    [PROCESS_COMPLETED] = {"OnProcessCompleted", process_run_hook, .is_hook = true}, \
    [PROCESS_CLEANUP] = {"OnProcessCleanup", process_run_hook, .is_hook = true}, \
    [PROCESS_UPDATE] = {"OnProcessUpdate", process_run_hook, .is_hook = true}, \
    [PROCESS_TAKEOVER] = {"OnBecameProcessOwner", process_run_hook, .is_hook = true}, \
    [PROCESS_ANNOUNCED] = {"Announced", process_run_hook, .rate = US_DEFAULT_RATE}
// clang-format on
void process_hash_state(const UsBehaviour *self, UsStateHash *hash);

#endif
