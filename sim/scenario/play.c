// The story of one run: seat the first players, perform each line at its time, let the network
// settle, and judge what is left.
#include "sim/scenario/play.h"

#include "sim/platform/platform.h"
#include "sim/scenario/conditions.h"

#include <assert.h>
#include <string.h>

enum {
    WORK_OF_AN_EVENT = 100 // It takes about as long as so many of a script's instructions.
};

static Sim *new_sim(UsArena *arena, const UsScenario *scenario, const UsWatcher *watcher) {
    Sim *sim = US_NEW(arena, Sim, 1);
    sim->arena = arena;
    sim->queue.arena = arena;
    sim->scenario = scenario;
    sim->settings = scenario->config.settings;
    sim->assumed = scenario->config.assumed;
    sim->seat_count = scenario->names.count;
    sim->seats = US_NEW(arena, Seat, sim->seat_count);
    sim->last_frame_at = -1;
    sim->jitter_key = us_mix((uint64_t)sim->settings[US_JITTER_SEED]);
    sim->frames_back_off = sim->settings[US_IDLE_FRAME] > sim->settings[US_FRAME];
    sim->watcher = watcher;
    us_begin_audit(sim);
    return sim;
}

static void seat_header(UsPlay *play, UsArena *arena, const UsScenario *header) {
    UsScenario *resolved = &play->outcome.scenario;
    const UsActs *startup = &header->startup;
    *resolved = *header;
    resolved->lines = (UsLines){.items = us_alloc_raw(arena, header->lines.count * sizeof(UsLine)),
                                .capacity = header->lines.count};
    play->entered_at.items = us_alloc_raw(arena, header->lines.count * sizeof(UsTime));
    play->entered_at.capacity = header->lines.count;
    resolved->startup = (UsActs){us_copy(arena, startup->items, startup->count * sizeof(UsAct)),
                                 startup->count, startup->count};
    for (uint32_t i = 0; i < startup->count; i++) {
        us_seat_act(&play->cast, &resolved->startup.items[i]);
    }
    play->sim->startup = &resolved->startup;
}

UsPlay *us_begin_play(UsArena *arena, const UsScenario *header, UsRunOptions options) {
    UsPlay *play = US_NEW(arena, UsPlay, 1);
    Sim *sim = new_sim(arena, header, options.watcher);
    sim->server.id_offset = options.id_offset;
    play->sim = sim;
    play->outcome.assumed_since = US_NEVER;
    sim->assumed_since = &play->outcome.assumed_since;
    play->cast = us_new_cast(sim);
    seat_header(play, arena, header);
    sim->judge = us_new_judge(arena, header->model, &header->config, play->cast.names.items,
                              sim->seat_count);
    sim->judge.explains = options.explains || options.locates || sim->watcher != NULL;
    sim->judge.locates = options.locates;
    sim->judge.rule_checks = US_NEW(arena, uint32_t, header->rules.count);
    sim->is_rule_dropped = US_NEW(arena, bool, header->rules.count);
    sim->layout = sim->judge.layout;
    if (options.tracks_edges) {
        sim->judge.edges = US_NEW(arena, uint64_t, header->model->edge_words);
    }
    us_begin_checker(sim);
    us_seat_first_players(sim, header->present_count);
    return play;
}

static void perform(UsPlay *play, const UsLine *line) {
    Sim *sim = play->sim;
    const bool was_idle = is_heeded(sim, US_SEEN_ACTION) && us_network_is_idle(sim);
    UsClient *client = line->act.action == US_JOIN ? us_new_client(sim, line->player)
                                                   : sim->seats[line->player].client;
    play->outcome.actions++;
    play->last_action_at = sim->now;
    sim->last_frame_at = sim->now;
    us_rouse_for_action(client);
    disturb_until(sim, sim->now);
    us_observe_client(client, &(UsObservation){.kind = US_SEEN_ACTION,
                                               .what = line->act.action,
                                               .number = was_idle,
                                               .act = &line->act});
    play->cast.actions[line->act.action]->perform(client, line->act.args);
    us_end_step(client);
    sim->lag_was_felt = false;
}

static void judge_expect(UsPlay *play, const UsLine *line) {
    Sim *sim = play->sim;
    UsClient *client = sim->seats[line->player].client;
    const char *report = NULL;
    const bool met = us_judge_expect(client, line->expect, &report);
    if (!met) {
        const char *text = us_format(sim->arena, "%s %s", sim->judge.names[line->player], report);
        US_PUSH(sim->arena, play->outcome.unmet, ((UsUnmet){line->number, text}));
    }
    if (sim->watcher != NULL) {
        us_tell_watcher(sim, &(UsObservation){.kind = US_SEEN_EXPECT,
                                              .player = client->player,
                                              .number = met,
                                              .text = report});
    }
}

static_assert(offsetof(UsLine, act.args) + US_ARGS_MAX * sizeof(UsArg) == sizeof(UsLine),
              "a line ends with its arguments");

// It is copied in two parts, each small enough to need no call.
static UsLine *keep_line(UsPlay *play, const UsLine *line, uint32_t player) {
    Sim *sim = play->sim;
    UsLines *played = &play->outcome.scenario.lines;
    played->items =
        us_make_room(sim->arena, played->items, played->count, &played->capacity, sizeof *line);
    UsLine *kept = &played->items[played->count++];
    memcpy(kept, line, offsetof(UsLine, act.args));
    memcpy(kept->act.args, line->act.args, sizeof line->act.args);
    us_seat_line(&play->cast, kept, player);
    US_PUSH(sim->arena, play->entered_at,
            sim->cut_off ? 0 : sim->seats[kept->player].client->started_at);
    return kept;
}

// A replay must last until the flood too, so the line that was next is kept. Nobody can tell
// whether its action could have happened, so it becomes one that always can.
static void keep_unreached(UsPlay *play, UsLine line) {
    if (line.expect == NULL) {
        line.player = 0;
        line.act = (UsAct){.action = US_WAIT};
    }
    keep_line(play, &line, line.player);
}

void us_play_until(UsPlay *play, UsTime time) {
    if (!play->sim->cut_off) {
        assert(time >= play->asked_until);
        play->asked_until = time;
        us_run_until(play->sim, time);
    }
}

const char *us_play_line(UsPlay *play, const UsLine *line) {
    Sim *sim = play->sim;
    if (sim->cut_off) {
        return "the run has been cut off";
    }
    us_play_until(play, line->time);
    if (sim->cut_off) {
        keep_unreached(play, *line);
        return NULL;
    }
    uint32_t player = 0;
    const char *obstacle = us_choose_actor(&play->cast, line, &player);
    if (obstacle == NULL) {
        (line->expect != NULL ? judge_expect : perform)(play, keep_line(play, line, player));
    }
    return obstacle;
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
    us_check_settled_rules(sim);
    us_observe(sim, &(UsObservation){.kind = US_SEEN_END});
    us_check_consistency(sim);
}

UsOutcome us_play_so_far(const UsPlay *play) {
    const Sim *sim = play->sim;
    UsOutcome outcome = play->outcome;
    outcome.scenario.names = play->cast.names;
    outcome.events = sim->events - play->events_before;
    outcome.work = sim->judge.work + WORK_OF_AN_EVENT * outcome.events;
    outcome.entered_at = play->entered_at.items;
    outcome.duration = sim->now;
    outcome.checks = sim->judge.checks;
    outcome.rule_checks = sim->judge.rule_checks;
    outcome.probes = sim->judge.probes;
    outcome.edges = sim->judge.edges;
    outcome.checker_state = sim->checker_state;
    outcome.violations = sim->judge.violations;
    outcome.notes = sim->judge.notes;
    outcome.stand_ins = sim->judge.stand_ins;
    outcome.is_abandoned = us_runs_are_abandoned();
    return outcome;
}

UsViolations us_violations_so_far(const UsPlay *play) {
    return play->sim->judge.violations;
}

static UsTime last_line_time(const UsPlay *play) {
    const UsLines *lines = &play->outcome.scenario.lines;
    return lines->count > 0 ? lines->items[lines->count - 1].time : 0;
}

void us_settle_and_judge(UsPlay *play) {
    Sim *sim = play->sim;
    us_settle(sim, last_line_time(play));
    if (!sim->cut_off) {
        judge_the_end(sim);
    }
    sim->judge.checks[us_core_property(sim->judge.model, US_NO_RUNAWAY)]++;
    play->outcome.digest = us_digest_value(sim->digest);
}

UsOutcome us_finish_play(UsPlay *play) {
    const UsLine wait = {play->asked_until, .act.action = US_WAIT};
    if (wait.time > last_line_time(play) && play->sim->cut_off) {
        keep_unreached(play, wait);
    } else if (wait.time > last_line_time(play)) {
        us_play_line(play, &wait);
    }
    us_clear_lags(play->sim);
    us_settle_and_judge(play);
    return us_play_so_far(play);
}

void us_forget_counts(UsPlay *play) {
    UsJudge *judge = &play->sim->judge;
    memset(judge->checks, 0, us_property_count(judge->model) * sizeof *judge->checks);
    memset(judge->probes, 0, judge->model->probe_count * sizeof *judge->probes);
    memset(judge->rule_checks, 0, play->sim->scenario->rules.count * sizeof *judge->rule_checks);
    if (judge->edges != NULL) {
        memset(judge->edges, 0, judge->model->edge_words * sizeof *judge->edges);
    }
    judge->work = 0;
    play->outcome.actions = 0;
    play->events_before = play->sim->events;
}
