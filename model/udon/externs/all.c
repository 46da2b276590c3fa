#include "model/udon/externs/all.h"

#include "model/udon/components/components.h"
#include "model/udon/externs/externs.h"
#include "model/udon/externs/scene.h"

bool is_any_host_class(const UdonExtern *external) {
    const UdonType *owner = external->owner;
    return owner->kind == UDON_NAMED && !owner->is_enum && !us_starts_with(owner->name, "System");
}

static bool bind_component(UdonExtern *external) {
    for (uint32_t i = 0; i < COMPONENT_CLASS_COUNT; i++) {
        const UdonTable *tables = component_classes[i]->externs;
        if (tables != NULL && udon_bind_tables(external, tables)) {
            return true;
        }
    }
    return false;
}

static bool bind_scene(UdonExtern *external) {
    // The last two have what every class shares.
    static const UdonTable *const classes[] = {
        behaviour_tables,     debug_tables,         input_tables,      material_tables,
        network_event_tables, network_stats_tables, networking_tables, physics_tables,
        player_tables,        player_data_tables,   time_tables,       search_tables,
        object_tables};
    for (uint32_t i = 0; i < US_COUNT(classes); i++) {
        if (udon_bind_tables(external, classes[i])) {
            return true;
        }
    }
    return false;
}

bool udon_any_family(UdonExtern *external) {
    if (is_any_host_class(external) && (bind_component(external) || bind_scene(external))) {
        external->sees_scene = (external->effects & UDON_STABLE) == 0;
        return true;
    }
    return udon_pure_family(external);
}
