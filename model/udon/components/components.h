// The components that the simulator knows, each one ComponentClass in a file of its own, and what
// their actions share.
#ifndef MODEL_UDON_COMPONENTS_COMPONENTS_H
#define MODEL_UDON_COMPONENTS_COMPONENTS_H

#include "model/udon/engine/arguments.h"

// The rows of the model's table of actions. Those before ACTION_EXIT have targets (targets.h).
typedef enum ActionId {
    ACTION_INTERACT,
    ACTION_CLICK,
    ACTION_INPUT,
    ACTION_GRAB,
    ACTION_ENTER,
    ACTION_MOVE_TO,
    ACTION_THROW,
    ACTION_EXIT,
    ACTION_EVENT,
    ACTION_RESPAWN,
    ACTION_DROP,
    ACTION_PRESS,
    ACTION_RELEASE,
    ACTION_MOVE,
    ACTION_WALK_TO,
    ACTION_KEY,
    ACTION_COUNT,
    TARGETED_ACTION_COUNT = ACTION_EXIT
} ActionId;

extern const ComponentClass animator_class, audio_source_class, collider_class, contact_class,
    control_class, display_class, downloads_class, graphic_class, line_renderer_class,
    object_pool_class, object_sync_class, occupancy_class, phys_bone_class, pickup_class,
    player_arrival_class, player_body_class, player_object_class, rect_transform_class,
    renderer_class, rigidbody_class, station_class, transform_class, trigger_class,
    udon_behaviour_class, video_player_class;
extern const ComponentClass carrying_class, flight_class, journey_class, keys_class, overlap_class;

enum {
    COMPONENT_CLASS_COUNT = 30
};

extern const ComponentClass *const component_classes[COMPONENT_CLASS_COUNT];

// A UsParam's `read` for any OBJECT: refuses the player loop's row.
bool read_object_param(const UsModel *model, UsArena *arena, UsArg *arg, UsError *error);

#define OBJECT_PARAM                                                                               \
    { "OBJECT", US_PARAM_OBJECT, .read = read_object_param }

static inline uint32_t object_named_by(const World *world, const UsArg *arg) {
    return world->placed_objects.items[arg->number];
}

// An action's obstacle, or null.
const char *out_of_sight(const Engine *engine, uint32_t object);

#endif
