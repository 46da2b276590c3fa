// A keyboard, a mouse and controllers that nobody touches.
#include "model/udon/externs/scene.h"

static UdonValue no_text(UdonCall *call) {
    (void)call;
    return udon_string(NULL, 0);
}

static const UdonCaveat untouched = {UDON_APPROXIMATE, "input",
                                     .text = "no key, button or stick is ever touched"};

#define UNTOUCHED_ROW(name)                                                                        \
    { name, "*", .run = give_default, .caveat = &untouched }

static const UdonRow rows[] = {
    UNTOUCHED_ROW("GetKey"),
    UNTOUCHED_ROW("GetKeyDown"),
    UNTOUCHED_ROW("GetKeyUp"),
    UNTOUCHED_ROW("GetButton"),
    UNTOUCHED_ROW("GetButtonDown"),
    UNTOUCHED_ROW("GetButtonUp"),
    UNTOUCHED_ROW("GetMouseButton"),
    UNTOUCHED_ROW("GetMouseButtonDown"),
    UNTOUCHED_ROW("GetMouseButtonUp"),
    UNTOUCHED_ROW("GetAxis"),
    UNTOUCHED_ROW("GetAxisRaw"),
    UNTOUCHED_ROW("get_anyKey"),
    UNTOUCHED_ROW("get_anyKeyDown"),
    UNTOUCHED_ROW("get_mouseScrollDelta"),
    {"get_inputString", "", .run = no_text, .caveat = &untouched},
};

static const UdonRow manager_rows[] = {
    UNTOUCHED_ROW("IsUsingHandController"),
    UNTOUCHED_ROW("GetLastUsedInputMethod"),
    INERT_ROW("EnableObjectHighlight", "*"),
};

const UdonTable input_tables[] = {{"UnityEngineInput", UDON_ROWS(rows)},
                                  {"VRCSDKBaseInputManager", UDON_ROWS(manager_rows)},
                                  {0}};
