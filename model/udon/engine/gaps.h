// What a run has left out. A behaviour that needs something the simulator lacks stops on every
// client at once, and nothing about it is judged from then on. So does whatever it might have gone
// on to change, since running that without it would be a guess.
//
// Where the simulator has only a plausible answer, as for a raycast, the behaviour runs on. It and
// whatever it could change are marked, and what then goes wrong with them is a gap, not a finding.
#ifndef MODEL_UDON_ENGINE_GAPS_H
#define MODEL_UDON_ENGINE_GAPS_H

#include "model/udon/engine/engine.h"

// Each array is by the world's numbering; a copy made by Instantiate counts as its original.
typedef struct Gaps {
    bool *is_left_out;         // By behaviour.
    bool *is_activity_unknown; // By object.
    bool *is_state_unknown;    // By component.
    const char **guesses;      // By behaviour: the first that it rests on. Null until there is one.
    bool is_shared;            // The arrays are still the world's.
    UsNotes notes;             // Why, for each behaviour that was added here.
    const LinkedMethod *endless; // The last outermost event to run out of steps, on any client.
    uint32_t *probes;            // The judge's.
} Gaps;

// Those of a world before anything runs.
const Gaps *gaps_survey(const World *world);
Gaps gaps_for_run(const World *world, uint32_t *probes);

void gaps_leave_out(Actor *actor, const char *reason);
// A value has been given to a behaviour that is left out, which might have done anything with it.
void gaps_hand_over(Actor *receiver, UdonValue value);

// `guess` completes "this followed ...".
void gaps_guess(Actor *actor, const char *guess);

static inline const char *gaps_guess_of(const Gaps *gaps, uint32_t behaviour) {
    return gaps->guesses != NULL ? gaps->guesses[behaviour] : NULL;
}

static inline const char *actor_guess(const Actor *actor) {
    return gaps_guess_of(actor->engine->gaps, actor->origin);
}

static inline bool actor_is_left_out(const Actor *actor) {
    return actor->engine->gaps->is_left_out[actor->origin];
}

bool gaps_hide_activity(const Engine *engine, uint32_t object);
bool gaps_hide_state(const Engine *engine, uint32_t component);

#endif
