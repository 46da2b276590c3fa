// The platform's own check of a run that has settled. audit.c has the rules that hold as it goes.
#include "sim/platform/platform.h"

static const char *client_fault(const UsClient *client, uint32_t object) {
    const Belief *belief = &client->beliefs[object];
    if (belief->open_requests > 0) {
        return "still has an ownership request open";
    }
    if (belief->owner != client->sim->server.records[object].owner) {
        return "disagrees with the server about an owner";
    }
    return NULL;
}

// Returns what is wrong, or null, and names the player that it is wrong with.
static const char *find_fault(const Sim *sim, UsPlayer *player) {
    const Server *server = &sim->server;
    for (uint32_t object = 0; object < sim->layout->object_count; object++) {
        if (us_is_vacant_at_server(sim, object)) {
            continue;
        }
        const bool excused = us_waits_on_sleeper(sim, object);
        *player = server->records[object].owner;
        if (!client_of(sim, *player)->membership.present) {
            return "has left, but is still an owner of record";
        }
        if (server->records[object].open_ask != 0 && !excused) {
            return "was asked for an object and never answered";
        }
        for (uint32_t i = 0; i < server->members.count; i++) {
            const UsClient *client = server->members.items[i];
            const bool waits =
                excused && is_started(client) && client->beliefs[object].open_requests > 0;
            *player = client->player;
            if (client->presence == US_BY_AWAKE && !waits && client_fault(client, object) != NULL) {
                return client_fault(client, object);
            }
        }
    }
    for (uint32_t i = 0; i < server->members.count; i++) {
        const UsClient *client = server->members.items[i];
        *player = client->player;
        if (client->presence == US_BY_AWAKE && client->master != server->master) {
            return "disagrees with the server about the master";
        }
    }
    return NULL;
}

// Nothing that a broken platform went on to do could be trusted, or even be safe to run.
void us_break_platform(Sim *sim, UsPlayer player, const char *fault) {
    US_CHECK(&sim->judge, us_core_property(sim->judge.model, US_PLATFORM_CONSISTENT), false,
             "%s %s.", us_name(&sim->judge, player), fault);
    us_show_new_violations(sim, player);
    sim->cut_off = true;
}

void us_check_consistency(Sim *sim) {
    if (sim->server.members.count > 0) {
        UsPlayer player = US_NOBODY;
        const char *fault = find_fault(sim, &player);
        US_CHECK(&sim->judge, us_core_property(sim->judge.model, US_PLATFORM_CONSISTENT),
                 fault == NULL, "%s %s.", us_name(&sim->judge, player), fault);
        us_show_new_violations(sim, player);
    }
}
