// LayerMask.
#include "model/udon/externs/dotnet/strings.h"

enum {
    LAYER_COUNT = 32
};

static const char *layer_name(UdonCall *call, uint32_t layer) {
    static const char *const names[] = {"Default",
                                        "TransparentFX",
                                        "Ignore Raycast",
                                        "Item",
                                        "Water",
                                        "UI",
                                        "reserved6",
                                        "reserved7",
                                        "Interactive",
                                        "Player",
                                        "PlayerLocal",
                                        "Environment",
                                        "UiMenu",
                                        "Pickup",
                                        "PickupNoEnvironment",
                                        "StereoLeft",
                                        "StereoRight",
                                        "Walkthrough",
                                        "MirrorReflection",
                                        "InternalUI",
                                        "HardwareObjects",
                                        "reserved4"};
    const UdonHost *host = call->machine->host;
    if (host != NULL && host->layer_name != NULL) {
        return host->layer_name(call, layer);
    }
    if (layer >= US_COUNT(names)) {
        udon_cannot_answer(call, "the project's own layers are not known");
    }
    return names[layer];
}

static int32_t find_layer(UdonCall *call, UdonValue name) {
    udon_charge(call, name.string.length + 1);
    const char *text = udon_to_utf8(udon_arena(call), name);
    for (uint32_t layer = 0; name.string.length > 0 && layer < LAYER_COUNT; layer++) {
        if (us_same(layer_name(call, layer), text)) {
            return (int32_t)layer;
        }
    }
    return -1;
}

static UdonValue name_to_layer(UdonCall *call) {
    return udon_int(find_layer(call, call->args[0]));
}

static UdonValue layer_to_name(UdonCall *call) {
    const uint64_t layer = call->args[0].bits[0];
    return udon_from_utf8(udon_arena(call),
                          layer < LAYER_COUNT ? layer_name(call, (uint32_t)layer) : "");
}

static UdonValue get_mask(UdonCall *call) {
    const UdonValue names = udon_required(call, 0);
    int64_t mask = 0;
    for (int64_t i = 0; i < names.array.length; i++) {
        const int32_t layer = find_layer(call, udon_array_get(names, i));
        mask |= layer >= 0 ? INT64_C(1) << layer : 0;
    }
    return udon_int(mask);
}

static UdonValue convert(UdonCall *call) {
    const UdonValue from = call->args[call->count - 1];
    const UdonValue mask = udon_bits(UDON_LAYER_MASK, from.words[0], 0);
    return call->count == 2                ? udon_set(call, 0, mask)
           : udon_kind(from) == UDON_INT32 ? mask
                                           : udon_int(from.ints[0]);
}

static const UdonRow rows[] = {
    {"NameToLayer", "s", .run = name_to_layer},
    {"LayerToName", "i", .run = layer_to_name},
    {"GetMask", "S", .run = get_mask, .effects = UDON_READS},
    {"op_Implicit", "i|@", .run = convert},
    {"get_value", ".", .run = convert},
    {"set_value", ".i", .run = convert},
};

const UdonTable udon_layer_mask_tables[] = {
    {"UnityEngineLayerMask", UDON_ROWS(rows)},
    {0},
};
