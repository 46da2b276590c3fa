// What scripts ask of UI controls.
#include "model/udon/components/control.h"

#include "model/udon/engine/members.h"
#include "model/udon/vm/geometry.h"

typedef enum Notice {
    NOTIFIES,
    KEEPS_QUIET
} Notice;

static uint32_t control_of(UdonCall *call) {
    const uint32_t control = arg_component(call, 0);
    if (control_kind(engine_component(caller_engine(call), control)->saved->kind) == NULL) {
        udon_cannot_answer(call, "the simulator does not know this kind of control");
    }
    return control;
}

static UdonValue set_value(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t control = control_of(call);
    const UdonKind kind = control_kind(engine_component(engine, control)->saved->kind)->value_kind;
    UdonValue value = call->args[1];
    if (udon_kind(value) == UDON_URL) {
        value = udon_string(value.string.chars, value.string.length);
    }
    if (kind == UDON_NULL || !udon_fit(&udon_builtin[kind], &value)) {
        udon_cannot_answer(call, "the control holds another type of value");
    }
    control_set(engine, control, value, call->variant == NOTIFIES);
    return udon_null();
}

static UdonValue get_url(UdonCall *call) {
    UdonValue url = udon_string(NULL, 0);
    const UdonValue text = member_value(caller_engine(call), control_of(call), "text", UDON_STRING);
    url.type = &udon_builtin[UDON_URL];
    url.string = text.type != NULL ? text.string : url.string;
    return url;
}

// Of a dropdown's options only their number is kept.
static UdonValue change_options(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t control = control_of(call);
    const int64_t count = call->count > 1 ? control_option_count(engine, control) +
                                                udon_required(call, 1).array.length
                                          : 0;
    member_set(engine, call->args[0], member_key("option count"), udon_int(count));
    if (count == 0) {
        member_set(engine, call->args[0], member_key("value"), udon_int(0));
    }
    return udon_null();
}

static UdonValue is_interactable(UdonCall *call) {
    return udon_bool(member_flag(caller_engine(call), arg_component(call, 0), "interactable"));
}

static UdonValue get_normalized_value(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t slider = control_of(call);
    const double low = member_value(engine, slider, "minValue", UDON_SINGLE).single;
    const double high = member_value(engine, slider, "maxValue", UDON_SINGLE).single;
    const double value = member_value(engine, slider, "value", UDON_SINGLE).single;
    return udon_single(high != low ? udon_clamp((value - low) / (high - low), 0, 1) : 0);
}

static const UdonCaveat only_counted = {.fidelity = UDON_APPROXIMATE};

static const UdonRow rows[] = {
    GETTER_ROW("value", .variant = AS_SAVED),
    GETTER_ROW("isOn", .variant = AS_SAVED),
    GETTER_ROW("text", .variant = AS_SAVED),
    {"set_value", ".o", set_value, NOTIFIES, .effects = UDON_SETS},
    {"set_isOn", ".o", set_value, NOTIFIES, .effects = UDON_SETS},
    {"set_text", ".o", set_value, NOTIFIES, .effects = UDON_SETS},
    {"SetUrl", ".o", set_value, NOTIFIES, .effects = UDON_SETS},
    {"SetValueWithoutNotify", ".o", set_value, KEEPS_QUIET, .effects = UDON_SETS},
    {"SetIsOnWithoutNotify", ".o", set_value, KEEPS_QUIET, .effects = UDON_SETS},
    {"SetTextWithoutNotify", ".o", set_value, KEEPS_QUIET, .effects = UDON_SETS},
    {"GetUrl", ".", .run = get_url, .effects = UDON_READS},
    {"get_normalizedValue", ".>f", .run = get_normalized_value, .effects = UDON_READS},
    {"IsInteractable", ".", .run = is_interactable, .effects = UDON_READS},
    {"ClearOptions", ".", .run = change_options, .effects = UDON_SETS, .caveat = &only_counted},
    {"AddOptions", ".a", .run = change_options, .effects = UDON_SETS, .caveat = &only_counted},
    PROPERTY_ROWS("interactable"),
    PROPERTY_ROWS("minValue"),
    PROPERTY_ROWS("maxValue"),
    PROPERTY_ROWS("wholeNumbers"),
    PROPERTY_ROWS("size"),
    PROPERTY_ROWS("characterLimit"),
    PROPERTY_ROWS("readOnly"),
    PROPERTY_ROWS("placeholder"),
    PROPERTY_ROWS("textComponent"),
    PROPERTY_ROWS("captionText"),
    PROPERTY_ROWS("handleRect"),
    PROPERTY_ROWS("fillRect"),
    PROPERTY_ROWS("targetGraphic"),
    PROPERTY_ROWS_WITH("image", .data = "m_TargetGraphic"),
    GETTER_ROW("isFocused", .variant = AT_ZERO),
    INERT_ROW("RefreshShownValue", "."),
    INERT_ROW("Select", "."),
    INERT_ROW("ActivateInputField", "."),
    INERT_ROW("DeactivateInputField", "."),
    INERT_ROW("Show", "."),
    INERT_ROW("Hide", "."),
};

static const UdonRow extension_rows[] = {
    {"AddOptions", "ea", .run = change_options, .effects = UDON_SETS, .caveat = &only_counted}};

const UdonTable control_externs[] = {
    {"UnityEngineUISelectable", UDON_ROWS(rows)},
    {"VRCSDK3ComponentsVRCTMPDropdownExtension", UDON_ROWS(extension_rows)},
    {0}};
