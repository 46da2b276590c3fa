// The keyboard, the mouse and controllers, as the `key` action works them.
#include "model/udon/externs/scene.h"

#include "model/udon/components/keys.h"
#include "model/udon/engine/members.h"

// The variant of these three is a KeyState.
static UdonValue is_key(UdonCall *call) {
    return udon_bool(keys_read(call, (KeyState)call->variant) != 0);
}

static UdonValue is_any_key(UdonCall *call) {
    return udon_bool(keys_any(caller_engine(call), (KeyState)call->variant));
}

static UdonValue axis(UdonCall *call) {
    return udon_single(keys_read(call, (KeyState)call->variant));
}

static UdonValue no_text(UdonCall *call) {
    (void)call;
    return udon_string(NULL, 0);
}

static UdonValue event_type(UdonCall *call) {
    const UdonValue *type =
        handle_kind(call->args[0]) == HANDLE_RUNTIME
            ? member_find(caller_engine(call), call->args[0], member_key("eventType"))
            : NULL;
    return udon_enum(call->external->result, type != NULL ? type->integer : 0);
}

static const UdonCaveat by_name = {
    UDON_APPROXIMATE, "input",
    .text = "each key, button and axis is pressed by itself and all the way; nobody types, scrolls "
            "or uses VR"};

#define KEY_ROW(name, run, state)                                                                  \
    { name, "o", run, state, UDON_READS, &by_name, .needs = NEEDS_KEYS }
#define ANY_KEY_ROW(name, state)                                                                   \
    { name, "", is_any_key, state, UDON_READS, &by_name, .needs = NEEDS_ANY_KEY }
#define UNTOUCHED_ROW(name)                                                                        \
    { name, "*", .run = give_default, .caveat = &by_name }

static const UdonRow rows[] = {
    KEY_ROW("GetKey", is_key, KEY_IS_HELD),
    KEY_ROW("GetKeyDown", is_key, KEY_GOES_DOWN),
    KEY_ROW("GetKeyUp", is_key, KEY_GOES_UP),
    KEY_ROW("GetButton", is_key, KEY_IS_HELD),
    KEY_ROW("GetButtonDown", is_key, KEY_GOES_DOWN),
    KEY_ROW("GetButtonUp", is_key, KEY_GOES_UP),
    KEY_ROW("GetMouseButton", is_key, KEY_IS_HELD),
    KEY_ROW("GetMouseButtonDown", is_key, KEY_GOES_DOWN),
    KEY_ROW("GetMouseButtonUp", is_key, KEY_GOES_UP),
    KEY_ROW("GetAxis", axis, KEY_IS_HELD),
    KEY_ROW("GetAxisRaw", axis, KEY_IS_HELD),
    ANY_KEY_ROW("get_anyKey", KEY_IS_HELD),
    ANY_KEY_ROW("get_anyKeyDown", KEY_GOES_DOWN),
    UNTOUCHED_ROW("get_mouseScrollDelta"),
    {"get_inputString", "", .run = no_text, .caveat = &by_name},
};

static const UdonRow manager_rows[] = {
    UNTOUCHED_ROW("IsUsingHandController"),
    UNTOUCHED_ROW("GetLastUsedInputMethod"),
    INERT_ROW("EnableObjectHighlight", "*"),
};

static const UdonRow event_rows[] = {STRUCT_ROW("boolValue"),
                                     STRUCT_ROW("floatValue"),
                                     STRUCT_ROW("handType"),
                                     {"get_eventType", ".", .run = event_type}};

const UdonTable input_tables[] = {{"UnityEngineInput", UDON_ROWS(rows)},
                                  {"VRCSDKBaseInputManager", UDON_ROWS(manager_rows)},
                                  {"VRCUdonCommonUdonInputEventArgs", UDON_ROWS(event_rows)},
                                  {0}};
