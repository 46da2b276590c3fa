#include "fuzz/exhaust/walk.h"

#include <udonsim/play.h>

#include <assert.h>

enum {
    ARENA_SIZE = 4 * 1024 * 1024
};

// Where a state was met. Only a schedule's end is judged and only a fork is grown, so meeting a
// state at one does not make it known at the other.
typedef enum Point {
    AT_END,
    AT_FORK
} Point;

// A play at a fork, to which it can go back.
typedef struct Stand {
    const UsFork *fork;
    UsPlay *play;
    UsTime time;
    uint32_t named; // The players who have been there, or been named in a line.
    UsSnapshot *snapshot;
} Stand;

UsWalker us_new_walker(const UsAlphabet *alphabet, const UsExhaustPlan *plan, UsTally *tally) {
    UsWalker walker = {alphabet, plan, .tally = tally};
    us_arena_reserve(&walker.arena, ARENA_SIZE);
    return walker;
}

void us_free_walker(UsWalker *walker) {
    assert(walker->store.bytes == 0);
    us_clear_keys(&walker->met);
    us_arena_free(&walker->arena);
}

static bool is_new(UsWalker *walker, const UsPlay *play, Point point) {
    UsStateKey key;
    if (!us_hash_play(play, &key)) {
        return true;
    }
    key.low += point;
    return (walker->trunk == NULL || !us_has_key(walker->trunk, key)) &&
           us_add_key(&walker->met, key);
}

// A step counts even if it leads to a known state, since it may be the only one to test a property.
static void count_step(UsWalker *walker, UsPlay *play) {
    if (walker->tally != NULL) {
        const UsOutcome so_far = us_play_so_far(play);
        us_tally_checks(walker->tally, &so_far);
    }
    us_forget_counts(play);
}

static void judge(UsWalker *walker, UsPlay *play) {
    if (walker->tally == NULL) {
        return;
    }
    UsOutcome outcome = us_finish_play(play);
    outcome.actions = outcome.scenario.lines.count;
    const bool *passes_over = US_NEW(&walker->arena, bool, outcome.violations.count);
    if (!outcome.is_abandoned && us_tally_unseeded_leads(walker->tally, &walker->arena,
                                                         walker->part, &outcome, passes_over)) {
        us_tally_run(walker->tally, &outcome);
        if (walker->plan->see_run != NULL) {
            walker->plan->see_run(walker->plan->context, &outcome);
        }
    }
}

static UsPlay *begin(UsWalker *walker, uint32_t present) {
    us_arena_rewind(&walker->arena);
    const UsScenario *header = &walker->alphabet->headers[present];
    return us_begin_play(&walker->arena, header,
                         (UsRunOptions){.tracks_edges = header->model->list_code != NULL});
}

static bool play_move(const UsWalker *walker, UsPlay *play, uint32_t move, UsTime time) {
    UsLine line = walker->alphabet->moves.items[move].line;
    line.time = time;
    return us_play_line(play, &line) == NULL;
}

// Its steps were counted when it was found.
static void replay(UsWalker *walker, Stand *stand) {
    const UsFork *fork = stand->fork;
    stand->play = begin(walker, fork->present);
    stand->time = walker->alphabet->gaps[fork->gaps[0]];
    for (uint32_t i = 0; i < fork->lines; i++) {
        play_move(walker, stand->play, fork->moves[i], stand->time);
        stand->time += walker->alphabet->gaps[fork->gaps[i + 1]];
    }
    us_play_until(stand->play, stand->time);
    us_forget_counts(stand->play);
    stand->named = us_play_so_far(stand->play).scenario.names.count;
}

static void go_back(UsWalker *walker, Stand *stand) {
    if (stand->snapshot != NULL) {
        us_restore_arena(&walker->arena, stand->snapshot);
    } else {
        replay(walker, stand);
    }
}

// The play has just ended the schedule in `fork`, at `time`.
static void list_forks(UsWalker *walker, UsPlay *play, UsTime time, UsFork fork, UsLevel *next) {
    for (uint32_t gap = 0; gap < US_EXHAUSTIVE_GAP_COUNT && !us_is_cut_off(play); gap++) {
        us_play_until(play, time + walker->alphabet->gaps[gap]);
        fork.gaps[fork.lines] = (uint8_t)gap;
        if (us_is_cut_off(play)) {
            judge(walker, play);
            return;
        }
        if (is_new(walker, play, AT_FORK)) {
            US_PUSH(&next->arena, next->forks, fork);
        }
    }
    count_step(walker, play);
}

// Those who have never been there are alike in all but name, so only the first of them is tried.
// No other players are alike, since whoever came earlier hears news first, and inherits first.
static bool mirrors_another(const UsWalker *walker, const Stand *stand, uint32_t move) {
    return walker->alphabet->moves.items[move].last_player > stand->named;
}

static void try_move(UsWalker *walker, Stand *stand, uint32_t move, UsLevel *next) {
    if (mirrors_another(walker, stand, move) ||
        !play_move(walker, stand->play, move, stand->time)) {
        return;
    }
    if (!is_new(walker, stand->play, AT_END)) {
        count_step(walker, stand->play);
        go_back(walker, stand);
        return;
    }
    judge(walker, stand->play);
    go_back(walker, stand);
    if (stand->fork->lines + 1U < walker->plan->lines) {
        UsFork longer = *stand->fork;
        longer.moves[longer.lines++] = (uint16_t)move;
        play_move(walker, stand->play, move, stand->time);
        us_forget_counts(stand->play);
        list_forks(walker, stand->play, stand->time, longer, next);
        go_back(walker, stand);
    }
}

static void grow_fork(UsWalker *walker, const UsFork *fork, UsLevel *next) {
    Stand stand = {.fork = fork};
    replay(walker, &stand);
    stand.snapshot = us_save_arena(&walker->store, &walker->arena, NULL);
    for (uint32_t move = 0; move < walker->alphabet->moves.count; move++) {
        try_move(walker, &stand, move, next);
    }
    if (stand.snapshot != NULL) {
        us_drop_snapshot(&walker->store, stand.snapshot);
    }
}

UsLevel us_first_level(UsWalker *walker) {
    const UsAlphabet *alphabet = walker->alphabet;
    UsLevel level = {0};
    for (uint32_t present = alphabet->present_min; present <= alphabet->players; present++) {
        judge(walker, begin(walker, present));
        list_forks(walker, begin(walker, present), 0, (UsFork){.present = (uint8_t)present},
                   &level);
    }
    return level;
}

bool us_grow_level(UsWalker *walker, UsLevel *level) {
    UsLevel next = {0};
    uint32_t grown = 0;
    while (grown < level->forks.count && !us_sweep_must_stop(walker->plan->sweep, true)) {
        grow_fork(walker, &level->forks.items[grown++], &next);
    }
    const bool is_whole = grown == level->forks.count && !us_runs_are_abandoned();
    us_arena_free(&level->arena);
    *level = next;
    return is_whole;
}
