// The local player's keys, buttons and axes. Each is known by a name, in which case and spaces do
// not count: a KeyCode's, a button's or an axis's, or that of an event such as InputJump.
#ifndef MODEL_UDON_COMPONENTS_KEYS_H
#define MODEL_UDON_COMPONENTS_KEYS_H

#include "model/udon/components/components.h"

// What a key is doing on this frame, as bits.
typedef enum KeyState {
    KEY_GOES_DOWN = 1,
    KEY_IS_HELD = 2,
    KEY_GOES_UP = 4
} KeyState;

// 1, or -1 for an axis that is pushed the other way, if the key is in that state; else 0.
// The call's first argument is a KeyCode, a name or the number of a mouse button.
int32_t keys_read(UdonCall *call, KeyState state);
bool keys_any(const Engine *engine, KeyState state); // Of the keyboard and the mouse.

#endif
