// `can-go-on`. In a twin of the scenario the leaver stays, a newcomer joins, and everyone plays on.
// That shows which synced variables the game can move. Then the leaver does leave, and the others
// do all they can to move those too: they repeat the twin's actions, start the scenario again,
// wait, and try every control. What never moves is stuck.
//
// A variable has moved once anyone sends it with another value than it had at the departure. One
// on which the players differed even then is left to `fields-agree`.
#include "model/udon/experiments/going_on.h"

#include "model/udon/experiments/walk.h"

#include <assert.h>

enum {
    TWIN_STEPS = 45,
    STEPS_NEARBY = 22,
    RESCUE_STEPS_MIN = 120,
    RESCUE_STEPS_MAX = 600
};

#define TIME_TO_ENTER (3 * US_SECOND)
#define TIME_TO_RECOVER (120 * US_SECOND)
#define TWIN_TIME_WHILE_ASLEEP (60 * US_SECOND)

static void on_seen(void *context, const UsJudge *judge, UsClient *client,
                    const UsObservation *seen) {
    (void)judge;
    (void)client;
    Trial *trial = context;
    const Holder *holder = seen->kind == US_SEEN_PACKET_SENT ? &trial->holders[seen->target] : NULL;
    for (uint32_t i = 0; holder != NULL && i < holder->count; i++) {
        assert(i < seen->value_count);
        Variable *variable = &holder->variables[i];
        const uint64_t hash = us_value_hash(seen->values[i]);
        variable->has_moved |=
            !trial->is_twin && !us_value_equal(seen->values[i], variable->facet->value);
        if (trial->is_twin && hash != variable->last_hash) {
            variable->twin_moves += !trial->is_discounted;
            variable->moved_in_twin = true;
            variable->moved_unasked |= trial->steps.count == 0;
            variable->last_hash = hash;
            trial->has_progressed = true;
        }
    }
}

static void list_variables(Trial *trial) {
    const World *world = world_of(trial);
    UsArena *arena = &trial->experiment->scratch;
    const View *view = &trial->at_departure;
    Variable *variables = US_NEW(arena, Variable, view->facets.count);
    trial->variables = variables;
    trial->holders = US_NEW(arena, Holder, world->layout.behaviour_count);
    for (uint32_t i = 0; i < view->facets.count; i++) {
        const Facet *facet = &view->facets.items[i];
        Holder *holder = &trial->holders[facet_placement(world, facet)];
        variables[i] = (Variable){facet, .last_hash = us_value_hash(facet->value)};
        holder->variables = holder->count++ == 0 ? &variables[i] : holder->variables;
    }
}

static void take_step(Trial *trial, UsLine step) {
    trial->is_discounted = step.player == trial->departure->player;
    if (us_side_act(trial->experiment, step.player, step.act)) {
        us_side_wait(trial->experiment, time_to_be_heard(trial->experiment));
    }
    trial->is_discounted = false;
}

static void play_past_departure(Trial *trial, bool is_twin) {
    UsExperiment *experiment = trial->experiment;
    const uint32_t index = (uint32_t)(trial->departure - experiment->scenario->lines.items);
    us_back_to_fork(experiment);
    trial->is_twin = is_twin;
    us_side_watch(experiment, &trial->watcher);
    us_side_play_rest(experiment, index + is_twin);
    us_side_wait(experiment, UNTIL_ALL_HAVE_HEARD);
}

// At first they keep to the game at hand: whoever sits down to it afresh can hold it up.
static void play_on(Trial *trial) {
    UsExperiment *experiment = trial->experiment;
    Walk walk = walk_begin(experiment, NULL);
    for (uint32_t i = 0; i < TWIN_STEPS; i++) {
        UsLine step;
        if (i == STEPS_NEARBY) {
            trial->is_discounted = true;
            let_join(experiment, trial->newcomer);
            us_side_wait(experiment, TIME_TO_ENTER);
            trial->is_discounted = false;
        }
        const bool has_step =
            walk_choose(&walk, i < STEPS_NEARBY ? WALK_NEARBY : WALK_ANYWHERE, &step);
        if (has_step) {
            US_PUSH(&experiment->scratch, trial->steps, step);
            trial->has_progressed = false;
            take_step(trial, step);
            if (trial->has_progressed) {
                walk_note_progress(&walk);
            }
        }
        if (!has_step || trial->has_progressed) { // What it began may take a moment.
            us_side_wait(experiment, time_to_be_heard(experiment));
        }
    }
}

// A sleeper holds up whatever the owner does, by design. That is worth a word only where the world
// would go on by itself for long, and players can see that it does not.
static void idle_on(Trial *trial) {
    for (uint32_t i = 0; i < trial->at_departure.facets.count; i++) {
        trial->variables[i].twin_moves = 0;
    }
    us_side_wait(trial->experiment, TWIN_TIME_WHILE_ASLEEP);
    trial->twin_sight =
        view_sight(&trial->experiment->scratch, us_side_client(trial->experiment, trial->witness));
}

static void drop_the_unseen(Trial *trial) {
    UsExperiment *experiment = trial->experiment;
    const World *world = world_of(trial);
    us_side_wait(experiment, TWIN_TIME_WHILE_ASLEEP);
    const View sight = view_sight(&experiment->scratch, us_side_client(experiment, trial->witness));
    const Differences seen = view_compare(&experiment->scratch, &sight, &trial->twin_sight);
    bool *is_seen = US_NEW(&experiment->scratch, bool, world->objects.count);
    for (uint32_t i = 0; i < seen.count; i++) {
        const uint32_t writer = seen.items[i].facet->behaviour;
        if (writer != UNITY_NONE) {
            is_seen[group_of(world, writer)] = true;
        }
    }
    for (uint32_t i = 0; i < trial->at_departure.facets.count; i++) {
        Variable *variable = &trial->variables[i];
        variable->has_moved |= !is_seen[group_of(world, variable->facet->behaviour)];
    }
    us_side_wait(experiment, jam_is_sought(trial) ? TIME_TO_RECOVER - TWIN_TIME_WHILE_ASLEEP : 0);
}

static void repeat_twin(Trial *trial, uint32_t substitute) {
    const UsTime began_at = us_side_time(trial->experiment);
    for (uint32_t i = 0; i < trial->steps.count && jam_is_sought(trial); i++) {
        UsLine step = trial->steps.items[i];
        us_side_wait_until(trial->experiment, began_at + step.time - trial->steps.items[0].time);
        step.player = step.player == trial->departure->player ? substitute : step.player;
        take_step(trial, step);
    }
}

// If the departure has ended the game, as it well may, this gets a new one as far.
static void repeat_scenario(Trial *trial) {
    const UsLines *lines = &trial->experiment->header->lines;
    for (uint32_t i = 0; i < lines->count && jam_is_sought(trial); i++) {
        const UsLine *line = &lines->items[i];
        us_side_wait(trial->experiment, i > 0 ? line->time - line[-1].time : 0);
        if (line->act.action >= US_MODEL_ACTION(0)) {
            us_side_act(trial->experiment,
                        line->player == trial->departure->player ? trial->substitute : line->player,
                        line->act);
        }
    }
    us_side_wait(trial->experiment, time_to_be_heard(trial->experiment));
}

static void try_everything(Trial *trial) {
    const World *world = world_of(trial);
    bool *groups = US_NEW(&trial->experiment->scratch, bool, world->objects.count);
    for (uint32_t i = 0; i < trial->at_departure.facets.count; i++) {
        groups[group_of(world, trial->variables[i].facet->behaviour)] |=
            jam_holds(trial, &trial->variables[i]);
    }
    Walk walk = walk_begin(trial->experiment, groups);
    trial->move_count = walk.moves.count;
    for (uint32_t count = 0; count < RESCUE_STEPS_MAX && jam_is_sought(trial); count++) {
        UsLine step;
        trial->has_tried_everything = !walk_choose(&walk, WALK_UNTRIED, &step);
        if (trial->has_tried_everything &&
            (count >= RESCUE_STEPS_MIN || !walk_choose(&walk, WALK_ANYWHERE, &step))) {
            return;
        }
        take_step(trial, step);
    }
}

static void note_reactions(Trial *trial) {
    for (uint32_t i = 0; i < world_of(trial)->layout.behaviour_count; i++) {
        Holder *holder = &trial->holders[i];
        for (uint32_t j = 0; j < holder->count; j++) {
            holder->has_reacted |=
                holder->variables[j].has_moved && !holder->variables[j].moved_unasked;
        }
    }
}

static void try_to_go_on(Trial *trial) {
    UsExperiment *experiment = trial->experiment;
    note_reactions(trial);
    let_join(experiment, trial->newcomer);
    let_join(experiment, trial->substitute);
    us_side_wait(experiment, TIME_TO_ENTER);
    repeat_twin(trial, trial->substitute);
    for (uint32_t player = 0; player < experiment->scenario->names.count; player++) {
        if (us_side_client(experiment, player) != NULL) {
            repeat_twin(trial, player);
        }
    }
    repeat_scenario(trial);
    repeat_twin(trial, trial->substitute);
    us_side_wait(experiment, jam_is_sought(trial) ? TIME_TO_RECOVER : 0);
    try_everything(trial);
}

// What a halt stops is that halt's doing, and a copy may have moved without being sent.
static void drop_other_causes(Trial *trial) {
    UsExperiment *experiment = trial->experiment;
    const World *world = world_of(trial);
    const View now = view_synced(experiment, 0, experiment->header->names.count);
    const bool *has_halt = view_halted_groups(experiment);
    assert(now.facets.count == trial->at_departure.facets.count);
    for (uint32_t i = 0; i < now.facets.count; i++) {
        const Facet *facet = &now.facets.items[i];
        trial->variables[i].has_moved |=
            facet->is_unknown || has_halt[group_of(world, facet->behaviour)] ||
            !us_value_equal(facet->value, trial->variables[i].facet->value);
    }
}

static bool begin(Trial *trial) {
    UsExperiment *experiment = trial->experiment;
    const UsLines *lines = &experiment->scenario->lines;
    const UsSideCast cast = {.late_guests = 2, .is_long = true};
    if (trial->departure == NULL ||
        !us_begin_side_play(experiment, cast, (uint32_t)(trial->departure - lines->items),
                            trial->departure->time)) {
        return false;
    }
    uint32_t witness = 0;
    while (witness < experiment->scenario->names.count &&
           (witness == trial->departure->player || us_side_client(experiment, witness) == NULL)) {
        witness++;
    }
    trial->is_asleep = trial->departure->act.action == US_SUSPEND;
    trial->witness = witness;
    trial->leaver = identity_of(experiment, trial->departure);
    trial->newcomer = us_late_guest(experiment, 1);
    trial->substitute = us_late_guest(experiment, 0);
    trial->at_departure = view_synced(experiment, 0, experiment->scenario->names.count);
    trial->watcher = (UsWatcher){on_seen, trial};
    list_variables(trial);
    us_set_fork(experiment);
    return trial->leaver.id != 0 && trial->at_departure.facets.count > 0;
}

void experiment_with_departure(UsExperiment *experiment) {
    Trial trial = {experiment, .departure = find_departure(&experiment->scenario->lines, true)};
    if (!begin(&trial)) {
        return;
    }
    play_past_departure(&trial, true);
    (trial.is_asleep ? idle_on : play_on)(&trial);
    for (uint32_t i = 0; i < trial.at_departure.facets.count; i++) {
        experiment->judge.checks[WORLD_CAN_GO_ON] |= jam_holds(&trial, &trial.variables[i]);
    }
    if (!jam_is_sought(&trial)) {
        return;
    }
    play_past_departure(&trial, false);
    (trial.is_asleep ? drop_the_unseen : try_to_go_on)(&trial);
    if (jam_is_sought(&trial)) { // Else they have stopped trying.
        drop_other_causes(&trial);
        jam_report_all(&trial);
    }
}
