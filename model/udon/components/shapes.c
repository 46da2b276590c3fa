#include "model/udon/components/shapes.h"

#include <udonsim/file.h>

#define BOUNDS_MARGIN 1e-4 // For rounding.

void shape_place(Shape *shape, Solid solid) {
    const Solid box = solid_bounds(&solid);
    shape->solid = solid;
    for (uint32_t i = 0; i < 3; i++) {
        shape->low[i] = udon_round(box.centre.at[i] - box.extents.at[i] - BOUNDS_MARGIN);
        shape->high[i] = udon_round(box.centre.at[i] + box.extents.at[i] + BOUNDS_MARGIN);
    }
}

static uint32_t saved_body(const World *world, uint32_t object) {
    for (; object != UNITY_NONE; object = world->objects.items[object].parent) {
        const UnityIndexes *components = &world->objects.items[object].components;
        for (uint32_t i = 0; i < components->count; i++) {
            if (us_same(world->components.items[components->items[i]].saved->name, "Rigidbody")) {
                return components->items[i];
            }
        }
    }
    return UNITY_NONE;
}

Traits shapes_saved_traits(const World *world, uint32_t collider) {
    const LinkedComponent *component = &world->components.items[collider];
    const uint32_t body = saved_body(world, component->object);
    const UnityProperty *own = component->saved->properties;
    const UnityProperty *of_body =
        body != UNITY_NONE ? world->components.items[body].saved->properties : NULL;
    return (Traits){body,
                    world->objects.items[component->object].layer,
                    (uint32_t)(unity_integer(own, "m_IncludeLayers.m_Bits") |
                               unity_integer(of_body, "m_IncludeLayers.m_Bits")),
                    (uint32_t)(unity_integer(own, "m_ExcludeLayers.m_Bits") |
                               unity_integer(of_body, "m_ExcludeLayers.m_Bits")),
                    unity_flag(own, "m_IsTrigger"),
                    body != UNITY_NONE && !unity_flag(of_body, "m_IsKinematic")};
}

static bool has_layer(uint32_t layers, uint32_t layer) {
    return (layers >> layer % LAYER_COUNT & 1) != 0;
}

EventSet shapes_events(const SavedShapes *shapes, Traits a, Traits b) {
    const bool is_included =
        has_layer(shapes->layer_matrix[a.layer % LAYER_COUNT] | a.included_layers, b.layer) ||
        has_layer(b.included_layers, a.layer);
    if (a.body == b.body || !is_included || has_layer(a.excluded_layers, b.layer) ||
        has_layer(b.excluded_layers, a.layer)) {
        return 0;
    }
    return a.is_trigger || b.is_trigger   ? BODY_TRIGGER_EVENTS
           : a.is_dynamic || b.is_dynamic ? COLLISION_EVENTS
                                          : 0;
}

// Without the project's settings, every layer meets every other.
static void read_layer_matrix(const World *world, uint32_t matrix[LAYER_COUNT]) {
    enum {
        SETTINGS_BYTES_MAX = 1 << 20
    };
    static const char key[] = "m_LayerCollisionMatrix: ";
    UsError error;
    size_t size = 0;
    const char *path =
        us_format(world->arena, "%s/ProjectSettings/DynamicsManager.asset", world->project->root);
    const char *text = us_read_file(world->arena, path, SETTINGS_BYTES_MAX, &size, &error);
    const char *found = text != NULL ? strstr(text, key) : NULL;
    const char *hex = found != NULL ? found + strlen(key) : "";
    const UnityProperty saved = {UNITY_PROPERTY_TEXT, .key = "",
                                 .text = us_copy_chars(world->arena, hex, strcspn(hex, "\r\n"))};
    const UnityProperty *rows = unity_array(world->arena, &saved, sizeof *matrix, false);
    for (uint32_t i = 0; i < LAYER_COUNT; i++) {
        matrix[i] = unity_count(rows) == LAYER_COUNT ? (uint32_t)unity_integer(&rows->items[i], "")
                                                     : UINT32_MAX;
    }
}

static EventSet heard_beside(const World *world, uint32_t component) {
    const uint32_t object = world->components.items[component].object;
    const UnityIndexes *components = &world->objects.items[object].components;
    EventSet taken = 0;
    for (uint32_t i = 0; i < components->count; i++) {
        const uint32_t behaviour = world->components.items[components->items[i]].behaviour;
        const LinkedProgram *program =
            behaviour != UNITY_NONE ? world->behaviours.items[behaviour].program : NULL;
        taken |= program != NULL ? program->events_taken : 0;
    }
    return taken & TOUCH_EVENTS;
}

static Shape read_shape(const World *world, uint32_t collider) {
    const LinkedComponent *component = &world->components.items[collider];
    Shape shape = {.collider = collider,
                   .body = saved_body(world, component->object),
                   .is_live = component->saved->is_enabled};
    shape.heard = heard_beside(world, collider) |
                  (shape.body != UNITY_NONE ? heard_beside(world, shape.body) : 0);
    for (uint32_t at = component->object; at != UNITY_NONE; at = world->objects.items[at].parent) {
        const LinkedObject *object = &world->objects.items[at];
        shape.is_live &= object->is_active && !object->is_destroyed && !object->is_asset;
    }
    shape_place(&shape, collider_saved_extent(world, collider));
    return shape;
}

static void find_touching(const World *world, SavedShapes *shapes) {
    for (uint32_t i = 0; i < shapes->listeners.count; i++) {
        const uint32_t row = shapes->listeners.items[i];
        const Shape *listener = &shapes->list.items[row];
        for (uint32_t j = 0; j < shapes->list.count; j++) {
            const Shape *other = &shapes->list.items[j];
            if ((other->heard == 0 || j > row) && other->body != listener->body &&
                shapes_overlap(listener, other)) {
                US_PUSH(world->arena, shapes->touching, ((ShapePair){{row, j}}));
            }
        }
    }
}

static bool has_bodies(const World *world) {
    bool found = false;
    for (uint32_t i = 0; i < world->components.count && !found; i++) {
        found = us_same(world->components.items[i].saved->name, "Rigidbody");
    }
    return found;
}

const SavedShapes *shapes_read(const World *world) {
    if ((world->events_taken & TOUCH_EVENTS) == 0 || !has_bodies(world)) {
        return NULL;
    }
    SavedShapes *shapes = US_NEW(world->arena, SavedShapes, 1);
    uint32_t *rows = US_NEW(world->arena, uint32_t, world->scene_component_count);
    shapes->rows = rows;
    for (uint32_t i = 0; i < world->scene_component_count; i++) {
        rows[i] = UNITY_NONE;
        if (component_is_collider(&world->components.items[i])) {
            rows[i] = shapes->list.count;
            US_PUSH(world->arena, shapes->list, read_shape(world, i));
            if (shapes->list.items[rows[i]].heard != 0) {
                US_PUSH(world->arena, shapes->listeners, rows[i]);
            }
        }
    }
    read_layer_matrix(world, shapes->layer_matrix);
    find_touching(world, shapes);
    return shapes;
}
