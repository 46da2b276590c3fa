// A client's state as named rows, for traces. The same rows come in the same order on every client.
#include "sim/platform/platform.h"

static void add_row(UsClient *client, UsStateRows *rows, uint32_t object, const char *name,
                    UsValue value) {
    const Sim *sim = client->sim;
    if (sim->layout->object_count > 1) {
        name = us_format(sim->arena, "%s: %s", sim->layout->objects[object].name, name);
    }
    US_PUSH(sim->arena, *rows, ((UsStateRow){.name = name, .value = value}));
}

static void add_object(UsClient *client, UsStateRows *rows, uint32_t object) {
    const BehaviourSpan behaviours = behaviours_on(client, object);
    bool owner_shown = false;
    for (SimBehaviour *behaviour = behaviours.first; behaviour < behaviours.end; behaviour++) {
        if (behaviour->script->sync != US_SYNC_NONE && !owner_shown) {
            owner_shown = true;
            add_row(client, rows, object, "owner",
                    us_string(us_player_name(client, us_owner(client, object))));
        }
        for (uint32_t i = 0; i < behaviour->script->field_count; i++) {
            add_row(client, rows, object, behaviour->script->fields[i].name, behaviour->fields[i]);
        }
    }
}

UsStateRows us_client_snapshot(UsClient *client) {
    UsStateRows rows = {0};
    if (client->behaviours == NULL) {
        return rows;
    }
    for (uint32_t object = 0; object < client->sim->layout->object_count; object++) {
        add_object(client, &rows, object);
    }
    if (client->sim->judge.model->show_state != NULL) {
        client->sim->judge.model->show_state(client, &rows);
    }
    return rows;
}
