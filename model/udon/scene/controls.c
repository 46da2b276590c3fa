#include "model/udon/scene/controls.h"

#include "model/udon/binding/actor.h"
#include "model/udon/scene/graph.h"
#include "model/udon/scene/stored.h"

#include <math.h>

enum {
    NESTING_MAX = 100
};

// Unity's EventTriggerType, and the moment at which the control itself responds.
typedef enum PointerEvent {
    POINTER_ENTER,
    POINTER_EXIT,
    POINTER_DOWN,
    POINTER_UP,
    POINTER_CLICK,
    POINTER_DRAG,
    POINTER_SELECT = 9,
    POINTER_DESELECT,
    POINTER_MAY_DRAG = 12,
    POINTER_BEGIN_DRAG,
    POINTER_END_DRAG,
    POINTER_ACT = 100
} PointerEvent;

static const ControlKind kinds[] = {
    {UNITY_KIND_BUTTON, UDON_NULL, "", {"m_OnClick"}},
    {UNITY_KIND_TOGGLE, UDON_BOOLEAN, "isOn", {"onValueChanged"}},
    {UNITY_KIND_SLIDER, UDON_SINGLE, "value", {"m_OnValueChanged"}},
    {UNITY_KIND_SCROLLBAR, UDON_SINGLE, "value", {"m_OnValueChanged"}},
    {UNITY_KIND_DROPDOWN, UDON_INT32, "value", {"m_OnValueChanged"}},
    {UNITY_KIND_TMP_DROPDOWN, UDON_INT32, "value", {"m_OnValueChanged"}},
    {UNITY_KIND_INPUT_FIELD,
     UDON_STRING,
     "text",
     {"m_OnValueChanged", "m_OnEndEdit", "m_OnDidEndEdit"}},
    {UNITY_KIND_TMP_INPUT_FIELD, UDON_STRING, "text", {"m_OnValueChanged", "m_OnEndEdit"}},
    {UNITY_KIND_URL_INPUT_FIELD, UDON_STRING, "text", {"m_OnValueChanged", "m_OnEndEdit"}},
};

const ControlKind *control_kind(UnityComponentKind kind) {
    for (uint32_t i = 0; i < US_COUNT(kinds); i++) {
        if (kinds[i].kind == kind) {
            return &kinds[i];
        }
    }
    return NULL;
}

const UnityProperty *control_calls(const StageComponent *control, const char *event) {
    return event == NULL ? NULL
                         : unity_get(unity_get(control->saved->properties, event),
                                     "m_PersistentCalls.m_Calls");
}

// By Unity's PersistentListenerMode. With the first, the control passes its own value.
static UdonValue call_argument(View *view, const UnityProperty *call, UdonValue own) {
    enum {
        OWN,
        NOTHING,
        OBJECT,
        INT,
        FLOAT,
        STRING,
        BOOL
    };
    const UnityProperty *saved = unity_get(call, "m_Arguments");
    switch (unity_integer(call, "m_Mode")) {
    case OWN: return own;
    case INT: return udon_int(unity_integer(saved, "m_IntArgument"));
    case FLOAT: return udon_single(unity_float(saved, "m_FloatArgument"));
    case STRING: return udon_from_utf8(view->arena, unity_text(saved, "m_StringArgument"));
    case BOOL: return udon_bool(unity_flag(saved, "m_BoolArgument"));
    case OBJECT: return udon_pointer(UDON_OPAQUE, &udon_builtin[UDON_OBJECT]);
    default: return udon_null();
    }
}

static void call_actor(Actor *actor, const char *method, UdonValue argument) {
    if (us_same(method, "Interact")) {
        actor_raise(actor, EVENT_INTERACT, udon_null());
    } else if (udon_word_index("SendCustomEvent RunProgram", method) >= 0 &&
               udon_kind(argument) == UDON_STRING && actor->program != NULL &&
               stage_method(actor->program, argument) != UNITY_NONE) {
        actor_call(actor, stage_method(actor->program, argument));
    }
}

// Any method not named here only affects sight or sound.
static void call_component(View *view, uint32_t target, const char *method, UdonValue argument) {
    const ControlKind *kind = control_kind(view_component(view, target)->saved->kind);
    const bool is_setter = us_starts_with(method, "set_");
    if (us_same(method, "set_enabled")) {
        graph_set_enabled(view, target, argument.integer != 0);
    } else if (kind != NULL && udon_kind(argument) == kind->value_kind &&
               (is_setter ? us_same(method + 4, kind->property)
                          : us_ends_with(method, "WithoutNotify"))) {
        control_set(view, target, argument, is_setter);
    } else if (is_setter) {
        stored_set(view, component_handle(target), stored_key(method + 4), argument);
    } else if (view_actor(view, target) != NULL) {
        call_actor(view_actor(view, target), method, argument);
    }
}

static void run_calls(View *view, uint32_t control, const UnityProperty *calls, UdonValue own) {
    view->control_depth++;
    for (uint32_t i = 0; i < unity_count(calls) && view->control_depth < NESTING_MAX; i++) {
        const UnityProperty *call = &calls->items[i];
        const UnityProperty *saved = unity_get(call, "m_Target");
        if (saved == NULL || unity_integer(call, "m_CallState") == 0) {
            continue;
        }
        const UdonValue target = stored_convert(view, control, &udon_builtin[UDON_OBJECT], saved);
        const char *method = unity_text(call, "m_MethodName");
        const UdonValue argument = call_argument(view, call, own);
        if (handle_kind(target) == HANDLE_OBJECT && us_same(method, "SetActive")) {
            graph_set_active(view, target.handle.index, argument.integer != 0);
        } else if (handle_kind(target) == HANDLE_COMPONENT) {
            call_component(view, target.handle.index, method, argument);
        }
    }
    view->control_depth--;
}

static void fire(View *view, uint32_t control, const char *event, UdonValue own) {
    run_calls(view, control, control_calls(view_component(view, control), event), own);
}

uint32_t control_option_count(View *view, uint32_t control) {
    const UdonValue *set = stored_find(view, component_handle(control), stored_key("option count"));
    return set != NULL ? (uint32_t)set->integer
                       : unity_count(unity_get(view_component(view, control)->saved->properties,
                                               "m_Options.m_Options"));
}

static UdonValue within_range(View *view, uint32_t control, const ControlKind *kind,
                              UdonValue value) {
    if (kind->kind == UNITY_KIND_SLIDER) {
        const float low = stored_value(view, control, "minValue", UDON_SINGLE).single;
        const float high = stored_value(view, control, "maxValue", UDON_SINGLE).single;
        const float kept = value.single < low ? low : value.single > high ? high : value.single;
        const bool is_whole = stored_value(view, control, "wholeNumbers", UDON_BOOLEAN).integer;
        return udon_single(is_whole ? nearbyintf(kept) : kept);
    }
    if (kind->value_kind == UDON_INT32) {
        const int64_t last = (int64_t)control_option_count(view, control) - 1;
        return last < 0 ? stored_value(view, control, kind->property, UDON_INT32)
                        : udon_int(us_later(0, us_earlier(value.integer, last)));
    }
    return kind->value_kind == UDON_STRING && value.type == NULL ? udon_string(NULL, 0) : value;
}

static UdonValue group_of(View *view, uint32_t toggle) {
    const UnityProperty *saved =
        unity_get(view_component(view, toggle)->saved->properties, "m_Group");
    return saved != NULL ? stored_convert(view, toggle, &udon_builtin[UDON_OBJECT], saved)
                         : udon_null();
}

// Switches the rest of its group off if `clears`. Returns whether any of them was on.
static bool visit_group(View *view, uint32_t toggle, UdonValue group, bool clears, bool notifies) {
    bool any = false;
    for (uint32_t other = 0; other < view->parts.count; other++) {
        const StageComponent *component = view_component(view, other);
        if (other != toggle && component->saved->kind == UNITY_KIND_TOGGLE &&
            udon_identical(group_of(view, other), group) &&
            view_is_active(view, component->object) &&
            stored_value(view, other, "isOn", UDON_BOOLEAN).integer) {
            any = true;
            if (clears) {
                control_set(view, other, udon_bool(false), notifies);
            }
        }
    }
    return any;
}

static UdonValue obey_group(View *view, uint32_t toggle, UdonValue value, bool notifies) {
    const UdonValue group = group_of(view, toggle);
    if (handle_kind(group) != HANDLE_COMPONENT ||
        !view_is_active(view, view_component(view, toggle)->object)) {
        return value;
    }
    if (value.integer != 0) {
        visit_group(view, toggle, group, true, notifies);
    } else if (!stored_value(view, group.handle.index, "allowSwitchOff", UDON_BOOLEAN).integer &&
               !visit_group(view, toggle, group, false, false)) {
        value = udon_bool(true);
        stored_set(view, component_handle(toggle), stored_key("isOn"), value);
    }
    return value;
}

void control_set(View *view, uint32_t control, UdonValue value, bool notifies) {
    const ControlKind *kind = control_kind(view_component(view, control)->saved->kind);
    const UdonValue old = stored_value(view, control, kind->property, kind->value_kind);
    value = within_range(view, control, kind, value);
    if (is_same_value(old, value)) {
        return;
    }
    stored_set(view, component_handle(control), stored_key(kind->property), value);
    if (kind->kind == UNITY_KIND_TOGGLE) {
        value = obey_group(view, control, value, notifies);
    }
    if (notifies) {
        fire(view, control, kind->events[0], value);
    }
}

static void fire_trigger(View *view, uint32_t object, PointerEvent event) {
    const uint32_t trigger = view_find_named(view, object, "EventTrigger");
    if (trigger == UNITY_NONE || !view_is_enabled(view, trigger) || !view_is_active(view, object)) {
        return;
    }
    const UnityProperty *entries =
        unity_get(view_component(view, trigger)->saved->properties, "m_Delegates");
    for (uint32_t i = 0; i < unity_count(entries); i++) {
        if (unity_integer(&entries->items[i], "eventID") == event) {
            run_calls(view, trigger,
                      unity_get(&entries->items[i], "callback.m_PersistentCalls.m_Calls"),
                      udon_null());
        }
    }
}

static void operate(View *view, uint32_t control, const ControlKind *kind, UdonValue value) {
    if (kind->value_kind == UDON_NULL) {
        fire(view, control, kind->events[0], value);
        return;
    }
    control_set(view, control, value, true);
    for (uint32_t i = 1; i < US_COUNT(kind->events); i++) {
        fire(view, control, kind->events[i], value);
    }
}

// The pointer comes, acts and goes in one step. A slider is dragged, and anything else clicked.
void control_use(View *view, uint32_t control, UdonValue value) {
    static const PointerEvent click[] = {POINTER_ENTER, POINTER_DOWN,    POINTER_SELECT,
                                         POINTER_UP,    POINTER_ACT,     POINTER_CLICK,
                                         POINTER_EXIT,  POINTER_DESELECT};
    static const PointerEvent drag[] = {POINTER_ENTER,    POINTER_DOWN,       POINTER_SELECT,
                                        POINTER_MAY_DRAG, POINTER_BEGIN_DRAG, POINTER_ACT,
                                        POINTER_DRAG,     POINTER_UP,         POINTER_END_DRAG,
                                        POINTER_EXIT,     POINTER_DESELECT};
    const ControlKind *kind = control_kind(view_component(view, control)->saved->kind);
    const PointerEvent *event = kind->value_kind == UDON_SINGLE ? drag : click;
    do {
        if (*event == POINTER_ACT) {
            operate(view, control, kind, value);
        } else {
            fire_trigger(view, view_component(view, control)->object, *event);
        }
    } while (*event++ != POINTER_DESELECT);
}

static bool is_blocked_by(View *view, uint32_t component) {
    const char *name = view_component(view, component)->saved->name;
    if (us_same(name, "CanvasGroup") && view_is_enabled(view, component)) {
        return !stored_value(view, component, "interactable", UDON_BOOLEAN).integer ||
               !stored_value(view, component, "blocksRaycasts", UDON_BOOLEAN).integer;
    }
    return us_same(name, "Canvas") && !view_is_enabled(view, component);
}

const char *control_obstacle(View *view, uint32_t control) {
    if (!view_is_enabled(view, control) ||
        !stored_value(view, control, "interactable", UDON_BOOLEAN).integer) {
        return "the control is disabled for them";
    }
    for (uint32_t object = view_component(view, control)->object; object != UNITY_NONE;
         object = view_object(view, object)->parent) {
        const UnityIndexes components = view_object(view, object)->components;
        for (uint32_t i = 0; i < components.count; i++) {
            if (is_blocked_by(view, components.items[i])) {
                return "its canvas takes no input from them";
            }
        }
    }
    return gaps_hide_state(view, control) ? "a behaviour that is left out controls it" : NULL;
}
