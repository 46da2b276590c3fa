#include "sim/scenario/side_play.h"

#include "sim/platform/platform.h"
#include "sim/scenario/play.h"

#include <assert.h>
#include <inttypes.h>

// A second or two. In a world so dear that it needs more, the property goes unexercised.
#define WORK_MAX UINT64_C(600000000)
#define WAIT_BETWEEN_COUNTS (5 * US_SECOND)

static void count_work(UsExperiment *experiment) {
    UsJudge *judge = &experiment->judge;
    const UsOutcome so_far = us_play_so_far(experiment->play);
    assert(so_far.work >= experiment->work_counted);
    judge->work += so_far.work - experiment->work_counted;
    experiment->work_counted = so_far.work;
    experiment->is_spoilt |=
        us_is_cut_off(experiment->play) || so_far.is_abandoned || judge->work > WORK_MAX;
}

void us_keep_side_stand_ins(UsExperiment *experiment) {
    const UsStrings *calls =
        experiment->play != NULL ? &experiment->play->sim->judge.stand_ins : NULL;
    for (uint32_t i = 0; calls != NULL && i < calls->count; i++) {
        UsStrings *kept = &experiment->judge.stand_ins;
        const uint32_t count = kept->count;
        us_note_stand_in(&experiment->judge, calls->items[i]);
        if (kept->count > count) {
            kept->items[count] = us_copy_string(experiment->judge.arena, calls->items[i]);
        }
    }
}

static void add_guests(UsArena *arena, UsStrings *names, const char *name, uint32_t count) {
    for (uint32_t i = 1; i <= count; i++) {
        US_PUSH(arena, *names, us_format(arena, "%s %" PRIu32, name, i));
    }
}

static UsStrings name_players(UsArena *arena, const UsScenario *scenario, UsSideCast cast) {
    UsStrings names = {0};
    for (uint32_t i = 0; i < scenario->names.count; i++) {
        const char *name = scenario->names.items[i];
        US_PUSH(arena, names, cast.has_odd_names ? us_format(arena, "Qz%" PRIu32 "qz", i) : name);
        add_guests(arena, &names, "Watcher",
                   i + 1 == scenario->present_count ? cast.early_guests : 0);
    }
    add_guests(arena, &names, "Newcomer", cast.late_guests);
    return names;
}

static UsLine make_room_for_guests(UsLine line, uint32_t present_count, uint32_t guests) {
    line.player += line.player >= present_count ? guests : 0;
    if (us_names_heir(&line.act) && line.act.args[0].number >= present_count) {
        line.act.args[0].number += guests;
    }
    return line;
}

static const UsScenario *make_header(UsExperiment *experiment, UsSideCast cast) {
    const UsScenario *scenario = experiment->scenario;
    UsArena *arena = &experiment->scratch;
    UsScenario *header = us_copy(arena, scenario, sizeof *scenario);
    header->names = name_players(arena, scenario, cast);
    header->present_count += cast.early_guests;
    header->rules.count = 0;
    header->lines = (UsLines){0};
    for (uint32_t i = 0; i < scenario->lines.count; i++) {
        US_PUSH(arena, header->lines,
                make_room_for_guests(scenario->lines.items[i], scenario->present_count,
                                     cast.early_guests));
    }
    if (cast.is_long && scenario->model->has_dear_runs) {
        header->config.settings[US_IDLE_FRAME] = US_IDLE_FRAME_MAX;
    }
    return header;
}

static bool can_take_shortcut(const UsExperiment *experiment, UsSideCast cast) {
    return experiment->options.shortcut != NULL && cast.early_guests == 0 && cast.id_offset == 0 &&
           !cast.has_odd_names &&
           us_same_config(&experiment->header->config, &experiment->scenario->config);
}

// The search numbers its players in its own way. From here on they are numbered by seat.
static bool take_shortcut(UsExperiment *experiment, uint32_t line_count, UsTime time) {
    const UsShortcut *shortcut = experiment->options.shortcut;
    UsPlay *play = shortcut->ride(experiment->options.context, line_count, time);
    if (play->sim->seat_count < experiment->header->names.count) {
        return false;
    }
    assert(play->outcome.scenario.lines.count <= line_count && play->asked_until <= time);
    assert(play->cast.names.count <= experiment->scenario->names.count);
    for (uint32_t seat = 0; seat < play->cast.names.count; seat++) {
        play->cast.player_in[seat] = play->cast.seat_of[seat] = (uint8_t)seat;
    }
    play->sim->scenario = experiment->header;
    experiment->play = play;
    experiment->play_arena = shortcut->arena;
    return true;
}

static void play_line(UsExperiment *experiment, const UsLine *line) {
    assert(line != NULL);
    us_side_wait_until(experiment, line->time);
    us_side_act(experiment, line->player, line->act);
}

bool us_begin_side_play(UsExperiment *experiment, UsSideCast cast, uint32_t line_count,
                        UsTime time) {
    const uint32_t count = experiment->scenario->names.count + cast.early_guests + cast.late_guests;
    assert(line_count <= experiment->scenario->lines.count);
    if (count > US_PLAYERS_MAX || !us_has_seats_for(experiment->scenario->model, count)) {
        return false;
    }
    us_keep_side_stand_ins(experiment);
    experiment->header = make_header(experiment, cast);
    experiment->fork = (UsArenaCopy){0};
    if (can_take_shortcut(experiment, cast) && take_shortcut(experiment, line_count, time)) {
        experiment->work_counted = us_play_so_far(experiment->play).work;
    } else {
        experiment->play_arena = &experiment->own_arena;
        us_arena_reset(experiment->play_arena);
        experiment->play = us_begin_play(experiment->play_arena, experiment->header,
                                         (UsRunOptions){.id_offset = cast.id_offset});
        experiment->work_counted = 0;
    }
    for (uint32_t i = experiment->play->outcome.scenario.lines.count; i < line_count; i++) {
        play_line(experiment, &experiment->header->lines.items[i]);
    }
    us_side_wait_until(experiment, time);
    return true;
}

void us_set_fork(UsExperiment *experiment) {
    assert(experiment->play->sim->watcher == NULL);
    experiment->fork = us_copy_arena(&experiment->scratch, experiment->play_arena);
}

void us_back_to_fork(UsExperiment *experiment) {
    us_keep_side_stand_ins(experiment);
    us_put_arena_back(experiment->play_arena, &experiment->fork);
    experiment->work_counted = us_play_so_far(experiment->play).work;
}

void us_prepare_for_snapshots(UsExperiment *experiment) {
    us_arena_rewind(&experiment->own_arena);
}

UsSnapshot *us_save_side_play(UsExperiment *experiment, UsSnapshotStore *store,
                              const UsSnapshot *like) {
    return us_save_arena(store, experiment->play_arena, like);
}

void us_restore_side_play(UsExperiment *experiment, const UsSnapshot *snapshot) {
    us_keep_side_stand_ins(experiment);
    us_restore_arena(experiment->play_arena, snapshot);
    experiment->work_counted = us_play_so_far(experiment->play).work;
}

UsTime us_side_time(const UsExperiment *experiment) {
    return experiment->play->asked_until;
}

void us_side_wait_until(UsExperiment *experiment, UsTime time) {
    count_work(experiment);
    while (us_side_time(experiment) < time && !experiment->is_spoilt) {
        us_play_until(experiment->play,
                      us_earlier(time, us_side_time(experiment) + WAIT_BETWEEN_COUNTS));
        count_work(experiment);
    }
}

void us_side_wait(UsExperiment *experiment, UsTime duration) {
    us_side_wait_until(experiment, us_side_time(experiment) + duration);
}

bool us_side_act(UsExperiment *experiment, uint32_t player, UsAct act) {
    assert(player < experiment->header->names.count);
    const UsLine line = {us_side_time(experiment), player, .act = act};
    return !experiment->is_spoilt && us_play_line(experiment->play, &line) == NULL;
}

void us_side_end_lags(UsExperiment *experiment) {
    us_clear_lags(experiment->play->sim);
}

void us_side_play_rest(UsExperiment *experiment, uint32_t first) {
    for (uint32_t i = first; i < experiment->header->lines.count; i++) {
        play_line(experiment, &experiment->header->lines.items[i]);
    }
    us_side_end_lags(experiment);
}

UsClient *us_side_client(const UsExperiment *experiment, uint32_t player) {
    UsClient *client = us_cast_client(&experiment->play->cast, player);
    return client->presence == US_BY_AWAKE ? client : NULL;
}

void us_side_watch(UsExperiment *experiment, const UsWatcher *watcher) {
    experiment->play->sim->watcher = watcher;
}
