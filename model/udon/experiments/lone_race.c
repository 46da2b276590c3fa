// `races-are-orderly`, where the scenario ends with one action. That can still race: with a timer,
// or with what it makes another client do. The action is taken back if its player takes an object
// and writes a variable, and another client, which never gets that value, takes the object from
// them and restores the old one.
#include "model/udon/experiments/view.h"

typedef struct Write {
    const Difference *change; // From the old value to the one that the player wrote.
    uint32_t placement;
    uint32_t place;    // Of its object.
    bool *has_got_it;  // By seat.
    uint32_t claimant; // The seat of the last to call SetOwner.
} Write;

typedef struct Lone {
    uint32_t actor;
    US_LIST(Write) writes;
    bool *has_requested; // By placement: the actor, as its owner, has called RequestSerialization.
} Lone;

static void on_seen(void *context, const UsJudge *judge, UsClient *client,
                    const UsObservation *seen) {
    (void)judge;
    (void)client;
    const Lone *lone = context;
    const uint32_t seat = us_seat(seen->player);
    if (seen->kind == US_SEEN_SEND_REQUESTED && seat == lone->actor &&
        seen->owner == seen->player) {
        lone->has_requested[seen->target] = true;
    }
    for (uint32_t i = 0; i < lone->writes.count; i++) {
        Write *write = &lone->writes.items[i];
        if (seen->kind == US_SEEN_SET_OWNER && seen->target == write->place) {
            write->claimant = seat;
        } else if (seen->kind == US_SEEN_PACKET_APPLIED && seen->target == write->placement) {
            write->has_got_it[seat] |= !us_value_equal(
                seen->values[facet_field(write->change->facet)], write->change->left);
        }
    }
}

static void note_writes(UsExperiment *experiment, Lone *lone, const Differences *changes) {
    const World *world = experiment_world(experiment);
    for (uint32_t i = 0; i < changes->count; i++) {
        const Facet *facet = changes->items[i].facet;
        const Write write = {&changes->items[i], facet_placement(world, facet),
                             world->objects.items[facet->object].place,
                             US_NEW(&experiment->scratch, bool, experiment->header->names.count),
                             lone->actor};
        US_PUSH(&experiment->scratch, lone->writes, write);
    }
}

static void report(UsExperiment *experiment, const Lone *lone, const Write *write) {
    const World *world = experiment_world(experiment);
    const Facet *facet = write->change->facet;
    const char *const *names = experiment->scenario->names.items;
    const Wording wording = word_difference(&experiment->scratch, world, write->change);
    UsViolation violation = {
        WORLD_RACES_ARE_ORDERLY,
        us_format(experiment->judge.arena, "%s: taken back", script_name(world, facet->behaviour)),
        .warning = CAN_TRY_AGAIN};
    point_at(experiment, facet, &violation);
    if (us_is_sought(experiment, violation.subject, true)) {
        us_report(&experiment->judge, violation,
                  "Nobody acts but %s, who sets %s to %s. Before that arrives, %s's client takes "
                  "the object and "
                  "sends its own copy. So it ends as %s, as if %s had done nothing.",
                  names[lone->actor], wording.what, wording.right, names[write->claimant],
                  wording.left, names[lone->actor]);
    }
}

void experiment_with_lone_action(UsExperiment *experiment, const UsLine *line) {
    const UsScenario *scenario = experiment->scenario;
    if (!us_begin_side_play(experiment, (UsSideCast){0}, (uint32_t)(line - scenario->lines.items),
                            line->time)) {
        return;
    }
    Lone lone = {line->player, .has_requested = US_NEW(&experiment->scratch, bool,
                                                       scenario->model->layout->behaviour_count)};
    const UsWatcher watcher = {on_seen, &lone};
    const View before = view_synced(experiment, line->player, line->player + 1);
    us_side_end_lags(experiment);
    us_side_watch(experiment, &watcher);
    us_side_act(experiment, line->player, line->act);
    const View written = view_synced(experiment, line->player, line->player + 1);
    const Differences changes = view_compare(&experiment->scratch, &before, &written);
    note_writes(experiment, &lone, &changes);
    us_side_wait(experiment, changes.count > 0 ? 2 * time_to_be_heard(experiment) : 0);
    us_side_watch(experiment, NULL);
    experiment->judge.checks[WORLD_RACES_ARE_ORDERLY]++;
    const View after =
        changes.count > 0 ? view_synced(experiment, 0, scenario->names.count) : (View){0};
    for (uint32_t i = 0; i < lone.writes.count; i++) {
        const Write *write = &lone.writes.items[i];
        const Facet *facet = view_find(&after, write->change->facet->key);
        if (lone.has_requested[write->placement] && write->claimant != lone.actor &&
            !write->has_got_it[write->claimant] && !facet->is_unknown &&
            us_value_equal(facet->value, write->change->left)) {
            report(experiment, &lone, write);
        }
    }
}
