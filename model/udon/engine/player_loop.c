// Most Updates do nothing most of the time. One that leaves its heap as it was, changes nothing
// else and reads no clock would do the same again, so it sleeps until the engine's epoch moves on.
// When all sleep, the client asks for no frames.
#include "model/udon/engine/player_loop.h"

#include "model/udon/engine/behaviour.h"
#include "model/udon/engine/callbacks.h"
#include "model/udon/engine/hierarchy.h"
#include "model/udon/engine/timers.h"

#include <assert.h>

// Comparing a heap costs more than many an Update, so it waits for a calm that is longer for a
// larger heap, and after a few tries is repeated only now and then.
static bool is_worth_watching(const Behaviour *behaviour) {
    enum {
        SLOTS_PER_FRAME = 128,
        TRIES = 3,
        PERIOD = 64
    };
    const uint32_t slots = behaviour->program->code.slots.count;
    const uint64_t calm = behaviour->engine->loop.calm_frames;
    return slots > 0 && calm >= slots / SLOTS_PER_FRAME &&
           (calm - slots / SLOTS_PER_FRAME) % PERIOD < TRIES;
}

static void save_heap(Behaviour *behaviour) {
    PlayerLoop *loop = &behaviour->engine->loop;
    const uint32_t count = behaviour->program->code.slots.count;
    if (loop->saved_capacity < count) {
        loop->saved_heap = us_alloc_raw(behaviour->engine->arena, count * sizeof(UdonValue));
        loop->saved_capacity = count;
    }
    memcpy(loop->saved_heap, behaviour_heap(behaviour).values, count * sizeof(UdonValue));
}

static bool is_heap_unchanged(const Behaviour *behaviour) {
    for (uint32_t slot = 0; slot < behaviour->program->code.slots.count; slot++) {
        if (!is_same_value(behaviour->heap.values[slot],
                           behaviour->engine->loop.saved_heap[slot])) {
            return false;
        }
    }
    return true;
}

// Returns whether it may have more to do.
static bool run_frame_event(Behaviour *behaviour, EventId event) {
    Engine *engine = behaviour->engine;
    const uint32_t method = behaviour->program->handlers[event].method;
    if (method == UNITY_NONE || behaviour->idle_at[event] == engine->loop.epoch ||
        !behaviour->is_live || !behaviour_can_run(behaviour)) {
        return false;
    }
    const bool is_watched = is_worth_watching(behaviour);
    if (is_watched) {
        save_heap(behaviour);
    }
    engine->machine.effects = 0;
    behaviour_run(behaviour, method);
    const uint32_t effects = engine->machine.effects & (UDON_WRITES | UDON_CALLS | UDON_POLLS);
    engine->loop.epoch += (effects & (UDON_WRITES | UDON_CALLS)) != 0;
    if (is_watched && effects == 0 && is_heap_unchanged(behaviour)) {
        behaviour->idle_at[event] = engine->loop.epoch;
        return false;
    }
    memset(behaviour->idle_at, 0, sizeof behaviour->idle_at);
    return true;
}

// One that is switched on by another's Start waits for the next frame.
static void start_late_behaviours(PlayerLoop *loop) {
    const uint32_t count = loop->starters.count;
    for (uint32_t i = 0; i < count; i++) {
        behaviour_start(loop->starters.items[i]);
    }
    if (count > 0) {
        loop->starters.count -= count;
        memmove(loop->starters.items, loop->starters.items + count,
                loop->starters.count * sizeof(Behaviour *));
    }
}

static bool tick_components(Engine *engine) {
    const World *world = engine->world;
    bool is_busy = false;
    for (uint32_t i = 0; i < world->class_count; i++) {
        is_busy |= world->classes[i]->tick != NULL && world->classes[i]->tick(engine);
    }
    return is_busy;
}

static void run_frame(UsBehaviour *self) {
    Engine *engine = engine_of(self->client);
    PlayerLoop *loop = &engine->loop;
    assert(!loop->in_frame && engine->machine.depth == 0);
    hierarchy_finish_destroying(engine);
    start_late_behaviours(loop);
    loop->calm_frames = loop->epoch == loop->last_frame_epoch ? loop->calm_frames + 1 : 0;
    loop->last_frame_epoch = loop->epoch;
    loop->in_frame = true;
    bool is_busy = tick_components(engine);
    loop->epoch += is_busy;
    for (EventId event = EVENT_FIXED_UPDATE; event <= EVENT_POST_LATE_UPDATE; event++) {
        for (uint32_t i = 0; i < loop->updaters.count; i++) {
            is_busy |= run_frame_event(loop->updaters.items[i], event);
        }
    }
    loop->in_frame = false;
    if (is_busy) {
        us_request_update(self);
    }
}

void player_loop_on_moved(UsBehaviour *self) {
    engine_stir(engine_of(self->client));
}

// The script's methods are the timers', and then each class's messages.
void player_loop_send(Engine *engine, const ComponentClass *class, uint32_t message,
                      UsEventTarget target, const UsValue *args, uint32_t arg_count) {
    assert(message < class->message_count);
    uint32_t method = TIMERS_METHOD + 1 + message;
    for (uint32_t i = world_class_index(engine->world, class); i-- > 0;) {
        method += engine->world->classes[i]->message_count;
    }
    us_send_event(engine->loop.placed, target, method, args, arg_count);
}

static void start(UsBehaviour *self) {
    callbacks_start_through(engine_of(self->client), NULL);
}

static void on_player_joined(UsBehaviour *self, UsPlayer player) {
    Engine *engine = engine_of(self->client);
    callbacks_tell_instantiated(engine, EVENT_PLAYER_JOINED, player);
    for (uint32_t i = 0; i < engine->world->class_count; i++) {
        if (engine->world->classes[i]->on_player_joined != NULL) {
            engine->world->classes[i]->on_player_joined(engine, player);
        }
    }
}

static void on_player_left(UsBehaviour *self, UsPlayer player) {
    Engine *engine = engine_of(self->client);
    callbacks_tell_instantiated(engine, EVENT_PLAYER_LEFT, player);
    for (uint32_t i = 0; i < engine->world->class_count; i++) {
        if (engine->world->classes[i]->on_player_left != NULL) {
            engine->world->classes[i]->on_player_left(engine, player);
        }
    }
}

static void on_master_transferred(UsBehaviour *self, UsPlayer master) {
    callbacks_tell_instantiated(engine_of(self->client), EVENT_MASTER_TRANSFERRED, master);
}

static bool needs_player_events(const World *world) {
    bool needs = (world->needs & NEEDS_INSTANTIATE) != 0 || world->player_objects.count > 0;
    for (uint32_t i = 0; i < world->class_count; i++) {
        const ComponentClass *class = world->classes[i];
        needs |= class->on_player_joined != NULL && (class->events & world->events_taken) != 0;
    }
    return needs;
}

const UsScript *player_loop_script(World *world) {
    US_LIST(UsMethod) methods = {0};
    US_PUSH(world->arena, methods, ((UsMethod){"delayed event", .run = timers_fire_earliest}));
    for (uint32_t i = 0; i < world->class_count; i++) {
        for (uint32_t j = 0; j < world->classes[i]->message_count; j++) {
            US_PUSH(world->arena, methods, world->classes[i]->messages[j]);
        }
    }
    UsScript script = {.name = "Unity",
                       .is_engine = true,
                       .methods = methods.items,
                       .method_count = methods.count,
                       .start = start,
                       .update = run_frame};
    if (needs_player_events(world)) {
        script.on_player_joined = on_player_joined;
        script.on_player_left = on_player_left;
        script.on_master_transferred = on_master_transferred;
    }
    return us_copy(world->arena, &script, sizeof script);
}
