// The members of UI controls that do more than store a value.
#include "model/udon/engine/arguments.h"

#include "model/udon/components/controls.h"
#include "model/udon/engine/members.h"

static uint32_t control_of(UdonCall *call) {
    const uint32_t control = api_component(call, 0);
    if (control_kind(engine_component(caller_engine(call), control)->saved->kind) == NULL) {
        udon_unsupported(call, "the simulator does not know this kind of control");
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
        udon_unsupported(call, "the control holds another type of value");
    }
    control_set(engine, control, value, call->variant < 4);
    return api_resume(call);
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

bool api_controls(UdonExtern *external) {
    static const UdonMethod methods[] = {
        {"set_value set_isOn set_text SetUrl SetValueWithoutNotify SetIsOnWithoutNotify "
         "SetTextWithoutNotify",
         ".o", set_value},
        {"GetUrl", ".", get_url},
        {"ClearOptions AddOptions", ".?a", change_options},
        {"RefreshShownValue Select ActivateInputField DeactivateInputField Show Hide", ".",
         api_do_nothing}};
    static const UdonMethod extension[] = {{"AddOptions", "ea", change_options}};
    if (api_owner_is(external, "VRCSDK3ComponentsVRCTMPDropdownExtension")) {
        return UDON_BIND(external, extension);
    }
    return api_owner_is(external, "UnityEngineUIToggle UnityEngineUISlider UnityEngineUIScrollbar "
                                  "UnityEngineUIDropdown UnityEngineUIInputField TMProTMP_Dropdown "
                                  "TMProTMP_InputField VRCSDK3ComponentsVRCUrlInputField") &&
           UDON_BIND(external, methods);
}
