// What the two halves of `can-go-on` share: going_on.c plays, and jam.c says what is stuck.
#ifndef MODEL_UDON_EXPERIMENTS_GOING_ON_H
#define MODEL_UDON_EXPERIMENTS_GOING_ON_H

#include "model/udon/experiments/leftovers.h"

typedef struct Variable {
    const Facet *facet; // As it was at the departure.
    uint64_t last_hash;
    uint32_t twin_moves; // But for the discounted.
    bool moved_in_twin;
    bool moved_unasked; // In the twin, before anyone acted.
    bool has_moved;     // Without the leaver.
} Variable;

// One behaviour's variables, which are consecutive.
typedef struct Holder {
    Variable *variables;
    uint32_t count;
    bool has_reacted; // To the departure.
} Holder;

typedef struct Trial {
    UsExperiment *experiment;
    const UsLine *departure;
    bool is_asleep; // They do not leave, but fall asleep.
    Identity leaver;
    uint32_t witness; // A player who stays.
    uint32_t newcomer;
    uint32_t substitute; // For the leaver.
    View at_departure;
    Variable *variables; // As its facets.
    Holder *holders;     // By placement.
    UsWatcher watcher;
    bool is_twin;
    bool is_discounted;  // What moves now is the leaver's own doing, or a welcome to the newcomer.
    bool has_progressed; // Since the twin's latest step.
    bool has_tried_everything;
    uint32_t move_count; // That there were to try.
    View leftovers;      // See find_leftovers(). Only for reporting.
    UsLines steps;       // The twin's, as is the next.
    View twin_sight;
} Trial;

static inline const World *world_of(const Trial *trial) {
    return experiment_world(trial->experiment);
}

// Whether the variable is stuck, for all that has been played so far.
bool jam_holds(const Trial *trial, const Variable *variable);
// Whether enough of some behaviour is, and that is worth making sure of.
bool jam_is_sought(const Trial *trial);
void jam_report_all(Trial *trial); // It may begin another side play.

#endif
