// PlayerData. Each type has its Set, Get and TryGet, told apart here by the type in the signature.
#include "model/udon/externs/scene.h"

#include "model/udon/externs/dotnet/strings.h"
#include "model/udon/link/wire.h"

static UsValue find(UdonCall *call) {
    const UsValue found = us_player_data_find(caller_engine(call)->client,
                                              arg_player_or_nobody(call, 0), arg_text(call, 1));
    call->mark = udon_merge_marks(call->mark, udon_data_mark(found.tag));
    return found;
}

static bool is_blank(UdonValue key) {
    for (int64_t i = 0; udon_kind(key) == UDON_STRING && i < key.string.length; i++) {
        if (!udon_is_white(key.string.chars[i])) {
            return false;
        }
    }
    return true;
}

static void note_writer(Engine *engine, uint64_t key) {
    Writer *writer = unity_index_get(&engine->data_writers, key);
    if (writer == NULL) {
        writer = US_NEW(engine->arena, Writer, 1);
        unity_index_add(engine->arena, &engine->data_writers, key, writer);
    }
    *writer = engine_writer(engine);
}

static UdonValue set(UdonCall *call) {
    Engine *engine = caller_engine(call);
    if (is_blank(call->args[0])) {
        udon_throw(call, "ArgumentException", "the key is null, empty or blank");
    }
    UsValue value = to_wire(engine->arena, call->external->parameters[1].type, call->args[1]);
    value.tag = udon_data_cause(call->mark);
    const char *key = arg_text(call, 0);
    note_writer(engine, unity_index_key(key));
    us_player_data_set(engine->client, key, value);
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
    return found.type != US_NOTHING ? udon_pointer(UDON_TYPE, wire_origin(found)) : udon_null();
}

static UdonValue try_get_type(UdonCall *call) {
    const UdonValue type = get_type(call);
    udon_set(call, 2, type);
    return udon_bool(type.type != NULL);
}

static UdonValue has_key(UdonCall *call) {
    return udon_bool(get_type(call).type != NULL);
}

static UdonValue is_type(UdonCall *call) {
    const UdonValue type = get_type(call);
    return udon_bool(type.type != NULL && udon_identical(type, call->args[2]));
}

static bool can_be_stored(const UdonExtern *external) {
    return us_same(external->owner->name, "VRCSDK3PersistencePlayerData") &&
           (external->parameter_count != 2 ||
            wire_type(external->parameters[1].type) != US_NOTHING);
}

#define READS .effects = UDON_POLLS, .needs = NEEDS_PLAYER_DATA
// clang-format off
#define TYPE_ROWS(type)                                                                            \
    {"Set" type, "so", .run = set, .effects = UDON_READS | UDON_CALLS, .needs = NEEDS_PLAYER_DATA},\
    {"Get" type, "es>o", .run = get, READS},                                                       \
    {"TryGet" type, "eso&", .run = get, READS}
// clang-format on

static const UdonRow rows[] = {
    {"GetType", "es", .run = get_type, READS},
    {"TryGetType", "esT&", .run = try_get_type, READS},
    {"HasKey", "es", .run = has_key, READS},
    {"IsType", "esT", .run = is_type, READS},
    TYPE_ROWS("Bool"),
    TYPE_ROWS("SByte"),
    TYPE_ROWS("Byte"),
    TYPE_ROWS("Bytes"),
    TYPE_ROWS("Short"),
    TYPE_ROWS("UShort"),
    TYPE_ROWS("Int"),
    TYPE_ROWS("UInt"),
    TYPE_ROWS("Long"),
    TYPE_ROWS("ULong"),
    TYPE_ROWS("Float"),
    TYPE_ROWS("Double"),
    TYPE_ROWS("String"),
    TYPE_ROWS("Quaternion"),
    TYPE_ROWS("Vector2"),
    TYPE_ROWS("Vector3"),
    TYPE_ROWS("Vector4"),
    TYPE_ROWS("Color"),
    TYPE_ROWS("Color32"),
};

static const UdonRow info_rows[] = {
    {"get_Key", ".>o", .run = get_struct_member, .needs = NEEDS_PLAYER_DATA | NEEDS_DATA_INFOS},
    {"get_State", ".>o", .run = get_struct_member, .needs = NEEDS_PLAYER_DATA | NEEDS_DATA_INFOS}};

const UdonTable player_data_tables[] = {{UDON_ROWS(rows), .covers = can_be_stored},
                                        {"VRCSDK3PersistencePlayerDataInfo", UDON_ROWS(info_rows)},
                                        {0}};
