// Stands in for an author's subclass. It gives each run a token, so that runs with one number can
// be told apart, and performs the reactions that a scenario has armed.
#include "model/process/behaviour.h"

void process_run_hook(UsBehaviour *self, const UsCall *call) {
    ProcessState *state = self->state;
    const uint32_t hook = call->method - PROCESS_STARTED;
    state->hook_counts[hook]++;
    if (call->method != PROCESS_UPDATE && call->method != PROCESS_ANNOUNCED) {
        US_PUSH(us_arena(self->client), state->hook_history, (uint8_t)hook);
    }
    if (call->method == PROCESS_STARTED) {
        us_set_field(self, PROCESS_TOKEN, us_int((int32_t)us_unique_number(self->client)));
    } else if (call->method == PROCESS_CLEANUP) {
        us_set_field(self, PROCESS_TOKEN, us_int(0));
    }
    // Taken first, so that what a reaction arms waits for the next time.
    const Reactions reactions = state->armed[hook];
    state->armed[hook] = (Reactions){0};
    for (uint32_t i = 0; i < reactions.count; i++) {
        us_perform(self->client, reactions.items[i]);
    }
}
