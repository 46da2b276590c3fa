#include "model/udon/engine/fields.h"

#include "model/udon/engine/behaviour.h"
#include "model/udon/engine/host.h"
#include "model/udon/engine/members.h"
#include "model/udon/link/wire.h"

static const UsScript *script_of(const Actor *actor) {
    return actor->engine->world->layout.behaviours[actor->placed->index].script;
}

static void export_actor(Actor *actor) {
    UsBehaviour *self = actor->placed;
    const uint32_t count = actor->heap != NULL ? script_of(actor)->field_count : 0;
    for (uint32_t i = 0; i < count; i++) {
        const LinkedVariable *variable = actor->program->synced.items[i];
        const UdonValue value = actor->heap[variable->slot];
        if (!wire_is_current(variable->type, value, self->fields[i])) {
            us_set_field(self, i, to_wire(actor->engine->arena, variable->type, value));
        }
    }
}

void fields_export(UsBehaviour *self) {
    export_actor(placed_actor(self));
}

// A manual behaviour's fields are exported too, where that is cheap, so that traces show them.
void fields_note_changes(Actor *actor) {
    const Engine *engine = actor->engine;
    if (actor->placed != NULL && (script_of(actor)->sync == US_SYNC_CONTINUOUS ||
                                  (!engine->in_frame && engine->machine.depth == 0))) {
        export_actor(actor);
    }
}

static UdonValue *synced_values(Actor *actor) {
    const uint32_t count = actor->program->synced.count;
    UdonValue *values = US_NEW(actor->engine->arena, UdonValue, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        values[i] = actor_heap(actor)[actor->program->synced.items[i]->slot];
    }
    return values;
}

static void hold_packet(Actor *actor) {
    if (!actor->is_started && actor->before_packet == NULL) {
        actor->before_packet = synced_values(actor);
    }
}

void fields_import(UsBehaviour *self, uint32_t field) {
    Actor *actor = placed_actor(self);
    const LinkedVariable *variable = actor->program->synced.items[field];
    UdonValue *heap = actor_heap(actor);
    hold_packet(actor);
    if (variable->old_slot != UNITY_NONE) {
        heap[variable->old_slot] = heap[variable->slot];
    }
    heap[variable->slot] = from_wire(actor->engine->arena, variable->type, self->fields[field]);
    engine_stir(actor->engine);
}

void fields_on_changed(UsBehaviour *self, uint32_t field, UsValue old) {
    (void)old;
    Actor *actor = placed_actor(self);
    const uint32_t method = actor->program->synced.items[field]->on_change;
    if (actor->is_started && method != UNITY_NONE) {
        actor_run(actor, method);
    }
}

// The platform does not say when a packet left, so it counts as having taken no time.
static void deserialize(Actor *actor) {
    Engine *engine = actor->engine;
    UdonValue result = udon_null();
    if (actor->program->handlers[EVENT_DESERIALIZATION].argument_slots[0] != UNITY_NONE) {
        const UdonValue now = udon_single((double)engine_uptime(engine) / US_SECOND);
        result = engine_new_thing(engine, NULL);
        member_set(engine, result, member_key("sendTime"), now);
        member_set(engine, result, member_key("receiveTime"), now);
        member_set(engine, result, member_key("isFromStorage"), udon_bool(false));
    }
    const uint32_t method = actor_prepare(actor, EVENT_DESERIALIZATION, result, udon_null());
    if (method != UNITY_NONE) {
        actor_run(actor, method);
    }
}

void fields_on_deserialization(UsBehaviour *self) {
    Actor *actor = placed_actor(self);
    hold_packet(actor);
    deserialize(actor);
}

const UdonValue *fields_withdraw_packet(Actor *actor) {
    if (actor->before_packet == NULL) {
        return NULL;
    }
    const UdonValue *held = synced_values(actor);
    for (uint32_t i = 0; i < actor->program->synced.count; i++) {
        UdonValue *slot = &actor->heap[actor->program->synced.items[i]->slot];
        // Start may write into an array that the packet left alone.
        *slot = udon_clone(&(UdonCloner){.arena = actor->engine->arena}, actor->before_packet[i]);
    }
    actor->before_packet = NULL;
    return held;
}

void fields_deliver_packet(Actor *actor, const UdonValue *values) {
    for (uint32_t i = 0; i < actor->program->synced.count; i++) {
        actor_set(actor, actor->program->synced.items[i], values[i]);
    }
    deserialize(actor);
}
