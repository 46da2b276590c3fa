// Plays a scenario's lines from the first to the last.
#include "sim/scenario/play.h"

#include "sim/platform/platform.h"

#include <assert.h>
#include <inttypes.h>

enum {
    TAIL_LINES = 3 // More are seldom skipped in a row, unless everyone has gone.
};

static bool fail_line(const UsScenario *scenario, const UsLine *line, const char *obstacle,
                      UsError *error) {
    return us_fail(error, "%s:%" PRIu32 ": %.200s cannot %s: %s",
                   scenario->path != NULL ? scenario->path : "scenario", line->number,
                   scenario->names.items[line->player],
                   line->expect != NULL ? "be observed"
                                        : us_action(scenario->model, line->act.action)->name,
                   obstacle);
}

static void leave_unmet(UsPlay *play, const UsLine *line) {
    Sim *sim = play->sim;
    const char *text = us_format(sim->arena, "%s %s, but the run was cut off before that",
                                 sim->scenario->names.items[line->player], line->expect->text);
    US_PUSH(sim->arena, play->outcome.unmet, ((UsUnmet){line->number, text}));
}

// One more than the index of the last action.
static uint32_t end_of_actions(const UsLines *lines) {
    uint32_t end = lines->count;
    while (end > 0 && lines->items[end - 1].expect != NULL) {
        end--;
    }
    return end;
}

// Returns why the line cannot happen, or null.
static const char *take_line(UsPlay *play, const UsLine *line, UsRunOptions options) {
    if (line->expect != NULL && options.ignores_expects) {
        return NULL;
    }
    const char *obstacle = play->sim->cut_off ? NULL : us_play_line(play, line);
    if (line->expect != NULL && play->sim->cut_off) {
        leave_unmet(play, line);
    }
    return obstacle;
}

typedef enum Ending {
    PLAYED,
    IMPOSSIBLE,
    TO_PLAY_AGAIN // A last line was skipped, and time went by that its own replay would lack.
} Ending;

static Ending play_every_line(UsPlay *play, UsRunOptions options, UsError *error) {
    const UsScenario *scenario = play->sim->scenario;
    const uint32_t actions_end = end_of_actions(&scenario->lines);
    for (uint32_t i = 0; i < scenario->lines.count; i++) {
        const char *obstacle = take_line(play, &scenario->lines.items[i], options);
        if (obstacle != NULL) {
            fail_line(scenario, &scenario->lines.items[i], obstacle, error);
            return IMPOSSIBLE;
        }
        if (i + 1 == actions_end) {
            us_clear_lags(play->sim);
        }
    }
    return PLAYED;
}

static UsTime settled_at(const UsPlay *play) {
    return play->last_action_at + play->sim->settings[US_SETTLE];
}

// By now, without the skipped lines, lags would have been cleared or the run have ended.
static bool has_gone_too_far(const UsPlay *play) {
    return !play->sim->cut_off && (play->sim->lag_was_felt || play->sim->now > settled_at(play));
}

// Going on to lines that will all be skipped could mean playing the whole draft again. So where
// the time that passes could matter, it is worth asking whether any of them can still happen.
static bool can_stop_early(const UsPlay *play, const UsLine *lines, uint32_t next, uint32_t end) {
    if (lines[next].time <= settled_at(play) &&
        !(end - next <= TAIL_LINES && play->sim->has_lags)) {
        return false;
    }
    while (end > next && us_is_hopeless(&play->cast, &lines[end - 1])) {
        end--;
    }
    return end == next;
}

static Ending play_draft(UsPlay *play, uint32_t first, UsRunOptions options) {
    const UsLines lines = play->sim->scenario->lines;
    const uint32_t actions_end = end_of_actions(&lines);
    for (uint32_t i = first; i < actions_end && !can_stop_early(play, lines.items, i, actions_end);
         i++) {
        take_line(play, &lines.items[i], options);
    }
    us_clear_lags(play->sim);
    bool skipping_mattered = has_gone_too_far(play);
    for (uint32_t i = actions_end; i < lines.count; i++) {
        const bool is_skipped = take_line(play, &lines.items[i], options) != NULL;
        skipping_mattered |= is_skipped && has_gone_too_far(play);
    }
    return skipping_mattered ? TO_PLAY_AGAIN : PLAYED;
}

// A draft may have to be played twice, which a watcher should not see.
static bool must_resolve_first(UsRunOptions options) {
    return options.is_draft && options.watcher != NULL;
}

static bool play_to_the_end(UsPlay *play, uint32_t first, UsRunOptions options, UsOutcome *outcome,
                            UsError *error) {
    UsArena *arena = play->sim->arena;
    const bool resolves_first = must_resolve_first(options);
    assert(options.is_draft || first == 0);
    const Ending ending =
        options.is_draft ? play_draft(play, first, options) : play_every_line(play, options, error);
    if (ending == PLAYED && !resolves_first && !us_runs_are_abandoned()) {
        us_settle_and_judge(play);
    }
    *outcome = us_play_so_far(play);
    if (ending == IMPOSSIBLE || outcome->is_abandoned || (ending == PLAYED && !resolves_first)) {
        return ending != IMPOSSIBLE || outcome->is_abandoned;
    }
    const uint64_t work = outcome->work;
    options.is_draft = false;
    const bool is_valid = us_run(arena, us_copy(arena, &outcome->scenario, sizeof(UsScenario)),
                                 options, outcome, error);
    outcome->work += work;
    return is_valid;
}

bool us_run(UsArena *arena, const UsScenario *scenario, UsRunOptions options, UsOutcome *outcome,
            UsError *error) {
    UsRunOptions first = options;
    first.watcher = must_resolve_first(options) ? NULL : options.watcher;
    // A model's memory budget is for this run alone, whatever else the arena holds.
    const size_t bytes_before = arena->bytes_handed;
    arena->bytes_handed = 0;
    const bool is_valid =
        play_to_the_end(us_begin_play(arena, scenario, first), 0, options, outcome, error);
    arena->bytes_handed += bytes_before;
    return is_valid;
}

UsOutcome us_play_rest_of_draft(UsPlay *play, uint32_t first) {
    const UsRunOptions options = {
        .is_draft = true, .ignores_expects = true, .tracks_edges = play->sim->judge.edges != NULL};
    UsOutcome outcome;
    UsError error;
    play_to_the_end(play, first, options, &outcome, &error);
    return outcome;
}

UsOutcome us_run_draft(UsArena *arena, const UsScenario *draft) {
    UsOutcome outcome;
    UsError error;
    us_run(arena, draft, (UsRunOptions){.is_draft = true, .ignores_expects = true}, &outcome,
           &error);
    return outcome;
}
