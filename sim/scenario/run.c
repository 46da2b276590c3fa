// The story of one run: seat the first players, perform each line at its time, let the network
// settle, and judge what is left.
#include <udonsim/run.h>

#include "sim/platform/platform.h"
#include "sim/scenario/casting.h"
#include "sim/scenario/conditions.h"

#include <inttypes.h>
#include <string.h>

typedef struct Run {
    Sim *sim;
    Cast cast;
    UsRunOptions options;
    UsOutcome *outcome;
    UsTime last_action_at;
    bool skipped_lines_mattered;
} Run;

static Sim *new_sim(UsArena *arena, const UsScenario *scenario, const UsWatcher *watcher) {
    Sim *sim = us_alloc_raw(arena, sizeof *sim);
    memset(sim, 0, offsetof(Sim, digest.words));
    sim->arena = arena;
    sim->queue.arena = arena;
    sim->scenario = scenario;
    sim->settings = scenario->config.settings;
    sim->assumed = scenario->config.assumed;
    sim->seat_count = scenario->names.count;
    sim->seats = US_NEW(arena, Seat, sim->seat_count);
    sim->last_frame_at = -1;
    sim->watcher = watcher;
    return sim;
}

// The outcome's scenario starts as the header, with its players seated, and gains each line that
// happens.
static void begin(Run *run, UsArena *arena, const UsScenario *scenario) {
    Sim *sim = run->sim;
    UsScenario *resolved = &run->outcome->scenario;
    const UsActs *startup = &scenario->startup;
    *resolved = *scenario;
    resolved->lines =
        (UsLines){.items = us_alloc_raw(arena, scenario->lines.count * sizeof(UsLine)),
                  .capacity = scenario->lines.count};
    run->outcome->entered_at = US_NEW(arena, UsTime, scenario->lines.count);
    resolved->startup = (UsActs){us_copy(arena, startup->items, startup->count * sizeof(UsAct)),
                                 startup->count, startup->count};
    for (uint32_t i = 0; i < startup->count; i++) {
        us_seat_act(&run->cast, &resolved->startup.items[i]);
    }
    sim->startup = &resolved->startup;
    sim->judge = us_new_judge(arena, scenario->model, &scenario->config, run->cast.names.items,
                              sim->seat_count);
    sim->judge.explains = run->options.explains || sim->watcher != NULL;
    sim->judge.rule_checks = US_NEW(arena, uint32_t, scenario->rules.count);
    sim->layout = sim->judge.layout;
    sim->checker_state = scenario->model->checker.begin(&sim->judge);
    us_seat_first_players(sim, scenario->present_count);
}

static void perform(Run *run, const UsLine *line) {
    Sim *sim = run->sim;
    const bool was_idle = us_network_is_idle(sim);
    UsClient *client = line->act.action == US_JOIN ? us_new_client(sim, line->player)
                                                   : sim->seats[line->player].client;
    run->outcome->actions++;
    run->last_action_at = sim->now;
    sim->last_frame_at = sim->now;
    us_rouse_for_action(client);
    disturb_until(sim, sim->now);
    us_observe_client(client, &(UsObservation){.kind = US_SEEN_ACTION,
                                               .what = line->act.action,
                                               .number = was_idle,
                                               .act = &line->act});
    us_action(sim->judge.model, line->act.action)->perform(client, line->act.args);
    us_end_step(client);
    sim->lag_was_felt = false;
}

static void judge_expect(Run *run, const UsLine *line) {
    Sim *sim = run->sim;
    UsClient *client = sim->seats[line->player].client;
    const char *report = NULL;
    const bool met = us_judge_expect(client, line->expect, &report);
    if (!met) {
        const char *text = us_format(sim->arena, "%s %s", sim->judge.names[line->player], report);
        US_PUSH(sim->arena, run->outcome->unmet, ((UsUnmet){line->number, text}));
    }
    if (sim->watcher != NULL) {
        us_tell_watcher(sim, &(UsObservation){.kind = US_SEEN_EXPECT,
                                              .player = client->player,
                                              .number = met,
                                              .text = report});
    }
}

static bool fail_line(const UsScenario *scenario, const UsLine *line, const char *obstacle,
                      UsError *error) {
    return us_fail(error, "%s:%" PRIu32 ": %.200s cannot %s: %s",
                   scenario->path != NULL ? scenario->path : "scenario", line->number,
                   scenario->names.items[line->player],
                   line->expect != NULL ? "be observed"
                                        : us_action(scenario->model, line->act.action)->name,
                   obstacle);
}

// A replay must last until the flood too, so the line that was next is kept. Nobody can tell
// whether its action could have happened, so one that is always valid stands in for it.
static void keep_unreached(Run *run, UsLine *line) {
    if (line->expect == NULL) {
        line->player = 0;
        line->act = (UsAct){US_LAG, {[1] = {.given = true}}};
    }
    us_seat_line(&run->cast, line);
}

static void leave_unmet(Run *run, const UsLine *line) {
    Sim *sim = run->sim;
    const char *text = us_format(sim->arena, "%s %s, but the run was cut off before that",
                                 sim->scenario->names.items[line->player], line->expect->text);
    US_PUSH(sim->arena, run->outcome->unmet, ((UsUnmet){line->number, text}));
}

// Returns why the line did not happen, or null.
static const char *play_line(Run *run, const UsLine *draft) {
    UsLines *played = &run->outcome->scenario.lines;
    UsLine *line = &played->items[played->count];
    *line = *draft;
    us_run_until(run->sim, line->time);
    if (run->sim->cut_off) {
        keep_unreached(run, line);
        played->count++;
        return NULL;
    }
    const char *obstacle = us_cast_line(&run->cast, line);
    if (obstacle == NULL) {
        run->outcome->entered_at[played->count++] =
            run->sim->seats[line->player].client->started_at;
        (line->expect != NULL ? judge_expect : perform)(run, line);
    }
    return obstacle;
}

static uint32_t last_action_index(const UsLines *lines) {
    uint32_t index = lines->count;
    while (index > 0 && lines->items[index - 1].expect != NULL) {
        index--;
    }
    return index - 1;
}

static bool play_lines(Run *run, UsError *error) {
    Sim *sim = run->sim;
    const UsLines *lines = &sim->scenario->lines;
    const uint32_t last_action = last_action_index(lines);
    for (uint32_t i = 0; i < lines->count; i++) {
        const UsLine *line = &lines->items[i];
        if (line->expect != NULL && run->options.ignores_expects) {
            continue;
        }
        const char *obstacle = sim->cut_off ? NULL : play_line(run, line);
        if (sim->cut_off && line->expect != NULL) {
            leave_unmet(run, line);
        }
        if (obstacle != NULL && !run->options.is_draft) {
            return fail_line(sim->scenario, line, obstacle, error);
        }
        if (i == last_action) {
            us_clear_lags(sim);
        }
        // By now, without the skipped line, lags would have been cleared or the run have ended.
        if (obstacle != NULL && i >= last_action) {
            run->skipped_lines_mattered |=
                sim->lag_was_felt || sim->now > run->last_action_at + sim->settings[US_SETTLE];
        }
    }
    return true;
}

static void show_final_state(UsClient *client) {
    const BehaviourSpan behaviours = all_behaviours(client);
    for (SimBehaviour *behaviour = behaviours.first; behaviour < behaviours.end; behaviour++) {
        if (us_is_vacant(client, behaviour->self.object)) {
            continue;
        }
        us_export_fields(behaviour);
        us_observe_behaviour(
            behaviour, &(UsObservation){.kind = US_SEEN_FINAL,
                                        .number = (behaviour->stranded ? US_FINAL_STRANDED : 0) |
                                                  (behaviour->self.halted ? US_FINAL_HALTED : 0),
                                        .values = behaviour->fields,
                                        .value_count = behaviour->script->field_count});
    }
}

static void judge_the_end(Sim *sim) {
    for (uint32_t seat = 0; seat < sim->seat_count; seat++) {
        if (sim->seats[seat].client->presence == US_BY_AWAKE) {
            show_final_state(sim->seats[seat].client);
        }
    }
    us_check_agree_rules(sim);
    us_observe(sim, &(UsObservation){.kind = US_SEEN_END});
    us_check_consistency(sim);
}

static void finish(Run *run) {
    Sim *sim = run->sim;
    UsOutcome *outcome = run->outcome;
    const UsLines *lines = &outcome->scenario.lines;
    us_settle(sim, lines->count > 0 ? lines->items[lines->count - 1].time : 0);
    if (!sim->cut_off) {
        judge_the_end(sim);
    }
    sim->judge.checks[us_core_property(sim->judge.model, US_NO_RUNAWAY)]++;
    outcome->digest = us_digest_fold(&sim->digest);
    outcome->events = sim->events;
    outcome->duration = sim->now;
    outcome->checks = sim->judge.checks;
    outcome->rule_checks = sim->judge.rule_checks;
    outcome->probes = sim->judge.probes;
    outcome->violations = sim->judge.violations;
    outcome->notes = sim->judge.notes;
    outcome->stand_ins = sim->judge.stand_ins;
    outcome->is_abandoned = us_runs_are_abandoned();
}

bool us_run(UsArena *arena, const UsScenario *scenario, UsRunOptions options, UsOutcome *outcome,
            UsError *error) {
    // A draft may have to be played twice, which a watcher should not see.
    const bool resolves_first = options.is_draft && options.watcher != NULL;
    Run run = {.sim = new_sim(arena, scenario, resolves_first ? NULL : options.watcher),
               .options = options,
               .outcome = outcome};
    *outcome = (UsOutcome){0};
    run.cast = us_new_cast(run.sim);
    begin(&run, arena, scenario);
    const bool is_valid = play_lines(&run, error);
    outcome->is_abandoned = us_runs_are_abandoned();
    if (!is_valid || outcome->is_abandoned) {
        return outcome->is_abandoned;
    }
    outcome->scenario.names = run.cast.names;
    if (run.skipped_lines_mattered || resolves_first) {
        options.is_draft = false;
        return us_run(arena, us_copy(arena, &outcome->scenario, sizeof(UsScenario)), options,
                      outcome, error);
    }
    finish(&run);
    return true;
}

UsOutcome us_run_draft(UsArena *arena, const UsScenario *draft) {
    UsOutcome outcome;
    UsError error;
    us_run(arena, draft, (UsRunOptions){.is_draft = true, .ignores_expects = true}, &outcome,
           &error);
    return outcome;
}
