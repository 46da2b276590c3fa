// What the pure externs ask of a view: its clock, and the nature of its handles.
#ifndef MODEL_UDON_BINDING_HOST_H
#define MODEL_UDON_BINDING_HOST_H

#include "model/udon/binding/view.h"

extern const UdonHost view_host;

// False for null, a destroyed object and a departed player.
bool view_is_valid(View *view, UdonValue value);
// The server's clock as DateTime's ticks, the same for everyone.
int64_t view_network_ticks(const View *view);
// Unity's Time.realtimeSinceStartup, which was already running when the player joined.
UsTime view_uptime(const View *view);

#endif
