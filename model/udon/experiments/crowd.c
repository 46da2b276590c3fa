// `traffic-scales`. After the scenario a crowd joins. As the 4th, 8th and 16th player comes in,
// each script's sends are counted, less what it sends anyway. If one join costs more the more
// players there are, filling the instance costs the square of that, and VRChat's send queues clog.
#include "model/udon/experiments/view.h"

#include <inttypes.h>

enum {
    CROWD = 16,
    SIZE_COUNT = 3,
    SENDS_MIN = 8
};

#define WINDOW (8 * US_SECOND)

typedef struct Traffic {
    int64_t costs[SIZE_COUNT];
    uint32_t clogged_at; // The first size at which its events were still queued; else 0.
    Writer sender;       // The latest code to send an event for a join.
} Traffic;

typedef struct Crowd {
    UsExperiment *experiment;
    Traffic *traffic; // By program.
    uint32_t size_index;
    int64_t weight; // Of a send: -1 before the join, 1 after it, and else 0.
    Traffic *last_queued;
} Crowd;

static void on_seen(void *context, const UsJudge *judge, UsClient *client,
                    const UsObservation *seen) {
    Crowd *crowd = context;
    const UsPlacement *placed =
        seen->kind <= US_SEEN_FINAL ? &judge->layout->behaviours[seen->target] : NULL;
    const bool is_send =
        (seen->kind == US_SEEN_EVENT_CALLED && seen->number != US_TO_SELF) ||
        (seen->kind == US_SEEN_PACKET_SENT && placed->script->sync == US_SYNC_MANUAL);
    if ((!is_send && seen->kind != US_SEEN_EVENT_QUEUED) || placed->data == NULL) {
        return;
    }
    const World *world = experiment_world(crowd->experiment);
    Traffic *traffic = crowd->traffic;
    while (world->programs.items[traffic - crowd->traffic] !=
           ((const LinkedBehaviour *)placed->data)->program) {
        traffic++;
    }
    traffic->costs[crowd->size_index] += is_send ? crowd->weight : 0;
    if (seen->kind == US_SEEN_EVENT_CALLED && crowd->weight > 0) {
        traffic->sender = engine_writer(engine_of(client));
    }
    crowd->last_queued = is_send ? crowd->last_queued : traffic;
}

static uint32_t count_present(const UsExperiment *experiment) {
    uint32_t count = 0;
    for (uint32_t player = 0; player < experiment->header->names.count; player++) {
        count += us_presence(experiment->play, player) != US_BY_ABSENT;
    }
    return count;
}

static bool has_queued_events(const UsExperiment *experiment) {
    bool has_some = false;
    for (uint32_t player = 0; player < experiment->header->names.count; player++) {
        const UsClient *client = us_side_client(experiment, player);
        has_some |= client != NULL && us_all_queued_events(client) > 0;
    }
    return has_some;
}

static void let_one_join(UsExperiment *experiment) {
    uint32_t guest = experiment->scenario->names.count;
    while (guest + 1 < experiment->header->names.count &&
           us_presence(experiment->play, guest) != US_BY_ABSENT) {
        guest++;
    }
    let_join(experiment, guest);
}

// A join speeds frames up, and with them a script that sends by the frame. So both windows begin
// so.
static void rouse_everyone(UsExperiment *experiment) {
    for (uint32_t player = 0; player < experiment->header->names.count; player++) {
        us_side_act(experiment, player, (UsAct){.action = US_WAIT});
    }
}

static void measure(Crowd *crowd, uint32_t size) {
    UsExperiment *experiment = crowd->experiment;
    for (uint32_t count = count_present(experiment); count + 1 < size; count++) {
        let_one_join(experiment);
        us_side_wait(experiment, US_SECOND);
    }
    us_side_wait(experiment, WINDOW);
    crowd->weight = -1;
    rouse_everyone(experiment);
    us_side_wait(experiment, WINDOW);
    crowd->weight = 1;
    rouse_everyone(experiment);
    let_one_join(experiment);
    us_side_wait(experiment, WINDOW);
    crowd->weight = 0;
    if (crowd->last_queued != NULL && crowd->last_queued->clogged_at == 0 &&
        has_queued_events(experiment)) {
        crowd->last_queued->clogged_at = size;
    }
}

static void judge_script(UsExperiment *experiment, const char *script, const Traffic *traffic,
                         const uint32_t *sizes) {
    const int64_t *costs = traffic->costs;
    UsViolation violation = {WORLD_TRAFFIC_SCALES, .subject = script};
    const char *clog =
        traffic->clogged_at == 0
            ? ""
            : us_format(&experiment->scratch,
                        "With %" PRIu32
                        " players, events of %s are still queued 8 seconds after a join, "
                        "so whatever else that player sends must wait.",
                        traffic->clogged_at, script);
    if (!us_is_sought(experiment, script, true)) {
        return;
    }
    if (traffic->sender.behaviour != 0) {
        point_at_code(experiment, traffic->sender, "This is one of those sends", &violation);
    }
    if (costs[2] >= SENDS_MIN && 2 * costs[2] >= 3 * costs[1] && costs[1] > costs[0]) {
        us_report(&experiment->judge, violation,
                  "One join makes %s send %" PRId64 " times with %" PRIu32 " players, %" PRId64
                  " times with %" PRIu32 " and %" PRId64 " times with %" PRIu32
                  ", so a crowd that arrives together floods the network.%s%s",
                  script, us_later(costs[0], 0), sizes[0], costs[1], sizes[1], costs[2], sizes[2],
                  traffic->clogged_at != 0 ? " " : "", clog);
    } else if (traffic->clogged_at != 0) {
        us_report(&experiment->judge, violation, "%s", clog);
    }
}

void experiment_with_crowd(UsExperiment *experiment) {
    const UsScenario *scenario = experiment->scenario;
    const World *world = experiment_world(experiment);
    const uint32_t largest =
        us_has_seats_for(scenario->model, CROWD) ? CROWD : scenario->model->seat_count;
    const uint32_t sizes[SIZE_COUNT] = {(uint32_t)us_later(largest / 4, scenario->names.count + 1),
                                        largest / 2, largest};
    if (sizes[0] >= sizes[1] ||
        !us_begin_side_play(
            experiment,
            (UsSideCast){.late_guests = largest - scenario->names.count, .is_long = true}, 0, 0)) {
        return;
    }
    us_side_play_rest(experiment, 0);
    us_side_wait(experiment, WINDOW);
    if (count_present(experiment) < scenario->names.count || has_queued_events(experiment)) {
        return;
    }
    Crowd crowd = {experiment,
                   .traffic = US_NEW(&experiment->scratch, Traffic, world->programs.count)};
    const UsWatcher watcher = {on_seen, &crowd};
    us_side_watch(experiment, &watcher);
    for (; crowd.size_index < SIZE_COUNT; crowd.size_index++) {
        measure(&crowd, sizes[crowd.size_index]);
    }
    us_side_watch(experiment, NULL);
    experiment->judge.checks[WORLD_TRAFFIC_SCALES]++;
    for (uint32_t i = 0; i < world->programs.count; i++) {
        judge_script(experiment, world->programs.items[i]->source->name, &crowd.traffic[i], sizes);
    }
}
