// A frame is FixedUpdate, then one pass of Start and Update, then LateUpdate and PostLateUpdate.
// The lists of updaters and starters are always in execution order, and the pass merges them: a
// Start comes after the Updates of every earlier order. Unity leaves the order among equals open,
// so there all start before any updates. A client's first frame runs whole as it loads the world,
// before any other event can reach a script.
//
// A client asks for the next frame only if a handler is awake (sleep.c), or something has changed
// that might wake one.
#include "model/udon/engine/player_loop.h"

#include "model/udon/engine/behaviour.h"
#include "model/udon/engine/callbacks.h"
#include "model/udon/engine/hierarchy.h"
#include "model/udon/engine/pose.h"
#include "model/udon/engine/sleep.h"
#include "model/udon/engine/timers.h"

#include <assert.h>

enum {
    FRAME_EVENTS = (2 << EVENT_POST_LATE_UPDATE) - 1
};

static void run_frame_event(Behaviour *behaviour, EventId event) {
    PlayerLoop *loop = &behaviour->engine->loop;
    if ((behaviour->frame_events & EVENT_BIT(event)) == 0 || !behaviour->is_live ||
        (behaviour->engine->machine.depth == 0 && sleep_is_dormant(behaviour, event)) ||
        behaviour->ignores_events || !behaviour_can_run(behaviour)) {
        return;
    }
    loop->in_frame = true;
    loop->is_busy |= sleep_run_handler(behaviour, event);
    loop->in_frame = false;
}

static void run_on_all(const PlayerLoop *loop, const Behaviours *behaviours, EventId event) {
    for (uint32_t i = 0; (loop->frame_events & EVENT_BIT(event)) != 0 && i < behaviours->count;
         i++) {
        run_frame_event(behaviours->items[i], event);
    }
}

static int64_t order_of(const Behaviour *behaviour) {
    return behaviour->program->source->update_order;
}

static bool runs_before(const Behaviour *a, const Behaviour *b) {
    return order_of(a) != order_of(b) ? order_of(a) < order_of(b) : a->component < b->component;
}

// Returns its place.
static uint32_t insert_in_order(Behaviours *list, Behaviour *behaviour) {
    US_PUSH(behaviour->engine->arena, *list, behaviour);
    uint32_t at = list->count - 1;
    for (; at > 0 && runs_before(behaviour, list->items[at - 1]); at--) {
        list->items[at] = list->items[at - 1];
    }
    list->items[at] = behaviour;
    return at;
}

void player_loop_add_updater(Behaviour *behaviour) {
    PlayerLoop *loop = &behaviour->engine->loop;
    const uint32_t at = insert_in_order(&loop->updaters, behaviour);
    behaviour->frame_events = behaviour->program->events_taken & FRAME_EVENTS;
    loop->frame_events |= behaviour->frame_events;
    loop->updated_count += at < loop->updated_count;
}

// VRChat takes in what has been switched on as a pass of Updates ends, and starts it in the next.
void player_loop_book_start(Behaviour *behaviour) {
    PlayerLoop *loop = &behaviour->engine->loop;
    if (behaviour->program != NULL) {
        behaviour->start_frame = loop->frame + (loop->phase == LOOP_UPDATING ? 1 : 2);
        insert_in_order(&loop->starters, behaviour);
        us_request_update(loop->placed);
    }
}

static void update_those_before(PlayerLoop *loop, int64_t order) {
    while (loop->updated_count < loop->updaters.count &&
           (order == INT64_MAX || order_of(loop->updaters.items[loop->updated_count]) < order)) {
        run_frame_event(loop->updaters.items[loop->updated_count++], EVENT_UPDATE);
    }
}

static void start_in_turn(Behaviour *behaviour) {
    update_those_before(&behaviour->engine->loop, order_of(behaviour));
    behaviour_start(behaviour);
}

// Takes out of the starters those that are due by that frame.
static Behaviours take_starters(Engine *engine, uint64_t frame) {
    Behaviours *starters = &engine->loop.starters;
    Behaviours due = {0};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < starters->count; i++) {
        if (starters->items[i]->start_frame <= frame) {
            US_PUSH(engine->arena, due, starters->items[i]);
        } else {
            starters->items[kept++] = starters->items[i];
        }
    }
    starters->count = kept;
    return due;
}

static void finish_frame(Engine *engine) {
    PlayerLoop *loop = &engine->loop;
    assert(loop->phase == LOOP_UPDATING);
    update_those_before(loop, INT64_MAX);
    loop->phase = LOOP_LATE;
    run_on_all(loop, &loop->updaters, EVENT_LATE_UPDATE);
    run_on_all(loop, &loop->updaters, EVENT_POST_LATE_UPDATE);
    hierarchy_finish_destroying(engine);
    loop->phase = LOOP_BETWEEN_FRAMES;
    loop->updated_count = 0;
    const bool may_wake = loop->updaters.count > 0 && engine->machine.watch.clock != loop->began_at;
    if (loop->is_busy || may_wake || loop->starters.count > 0) {
        us_request_update(loop->placed);
    }
}

void player_loop_start_through(Engine *engine, const Behaviour *last) {
    const UnityIndexes *order = &engine->world->start_order;
    while (engine->loop.start_count < order->count && (last == NULL || !last->is_started)) {
        Behaviour *behaviour = engine->behaviours.items[order->items[engine->loop.start_count++]];
        start_in_turn(behaviour);
        if (behaviour == last) {
            break;
        }
    }
}

void player_loop_start_now(const Behaviours *behaviours) {
    Behaviours sorted = {0};
    for (uint32_t i = 0; i < behaviours->count; i++) {
        if (behaviours->items[i]->program != NULL && !behaviours->items[i]->is_started) {
            insert_in_order(&sorted, behaviours->items[i]);
        }
    }
    for (uint32_t i = 0; i < sorted.count; i++) {
        behaviour_start(sorted.items[i]);
    }
    for (EventId event = EVENT_UPDATE; sorted.count > 0 && event <= EVENT_POST_LATE_UPDATE;
         event++) {
        run_on_all(&sorted.items[0]->engine->loop, &sorted, event);
    }
}

static void tick_components(Engine *engine) {
    const World *world = engine->world;
    PlayerLoop *loop = &engine->loop;
    loop->in_frame = true;
    for (uint32_t i = 0; i < world->class_count; i++) {
        loop->is_busy |= world->classes[i]->tick != NULL && world->classes[i]->tick(engine);
    }
    loop->in_frame = false;
}

// The platform's frame may fall in the very instant of the first. No time has passed, so it only
// starts what has been switched on, and a scenario's line of that instant finds it running.
static void run_frame_of_arrival(Engine *engine) {
    const Behaviours waiting = take_starters(engine, UINT64_MAX);
    hierarchy_finish_destroying(engine);
    player_loop_start_now(&waiting);
    us_request_update(engine->loop.placed);
}

static void run_frame(UsBehaviour *self) {
    Engine *engine = engine_of(self->client);
    PlayerLoop *loop = &engine->loop;
    assert(loop->phase == LOOP_BETWEEN_FRAMES && engine->machine.depth == 0);
    if (us_now(self->client) == engine->joined_at) {
        run_frame_of_arrival(engine);
        return;
    }
    hierarchy_finish_destroying(engine);
    loop->frame++;
    loop->phase = LOOP_UPDATING;
    loop->is_busy = false;
    loop->began_at = engine->machine.watch.clock;
    if (loop->frame_length != us_frame_length(engine->client)) {
        loop->frame_length = us_frame_length(engine->client);
        engine_change(engine, UDON_TOPIC_FRAME_LENGTH);
    }
    us_count_work(engine->client, loop->updaters.count);
    tick_components(engine);
    run_on_all(loop, &loop->updaters, EVENT_FIXED_UPDATE);
    const Behaviours due = take_starters(engine, loop->frame);
    for (uint32_t i = 0; i < due.count; i++) {
        start_in_turn(due.items[i]);
    }
    finish_frame(engine);
}

void player_loop_on_moved(UsBehaviour *self) {
    Engine *engine = engine_of(self->client);
    engine_stir(engine);
    pose_note_change(engine, engine->world->placed_objects.items[self->object]);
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
    Engine *engine = engine_of(self->client);
    player_loop_start_through(engine, NULL);
    finish_frame(engine);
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
    bool needs =
        (world->needs & (NEEDS_INSTANTIATE | NEEDS_BODIES)) != 0 || world->player_objects.count > 0;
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
                       .tells_runs = true,
                       .methods = methods.items,
                       .method_count = methods.count,
                       .start = start,
                       .update = run_frame};
    if (needs_player_events(world)) {
        script.on_player_joined = on_player_joined;
        script.on_player_left = on_player_left;
        script.on_master_transferred = on_master_transferred;
    }
    callbacks_relay_player_data(world, &script);
    return us_copy(world->arena, &script, sizeof script);
}
