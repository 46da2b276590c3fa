#include "model/udon/engine/callbacks.h"

#include "model/udon/engine/behaviour.h"
#include "model/udon/engine/data_news.h"
#include "model/udon/engine/fields.h"
#include "model/udon/engine/members.h"
#include "model/udon/engine/player_loop.h"
#include "model/udon/link/wire.h"

static bool deliver(Actor *actor, EventId event, UdonValue first, UdonValue second) {
    const uint32_t method = actor_prepare(actor, event, first, second);
    if (method != UNITY_NONE) {
        actor_run(actor, method);
    }
    return method != UNITY_NONE;
}

static void tell(UsBehaviour *self, EventId event, UsPlayer player) {
    deliver(placed_actor(self), event, player_handle(player), udon_null());
}

void callbacks_tell_copies(Engine *engine, EventId event, UsPlayer player) {
    for (uint32_t i = engine->world->behaviours.count; i < engine->actors.count; i++) {
        deliver(engine->actors.items[i], event, player_handle(player), udon_null());
    }
}

void callbacks_start_through(Engine *engine, const Actor *last) {
    const UnityIndexes *order = &engine->world->start_order;
    while (engine->start_count < order->count && (last == NULL || !last->is_started)) {
        Actor *actor = engine->actors.items[order->items[engine->start_count++]];
        actor_start(actor);
        if (actor == last) {
            break;
        }
    }
}

static void start(UsBehaviour *self) {
    const Actor *actor = placed_actor(self);
    if (actor->is_live) {
        callbacks_start_through(actor->engine, actor);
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
           world->info_type != NULL;
}

static void on_player_restored(UsBehaviour *self, UsPlayer player) {
    Actor *actor = placed_actor(self);
    if (reads_infos(actor->engine->world, actor->program)) {
        data_news_note_restored(actor, player);
    }
    tell(self, EVENT_PLAYER_RESTORED, player);
}

static void on_player_data_updated(UsBehaviour *self, UsPlayer player) {
    Actor *actor = placed_actor(self);
    deliver(actor, EVENT_PLAYER_DATA_UPDATED, player_handle(player),
            reads_infos(actor->engine->world, actor->program)
                ? data_news_infos(actor, player)
                : udon_pointer(UDON_OPAQUE, udon_builtin[UDON_OBJECT].array));
}

static void on_master_transferred(UsBehaviour *self, UsPlayer master) {
    tell(self, EVENT_MASTER_TRANSFERRED, master);
}

static void on_ownership_transferred(UsBehaviour *self, UsPlayer owner) {
    tell(self, EVENT_OWNERSHIP_TRANSFERRED, owner);
}

static bool on_ownership_request(UsBehaviour *self, UsPlayer requester, UsPlayer new_owner) {
    Actor *actor = placed_actor(self);
    const uint32_t slot = actor->program->return_slot;
    if (!deliver(actor, EVENT_OWNERSHIP_REQUEST, player_handle(requester),
                 player_handle(new_owner)) ||
        slot == UNITY_NONE || !actor_can_run(actor)) {
        return true;
    }
    return udon_kind(actor->heap[slot]) != UDON_BOOLEAN || actor->heap[slot].integer != 0;
}

static void on_pre_serialization(UsBehaviour *self) {
    tell(self, EVENT_PRE_SERIALIZATION, US_NOBODY);
}

static void on_post_serialization(UsBehaviour *self, bool success, uint64_t byte_count) {
    Actor *actor = placed_actor(self);
    const UdonValue result = engine_new_thing(actor->engine, NULL);
    member_set(actor->engine, result, member_key("success"), udon_bool(success));
    member_set(actor->engine, result, member_key("byteCount"), udon_int((int64_t)byte_count));
    deliver(actor, EVENT_POST_SERIALIZATION, result, udon_null());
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

static void run_with_arguments(Actor *actor, const UsCall *call) {
    const LinkedProgram *program = actor->program;
    const UdonProgramCallable *callable = program->methods.items[call->method].callable;
    for (uint32_t i = 0; i < call->arg_count; i++) {
        const LinkedVariable *parameter =
            &program->variables[callable->parameters.items[i] - program->source->symbols.items];
        actor_heap(actor)[parameter->slot] =
            from_wire(actor->engine->arena, parameter->type, call->args[i]);
    }
    actor_run(actor, call->method);
}

void callbacks_run_held_calls(Actor *actor) {
    Engine *engine = actor->engine;
    const UsPlayer outer = engine->held_caller;
    for (uint32_t i = 0; i < actor->held_calls.count; i++) {
        engine->held_caller = actor->held_calls.items[i].caller;
        if (us_player_is_valid(engine->client, engine->held_caller)) {
            run_with_arguments(actor, &actor->held_calls.items[i].call);
        }
    }
    engine->held_caller = outer;
}

// What VRChat does with a network event that comes before Start is not known. By the kindest
// reading Start runs first, and on an inactive object the event waits for it.
static void run_method(UsBehaviour *self, const UsCall *call) {
    Actor *actor = placed_actor(self);
    Engine *engine = actor->engine;
    const UsPlayer caller = engine->is_calling ? US_NOBODY : us_calling_player(self->client);
    engine->is_calling = false;
    if (caller != US_NOBODY && !actor->is_started && !engine_is_active(engine, actor->object)) {
        HeldCall held = {*call, caller};
        held.call.args = us_copy(engine->arena, call->args, call->arg_count * sizeof(UsValue));
        US_PUSH(engine->arena, actor->held_calls, held);
        return;
    }
    if (caller != US_NOBODY) {
        actor_start(actor);
    }
    run_with_arguments(actor, call);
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
        methods[i] = (UsMethod){.name = method_title(world->arena, program, i),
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
    script->import_field = fields_import;
}

// A callback that the program lacks stays null, and so out of the trace.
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

UsScript *callbacks_script(World *world, const LinkedBehaviour *behaviour) {
    static const UsSyncMode modes[] = {[UDON_SCENE_SYNC_NONE] = US_SYNC_NONE,
                                       [UDON_SCENE_SYNC_CONTINUOUS] = US_SYNC_CONTINUOUS,
                                       [UDON_SCENE_SYNC_MANUAL] = US_SYNC_MANUAL};
    const LinkedProgram *program = behaviour->program;
    UsScript *script = US_NEW(world->arena, UsScript, 1);
    *script = with_callbacks(program);
    script->name = program->source->name;
    if (reads_infos(world, program)) {
        script->on_player_restored = on_player_restored;
    }
    add_methods(world, program, script);
    // With nothing to sync, continuous sync sends nothing.
    const bool is_silent =
        behaviour->saved->sync == UDON_SCENE_SYNC_CONTINUOUS && program->synced.count == 0;
    script->sync = is_silent ? US_SYNC_NONE : modes[behaviour->saved->sync];
    if (script->sync != US_SYNC_NONE) {
        add_fields(world, behaviour, script);
    }
    return script;
}
