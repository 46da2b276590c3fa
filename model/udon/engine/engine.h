// An engine is one client's running copy of the world. Making one copies almost nothing: an object,
// a component and a behaviour's heap are each copied when first written, and until then the world's
// own serves. What Instantiate makes is numbered on from the world's, and exists only here.
#ifndef MODEL_UDON_ENGINE_ENGINE_H
#define MODEL_UDON_ENGINE_ENGINE_H

#include "model/udon/engine/component_class.h"
#include "model/udon/link/methods.h"

// The model's settings.
typedef enum EngineSetting {
    ENGINE_RANDOM_SEED,
    ENGINE_STAND_INS, // A UdonAnswers.
    ENGINE_UNSET_TAG, // These two are 0 for the kinder reading.
    ENGINE_LEAVER_NAME,
    ENGINE_CLOCK_BEHIND,
    ENGINE_LOAD_TIME, // For these four, see components/loading.h.
    ENGINE_LOAD_JITTER,
    ENGINE_FAILED_LOADS,
    ENGINE_VIDEO_LENGTH,
    ENGINE_SLEEP,
    ENGINE_SETTING_COUNT
} EngineSetting;

// A property's value: see members.h.
typedef struct Member {
    uint64_t key;
    UdonValue value;
} Member;

typedef US_LIST(Member) Members;

// What a HANDLE_RUNTIME points to: an object or struct that is not part of the hierarchy.
typedef struct RuntimeObject {
    const UdonType *type; // Null if it is not known.
    UdonValue original;   // Of a renderer's own copy of a material.
    Members members;
} RuntimeObject;

// The code that last changed something.
typedef struct Writer {
    uint32_t behaviour; // One more than its origin; 0 if no script has.
    uint32_t address;
} Writer;

typedef struct GameObject {
    LinkedObject now;
    uint32_t origin;    // The world's object that it is, or is a copy of.
    Writer switched_by; // Or made by.
    Writer moved_by;
} GameObject;

typedef struct Component {
    LinkedComponent now;
    uint32_t origin;
    const struct Remap *remap; // Of a copy: what its saved references mean now.
    Members members;
    const ComponentClass *state_class; // Whose `state` is; both are null until it is first used.
    void *state;
    Writer set_by;
    bool is_enabled;
    bool is_destroyed; // By itself, and not with its object.
} Component;

typedef struct Behaviour {
    Engine *engine;
    const LinkedProgram *program; // Null if it is absent.
    UsBehaviour *placed;          // Null for one that is not in the scene, and so is not networked.
    UdonHeap heap;                // Through behaviour_heap().
    uint32_t origin;              // The world's behaviour that it is, or is a copy of.
    uint32_t object;
    uint32_t component;
    uint8_t frame_events;   // The EventSet of those that it takes, once it has started.
    uint8_t dormant_events; // Those of them that only a use of its own heap can wake: see sleep.c.
    bool is_live;           // Enabled, on an active object.
    bool is_started;
    bool is_halted;
    bool ignores_events;      // DisableEventProcessing.
    uint64_t start_frame;     // While it is among the loop's starters.
    UsPacket packet;          // The latest to arrive.
    UdonValue *before_packet; // Its synced variables, if a packet has come before its Start.
    UnityIndex heard_data;    // See data_news.h.

    // See sleep.c. Times are by the watch's clock, and the pointers are null until first needed.
    struct Sleeper *sleepers[EVENT_POST_LATE_UPDATE + 1];
    uint8_t *slot_uses;
    uint64_t touched_at; // When its heap may last have changed.
    uint64_t exposed_at; // When any slot of it may last have been read, unknown to the watch.
} Behaviour;

typedef US_LIST(Behaviour *) Behaviours;

typedef enum LoopPhase {
    LOOP_UPDATING, // From the start of a frame to its last Update.
    LOOP_LATE,
    LOOP_BETWEEN_FRAMES
} LoopPhase;

// See player_loop.c.
typedef struct PlayerLoop {
    UsBehaviour *placed;
    Behaviours updaters;     // Those with frame events, once started, in execution order.
    Behaviours starters;     // Those switched on and not yet started, likewise.
    UnityIndexes destroying; // Components that go when a frame next begins or ends.
    LoopPhase phase;
    uint64_t frame;         // The latest to begin. The one in which the world starts is 0.
    uint32_t updated_count; // So many updaters have had this frame's Update.
    bool is_busy;           // Something in this frame may have more to do in the next.
    uint32_t start_count;   // How far through the world's start order it has got.
    uint64_t began_at;      // By the watch's clock.
    UsTime frame_length;    // Of the latest to run.
    bool in_frame;          // A frame's own event is running, which a Start is not.
    bool lets_handlers_sleep;
    uint8_t frame_events;   // Of all updaters together.
    uint64_t dormant_since; // No handler has been dormant for longer, by the watch's clock.
} PlayerLoop;

// See timers.h.
typedef struct Timer {
    UsTime due;
    void (*fire)(Engine *engine, const struct Timer *timer);
    Behaviour *behaviour; // These two are for `fire` to make sense of.
    uint32_t number;
    uint64_t frame; // The frame count that a delayed event also waits for.
} Timer;

// What a string's characters were last found to name in a program.
typedef struct KnownName {
    const LinkedProgram *program;
    UdonString name;
    const LinkedVariable *variable;
    uint32_t method;
} KnownName;

enum {
    KNOWN_NAME_COUNT = 256,
    UNSYNCED_ARRAY_COUNT = 16
};

// The calls into behaviours that are under way.
typedef struct Calls {
    bool ran_away;   // In the outermost event now running.
    uint32_t method; // The innermost.
    UnityIndex told; // Exceptions that were stepped over, and have been shown.
    KnownName known_names[KNOWN_NAME_COUNT];
    CallStack stopped_at;                              // Of the latest run that did not finish.
    const void *unsynced_arrays[UNSYNCED_ARRAY_COUNT]; // Lately found to be so: see trail.c.
} Calls;

struct Engine {
    const World *world;
    UsClient *client;
    UsArena *arena;
    UdonMachine machine;
    UsTime joined_at;
    uint64_t frames_before_joining; // With one that falls in that very instant.
    uint64_t seed;                  // Different on each client.
    bool is_watched;                // As by a trace.
    struct ShownLines *shown_lines; // For world_show_state(); null until then.

    US_LIST(GameObject *) objects; // Null where the world's still serves.
    US_LIST(Component *) components;
    US_LIST(bool) destroyed; // By component: it has been, or its object has.
    Behaviours behaviours;
    UnityIndex other_members; // Of assets and players, by their handle.
    UnityIndex data_writers;  // By a PlayerData key's hash: the Writer that last set it.
    void **class_states;      // As the world's classes.

    PlayerLoop loop;
    US_LIST(Timer) timers;
    Calls calls;
};

void *engine_new(UsClient *client, const void *data); // `data` is the world.
Behaviour engine_fresh_behaviour(Engine *engine, uint32_t index);

static inline Engine *engine_of(const UsClient *client) {
    return us_client_state(client);
}

static inline Engine *caller_engine(const UdonCall *call) {
    return call->machine->context;
}

static inline const LinkedObject *engine_object(const Engine *engine, uint32_t object) {
    const GameObject *own = engine->objects.items[object];
    return own != NULL ? &own->now : &engine->world->objects.items[object];
}

static inline const LinkedComponent *engine_component(const Engine *engine, uint32_t component) {
    const Component *own = engine->components.items[component];
    return own != NULL ? &own->now : &engine->world->components.items[component];
}

static inline bool engine_is_destroyed(const Engine *engine, uint32_t component) {
    return engine->destroyed.items[component];
}

// These give the engine's own copy, to be written.
GameObject *engine_own_object(Engine *engine, uint32_t object);
Component *engine_own_component(Engine *engine, uint32_t component);

void *engine_class_state(const Engine *engine, const ComponentClass *class);
// Made on first use. Null if another class already keeps state on that component.
void *engine_component_state(Engine *engine, uint32_t component, const ComponentClass *class);

Writer engine_writer(const Engine *engine); // The code that is running.
// Notes that the running script, if any, has changed the component.
void engine_sign(Engine *engine, uint32_t component);

Behaviour *engine_behaviour(const Engine *engine, uint32_t component); // Null unless it is one.
// The object's first component of that kind or class, or UNITY_NONE.
uint32_t engine_find(const Engine *engine, uint32_t object, UnityComponentKind kind);
uint32_t engine_find_named(const Engine *engine, uint32_t object, const char *class_name);
bool engine_is_enabled(const Engine *engine, uint32_t component);
bool engine_is_active(const Engine *engine, uint32_t object); // In the hierarchy.

// Identical, or the same text.
static inline bool is_same_value(UdonValue a, UdonValue b) {
    return udon_identical(a, b) ||
           (a.type == b.type && (udon_kind(a) == UDON_STRING || udon_kind(a) == UDON_URL) &&
            udon_same_string(a.string, b.string));
}

// Something has changed that an Update might notice: in the scene, or under one topic (vm/watch.h).
void engine_stir(Engine *engine);
void engine_change(Engine *engine, UdonTopic topic);
// Asks for a next frame, in which the sleeping handlers are looked at.
void engine_want_frame(Engine *engine);
// Making one does not stir the engine. The members are copied.
UdonValue engine_new_object(Engine *engine, const UdonType *type, const Member *members,
                            uint32_t member_count);

#endif
