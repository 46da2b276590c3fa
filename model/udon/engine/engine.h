// An engine is one client's copy of the world. Making one copies almost nothing: an object, a
// component and a behaviour's heap are each copied when first written. What Instantiate makes is
// numbered on from the world's own, and exists only in this engine.
#ifndef MODEL_UDON_ENGINE_ENGINE_H
#define MODEL_UDON_ENGINE_ENGINE_H

#include "model/props/line_renderer.h"
#include "model/udon/link/world.h"

enum {
    ENGINE_RANDOM_SEED // The model's one setting.
};

// What an extern may do, beside computing its result from its arguments.
typedef enum Trait {
    TRAIT_CHANGES = 1, // It may change something that is not in the caller's own heap.
    TRAIT_POLLS = 2    // Its result may change though no script has run.
} Trait;

typedef struct Member {
    uint64_t key;
    UdonValue value;
} Member;

typedef US_LIST(Member) Members;

// What a HANDLE_RUNTIME points to.
typedef struct RuntimeObject {
    const UdonType *type; // Null if it is not known.
    UdonValue original;   // Of a renderer's own copy of a material.
    Members stored;
} RuntimeObject;

typedef struct GameObject {
    LinkedObject object;
    uint32_t origin;   // The world's object that it is, or is a copy of.
    UsVector3 home;    // Of a pickup: where it is when the platform has it at 0 0 0.
    UsVector3 carried; // And where the platform had it when last asked.
    bool has_home;
} GameObject;

typedef struct Component {
    LinkedComponent component;
    uint32_t origin;
    const struct Remap *remap; // Of a copy: what its saved references mean now.
    Members stored;
    LineRenderer *line; // Made on first use.
    bool is_enabled;
    bool is_destroyed;
} Component;

typedef struct Engine Engine;

typedef struct HeldCall {
    UsCall call;
    UsPlayer caller;
} HeldCall;

// One client's copy of one behaviour.
typedef struct Actor {
    Engine *engine;
    const LinkedProgram *program;
    UsBehaviour *placed; // Null for one that is not in the scene, and so is not networked.
    UdonValue *heap;     // Through actor_heap().
    uint32_t origin;     // The world's behaviour that it is, or is a copy of.
    uint32_t object;
    uint32_t component;
    bool is_live; // Enabled, on an active object.
    bool is_started;
    bool is_halted;
    US_LIST(HeldCall) held_calls; // Network events that came before its Start.
    UdonValue *before_packet;     // Its synced variables, if a packet has come before its Start.
    UnityIndex heard_data;        // See data_news.h.
    uint64_t idle_at[EVENT_POST_LATE_UPDATE + 1]; // The epoch in which that event did nothing.
} Actor;

typedef struct Timer {
    UsTime due;
    Actor *actor;
    uint32_t method;
} Timer;

typedef struct PendingDestroy {
    UsTime due;
    uint32_t component; // A transform takes its object with it.
} PendingDestroy;

// A player inside a trigger, or in a station.
typedef struct Occupant {
    UsPlayer player;
    uint32_t object;
    bool is_seated;
} Occupant;

typedef struct KnownName {
    const LinkedProgram *program;
    UdonString name;
    const LinkedVariable *variable;
    uint32_t method;
} KnownName;

enum {
    ENGINE_KNOWN_NAMES = 256
};

struct Engine {
    const World *world;
    UsClient *client;
    UsArena *arena;
    UsBehaviour *director;
    struct Gaps *gaps; // The run's.
    UdonMachine machine;
    UsTime joined_at;
    uint64_t seed; // Different on each client.

    US_LIST(GameObject *) nodes; // Null where the world's still serves.
    US_LIST(Component *) parts;
    US_LIST(Actor *) actors;
    UnityIndex assets; // Things, by the asset's handle.

    US_LIST(Actor *) updaters; // Those with frame events, once started.
    US_LIST(Actor *) starters; // They start on the next frame.
    US_LIST(PendingDestroy) doomed;
    US_LIST(Timer) timers; // Of actors that are not placed.
    US_LIST(Occupant) stays;
    UnityIndexes colliders; // Among the first `parts_sorted` parts.
    uint32_t parts_sorted;
    uint32_t start_count; // How far through the world's start order it has got.
    uint64_t epoch;       // Rises whenever something happens that an Update might notice.
    uint64_t last_frame_epoch;
    uint64_t calm_frames;   // Since it last did.
    uint32_t control_depth; // Of controls that set each other.
    UsPlayer held_caller;   // While a held call runs.
    bool is_calling;        // The method that the platform is about to run is a local call.
    bool is_taking_pose;    // From object sync, so it is not to be published.
    bool in_frame;
    bool ran_away; // In the outermost event now running.
    UdonValue *scratch_heap;
    uint32_t scratch_count;
    KnownName known_names[ENGINE_KNOWN_NAMES];
};

void *engine_new(UsClient *client, const void *data); // `data` is the world.
Actor engine_fresh_actor(Engine *engine, uint32_t index);

static inline Engine *engine_of(const UsClient *client) {
    return us_client_state(client);
}

static inline Engine *caller_engine(const UdonCall *call) {
    return call->machine->context;
}

static inline const LinkedObject *engine_object(const Engine *engine, uint32_t object) {
    const GameObject *node = engine->nodes.items[object];
    return node != NULL ? &node->object : &engine->world->objects.items[object];
}

static inline const LinkedComponent *engine_component(const Engine *engine, uint32_t component) {
    const Component *part = engine->parts.items[component];
    return part != NULL ? &part->component : &engine->world->components.items[component];
}

// These give the engine's own copy.
GameObject *engine_node(Engine *engine, uint32_t object);
Component *engine_part(Engine *engine, uint32_t component);

Actor *engine_actor(const Engine *engine, uint32_t component); // Null unless it is a behaviour.
// The object's first component of that kind, or UNITY_NONE.
uint32_t engine_find(const Engine *engine, uint32_t object, UnityComponentKind kind);
uint32_t engine_find_named(const Engine *engine, uint32_t object, const char *class_name);
bool engine_is_destroyed(const Engine *engine, uint32_t component);
bool engine_is_enabled(const Engine *engine, uint32_t component);
bool engine_is_active(const Engine *engine, uint32_t object); // In the hierarchy.

// Identical, or the same text.
static inline bool is_same_value(UdonValue a, UdonValue b) {
    return udon_identical(a, b) ||
           (a.type == b.type && (udon_kind(a) == UDON_STRING || udon_kind(a) == UDON_URL) &&
            udon_same_string(a.string, b.string));
}

// Something has changed that an Update might notice.
void engine_stir(Engine *engine);
UdonValue engine_new_thing(Engine *engine, const UdonType *type);
// A thing that stands for a struct. Making one does not stir the engine.
UdonValue engine_new_record(Engine *engine, const Member *members, uint32_t count);

#endif
