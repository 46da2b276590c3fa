// Plays a scenario's lines from the first to the last.
#include "sim/scenario/play.h"

#include "sim/platform/platform.h"

#include <inttypes.h>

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

static uint32_t last_action_index(const UsLines *lines) {
    uint32_t index = lines->count;
    while (index > 0 && lines->items[index - 1].expect != NULL) {
        index--;
    }
    return index - 1;
}

typedef enum Ending {
    PLAYED,
    IMPOSSIBLE,
    TO_PLAY_AGAIN // Its last action was skipped, and time went by that its own replay would lack.
} Ending;

static Ending play_lines(UsPlay *play, uint32_t first, UsRunOptions options, UsError *error) {
    Sim *sim = play->sim;
    const UsLines *lines = &sim->scenario->lines;
    const uint32_t last_action = last_action_index(lines);
    bool skipping_mattered = false;
    for (uint32_t i = first; i < lines->count; i++) {
        const UsLine *line = &lines->items[i];
        if (line->expect != NULL && options.ignores_expects) {
            continue;
        }
        const char *obstacle = sim->cut_off ? NULL : us_play_line(play, line);
        if (sim->cut_off && line->expect != NULL) {
            leave_unmet(play, line);
        }
        if (obstacle != NULL && !options.is_draft) {
            fail_line(sim->scenario, line, obstacle, error);
            return IMPOSSIBLE;
        }
        if (i == last_action) {
            us_clear_lags(sim);
        }
        // By now, without the skipped line, lags would have been cleared or the run have ended.
        if (obstacle != NULL && i >= last_action) {
            skipping_mattered |=
                sim->lag_was_felt || sim->now > play->last_action_at + sim->settings[US_SETTLE];
        }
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
    const Ending ending = play_lines(play, first, options, error);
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
