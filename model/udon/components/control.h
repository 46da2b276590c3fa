// UI controls. control_value.c has their values and the calls that the scene has wired to them,
// control.c what a player does with them, and control_externs.c what a script does.
#ifndef MODEL_UDON_COMPONENTS_CONTROL_H
#define MODEL_UDON_COMPONENTS_CONTROL_H

#include "model/udon/components/components.h"

typedef struct ControlKind {
    UnityComponentKind kind;
    UdonKind value_kind;   // UDON_NULL for a button.
    const char *property;  // That holds its value.
    const char *events[3]; // Saved lists of calls. Only a player causes any but the first.
} ControlKind;

typedef struct Controls {
    uint32_t depth; // Of controls that set each other.
} Controls;

const ControlKind *control_kind(UnityComponentKind kind); // Null if it is no control.
// The saved calls of one of its events, as a list.
const UnityProperty *control_calls(const LinkedComponent *control, const char *event);

uint32_t control_option_count(Engine *engine, uint32_t control); // Of a dropdown.
// As from a script: keeps the value within the control's range, and notifies if that changed it.
void control_set(Engine *engine, uint32_t control, UdonValue value, bool notifies);
// As by a player. A button takes no value. An EventTrigger beside the control fires too.
void control_use(Engine *engine, uint32_t control, UdonValue value);
// Why a player cannot use it now, or null.
const char *control_obstacle(Engine *engine, uint32_t control);

extern const UdonTable control_externs[];

#endif
