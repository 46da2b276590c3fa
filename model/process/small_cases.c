// What `check --exhaustive` needs of the script: the lines to try, and its state's hash.
#include "model/process/behaviour.h"
#include "model/process/vocabulary.h"

#include <udonsim/state_hash.h>

// Every action, and a reaction in every hook. The first run is number 1, so a request for 1 can be
// current or stale, and one for 2 early or current.
const char *const process_small_acts[] = {"start",
                                          "start updates",
                                          "stop",
                                          "complete",
                                          "claim",
                                          "give PLAYER",
                                          "request-start",
                                          "request-stop 1",
                                          "request-complete 2",
                                          "announce",
                                          "on started stop",
                                          "on stopped start",
                                          "on completed start",
                                          "on cleanup start",
                                          "on update stop",
                                          "on takeover stop",
                                          "on announced start",
                                          NULL};

// Left out, since only rules read them: rejected, rejected_stale, hook_counts, hook_history.
void process_hash_state(const UsBehaviour *self, UsStateHash *hash) {
    const ProcessState *state = self->state;
    US_HASH_FLAGS(hash, state->latch, state->loop_on);
    if (state->loop_on) { // Switching it on sets both afresh.
        us_hash_wait(hash, state->tick_due);
        us_hash_wait(hash, state->resync_due);
    }
    for (uint32_t hook = 0; hook < PROCESS_HOOK_COUNT; hook++) {
        for (uint32_t i = 0; i < state->armed[hook].count; i++) {
            us_hash_number(hash, hook);
            us_hash_act(hash, state->armed[hook].items[i]);
        }
    }
    us_hash_number(hash, PROCESS_HOOK_COUNT);
}
