// VRCJson.
#include "model/data/json.h"
#include "model/udon/externs/dotnet/strings.h"

static UdonValue deliver(UdonCall *call, size_t bytes_before, DataToken token) {
    udon_charge(call, (int64_t)(udon_arena(call)->bytes_handed - bytes_before));
    udon_set(call, call->count - 1, udon_token(token));
    return udon_bool(token.type != DATA_ERROR);
}

static UdonValue to_json(UdonCall *call) {
    const size_t before = udon_arena(call)->bytes_handed;
    return deliver(
        call, before,
        data_to_json(udon_arena(call), call->args[0].token,
                     call->args[1].integer == 0 ? DATA_JSON_BEAUTIFY : DATA_JSON_MINIFY));
}

static UdonValue from_json(UdonCall *call) {
    const size_t before = udon_arena(call)->bytes_handed;
    return deliver(call, before, data_from_lenient_json(udon_arena(call), udon_text_arg(call, 0)));
}

static const UdonRow rows[] = {
    {"TrySerializeToJson", "tet&", .run = to_json, .effects = UDON_READS},
    {"TryDeserializeFromJson", "st&", .run = from_json},
};

const UdonTable udon_json_tables[] = {
    {"VRCSDK3DataVRCJson", UDON_ROWS(rows)},
    {0},
};
