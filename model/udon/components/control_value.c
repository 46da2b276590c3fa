// What happens when a UI control is used or set: its value, its toggle group, and the listeners
// that were saved with it.
#include "model/udon/components/control.h"

#include "model/udon/engine/hierarchy.h"
#include "model/udon/engine/members.h"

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

const UnityProperty *control_calls(const LinkedComponent *control, const char *event) {
    return event == NULL ? NULL
                         : unity_get(unity_get(control->saved->properties, event),
                                     "m_PersistentCalls.m_Calls");
}

// By Unity's PersistentListenerMode. With the first, the control passes its own value.
static UdonValue call_argument(Engine *engine, const UnityProperty *call, UdonValue own) {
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
    case STRING: return udon_from_utf8(engine->arena, unity_text(saved, "m_StringArgument"));
    case BOOL: return udon_bool(unity_flag(saved, "m_BoolArgument"));
    case OBJECT: return udon_opaque(&udon_builtin[UDON_OBJECT], 0);
    default: return udon_null();
    }
}

static void call_behaviour(Behaviour *behaviour, const char *method, UdonValue argument) {
    engine_note_absence(behaviour->engine, behaviour_linked(behaviour)->absence);
    if (us_same(method, "Interact")) {
        behaviour_raise(behaviour, EVENT_INTERACT, udon_null());
    } else if (udon_word_index("SendCustomEvent RunProgram", method) >= 0 &&
               udon_kind(argument) == UDON_STRING && behaviour->program != NULL &&
               program_method(behaviour->program, argument) != UNITY_NONE) {
        behaviour_call(behaviour, program_method(behaviour->program, argument));
    }
}

// Any method not named here only affects sight or sound.
static void call_component(Engine *engine, uint32_t target, const char *method,
                           UdonValue argument) {
    const ControlKind *kind = control_kind(engine_component(engine, target)->saved->kind);
    const bool is_setter = us_starts_with(method, "set_");
    if (us_same(method, "set_enabled")) {
        hierarchy_set_enabled(engine, target, argument.integer != 0);
    } else if (kind != NULL && udon_kind(argument) == kind->value_kind &&
               (is_setter ? us_same(method + 4, kind->property)
                          : us_ends_with(method, "WithoutNotify"))) {
        control_set(engine, target, argument, is_setter);
    } else if (is_setter) {
        member_set(engine, component_handle(target), member_key(method + 4), argument);
    } else if (engine_behaviour(engine, target) != NULL) {
        call_behaviour(engine_behaviour(engine, target), method, argument);
    }
}

static void run_calls(Engine *engine, uint32_t control, const UnityProperty *calls, UdonValue own) {
    Controls *controls = engine_class_state(engine, &control_class);
    controls->depth++;
    for (uint32_t i = 0; i < unity_count(calls) && controls->depth < NESTING_MAX; i++) {
        const UnityProperty *call = &calls->items[i];
        const UnityProperty *saved = unity_get(call, "m_Target");
        if (saved == NULL || unity_integer(call, "m_CallState") == 0) {
            continue;
        }
        const UdonValue target = member_convert(engine, control, &udon_builtin[UDON_OBJECT], saved);
        const char *method = unity_text(call, "m_MethodName");
        const UdonValue argument = call_argument(engine, call, own);
        if (handle_kind(target) == HANDLE_OBJECT && us_same(method, "SetActive")) {
            hierarchy_set_active(engine, target.handle.index, argument.integer != 0);
        } else if (handle_kind(target) == HANDLE_COMPONENT) {
            call_component(engine, target.handle.index, method, argument);
        } else if (handle_kind(target) == HANDLE_MISSING) {
            engine_note_absence(engine, engine_object(engine, target.handle.index)->absence);
        }
    }
    controls->depth--;
}

static void fire(Engine *engine, uint32_t control, const char *event, UdonValue own) {
    run_calls(engine, control, control_calls(engine_component(engine, control), event), own);
}

uint32_t control_option_count(Engine *engine, uint32_t control) {
    const UdonValue *set =
        member_find(engine, component_handle(control), member_key("option count"));
    return set != NULL ? (uint32_t)set->integer
                       : unity_count(unity_get(engine_component(engine, control)->saved->properties,
                                               "m_Options.m_Options"));
}

static UdonValue within_range(Engine *engine, uint32_t control, const ControlKind *kind,
                              UdonValue value) {
    if (kind->kind == UNITY_KIND_SLIDER) {
        const float low = member_value(engine, control, "minValue", UDON_SINGLE).single;
        const float high = member_value(engine, control, "maxValue", UDON_SINGLE).single;
        const float kept = value.single < low ? low : value.single > high ? high : value.single;
        const bool is_whole = member_flag(engine, control, "wholeNumbers");
        return udon_single(is_whole ? nearbyintf(kept) : kept);
    }
    if (kind->value_kind == UDON_INT32) {
        const int64_t last = (int64_t)control_option_count(engine, control) - 1;
        return last < 0 ? member_value(engine, control, kind->property, UDON_INT32)
                        : udon_int(us_later(0, us_earlier(value.integer, last)));
    }
    return kind->value_kind == UDON_STRING && value.type == NULL ? udon_string(NULL, 0) : value;
}

static UdonValue group_of(Engine *engine, uint32_t toggle) {
    const UnityProperty *saved =
        unity_get(engine_component(engine, toggle)->saved->properties, "m_Group");
    return saved != NULL ? member_convert(engine, toggle, &udon_builtin[UDON_OBJECT], saved)
                         : udon_null();
}

// Switches the rest of its group off if `clears`. Returns whether any of them was on.
static bool visit_group(Engine *engine, uint32_t toggle, UdonValue group, bool clears,
                        bool notifies) {
    bool any = false;
    for (uint32_t other = 0; other < engine->components.count; other++) {
        const LinkedComponent *component = engine_component(engine, other);
        if (other != toggle && component->saved->kind == UNITY_KIND_TOGGLE &&
            udon_identical(group_of(engine, other), group) &&
            engine_is_active(engine, component->object) && member_flag(engine, other, "isOn")) {
            any = true;
            if (clears) {
                control_set(engine, other, udon_bool(false), notifies);
            }
        }
    }
    return any;
}

static UdonValue obey_group(Engine *engine, uint32_t toggle, UdonValue value, bool notifies) {
    const UdonValue group = group_of(engine, toggle);
    if (handle_kind(group) != HANDLE_COMPONENT ||
        !engine_is_active(engine, engine_component(engine, toggle)->object)) {
        return value;
    }
    if (value.integer != 0) {
        visit_group(engine, toggle, group, true, notifies);
    } else if (!member_flag(engine, group.handle.index, "allowSwitchOff") &&
               !visit_group(engine, toggle, group, false, false)) {
        value = udon_bool(true);
        member_set(engine, component_handle(toggle), member_key("isOn"), value);
    }
    return value;
}

void control_set(Engine *engine, uint32_t control, UdonValue value, bool notifies) {
    const ControlKind *kind = control_kind(engine_component(engine, control)->saved->kind);
    const UdonValue old = member_value(engine, control, kind->property, kind->value_kind);
    value = within_range(engine, control, kind, value);
    if (is_same_value(old, value)) {
        return;
    }
    member_set(engine, component_handle(control), member_key(kind->property), value);
    if (kind->kind == UNITY_KIND_TOGGLE) {
        value = obey_group(engine, control, value, notifies);
    }
    if (notifies) {
        fire(engine, control, kind->events[0], value);
    }
}

static void fire_trigger(Engine *engine, uint32_t object, PointerEvent event) {
    const uint32_t trigger = engine_find_named(engine, object, "EventTrigger");
    if (trigger == UNITY_NONE || !engine_is_enabled(engine, trigger) ||
        !engine_is_active(engine, object)) {
        return;
    }
    const UnityProperty *entries =
        unity_get(engine_component(engine, trigger)->saved->properties, "m_Delegates");
    for (uint32_t i = 0; i < unity_count(entries); i++) {
        if (unity_integer(&entries->items[i], "eventID") == event) {
            run_calls(engine, trigger,
                      unity_get(&entries->items[i], "callback.m_PersistentCalls.m_Calls"),
                      udon_null());
        }
    }
}

static void operate(Engine *engine, uint32_t control, const ControlKind *kind, UdonValue value) {
    if (kind->value_kind == UDON_NULL) {
        fire(engine, control, kind->events[0], value);
        return;
    }
    control_set(engine, control, value, true);
    for (uint32_t i = 1; i < US_COUNT(kind->events); i++) {
        fire(engine, control, kind->events[i], value);
    }
}

// The pointer comes, acts and goes in one step. A slider is dragged, and anything else clicked.
void control_use(Engine *engine, uint32_t control, UdonValue value) {
    static const PointerEvent click[] = {POINTER_ENTER, POINTER_DOWN,    POINTER_SELECT,
                                         POINTER_UP,    POINTER_ACT,     POINTER_CLICK,
                                         POINTER_EXIT,  POINTER_DESELECT};
    static const PointerEvent drag[] = {POINTER_ENTER,    POINTER_DOWN,       POINTER_SELECT,
                                        POINTER_MAY_DRAG, POINTER_BEGIN_DRAG, POINTER_ACT,
                                        POINTER_DRAG,     POINTER_UP,         POINTER_END_DRAG,
                                        POINTER_EXIT,     POINTER_DESELECT};
    const ControlKind *kind = control_kind(engine_component(engine, control)->saved->kind);
    const PointerEvent *event = kind->value_kind == UDON_SINGLE ? drag : click;
    do {
        if (*event == POINTER_ACT) {
            operate(engine, control, kind, value);
        } else {
            fire_trigger(engine, engine_component(engine, control)->object, *event);
        }
    } while (*event++ != POINTER_DESELECT);
}

static bool is_blocked_by(Engine *engine, uint32_t component) {
    const char *name = engine_component(engine, component)->saved->name;
    if (us_same(name, "CanvasGroup") && engine_is_enabled(engine, component)) {
        return !member_flag(engine, component, "interactable") ||
               !member_flag(engine, component, "blocksRaycasts");
    }
    return us_same(name, "Canvas") && !engine_is_enabled(engine, component);
}

const char *control_obstacle(Engine *engine, uint32_t control) {
    if (!engine_is_enabled(engine, control) || !member_flag(engine, control, "interactable")) {
        return "the control is disabled for them";
    }
    for (uint32_t object = engine_component(engine, control)->object; object != UNITY_NONE;
         object = engine_object(engine, object)->parent) {
        const UnityIndexes components = engine_object(engine, object)->components;
        for (uint32_t i = 0; i < components.count; i++) {
            if (is_blocked_by(engine, components.items[i])) {
                return "its canvas takes no input from them";
            }
        }
    }
    return NULL;
}
