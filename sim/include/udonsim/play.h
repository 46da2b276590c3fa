// The runner, a step at a time, for a search that chooses each line by what has happened so far.
// us_run() is a loop over the same steps. So however a play was made, running the scenario in its
// outcome gives the same digest.
//
// A play lives wholly in its arena, so a snapshot of that (snapshot.h) saves and restores it.
#ifndef UDONSIM_PLAY_H
#define UDONSIM_PLAY_H

#include <udonsim/run.h>
#include <udonsim/state_hash.h>

typedef struct UsPlay UsPlay;

// The header's lines are not played. It must outlive the play, as must every line's arguments.
UsPlay *us_begin_play(UsArena *arena, const UsScenario *header, UsRunOptions options);
void us_play_until(UsPlay *play, UsTime time);
// Goes on to the line's time, which is not in the past. Returns why it cannot happen, or null.
const char *us_play_line(UsPlay *play, const UsLine *line);
// Settles and judges. Time that has passed since the last line becomes a `wait` line.
UsOutcome us_finish_play(UsPlay *play);
// Ends as us_run_draft() would, for a caller who has played the header's own lines before `first`.
// The last action is not among those.
UsOutcome us_play_rest_of_draft(UsPlay *play, uint32_t first);

// What a search may ask between steps. A player is an index into the header's names.

// As it stands, unsettled and not yet judged. It has no digest.
UsOutcome us_play_so_far(const UsPlay *play);
UsViolations us_violations_so_far(const UsPlay *play);
// Starts the outcome's counts, and its edges, afresh.
void us_forget_counts(UsPlay *play);
bool us_is_cut_off(const UsPlay *play);
UsActor us_presence(const UsPlay *play, uint32_t player);
// Sets `is_enabled[i]` to whether the player can do `acts[i]` now.
void us_find_enabled(UsPlay *play, uint32_t player, const UsActs *acts, bool *is_enabled);
// When one of the delayed events is due, chosen by `choice`; US_NEVER if none is pending.
UsTime us_pending_timer(const UsPlay *play, uint64_t choice);

// Two plays of one model and configuration that have one key have broken the same properties, and
// go on alike under the same further lines. Ask just after a line, or at the time of the next.
// False if the model cannot be hashed, or the run has rules or an `idle-frame`.
bool us_hash_play(const UsPlay *play, UsStateKey *key);

// A behaviour's synced values as the server last had them, coarsened so that a clock or a position
// does not make every state a new one.
typedef struct UsSyncedState {
    uint64_t script; // A hash of its name.
    uint64_t values;
    uint32_t count; // Of that script's behaviours that are in this state.
} UsSyncedState;

typedef US_LIST(UsSyncedState) UsSyncedStates;

// Replaces the list's contents, growing it in `arena`.
void us_list_synced_states(const UsPlay *play, UsArena *arena, UsSyncedStates *states);

#endif
