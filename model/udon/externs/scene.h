// The externs that need a scene or a network, but belong to no one component.
#ifndef MODEL_UDON_EXTERNS_SCENE_H
#define MODEL_UDON_EXTERNS_SCENE_H

#include "model/udon/engine/arguments.h"

extern const UdonTable behaviour_tables[], debug_tables[], input_tables[], material_tables[],
    network_event_tables[], network_stats_tables[], networking_tables[], object_tables[],
    physics_tables[], player_tables[], player_data_tables[], search_tables[], time_tables[];

// For a table that serves every class of the host's. An instance of the wrong kind gets a stand-in.
bool is_any_host_class(const UdonExtern *external);

// What a String names in a behaviour's program. It may be null, or the behaviour absent.
const KnownName *look_up_name(const Behaviour *target, UdonValue name);
// The first argument, as a behaviour that is asked to do something.
Behaviour *arg_callee(UdonCall *call);
// For a row with NEEDS_PROBE: the search has reached this network call.
void count_network_call(UdonCall *call);

#endif
