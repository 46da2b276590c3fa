// A run that has gone quiet may still have synced fields on the move, driven by frames or timers.
// The checker gets glimpses of them, and can have the run go on until it knows where they are
// going.
#include "sim/platform/platform.h"

#define GLIMPSE_PERIOD US_SECOND
#define RUN_ON_MAX (60 * US_SECOND)

// With one player there is nothing to compare, and with an empty queue nothing can change.
static bool is_worth_a_glimpse(const Sim *sim) {
    uint32_t awake = 0;
    for (uint32_t seat = 0; seat < sim->seat_count; seat++) {
        awake += sim->seats[seat].client->presence == US_BY_AWAKE;
    }
    return sim->judge.model->glimpse != NULL && awake > 1 && sim->queue.count > 0 && !sim->cut_off;
}

static bool glimpse_client(UsClient *client, UsGlimpse when) {
    const Sim *sim = client->sim;
    const BehaviourSpan behaviours = all_behaviours(client);
    bool wants_more = false;
    for (SimBehaviour *behaviour = behaviours.first; behaviour < behaviours.end; behaviour++) {
        if (behaviour->script->field_count == 0 || us_is_vacant(client, behaviour->self.object)) {
            continue;
        }
        us_export_fields(behaviour);
        const UsObservation seen = {.time = sim->now,
                                    .kind = US_SEEN_FINAL,
                                    .what = when,
                                    .player = client->player,
                                    .target = behaviour->self.index,
                                    .value_count = behaviour->script->field_count,
                                    .values = behaviour->fields,
                                    .fields = behaviour->fields};
        wants_more |= sim->judge.model->glimpse(sim->checker_state, &seen);
    }
    return wants_more;
}

static bool glimpse(Sim *sim, UsGlimpse when) {
    bool wants_more = false;
    for (uint32_t seat = 0; seat < sim->seat_count && is_worth_a_glimpse(sim); seat++) {
        UsClient *client = sim->seats[seat].client;
        wants_more |= client->presence == US_BY_AWAKE && glimpse_client(client, when);
    }
    return wants_more;
}

void us_glimpse_while_settling(Sim *sim) {
    if (sim->judge.model->glimpse != NULL) {
        us_run_until(sim, us_later(sim->now, sim->disturbed_until + sim->settings[US_SETTLE] / 4));
        glimpse(sim, US_GLIMPSE_SETTLING);
    }
}

bool us_run_on(Sim *sim) {
    const UsTime quiet_at = sim->now;
    while (sim->now < quiet_at + RUN_ON_MAX && glimpse(sim, US_GLIMPSE_QUIET)) {
        us_run_until(sim, sim->now + GLIMPSE_PERIOD);
    }
    return sim->now > quiet_at;
}
