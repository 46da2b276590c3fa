// Debug. Warnings and errors are counted, so that a scenario can expect them.
#include "model/udon/externs/scene.h"

static UdonValue log_warning(UdonCall *call) {
    us_log_warning(behaviour_voice(caller(call)), arg_text(call, 0));
    return udon_null();
}

static UdonValue log_error(UdonCall *call) {
    us_log_error(behaviour_voice(caller(call)), arg_text(call, 0));
    return udon_null();
}

static const UdonRow rows[] = {
    {"LogWarning", "o*", .run = log_warning, .effects = UDON_POLLS},
    {"LogWarningFormat", "o*", .run = log_warning, .effects = UDON_POLLS},
    {"LogError", "o*", .run = log_error, .effects = UDON_POLLS},
    {"LogErrorFormat", "o*", .run = log_error, .effects = UDON_POLLS},
    INERT_ROW("Log", "*"),
    INERT_ROW("LogFormat", "*"),
    INERT_ROW("LogException", "*"),
    INERT_ROW("Assert", "*"),
    INERT_ROW("DrawLine", "*"),
    INERT_ROW("DrawRay", "*"),
};

const UdonTable debug_tables[] = {{"UnityEngineDebug", UDON_ROWS(rows)}, {0}};
