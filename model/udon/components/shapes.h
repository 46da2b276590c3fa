// The scene's colliders as they were saved, for a world in which a script takes OnTriggerEnter,
// OnCollisionEnter or their kin: where each is, who hears of it, and which may touch which. Every
// client starts from this one table.
#ifndef MODEL_UDON_COMPONENTS_SHAPES_H
#define MODEL_UDON_COMPONENTS_SHAPES_H

#include "model/udon/components/collider.h"

#define BODY_TRIGGER_EVENTS                                                                        \
    (EVENT_BIT(EVENT_BODY_TRIGGER_ENTER) | EVENT_BIT(EVENT_BODY_TRIGGER_STAY) |                    \
     EVENT_BIT(EVENT_BODY_TRIGGER_EXIT))
#define COLLISION_EVENTS                                                                           \
    (EVENT_BIT(EVENT_COLLISION_ENTER) | EVENT_BIT(EVENT_COLLISION_STAY) |                          \
     EVENT_BIT(EVENT_COLLISION_EXIT))
#define TOUCH_EVENTS (BODY_TRIGGER_EVENTS | COLLISION_EVENTS)

enum {
    LAYER_COUNT = 32
};

typedef struct Shape {
    float low[3]; // Of a box around `solid`, along the world's axes.
    float high[3];
    uint32_t collider;
    uint32_t body;  // Its rigidbody, or UNITY_NONE.
    EventSet heard; // The TOUCH_EVENTS that are taken on its object, or on its body's.
    bool is_live;   // Enabled and active.
    bool is_moved;  // While a client is looking for what it now touches.
    Solid solid;
} Shape;

// What Unity's rules ask about a collider, apart from where it is.
typedef struct Traits {
    uint32_t body;
    uint32_t layer;
    uint32_t included_layers;
    uint32_t excluded_layers;
    bool is_trigger;
    bool is_dynamic; // It has a rigidbody that is not kinematic.
} Traits;

// Two rows of a table of shapes.
typedef struct ShapePair {
    uint32_t rows[2];
} ShapePair;

typedef struct SavedShapes {
    US_LIST(Shape) list;
    const uint32_t *rows;        // By the scene's components; UNITY_NONE for what is no collider.
    UnityIndexes listeners;      // The rows that are heard.
    US_LIST(ShapePair) touching; // From the start, and heard.
    uint32_t layer_matrix[LAYER_COUNT];
} SavedShapes;

const SavedShapes *shapes_read(const World *world); // Null if no script could hear of a touch.
Traits shapes_saved_traits(const World *world, uint32_t collider);
// BODY_TRIGGER_EVENTS, COLLISION_EVENTS or none: what Unity raises when these two overlap.
EventSet shapes_events(const SavedShapes *shapes, Traits a, Traits b);

void shape_place(Shape *shape, Solid solid);

static inline bool shapes_overlap(const Shape *a, const Shape *b) {
    for (uint32_t i = 0; i < 3; i++) {
        if (!(a->low[i] <= b->high[i] && b->low[i] <= a->high[i])) {
            return false;
        }
    }
    return a->is_live && b->is_live && solids_overlap(&a->solid, &b->solid);
}

#endif
