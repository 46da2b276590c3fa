#include "model/udon/components/journey.h"

#include "model/udon/engine/player_loop.h"
#include "model/udon/engine/pose.h"
#include "model/udon/engine/timers.h"

#include <assert.h>

// A script may teleport its player on every frame. The others hear of the latest so often.
#define TELEPORT_NEWS_PERIOD (100 * US_MS)

enum {
    MESSAGE_MOVED,
    MESSAGES_PER_SECOND = 100
};

typedef struct Traveller {
    UsPlayer player;
    Journey journey;
    UsTime ends_at;
    bool has_moved;
} Traveller;

typedef struct Travellers {
    US_LIST(Traveller) list;
    bool has_news_due;
} Travellers;

double journey_heading_of(UdonVec rotation) {
    return udon_quat_to_euler(rotation).y;
}

Journey journey_to_spawn(Engine *engine, uint32_t choice) {
    const World *world = engine->world;
    const uint32_t spawn =
        world->spawns.count > 0 ? world->spawns.items[choice % world->spawns.count] : UNITY_NONE;
    return (Journey){.to = pose_world(engine, spawn, POSE_POSITION),
                     .heading = journey_heading_of(pose_world(engine, spawn, POSE_ROTATION))};
}

static Traveller *traveller_of(Engine *engine, UsPlayer player) {
    Travellers *travellers = engine_class_state(engine, &journey_class);
    for (uint32_t i = 0; i < travellers->list.count; i++) {
        if (travellers->list.items[i].player == player) {
            return &travellers->list.items[i];
        }
    }
    const Traveller arrival = {player, .journey = journey_to_spawn(engine, us_seat(player))};
    US_PUSH(engine->arena, travellers->list, arrival);
    return &travellers->list.items[travellers->list.count - 1];
}

static UsTime time_left(Engine *engine, const Traveller *traveller) {
    return us_later(0, traveller->ends_at - us_now(engine->client));
}

bool journey_is_under_way(Engine *engine, UsPlayer player) {
    const Traveller *traveller = traveller_of(engine, player);
    return traveller->journey.is_gradual && time_left(engine, traveller) > 0;
}

UdonVec journey_place(Engine *engine, UsPlayer player) {
    const Traveller *traveller = traveller_of(engine, player);
    const Journey *journey = &traveller->journey;
    const UsTime left = journey->is_gradual ? time_left(engine, traveller) : 0;
    return udon_vec_add(journey->to, journey->velocity, -(double)left / (double)US_SECOND);
}

UdonVec journey_velocity(Engine *engine, UsPlayer player) {
    const Traveller *traveller = traveller_of(engine, player);
    return time_left(engine, traveller) > 0 ? traveller->journey.velocity : (UdonVec){{0}};
}

double journey_heading(Engine *engine, UsPlayer player) {
    return traveller_of(engine, player)->journey.heading;
}

static void wake_updates(Engine *engine, const Timer *timer) {
    (void)timer;
    engine_stir(engine);
}

// Rounded as a message would round it, so that every client ends with the same place.
static void record(Engine *engine, UsPlayer player, Journey journey) {
    journey.to = udon_vec(udon_vector3(journey.to));
    journey.heading = udon_round(journey.heading);
    *traveller_of(engine, player) =
        (Traveller){player, journey, us_now(engine->client) + journey.duration, true};
    engine_stir(engine);
    if (journey.duration > 0 && (engine->world->needs & NEEDS_PLAYER_SPEED) != 0) {
        timers_add(engine, journey.duration, (Timer){.fire = wake_updates});
    }
}

static UsValue vector_argument(Engine *engine, UdonVec v) {
    return us_vector3(engine->arena,
                      (UsVector3){udon_round(v.x), udon_round(v.y), udon_round(v.z)});
}

static void announce(Engine *engine) {
    const Traveller *own = traveller_of(engine, us_local_player(engine->client));
    const UsValue args[] = {
        vector_argument(engine, own->journey.to), vector_argument(engine, own->journey.velocity),
        us_float(udon_round(own->journey.heading)),
        us_int((int32_t)(time_left(engine, own) / US_MS)), us_bool(own->journey.is_gradual)};
    player_loop_send(engine, &journey_class, MESSAGE_MOVED, US_TO_OTHERS, args, US_COUNT(args));
}

static UdonVec vector_in(UsValue argument) {
    const UsVector3 *v = argument.data;
    return (UdonVec){{v->x, v->y, v->z, 0}};
}

static void on_moved(UsBehaviour *self, const UsCall *call) {
    const UsValue *args = call->args;
    assert(call->arg_count == 5);
    record(engine_of(self->client), us_calling_player(self->client),
           (Journey){vector_in(args[0]), vector_in(args[1]), args[2].real, args[3].integer * US_MS,
                     args[4].integer != 0});
}

static void announce_teleport(Engine *engine, const Timer *timer) {
    (void)timer;
    ((Travellers *)engine_class_state(engine, &journey_class))->has_news_due = false;
    announce(engine);
}

void journey_begin(Engine *engine, Journey journey) {
    Travellers *travellers = engine_class_state(engine, &journey_class);
    const UsPlayer local = us_local_player(engine->client);
    const bool stays_put =
        udon_identical(udon_vector3(journey.to), udon_vector3(journey_place(engine, local))) &&
        udon_round(journey.heading) == udon_round(journey_heading(engine, local));
    if (stays_put && time_left(engine, traveller_of(engine, local)) == 0) {
        return;
    }
    record(engine, local, journey);
    if (journey.duration > 0) {
        announce(engine);
    } else if (!travellers->has_news_due) {
        travellers->has_news_due = true;
        timers_add(engine, TELEPORT_NEWS_PERIOD, (Timer){.fire = announce_teleport});
    }
}

static void tell_joiner(Engine *engine, UsPlayer joiner) {
    const UsPlayer local = us_local_player(engine->client);
    if ((engine->world->needs & NEEDS_BODIES) != 0 && joiner != local &&
        traveller_of(engine, local)->has_moved) {
        announce(engine);
    }
}

static void add_spawns(World *world, const LinkedComponent *descriptor) {
    const UnityProperty *spawns = unity_get(descriptor->saved->properties, "spawns");
    for (uint32_t i = 0; i < unity_count(spawns); i++) {
        const UnityReference spawn = unity_reference(&spawns->items[i], "");
        if (spawn.kind == UNITY_REFERENCE_COMPONENT) {
            const uint32_t transform = linked_component(descriptor->file, spawn.index);
            US_PUSH(world->arena, world->spawns, world->components.items[transform].object);
        }
    }
    if (world->spawns.count == 0) {
        US_PUSH(world->arena, world->spawns, descriptor->object);
    }
}

// A checkout often lacks the SDK's VRCWorld prefab, which is its own spawn.
static void prepare(World *world) {
    for (uint32_t i = 0; i < world->scene_component_count && world->spawns.count == 0; i++) {
        if (world->components.items[i].saved->kind == UNITY_KIND_SCENE_DESCRIPTOR) {
            add_spawns(world, &world->components.items[i]);
        }
    }
    for (uint32_t i = 0; i < world->scene_object_count && world->spawns.count == 0; i++) {
        if (us_same(world->objects.items[i].name, "VRCWorld")) {
            US_PUSH(world->arena, world->spawns, i);
        }
    }
}

static const UsMethod messages[] = {
    [MESSAGE_MOVED] = {"player moved", on_moved, .rate = MESSAGES_PER_SECOND}};

const ComponentClass journey_class = {"journey",
                                      .messages = messages,
                                      .message_count = US_COUNT(messages),
                                      .prepare = prepare,
                                      .state_size = sizeof(Travellers),
                                      .on_player_joined = tell_joiner};
