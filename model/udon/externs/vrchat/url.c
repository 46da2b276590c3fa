// VRCUrl, which is only its text.
#include "model/udon/externs/dotnet/strings.h"

static UdonValue url_text(UdonCall *call) {
    return udon_string_of(call->args[0].string);
}

static UdonValue url_is_empty(UdonCall *call) {
    return udon_bool(call->args[0].string.length == 0);
}

static UdonValue empty(UdonCall *call) {
    UdonValue url = udon_string(NULL, 0);
    url.type = call->external->owner;
    return url;
}

static const UdonRow rows[] = {
    {"Get", ".", .run = url_text},
    {"IsNullOrEmpty", "@", .run = url_is_empty},
    {"get_Empty", "", .run = empty},
};

const UdonTable udon_url_tables[] = {
    {"VRCSDKBaseVRCUrl", UDON_ROWS(rows)},
    {0},
};
