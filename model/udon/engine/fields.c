#include "model/udon/engine/fields.h"

#include "model/udon/engine/behaviour.h"
#include "model/udon/engine/host.h"
#include "model/udon/engine/members.h"
#include "model/udon/engine/sleep.h"
#include "model/udon/link/wire.h"

static const UsScript *script_of(const Behaviour *behaviour) {
    return behaviour->engine->world->layout.behaviours[behaviour->placed->index].script;
}

static UdonTopic topic_of_fields(const Behaviour *behaviour) {
    return udon_hashed_topic(behaviour->component);
}

// A handler that sleeps exports nothing, so it must wake when there is something to export.
static void depend_on_field(Behaviour *behaviour, uint32_t slot) {
    UdonWatch *watch = &behaviour->engine->machine.watch;
    if (watch->is_on) {
        udon_depend(watch, topic_of_fields(behaviour));
        sleep_note_read(behaviour, slot);
        if (udon_has_contents(behaviour->heap.values[slot])) {
            udon_depend(watch, udon_contents_topic(behaviour->heap.values[slot]));
        }
    }
}

static void export_behaviour(Behaviour *behaviour) {
    UsBehaviour *self = behaviour->placed;
    const uint32_t count = behaviour->heap.values != NULL ? script_of(behaviour)->field_count : 0;
    for (uint32_t i = 0; i < count; i++) {
        const LinkedVariable *variable = behaviour->program->synced.items[i];
        const UdonValue value = behaviour->heap.values[variable->slot];
        depend_on_field(behaviour, variable->slot);
        const bool is_current = wire_is_current(variable->type, value, self->fields[i]);
        UsValue field =
            is_current ? self->fields[i] : to_wire(behaviour->engine->arena, variable->type, value);
        field.tag = udon_data_cause(behaviour_mark(behaviour, variable->slot));
        if (!is_current || field.tag != self->fields[i].tag) {
            udon_change(&behaviour->engine->machine.watch, topic_of_fields(behaviour));
            us_set_field(self, i, field);
        }
    }
}

void fields_export(UsBehaviour *self) {
    export_behaviour(placed_behaviour(self));
}

UsValue fields_peek(const UsBehaviour *self, uint32_t field, UsValue known, UsArena *arena) {
    const Behaviour *behaviour = placed_behaviour(self);
    if (behaviour->heap.values == NULL) {
        return self->fields[field];
    }
    const LinkedVariable *variable = behaviour->program->synced.items[field];
    const UdonValue value = behaviour->heap.values[variable->slot];
    return wire_is_current(variable->type, value, known) ? known
                                                         : to_wire(arena, variable->type, value);
}

// A manual behaviour's fields are exported too, where that is cheap, so that checkers see them.
void fields_note_changes(Behaviour *behaviour) {
    const Engine *engine = behaviour->engine;
    if (behaviour->placed != NULL && (script_of(behaviour)->sync == US_SYNC_CONTINUOUS ||
                                      (!engine->loop.in_frame && engine->machine.depth == 0))) {
        export_behaviour(behaviour);
    }
}

static UdonValue *synced_values(Behaviour *behaviour) {
    const uint32_t count = behaviour->program->synced.count;
    UdonValue *values = US_NEW(behaviour->engine->arena, UdonValue, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        values[i] = behaviour_heap(behaviour).values[behaviour->program->synced.items[i]->slot];
    }
    return values;
}

static bool is_too_early(const Behaviour *behaviour) {
    return !behaviour->is_started &&
           us_assumed(behaviour->engine->client, US_EARLY_PACKET) != US_EARLY_PACKET_UNANNOUNCED;
}

void fields_expect_packet(UsBehaviour *self, UsPacket packet) {
    Behaviour *behaviour = placed_behaviour(self);
    behaviour->packet = packet;
    if (is_too_early(behaviour) && behaviour->before_packet == NULL) {
        UdonCloner cloner = {.arena = behaviour->engine->arena};
        UdonValue *values = synced_values(behaviour);
        for (uint32_t i = 0; i < behaviour->program->synced.count; i++) {
            values[i] = udon_clone(&cloner, values[i]); // The packet may refill an array.
        }
        behaviour->before_packet = values;
    }
}

bool fields_is_inactive(const UsBehaviour *self) {
    const Behaviour *behaviour = placed_behaviour(self);
    return !engine_is_active(behaviour->engine, behaviour->object);
}

// An array of the right length stays the same array. Returns false for anything else.
static bool refill(UdonValue array, UdonValue arrived) {
    if (udon_kind(array) != UDON_ARRAY || array.type != arrived.type ||
        array.array.length != arrived.array.length) {
        return false;
    }
    memmove(array.array.items, arrived.array.items,
            (size_t)array.array.length * udon_element_size(array.type->element));
    return true;
}

void fields_import(UsBehaviour *self, uint32_t field) {
    Behaviour *behaviour = placed_behaviour(self);
    const LinkedVariable *variable = behaviour->program->synced.items[field];
    const UdonHeap heap = behaviour_heap(behaviour);
    const UdonValue old = heap.values[variable->slot];
    const UsValue arrived = self->fields[field];
    sleep_note_write(behaviour, variable->slot);
    engine_change(behaviour->engine, topic_of_fields(behaviour));
    if (!wire_is_current(variable->type, old, arrived)) {
        const UdonValue value = from_wire(behaviour->engine->arena, variable->type, arrived);
        if (refill(old, value)) {
            engine_change(behaviour->engine, udon_contents_topic(old));
        } else {
            if (variable->old_slot != UNITY_NONE) {
                behaviour_write(behaviour, variable->old_slot, old, heap.marks[variable->slot]);
            }
            heap.values[variable->slot] = value;
        }
    }
    heap.marks[variable->slot] = udon_data_mark(arrived.tag);
}

void fields_on_changed(UsBehaviour *self, uint32_t field, UsValue old) {
    (void)old;
    Behaviour *behaviour = placed_behaviour(self);
    const uint32_t method = behaviour->program->synced.items[field]->on_change;
    if (!is_too_early(behaviour) && method != UNITY_NONE) {
        behaviour_run(behaviour, method);
    }
}

// The platform does not say when a packet left, so it counts as having taken no time.
static void deserialize(Behaviour *behaviour) {
    Engine *engine = behaviour->engine;
    UdonValue result = udon_null();
    if (behaviour->program->handlers[EVENT_DESERIALIZATION].argument_slots[0] != UNITY_NONE) {
        const UdonValue now = udon_single((double)engine_uptime(engine) / US_SECOND);
        const Member members[] = {
            {member_key("sendTime"), now},
            {member_key("receiveTime"), now},
            {member_key("isFromStorage"), udon_bool(behaviour->packet.is_from_storage)}};
        result = engine_new_object(engine, NULL, members, US_COUNT(members));
    }
    const uint32_t method =
        behaviour_prepare(behaviour, EVENT_DESERIALIZATION, result, udon_null());
    if (method != UNITY_NONE) {
        behaviour_run(behaviour, method);
    }
}

void fields_on_deserialization(UsBehaviour *self) {
    deserialize(placed_behaviour(self));
}

const UdonValue *fields_withdraw_packet(Behaviour *behaviour) {
    if (behaviour->before_packet == NULL) {
        return NULL;
    }
    const Engine *engine = behaviour->engine;
    UdonValue *held = synced_values(behaviour);
    for (uint32_t i = 0; i < behaviour->program->synced.count; i++) {
        const LinkedVariable *variable = behaviour->program->synced.items[i];
        behaviour->heap.values[variable->slot] = behaviour->before_packet[i];
        if (us_assumed(engine->client, US_EARLY_PACKET) == US_EARLY_PACKET_OVERWRITES) {
            held[i] = from_wire(engine->arena, variable->type, behaviour->packet.fields[i]);
        }
    }
    behaviour->before_packet = NULL;
    return held;
}

void fields_deliver_packet(Behaviour *behaviour, const UdonValue *values) {
    for (uint32_t i = 0; i < behaviour->program->synced.count; i++) {
        const LinkedVariable *variable = behaviour->program->synced.items[i];
        const UdonValue old = behaviour->heap.values[variable->slot];
        behaviour_set(behaviour, variable, refill(old, values[i]) ? old : values[i],
                      udon_data_mark(behaviour->placed->fields[i].tag));
    }
    deserialize(behaviour);
}
