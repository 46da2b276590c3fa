// A client keeps its own copy of the table of shapes, and a list of the pairs that touch. Both are
// true but for what lies under the objects in `changed`, so a frame looks only at those, and a
// scene at rest costs nothing. Two colliders that touch in the saved scene raise no event until
// they have parted: without gravity and meshes, the simulator cannot tell what they would have
// done.
#include "model/udon/components/overlap.h"

#include "model/udon/components/flight.h"
#include "model/udon/components/shapes.h"
#include "model/udon/engine/members.h"
#include "model/udon/engine/pose.h"

#include <assert.h>

#define FALLS_ASLEEP_AFTER (500 * US_MS) // And a sleeping body raises no OnCollisionStay.

typedef enum Phase {
    PHASE_ENTER,
    PHASE_STAY,
    PHASE_EXIT
} Phase;

typedef struct Touch {
    ShapePair pair;
    EventSet events; // Its kind; none if it dates from the saved scene.
    UsTime moved_at;
} Touch;

typedef struct Crossing {
    Touch touch;
    Phase phase;
} Crossing;

typedef struct Overlaps {
    US_LIST(Shape) shapes; // The world's rows, then those that Instantiate made. Empty until used.
    UnityIndexes listeners;
    US_LIST(Touch) touches;
    UnityIndexes changed;  // Objects.
    UnityIndexes moved;    // Within a frame: the rows under those.
    UnityIndexes partners; // The rows that touched the one now being looked at, if `has_partners`.
    bool has_partners;
    US_LIST(Crossing) crossings; // Within a frame: those yet to be raised.
    UnityIndex ignored;          // A bool, by two colliders.
} Overlaps;

static Overlaps *overlaps_of(const Engine *engine) {
    return engine_class_state(engine, &overlap_class);
}

static uint64_t pair_key(uint32_t a, uint32_t b) {
    return us_mix(a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a);
}

void overlap_ignore(Engine *engine, uint32_t first, uint32_t second, bool ignores) {
    UnityIndex *ignored = &overlaps_of(engine)->ignored;
    const uint64_t key = pair_key(first, second);
    if (unity_index_get(ignored, key) == NULL) {
        unity_index_add(engine->arena, ignored, key, US_NEW(engine->arena, bool, 1));
    }
    *(bool *)unity_index_get(ignored, key) = ignores;
}

static void note_change(Engine *engine, uint32_t object) {
    UnityIndexes *changed = &overlaps_of(engine)->changed;
    if (changed->count == 0) {
        us_request_update(engine->loop.placed);
    }
    if (changed->count == 0 || changed->items[changed->count - 1] != object) {
        US_PUSH(engine->arena, *changed, object);
    }
}

static void copy_saved(Engine *engine, Overlaps *overlaps) {
    const SavedShapes *saved = engine->world->shapes;
    overlaps->shapes.items =
        us_copy(engine->arena, saved->list.items, saved->list.count * sizeof(Shape));
    overlaps->shapes.count = overlaps->shapes.capacity = saved->list.count;
    for (uint32_t i = 0; i < saved->listeners.count; i++) {
        US_PUSH(engine->arena, overlaps->listeners, saved->listeners.items[i]);
    }
    for (uint32_t i = 0; i < saved->touching.count; i++) {
        US_PUSH(engine->arena, overlaps->touches, ((Touch){.pair = saved->touching.items[i]}));
    }
}

// UNITY_NONE for what is no collider.
static uint32_t row_of(Engine *engine, Overlaps *overlaps, uint32_t component) {
    if (component < engine->world->scene_component_count) {
        return engine->world->shapes->rows[component];
    }
    if (!component_is_collider(engine_component(engine, component))) {
        return UNITY_NONE;
    }
    uint32_t row = engine->world->shapes->list.count;
    while (row < overlaps->shapes.count && overlaps->shapes.items[row].collider != component) {
        row++;
    }
    if (row == overlaps->shapes.count) {
        US_PUSH(engine->arena, overlaps->shapes, ((Shape){.collider = component}));
    }
    return row;
}

static uint32_t object_of(const Engine *engine, uint32_t component) {
    return engine_component(engine, component)->object;
}

static EventSet heard_beside(const Engine *engine, uint32_t component) {
    const UnityIndexes components = engine_object(engine, object_of(engine, component))->components;
    EventSet taken = 0;
    for (uint32_t i = 0; i < components.count; i++) {
        const Behaviour *behaviour = engine_behaviour(engine, components.items[i]);
        if (behaviour != NULL && behaviour->program != NULL) {
            taken |= behaviour->program->events_taken;
        }
    }
    return taken & TOUCH_EVENTS;
}

// What was once heard stays among the listeners.
static void refresh_shape(Engine *engine, Overlaps *overlaps, uint32_t row) {
    Shape *shape = &overlaps->shapes.items[row];
    const bool was_heard = shape->heard != 0;
    shape->is_live = collider_is_live(engine, shape->collider);
    if (!shape->is_live) {
        return;
    }
    shape->body = collider_body(engine, shape->collider);
    shape->heard |= heard_beside(engine, shape->collider) |
                    (shape->body != UNITY_NONE ? heard_beside(engine, shape->body) : 0);
    shape_place(shape, collider_extent(engine, shape->collider));
    if (!was_heard && shape->heard != 0) {
        US_PUSH(engine->arena, overlaps->listeners, row);
    }
}

static void refresh_subtree(Engine *engine, Overlaps *overlaps, uint32_t object) {
    const LinkedObject *linked = engine_object(engine, object);
    for (uint32_t i = 0; i < linked->components.count; i++) {
        const uint32_t row = row_of(engine, overlaps, linked->components.items[i]);
        if (row != UNITY_NONE && !overlaps->shapes.items[row].is_moved) {
            overlaps->shapes.items[row].is_moved = true;
            US_PUSH(engine->arena, overlaps->moved, row);
            refresh_shape(engine, overlaps, row);
        }
    }
    for (uint32_t i = 0; i < linked->children.count; i++) {
        refresh_subtree(engine, overlaps, linked->children.items[i]);
    }
}

static Traits traits_of(Engine *engine, const Shape *shape) {
    const uint32_t origin = engine_own_component(engine, shape->collider)->origin;
    Traits traits = shapes_saved_traits(engine->world, origin);
    traits.body = shape->body;
    traits.layer = engine_object(engine, object_of(engine, shape->collider))->layer;
    traits.is_trigger = member_flag(engine, shape->collider, "isTrigger");
    traits.is_dynamic = false;
    if (shape->body != UNITY_NONE) {
        const UdonValue *detects =
            member_find(engine, component_handle(shape->body), member_key("detectCollisions"));
        traits.is_dynamic = !member_flag(engine, shape->body, "isKinematic");
        traits.excluded_layers |= detects != NULL && detects->integer == 0 ? UINT32_MAX : 0;
    }
    return traits;
}

// A row is asked about many others in turn, so its own touches are picked out once.
static bool is_listed(Engine *engine, Overlaps *overlaps, uint32_t row, uint32_t other) {
    for (uint32_t i = 0; !overlaps->has_partners && i < overlaps->touches.count; i++) {
        const uint32_t *rows = overlaps->touches.items[i].pair.rows;
        if (rows[0] == row || rows[1] == row) {
            US_PUSH(engine->arena, overlaps->partners, rows[rows[0] == row]);
        }
    }
    overlaps->has_partners = true;
    for (uint32_t i = 0; i < overlaps->partners.count; i++) {
        if (overlaps->partners.items[i] == other) {
            return true;
        }
    }
    return false;
}

static void try_pair(Engine *engine, Overlaps *overlaps, uint32_t row, uint32_t other) {
    const Shape *a = &overlaps->shapes.items[row];
    const Shape *b = &overlaps->shapes.items[other];
    if (a->body == b->body || !shapes_overlap(a, b) || is_listed(engine, overlaps, row, other)) {
        return;
    }
    const bool *is_ignored =
        unity_index_get(&overlaps->ignored, pair_key(a->collider, b->collider));
    const Traits first = traits_of(engine, a);
    const Traits second = traits_of(engine, b);
    const Touch touch = {{{row, other}},
                         shapes_events(engine->world->shapes, first, second),
                         us_now(engine->client)};
    if (touch.events != 0 && (is_ignored == NULL || !*is_ignored)) {
        US_PUSH(engine->arena, overlaps->touches, touch);
        US_PUSH(engine->arena, overlaps->crossings, ((Crossing){touch, PHASE_ENTER}));
    }
}

static void find_touches(Engine *engine, Overlaps *overlaps, uint32_t row) {
    const Shape *shape = &overlaps->shapes.items[row];
    const bool is_heard = shape->heard != 0;
    overlaps->has_partners = false;
    overlaps->partners.count = 0;
    const uint32_t count = is_heard ? overlaps->shapes.count : overlaps->listeners.count;
    for (uint32_t i = 0; shape->is_live && i < count; i++) {
        try_pair(engine, overlaps, row, is_heard ? i : overlaps->listeners.items[i]);
    }
}

// As in Unity, a collider that is switched off or destroyed leaves with no event.
static void drop_parted(Engine *engine, Overlaps *overlaps) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < overlaps->touches.count; i++) {
        Touch touch = overlaps->touches.items[i];
        const Shape *a = &overlaps->shapes.items[touch.pair.rows[0]];
        const Shape *b = &overlaps->shapes.items[touch.pair.rows[1]];
        const bool is_moved = a->is_moved || b->is_moved;
        if (!is_moved || shapes_overlap(a, b)) {
            touch.moved_at = is_moved ? us_now(engine->client) : touch.moved_at;
            overlaps->touches.items[kept++] = touch;
        } else if (touch.events != 0 && a->is_live && b->is_live) {
            US_PUSH(engine->arena, overlaps->crossings, ((Crossing){touch, PHASE_EXIT}));
        }
    }
    overlaps->touches.count = kept;
}

static void find_crossings(Engine *engine, Overlaps *overlaps) {
    assert(overlaps->moved.count == 0 && overlaps->crossings.count == 0);
    if (overlaps->shapes.count == 0) {
        copy_saved(engine, overlaps);
    }
    for (uint32_t i = 0; i < overlaps->changed.count; i++) {
        refresh_subtree(engine, overlaps, overlaps->changed.items[i]);
    }
    overlaps->changed.count = 0;
    if (overlaps->moved.count > 0) {
        drop_parted(engine, overlaps);
    }
    for (uint32_t i = 0; i < overlaps->moved.count; i++) {
        find_touches(engine, overlaps, overlaps->moved.items[i]);
        overlaps->shapes.items[overlaps->moved.items[i]].is_moved = false;
    }
    overlaps->moved.count = 0;
}

// A Collision's object is its rigidbody's, if it has one.
static uint32_t whole_object(const Engine *engine, const Shape *shape) {
    return object_of(engine, shape->body != UNITY_NONE ? shape->body : shape->collider);
}

static UdonValue collision_with(Engine *engine, const Shape *own, const Shape *other) {
    const uint32_t object = whole_object(engine, other);
    const UdonVec velocity =
        udon_vec_add(flight_velocity(engine, other->body), flight_velocity(engine, own->body), -1);
    const Member members[] = {
        {member_key("collider"), component_handle(other->collider)},
        {member_key("rigidbody"), component_handle(other->body)},
        {member_key("gameObject"), object_handle(object)},
        {member_key("transform"), component_handle(engine_object(engine, object)->transform)},
        {member_key("relativeVelocity"), udon_vector3(velocity)}};
    return engine_new_object(engine, NULL, members, US_COUNT(members));
}

static EventId event_of(const Touch *touch, Phase phase) {
    return (touch->events == COLLISION_EVENTS ? EVENT_COLLISION_ENTER : EVENT_BODY_TRIGGER_ENTER) +
           phase;
}

// A collision is told to the rigidbody's object, and a trigger to the collider's as well.
static void raise_on_side(Engine *engine, const Shape *own, const Shape *other, EventId event) {
    if ((own->heard & EVENT_BIT(event)) == 0 || !collider_is_live(engine, own->collider) ||
        engine_is_destroyed(engine, other->collider)) {
        return;
    }
    const uint32_t whole = whole_object(engine, own);
    if ((EVENT_BIT(event) & COLLISION_EVENTS) != 0) {
        behaviour_raise_on(engine, whole, event, collision_with(engine, own, other));
        return;
    }
    behaviour_raise_on(engine, whole, event, component_handle(other->collider));
    if (object_of(engine, own->collider) != whole) {
        behaviour_raise_on(engine, object_of(engine, own->collider), event,
                           component_handle(other->collider));
    }
}

static void raise_on_both(Engine *engine, const Overlaps *overlaps, const Touch *touch,
                          Phase phase) {
    const Shape *a = &overlaps->shapes.items[touch->pair.rows[0]];
    const Shape *b = &overlaps->shapes.items[touch->pair.rows[1]];
    raise_on_side(engine, a, b, event_of(touch, phase));
    raise_on_side(engine, b, a, event_of(touch, phase));
    if (event_of(touch, phase) == EVENT_COLLISION_ENTER) {
        flight_hit(engine, a->body);
        flight_hit(engine, b->body);
    }
}

// Unlike what happens on every frame, these belong in the trace.
static void raise_crossings(Engine *engine, Overlaps *overlaps) {
    engine->loop.in_frame = false;
    for (uint32_t i = 0; i < overlaps->crossings.count; i++) {
        const Crossing *crossing = &overlaps->crossings.items[i];
        raise_on_both(engine, overlaps, &crossing->touch, crossing->phase);
    }
    overlaps->crossings.count = 0;
    engine->loop.in_frame = true;
}

static bool raise_stays(Engine *engine, const Overlaps *overlaps) {
    bool any = false;
    for (uint32_t i = 0; i < overlaps->touches.count; i++) {
        const Touch *touch = &overlaps->touches.items[i];
        if (touch->events == 0) {
            continue;
        }
        const EventSet heard = overlaps->shapes.items[touch->pair.rows[0]].heard |
                               overlaps->shapes.items[touch->pair.rows[1]].heard;
        const bool is_asleep = touch->events == COLLISION_EVENTS &&
                               us_now(engine->client) > touch->moved_at + FALLS_ASLEEP_AFTER;
        if ((heard & touch->events & EVENT_BIT(event_of(touch, PHASE_STAY))) != 0 && !is_asleep) {
            raise_on_both(engine, overlaps, touch, PHASE_STAY);
            any = true;
        }
    }
    return any;
}

static bool tick(Engine *engine) {
    const EventSet stays = EVENT_BIT(EVENT_BODY_TRIGGER_STAY) | EVENT_BIT(EVENT_COLLISION_STAY);
    if (engine->world->shapes == NULL) {
        return false;
    }
    Overlaps *overlaps = overlaps_of(engine);
    if (overlaps->changed.count > 0) {
        find_crossings(engine, overlaps);
        raise_crossings(engine, overlaps);
    }
    return (engine->world->events_taken & stays) != 0 && raise_stays(engine, overlaps);
}

static void prepare(World *world) {
    world->shapes = shapes_read(world);
    world->shape_watcher = world->shapes != NULL ? &overlap_class : NULL;
}

static const UdonCaveat by_simple_shapes = {
    UDON_APPROXIMATE, "triggers and collisions",
    .text = "a mesh touches only with its origin, and what touches in the saved scene raises "
            "nothing until it has parted"};

static const UdonRow collision_rows[] = {STRUCT_ROW("collider"), STRUCT_ROW("rigidbody"),
                                         STRUCT_ROW("gameObject"), STRUCT_ROW("transform"),
                                         STRUCT_ROW("relativeVelocity")};

static const UdonTable externs[] = {{"UnityEngineCollision", UDON_ROWS(collision_rows)}, {0}};

const ComponentClass overlap_class = {"overlap",
                                      externs,
                                      .events = TOUCH_EVENTS,
                                      .events_caveat = &by_simple_shapes,
                                      .prepare = prepare,
                                      .state_size = sizeof(Overlaps),
                                      .tick = tick,
                                      .on_shapes_changed = note_change};
