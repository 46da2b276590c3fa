// What a run has left out. A behaviour that needs something the simulator lacks stops on every
// client at once, and nothing about it is judged from then on. So does whatever it might have gone
// on to change, since running that without it would be a guess.
#ifndef MODEL_UDON_BINDING_GAPS_H
#define MODEL_UDON_BINDING_GAPS_H

#include "model/udon/binding/view.h"

// Each array is by the stage's numbering; a copy made by Instantiate counts as its original.
typedef struct Gaps {
    bool *is_left_out;         // By behaviour.
    bool *is_activity_unknown; // By object.
    bool *is_state_unknown;    // By component.
    bool is_shared;            // The arrays are still the stage's.
    UsNotes notes;             // Why, for each behaviour that was added here.
    uint32_t *probes;          // The judge's.
} Gaps;

// Those of a stage before anything runs.
const Gaps *gaps_survey(const Stage *stage);
Gaps gaps_for_run(const Stage *stage, uint32_t *probes);

void gaps_leave_out(Actor *actor, const char *reason);
// A value has been given to a behaviour that is left out, which might have done anything with it.
void gaps_hand_over(Actor *receiver, UdonValue value);

static inline bool actor_is_left_out(const Actor *actor) {
    return actor->view->gaps->is_left_out[actor->origin];
}

bool gaps_hide_activity(const View *view, uint32_t object);
bool gaps_hide_state(const View *view, uint32_t component);

#endif
