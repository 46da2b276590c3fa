#include "model/udon/components/components.h"

// Hooks run in this order, and the first class that has an extern's row gets it: so a class comes
// before those that it derives from.
const ComponentClass *const component_classes[COMPONENT_CLASS_COUNT] = {
    &player_object_class,  &object_pool_class,    &pickup_class,        &object_sync_class,
    &occupancy_class,      &station_class,        &contact_class,       &phys_bone_class,
    &player_body_class,    &udon_behaviour_class, &trigger_class,       &control_class,
    &graphic_class,        &video_player_class,   &line_renderer_class, &renderer_class,
    &animator_class,       &audio_source_class,   &display_class,       &collider_class,
    &rigidbody_class,      &rect_transform_class, &transform_class,     &journey_class,
    &keys_class,           &flight_class,         &overlap_class,       &carrying_class,
    &player_arrival_class, &downloads_class};

bool read_object_param(const UsModel *model, UsArena *arena, UsArg *arg, UsError *error) {
    (void)arena;
    return object_named_by(model->data, arg) != UNITY_NONE ||
           us_fail(error, "\"%.200s\" is not an object of the scene", arg->text);
}

const char *out_of_sight(const Engine *engine, uint32_t object) {
    return engine_is_active(engine, object) ? NULL : "it is not active for them";
}
