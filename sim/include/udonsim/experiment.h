// Some properties cannot be seen in one run: "a race ends as some order would" needs those orders
// too. Such a property has an experiment, which is given a run's scenario and makes side plays of
// its own to compare. It is a pure function of that scenario, so what it finds replays and shrinks
// like any other failure. It changes neither the run nor its digest.
//
// An experiment has one side play at a time, and can go back to one earlier moment of it.
#ifndef UDONSIM_EXPERIMENT_H
#define UDONSIM_EXPERIMENT_H

#include <udonsim/play.h>
#include <udonsim/snapshot.h>

// A search's way into a scenario that it has been playing. It saves time, and changes no result.
typedef struct UsShortcut {
    UsArena *arena; // The play's.
    // A play of at most so many of the scenario's lines, whose clock has not passed `time`.
    UsPlay *(*ride)(void *context, uint32_t line_count, UsTime time);
} UsShortcut;

typedef struct UsExperimentOptions {
    const char *subject; // If not null, no other is reported.
    // Says that a subject is known already, which spares the cost of making sure. May be null.
    bool (*is_old_news)(void *context, const char *subject, bool is_warning);
    const UsShortcut *shortcut; // May be null.
    void *context;              // For both.
} UsExperimentOptions;

// How a side play's header differs from the scenario's.
typedef struct UsSideCast {
    uint32_t early_guests; // There from the start, after the scenario's own players.
    uint32_t late_guests;  // They have seats, and may be made to join.
    uint32_t id_offset;    // Added to every player's id.
    // Each name becomes one that no script could hold by chance.
    bool has_odd_names;
    bool is_long; // Frames back off, whatever the scenario's `idle-frame`.
} UsSideCast;

struct UsExperiment {
    const UsScenario *scenario; // Its players are in order of seat, and it has no `expect`.
    UsJudge judge;              // For what is found, which is always explained.
    UsArena scratch;            // Lasts as long as the experiment.
    UsExperimentOptions options;

    // The side play. Its header has the scenario's lines, for the players as they are numbered
    // there; its last names are the late guests.
    const UsScenario *header;
    UsPlay *play;
    // It has been cut off or abandoned, or the budget is spent. Nothing found then counts.
    bool is_spoilt;

    // The rest is for side_play.c and experiment.c alone.
    UsArena *play_arena;
    UsArena own_arena;
    UsArenaCopy fork;
    uint64_t work_counted; // Of the side play's, into the judge's.
};

// Starts a side play, and plays so many of the scenario's lines and then until `time`. Fails if the
// model has too few seats.
bool us_begin_side_play(UsExperiment *experiment, UsSideCast cast, uint32_t line_count,
                        UsTime time);
void us_set_fork(UsExperiment *experiment);
void us_back_to_fork(UsExperiment *experiment);
// For an experiment that needs more moments than one, in place of the fork. See us_save_arena().
void us_prepare_for_snapshots(UsExperiment *experiment); // Before its first side play.
UsSnapshot *us_save_side_play(UsExperiment *experiment, UsSnapshotStore *store,
                              const UsSnapshot *like);
void us_restore_side_play(UsExperiment *experiment, const UsSnapshot *snapshot);

UsTime us_side_time(const UsExperiment *experiment);
void us_side_wait_until(UsExperiment *experiment, UsTime time); // One in the past does nothing.
void us_side_wait(UsExperiment *experiment, UsTime duration);
// Now. Returns whether it could happen.
bool us_side_act(UsExperiment *experiment, uint32_t player, UsAct act);
// The header's lines from that one on, at their times. Lags end with them, as in any run.
void us_side_play_rest(UsExperiment *experiment, uint32_t first);
void us_side_end_lags(UsExperiment *experiment);
UsClient *us_side_client(const UsExperiment *experiment, uint32_t player); // Null unless awake.
// Until it is given null, or the play goes back. The watcher must not be in the play's arena.
void us_side_watch(UsExperiment *experiment, const UsWatcher *watcher);

static inline uint32_t us_late_guest(const UsExperiment *experiment, uint32_t from_last) {
    return experiment->header->names.count - 1 - from_last;
}

// Whether a finding on this subject would be of any use.
bool us_is_sought(const UsExperiment *experiment, const char *subject, bool is_warning);

// For whoever runs scenarios.

typedef struct UsExperimentResult {
    uint32_t checks;
    UsNotes notes;
    const uint32_t *rule_checks; // By rule; null if nothing was judged.
    uint64_t work;
} UsExperimentResult;

// Makes the property's experiment, if it has one, on the inquiry's run. What it finds, and the
// stand-ins that it meets, are added to the inquiry's outcome.
UsExperimentResult us_experiment(UsInquiry *inquiry, uint32_t property,
                                 UsExperimentOptions options);
// Adds to a run's violations what the experiments that it `finds` do, or with `all` every one. One
// that `finds` nothing gets that of its `possible` rules in any case.
void us_make_experiments(UsArena *arena, UsOutcome *outcome, bool all);
// That failure of the inquiry's run, or null. It makes the experiment if one is needed.
const UsViolation *us_seek(UsInquiry *inquiry, uint32_t property, const char *subject);

#endif
