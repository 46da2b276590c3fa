#include "model/udon/engine/callbacks.h"

#include "model/udon/engine/behaviour.h"
#include "model/udon/engine/data_news.h"
#include "model/udon/engine/fields.h"
#include "model/udon/engine/members.h"
#include "model/udon/engine/player_loop.h"
#include "model/udon/link/wire.h"

static bool deliver(Behaviour *behaviour, EventId event, UdonValue first, UdonValue second) {
    const uint32_t method = behaviour_prepare(behaviour, event, first, second);
    if (method != UNITY_NONE) {
        behaviour_run(behaviour, method);
    }
    return method != UNITY_NONE;
}

static void tell(UsBehaviour *self, EventId event, UsPlayer player) {
    deliver(placed_behaviour(self), event, player_handle(player), udon_null());
}

void callbacks_tell_instantiated(Engine *engine, EventId event, UsPlayer player) {
    for (uint32_t i = engine->world->behaviours.count; i < engine->behaviours.count; i++) {
        deliver(engine->behaviours.items[i], event, player_handle(player), udon_null());
    }
}

static void start(UsBehaviour *self) {
    const Behaviour *behaviour = placed_behaviour(self);
    if (behaviour->is_live) {
        player_loop_start_through(behaviour->engine, behaviour);
    }
}

static void on_player_joined(UsBehaviour *self, UsPlayer player) {
    tell(self, EVENT_PLAYER_JOINED, player);
}

static void on_player_left(UsBehaviour *self, UsPlayer player) {
    tell(self, EVENT_PLAYER_LEFT, player);
}

static void on_player_suspend_changed(UsBehaviour *self, UsPlayer player) {
    tell(self, EVENT_PLAYER_SUSPEND_CHANGED, player);
}

static bool reads_infos(const World *world, const LinkedProgram *program) {
    return program->handlers[EVENT_PLAYER_DATA_UPDATED].argument_slots[1] != UNITY_NONE &&
           (world->needs & NEEDS_DATA_INFOS) != 0;
}

static void on_player_restored(UsBehaviour *self, UsPlayer player) {
    tell(self, EVENT_PLAYER_RESTORED, player);
}

static void tell_of_data(Behaviour *behaviour, UsPlayer player) {
    deliver(behaviour, EVENT_PLAYER_DATA_UPDATED, player_handle(player),
            reads_infos(behaviour->engine->world, behaviour->program)
                ? data_news_infos(behaviour, player)
                : udon_opaque(udon_builtin[UDON_OBJECT].array, 0));
}

static void on_player_data_updated(UsBehaviour *self, UsPlayer player) {
    tell_of_data(placed_behaviour(self), player);
}

static void relay_player_restored(UsBehaviour *loop, UsPlayer player) {
    callbacks_tell_instantiated(engine_of(loop->client), EVENT_PLAYER_RESTORED, player);
}

static void relay_player_data_updated(UsBehaviour *loop, UsPlayer player) {
    const Engine *engine = engine_of(loop->client);
    for (uint32_t i = engine->world->behaviours.count; i < engine->behaviours.count; i++) {
        if (behaviour_can_run(engine->behaviours.items[i])) {
            tell_of_data(engine->behaviours.items[i], player);
        }
    }
}

void callbacks_relay_player_data(const World *world, UsScript *loop) {
    const EventSet taken = (world->needs & NEEDS_INSTANTIATE) != 0 ? world->events_taken : 0;
    if ((taken & EVENT_BIT(EVENT_PLAYER_RESTORED)) != 0) {
        loop->on_player_restored = relay_player_restored;
    }
    if ((taken & EVENT_BIT(EVENT_PLAYER_DATA_UPDATED)) != 0) {
        loop->on_player_data_updated = relay_player_data_updated;
    }
}

static void on_master_transferred(UsBehaviour *self, UsPlayer master) {
    tell(self, EVENT_MASTER_TRANSFERRED, master);
}

static void on_ownership_transferred(UsBehaviour *self, UsPlayer owner) {
    tell(self, EVENT_OWNERSHIP_TRANSFERRED, owner);
}

// A behaviour that cannot be asked has no objection. One that is asked must return true.
static bool on_ownership_request(UsBehaviour *self, UsPlayer requester, UsPlayer new_owner) {
    Behaviour *behaviour = placed_behaviour(self);
    const uint32_t slot = behaviour->program->return_slot;
    if (!engine_is_enabled(behaviour->engine, behaviour->component) ||
        !deliver(behaviour, EVENT_OWNERSHIP_REQUEST, player_handle(requester),
                 player_handle(new_owner)) ||
        !behaviour_can_run(behaviour)) {
        return true;
    }
    return slot != UNITY_NONE && udon_kind(behaviour->heap.values[slot]) == UDON_BOOLEAN &&
           behaviour->heap.values[slot].integer != 0;
}

static void on_pre_serialization(UsBehaviour *self) {
    tell(self, EVENT_PRE_SERIALIZATION, US_NOBODY);
}

static void on_post_serialization(UsBehaviour *self, bool success, uint64_t byte_count) {
    Behaviour *behaviour = placed_behaviour(self);
    if (behaviour->program->handlers[EVENT_POST_SERIALIZATION].argument_slots[0] == UNITY_NONE) {
        tell(self, EVENT_POST_SERIALIZATION, US_NOBODY);
    } else {
        const Member result[] = {{member_key("success"), udon_bool(success)},
                                 {member_key("byteCount"), udon_int((int64_t)byte_count)}};
        deliver(behaviour, EVENT_POST_SERIALIZATION,
                engine_new_object(behaviour->engine, NULL, result, US_COUNT(result)), udon_null());
    }
    fields_export(self); // Checkers see what it changed, even in the midst of another event.
}

static void on_pickup(UsBehaviour *self) {
    tell(self, EVENT_PICKUP, US_NOBODY);
}

static void on_drop(UsBehaviour *self) {
    tell(self, EVENT_DROP, US_NOBODY);
}

static void on_pickup_use_down(UsBehaviour *self) {
    tell(self, EVENT_PICKUP_USE_DOWN, US_NOBODY);
}

static void on_pickup_use_up(UsBehaviour *self) {
    tell(self, EVENT_PICKUP_USE_UP, US_NOBODY);
}

// Unlike a built-in event, a network event runs even before Start.
static void run_method(UsBehaviour *self, const UsCall *call) {
    Behaviour *behaviour = placed_behaviour(self);
    const LinkedProgram *program = behaviour->program;
    const UdonProgramCallable *callable = program->methods.items[call->method].callable;
    for (uint32_t i = 0; i < call->arg_count; i++) {
        const LinkedVariable *parameter =
            &program->variables[callable->parameters.items[i] - program->source->symbols.items];
        behaviour_write(behaviour, parameter->slot,
                        from_wire(behaviour->engine->arena, parameter->type, call->args[i]),
                        udon_data_mark(call->args[i].tag));
    }
    behaviour_run(behaviour, call->method);
}

uint32_t method_rate(const LinkedMethod *method) {
    if (method->callable != NULL && method->callable->events_per_second_max > 0) {
        return method->callable->events_per_second_max;
    }
    return method->callable != NULL || method->name[0] != '_' ? US_DEFAULT_RATE : 0;
}

static void add_methods(World *world, const LinkedProgram *program, UsScript *script) {
    UsMethod *methods = US_NEW(world->arena, UsMethod, program->methods.count);
    for (uint32_t i = 0; i < program->methods.count; i++) {
        methods[i] = (UsMethod){.name = program->methods.items[i].title,
                                .run = run_method,
                                .rate = method_rate(&program->methods.items[i])};
    }
    script->methods = methods;
    script->method_count = program->methods.count;
}

static void add_fields(World *world, const LinkedBehaviour *behaviour, UsScript *script) {
    const LinkedProgram *program = behaviour->program;
    UsField *fields = US_NEW(world->arena, UsField, program->synced.count);
    for (uint32_t i = 0; i < program->synced.count; i++) {
        const LinkedVariable *variable = program->synced.items[i];
        fields[i] = (UsField){variable->name, to_wire(world->arena, variable->type,
                                                      behaviour->image.values[variable->slot])};
        if (variable->on_change != UNITY_NONE) {
            script->on_field_changed = fields_on_changed;
        }
    }
    script->fields = fields;
    script->field_count = program->synced.count;
    script->export_fields = fields_export;
    script->peek_field = fields_peek;
    script->import_field = fields_import;
    script->expect_packet = fields_expect_packet;
    script->is_inactive = fields_is_inactive;
}

// A callback that the program lacks stays null, and so costs nothing.
#define IF_TAKEN(event, callback)                                                                  \
    (program->handlers[event].method != UNITY_NONE ? (callback) : NULL)

static UsScript with_callbacks(const LinkedProgram *program) {
    return (UsScript){
        .start = IF_TAKEN(EVENT_START, start),
        .on_player_joined = IF_TAKEN(EVENT_PLAYER_JOINED, on_player_joined),
        .on_player_left = IF_TAKEN(EVENT_PLAYER_LEFT, on_player_left),
        .on_player_suspend_changed =
            IF_TAKEN(EVENT_PLAYER_SUSPEND_CHANGED, on_player_suspend_changed),
        .on_player_restored = IF_TAKEN(EVENT_PLAYER_RESTORED, on_player_restored),
        .on_player_data_updated = IF_TAKEN(EVENT_PLAYER_DATA_UPDATED, on_player_data_updated),
        .on_master_transferred = IF_TAKEN(EVENT_MASTER_TRANSFERRED, on_master_transferred),
        .on_ownership_request = IF_TAKEN(EVENT_OWNERSHIP_REQUEST, on_ownership_request),
        .on_ownership_transferred = IF_TAKEN(EVENT_OWNERSHIP_TRANSFERRED, on_ownership_transferred),
        .on_pre_serialization = IF_TAKEN(EVENT_PRE_SERIALIZATION, on_pre_serialization),
        .on_post_serialization = IF_TAKEN(EVENT_POST_SERIALIZATION, on_post_serialization),
        .on_deserialization = IF_TAKEN(EVENT_DESERIALIZATION, fields_on_deserialization),
        .on_pickup = IF_TAKEN(EVENT_PICKUP, on_pickup),
        .on_drop = IF_TAKEN(EVENT_DROP, on_drop),
        .on_pickup_use_down = IF_TAKEN(EVENT_PICKUP_USE_DOWN, on_pickup_use_down),
        .on_pickup_use_up = IF_TAKEN(EVENT_PICKUP_USE_UP, on_pickup_use_up)};
}

static bool has_manual_behaviour(const World *world, uint32_t object) {
    const UnityIndexes *components = &world->objects.items[object].components;
    for (uint32_t i = 0; i < components->count; i++) {
        const uint32_t index = world->components.items[components->items[i]].behaviour;
        if (index != UNITY_NONE &&
            world->behaviours.items[index].saved->sync == UDON_SCENE_SYNC_MANUAL) {
            return true;
        }
    }
    return false;
}

// One manual behaviour makes its whole object manual. With nothing to sync, continuous sync sends
// nothing.
static UsSyncMode sync_mode(const World *world, const LinkedBehaviour *behaviour) {
    if (behaviour->saved->sync == UDON_SCENE_SYNC_NONE) {
        return US_SYNC_NONE;
    }
    if (has_manual_behaviour(world, behaviour->object)) {
        return US_SYNC_MANUAL;
    }
    return behaviour->program->synced.count > 0 ? US_SYNC_CONTINUOUS : US_SYNC_NONE;
}

UsScript *callbacks_script(World *world, const LinkedBehaviour *behaviour) {
    const LinkedProgram *program = behaviour->program;
    UsScript *script = US_NEW(world->arena, UsScript, 1);
    *script = with_callbacks(program);
    script->name = program->source->name;
    script->tells_runs = true;
    add_methods(world, program, script);
    script->sync = sync_mode(world, behaviour);
    script->is_polled = script->sync == US_SYNC_CONTINUOUS && script->on_pre_serialization != NULL;
    if (script->sync != US_SYNC_NONE) {
        add_fields(world, behaviour, script);
    }
    return script;
}
