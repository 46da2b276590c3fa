// PlayerData. Each type has its Set, Get and TryGet, told apart here by the type in the signature.
#include "model/udon/engine/arguments.h"

#include "model/udon/link/wire.h"

static UsValue find(UdonCall *call) {
    return us_player_data_find(caller_engine(call)->client, api_player_or_nobody(call, 0),
                               api_text(call, 1));
}

static UdonValue set(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    us_player_data_set(engine->client, api_text(call, 0),
                       to_wire(engine->arena, call->external->parameters[1].type, call->args[1]));
    return udon_null();
}

static UdonValue get(UdonCall *call) {
    const bool tries = call->count == 3;
    const UdonType *type = tries ? call->external->parameters[2].type : call->external->result;
    const UsValue found = find(call);
    const bool is_there = wire_origin(found) == type;
    const UdonValue value =
        is_there ? from_wire(call->machine->arena, type, found) : udon_default(type);
    if (tries) {
        udon_set(call, 2, value);
    }
    return tries ? udon_bool(is_there) : value;
}

static UdonValue get_type(UdonCall *call) {
    const UsValue found = find(call);
    const UdonValue type =
        found.type != US_NOTHING ? udon_pointer(UDON_TYPE, wire_origin(found)) : udon_null();
    switch (call->variant) {
    case 0: return type;
    case 1: return udon_bool(type.type != NULL);
    case 2: return udon_bool(type.type != NULL && udon_identical(type, call->args[2]));
    default: udon_set(call, 2, type); return udon_bool(type.type != NULL);
    }
}

bool api_player_data(UdonExtern *external) {
    static const UdonMethod types[] = {{"GetType HasKey", "es", get_type},
                                       {"- - IsType TryGetType", "esT|esT&", get_type}};
    const char *name = external->method;
    const UdonMethod values[] = {{us_starts_with(name, "Set") ? name : "", "so", set},
                                 {us_starts_with(name, "Get") ? name : "", "es>o", get},
                                 {us_starts_with(name, "TryGet") ? name : "", "eso&", get}};
    if (!api_owner_is(external, "VRCSDK3PersistencePlayerData")) {
        return false;
    }
    const bool is_unsendable = us_starts_with(name, "Set") && external->parameter_count == 2 &&
                               wire_type(external->parameters[1].type) == US_NOTHING;
    return UDON_BIND(external, types) || (!is_unsendable && UDON_BIND(external, values));
}
