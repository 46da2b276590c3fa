// Most Updates do nothing most of the time. One that leaves its heap as it was, changes nothing
// else and reads no clock would do the same again, so it sleeps until the engine's epoch moves on.
// When all sleep, the client asks for no frames.
#include "model/udon/engine/player_loop.h"

#include "model/udon/components/player_objects.h"
#include "model/udon/components/stays.h"
#include "model/udon/engine/behaviour.h"
#include "model/udon/engine/callbacks.h"
#include "model/udon/engine/hierarchy.h"

// Comparing a heap costs more than many an Update, so it waits for a calm that is longer for a
// larger heap, and after a few tries is repeated only now and then.
static bool is_worth_watching(const Actor *actor) {
    enum {
        SLOTS_PER_FRAME = 128,
        TRIES = 3,
        PERIOD = 64
    };
    const uint32_t slots = actor->program->code.heap_count;
    const uint64_t calm = actor->engine->calm_frames;
    return slots > 0 && calm >= slots / SLOTS_PER_FRAME &&
           (calm - slots / SLOTS_PER_FRAME) % PERIOD < TRIES;
}

static void save_heap(Actor *actor) {
    Engine *engine = actor->engine;
    const uint32_t count = actor->program->code.heap_count;
    if (engine->scratch_count < count) {
        engine->scratch_heap = us_alloc_raw(engine->arena, count * sizeof(UdonValue));
        engine->scratch_count = count;
    }
    memcpy(engine->scratch_heap, actor_heap(actor), count * sizeof(UdonValue));
}

static bool is_heap_unchanged(const Actor *actor) {
    for (uint32_t slot = 0; slot < actor->program->code.heap_count; slot++) {
        if (!is_same_value(actor->heap[slot], actor->engine->scratch_heap[slot])) {
            return false;
        }
    }
    return true;
}

// Returns whether it may have more to do.
static bool run_frame_event(Actor *actor, EventId event) {
    Engine *engine = actor->engine;
    const uint32_t method = actor->program->handlers[event].method;
    if (method == UNITY_NONE || actor->idle_at[event] == engine->epoch || !actor->is_live ||
        !actor_can_run(actor)) {
        return false;
    }
    const bool is_watched = is_worth_watching(actor);
    if (is_watched) {
        save_heap(actor);
    }
    engine->machine.traits = 0;
    actor_run(actor, method);
    engine->epoch += (engine->machine.traits & TRAIT_CHANGES) != 0;
    if (is_watched && engine->machine.traits == 0 && is_heap_unchanged(actor)) {
        actor->idle_at[event] = engine->epoch;
        return false;
    }
    memset(actor->idle_at, 0, sizeof actor->idle_at);
    return true;
}

static void run_frame(UsBehaviour *self) {
    Engine *engine = engine_of(self->client);
    hierarchy_sweep(engine);
    for (uint32_t i = 0, count = engine->starters.count; i < count; i++) {
        Actor *actor = engine->starters.items[0];
        memmove(engine->starters.items, engine->starters.items + 1,
                --engine->starters.count * sizeof(Actor *));
        actor_start(actor);
    }
    engine->calm_frames = engine->epoch == engine->last_frame_epoch ? engine->calm_frames + 1 : 0;
    engine->last_frame_epoch = engine->epoch;
    engine->in_frame = true;
    bool is_busy = stays_run_frame(engine);
    engine->epoch += is_busy;
    for (EventId event = EVENT_FIXED_UPDATE; event <= EVENT_POST_LATE_UPDATE; event++) {
        for (uint32_t i = 0; i < engine->updaters.count; i++) {
            is_busy |= run_frame_event(engine->updaters.items[i], event);
        }
    }
    engine->in_frame = false;
    if (is_busy) {
        us_request_update(self);
    }
}

void director_on_moved(UsBehaviour *self) {
    engine_stir(engine_of(self->client));
}

void actor_call_later(Actor *actor, uint32_t method, UsTime delay) {
    Engine *engine = actor->engine;
    if (actor->placed != NULL) {
        us_call_delayed(actor->placed, method, delay);
        return;
    }
    const UsTime due = us_now(engine->client) + us_later(delay, us_frame_period(engine->client));
    US_PUSH(engine->arena, engine->timers, ((Timer){due, actor, method}));
    us_call_delayed(engine->director, DIRECTOR_TIMER, delay);
}

static void run_earliest_timer(UsBehaviour *self, const UsCall *call) {
    (void)call;
    Engine *engine = engine_of(self->client);
    Timer *earliest = engine->timers.items;
    Timer *end = engine->timers.items + engine->timers.count;
    for (Timer *timer = earliest; timer < end; timer++) {
        earliest = timer->due < earliest->due ? timer : earliest;
    }
    const Timer timer = *earliest;
    memmove(earliest, earliest + 1, (size_t)(end - earliest - 1) * sizeof timer);
    engine->timers.count--;
    actor_run(timer.actor, timer.method);
}

static void sweep(UsBehaviour *self, const UsCall *call) {
    (void)call;
    us_request_update(self);
}

static void after_teleport(UsBehaviour *self, const UsCall *call) {
    (void)call;
    stays_exit(engine_of(self->client), UNITY_NONE, false);
}

static void after_respawn(UsBehaviour *self, const UsCall *call) {
    (void)call;
    stays_respawn(engine_of(self->client));
}

static void start(UsBehaviour *self) {
    callbacks_start_through(engine_of(self->client), NULL);
}

static void on_player_joined(UsBehaviour *self, UsPlayer player) {
    callbacks_tell_copies(engine_of(self->client), EVENT_PLAYER_JOINED, player);
    stays_tell_joiner(engine_of(self->client), player);
}

static void on_player_left(UsBehaviour *self, UsPlayer player) {
    callbacks_tell_copies(engine_of(self->client), EVENT_PLAYER_LEFT, player);
    player_objects_remove(engine_of(self->client), player);
}

static void on_master_transferred(UsBehaviour *self, UsPlayer master) {
    callbacks_tell_copies(engine_of(self->client), EVENT_MASTER_TRANSFERRED, master);
}

static bool needs_player_events(const World *world) {
    for (uint32_t i = 0; i < world->programs.count; i++) {
        const LinkedProgram *program = world->programs.items[i];
        for (EventId event = EVENT_TRIGGER_ENTER; event <= EVENT_STATION_EXITED; event++) {
            if (program->handlers[event].method != UNITY_NONE || program->instantiates) {
                return true;
            }
        }
    }
    return false;
}

const UsScript *director_script(World *world) {
    enum {
        RATE = 100
    };
    static const UsMethod methods[] = {
        [DIRECTOR_TIMER] = {"delayed event", .run = run_earliest_timer},
        [DIRECTOR_SWEEP] = {"delayed Destroy", .run = sweep},
        [DIRECTOR_ENTER] = {"player entered", stays_on_enter, .rate = RATE},
        [DIRECTOR_EXIT] = {"player exited", stays_on_exit, .rate = RATE},
        [DIRECTOR_TELEPORTED] = {"teleported", .run = after_teleport},
        [DIRECTOR_RESPAWNED] = {"respawned", .run = after_respawn}};
    UsScript *script = US_NEW(world->arena, UsScript, 1);
    *script = (UsScript){.name = "Unity",
                         .is_engine = true,
                         .methods = methods,
                         .method_count = US_COUNT(methods),
                         .start = start,
                         .update = run_frame};
    if (world->player_objects.count > 0 || needs_player_events(world)) {
        script->on_player_joined = on_player_joined;
        script->on_player_left = on_player_left;
        script->on_master_transferred = on_master_transferred;
    }
    return script;
}
