// All that the engine knows of pickups, pools, stations and the rest: one row for each, which its
// file under components/ fills in. Every member but the name may be left empty.
#ifndef MODEL_UDON_ENGINE_COMPONENT_CLASS_H
#define MODEL_UDON_ENGINE_COMPONENT_CLASS_H

#include "model/udon/link/world.h"

typedef struct Engine Engine;
typedef struct Planner Planner;
typedef struct Survey Survey;

// Something that a player can do with the component.
typedef struct ComponentAction {
    uint32_t id; // Its row in the model's table, on which seeds and digests depend.
    const UsAction *action;
    // Whether a search should draw it in this world. If null: whether anything is its target.
    bool (*is_possible)(const World *world);
    bool is_essential;                       // As in UsAction.
    const char *(*next)(const World *world); // If not null, in place of the action's own.
} ComponentAction;

struct ComponentClass {
    const char *name;
    const UdonTable *externs;
    const ComponentAction *actions;
    uint32_t action_count;
    EventSet events; // Those that it raises.
    const UdonCaveat *events_caveat;
    // Network events between its own copies on different clients: see player_loop_send().
    const UsMethod *messages;
    uint32_t message_count;

    // While the world is being laid out, in this order.
    void (*prepare)(World *world);
    void (*place_component)(Planner *planner, uint32_t component);
    void (*place_object)(Planner *planner, uint32_t object);
    void (*offer_targets)(Survey *survey, uint32_t component);

    // Its state on one client, zeroed at first: see engine_class_state().
    size_t state_size;
    // The state of one component: see engine_component_state(). `original` is null, unless
    // Instantiate is copying it.
    void *(*new_state)(Engine *engine, uint32_t component, const void *original);

    void (*on_engine_made)(Engine *engine); // Before anything starts.
    bool (*tick)(Engine *engine);           // Each frame; false if it has nothing more to do.
    void (*on_seat_taken)(Engine *engine, UsPlayer joiner); // Before OnPlayerJoined.
    void (*on_player_joined)(Engine *engine, UsPlayer player);
    void (*on_player_left)(Engine *engine, UsPlayer player);
    void (*on_hierarchy_changed)(Engine *engine); // Something was switched, moved or made.
    // For an object that names this class as its `carrier`, or its `pose_watcher`.
    void (*before_position_is_read)(Engine *engine, uint32_t object);
    void (*after_pose_is_set)(Engine *engine, uint32_t object);
    // For the world's `shape_watcher`: see pose_note_change().
    void (*on_shapes_changed)(Engine *engine, uint32_t object);
};

#endif
