// DataToken.

#include "model/udon/externs/dotnet/strings.h"

static DataToken token_arg(UdonCall *call, uint32_t index) {
    const UdonValue value = call->args[index];
    const UdonType *declared = call->external->inputs[index].type;
    if (us_ends_with(declared->name, "DataError")) {
        return data_error((DataError)(value.bits[0] & 0xff), udon_text_arg(call, index + 1));
    }
    udon_reserve(call, udon_kind(value) == UDON_STRING ? value.string.length : 0);
    const bool boxes = declared->kind == UDON_OBJECT || declared->kind == UDON_NAMED;
    return boxes ? udon_reference_token(udon_arena(call), value)
                 : udon_to_token(udon_arena(call), value);
}

static UdonValue create(UdonCall *call) {
    return udon_token(token_arg(call, 0));
}

// Boxes are compared by identity, of which the simulator keeps no track. Tokens that were made
// separately most likely hold separate boxes.
static bool hold_separate_boxes(UdonCall *call, DataToken a, DataToken b) {
    if (a.type != DATA_REFERENCE || a.reference == b.reference) {
        return false;
    }
    const UdonKind kind = udon_kind(udon_from_token(udon_arena(call), a));
    if (kind == UDON_NULL || kind >= UDON_STRING) {
        return false;
    }
    udon_guess(call, "two equal values may or may not be one boxed object");
    return true;
}

// Two tokens are equal only if their types are, but a token equals a bare number of its value.
static bool equals_arg(UdonCall *call, DataToken token, uint32_t index) {
    const UdonValue value = call->args[index];
    const UdonKind declared = call->external->inputs[index].type->kind;
    if (udon_kind(value) == UDON_TOKEN) {
        return data_same(token, value.token) && !hold_separate_boxes(call, token, value.token);
    }
    if (value.type == NULL && declared != UDON_OBJECT && declared != UDON_NAMED) {
        return false;
    }
    const DataToken other = token_arg(call, index);
    if (data_is_number(token) && data_is_number(other)) {
        return token.type == other.type && token.type < DATA_FLOAT
                   ? token.integer == other.integer
                   : data_number(token) == data_number(other);
    }
    return data_same(token, other) || (token.type == DATA_NULL && value.type == NULL);
}

static UdonValue equals(UdonCall *call) {
    const uint32_t first = call->external->inputs[0].type->kind == UDON_TOKEN ? 0 : 1;
    return udon_bool(equals_arg(call, call->args[first].token, 1 - first) !=
                     (call->variant == UDON_UNEQUAL));
}

// A number can be read as any type that holds all of its own type's values.
static bool reads_as(DataType from, DataType to) {
    if (from < DATA_SBYTE || from > DATA_DOUBLE || to > DATA_DOUBLE) {
        return from == to || (to == DATA_STRING && from == DATA_ERROR);
    }
    const bool is_signed = udon_is_signed((UdonKind)from);
    return from == to ||
           (from < to && (to >= DATA_FLOAT || udon_is_signed((UdonKind)to) || !is_signed));
}

static UdonValue read_as(UdonCall *call, DataType type) {
    DataToken token = call->args[0].token;
    if (token.type == DATA_UINT && type == DATA_LONG) {
        udon_guess(call, "VRChat's manual lets a UInt token be read as a Long, but SDK 3.8 throws");
    }
    if (!reads_as(token.type, type)) {
        udon_throw(call, "InvalidOperationException", "the token holds another type: %.60s",
                   udon_format(call, call->args[0], NULL));
    }
    if (type == DATA_FLOAT || type == DATA_DOUBLE) {
        token.real = data_number(token);
    }
    token.type = type;
    return udon_from_token(udon_arena(call), token);
}

static UdonValue get(UdonCall *call) {
    return read_as(call, (DataType)call->variant);
}

static UdonValue cast(UdonCall *call) {
    const UdonKind kind = call->external->result->kind;
    return read_as(call, kind <= UDON_DOUBLE ? (DataType)kind
                         : kind == UDON_LIST ? DATA_LIST
                         : kind == UDON_DICT ? DATA_DICT
                                             : DATA_STRING);
}

typedef enum Property {
    TOKEN_TYPE,
    IS_EMPTY,
    IS_NUMBER,
    IS_NULL,
    ERROR_CODE
} Property;

static UdonValue describe(UdonCall *call) {
    const DataToken token = call->args[0].token;
    switch (call->variant) {
    case TOKEN_TYPE: return udon_enum(call->external->result, token.type);
    case IS_EMPTY: return udon_bool(token.type == DATA_NULL);
    case IS_NUMBER: return udon_bool(data_is_number(token));
    case IS_NULL:
        return udon_bool(token.type == DATA_NULL ||
                         (token.type == DATA_STRING && token.string == NULL) ||
                         (token.type == DATA_REFERENCE &&
                          !udon_is_valid(call, udon_from_token(udon_arena(call), token))));
    default:
        return udon_enum(call->external->result,
                         token.type == DATA_ERROR ? token.error : DATA_ERROR_NONE);
    }
}

static UdonValue bitcast(UdonCall *call) {
    const DataToken token = call->args[0].token;
    const int64_t to = call->args[1].integer;
    if (token.type < DATA_BOOL || token.type > DATA_DOUBLE || to < DATA_BOOL || to > DATA_DOUBLE) {
        udon_throw(call, "InvalidOperationException", "only primitives can be cast by their bits");
    }
    const UdonValue from = udon_from_token(udon_arena(call), token);
    uint64_t bits = 0;
    memcpy(&bits, from.bytes, from.type->packed_size);
    return udon_token(udon_to_token(udon_arena(call), udon_unpack(&udon_builtin[to], &bits)));
}

int32_t udon_compare_tokens(UdonCall *call, DataToken a, DataToken b) {
    if (a.type != b.type) {
        return data_is_number(a) && data_is_number(b)
                   ? udon_compare(call, udon_double(data_number(a)), udon_double(data_number(b)))
                   : udon_order(a.type, b.type);
    }
    switch (a.type) {
    case DATA_LIST: return udon_order(a.list->count, b.list->count);
    case DATA_DICT: return udon_order(a.dict->count, b.dict->count);
    case DATA_REFERENCE: return 0;
    case DATA_ERROR: return udon_order(a.error, b.error);
    default:
        return udon_order(udon_compare(call, udon_from_token(udon_arena(call), a),
                                       udon_from_token(udon_arena(call), b)),
                          0);
    }
}

static UdonValue compare_to(UdonCall *call) {
    const UdonValue other = call->args[1];
    udon_need_contents(call, other);
    return udon_int(udon_kind(other) == UDON_TOKEN ? udon_compare(call, call->args[0], other) : 1);
}

static const UdonRow rows[] = {
    {"ctor", "o|es", .run = create},
    {"op_Implicit", "o|es", .run = create},
    {"op_Equality", "t&o&|o&t&|to|ot", .run = equals, .variant = UDON_EQUAL},
    {"op_Inequality", "t&o&|o&t&|to|ot", .run = equals, .variant = UDON_UNEQUAL},
    {"Equals", ".o", .run = equals, .variant = UDON_EQUAL},
    {"get_Number", ".", .run = get, .variant = DATA_DOUBLE},
    {"get_Boolean", ".", .run = get, .variant = DATA_BOOL},
    {"get_SByte", ".", .run = get, .variant = DATA_SBYTE},
    {"get_Byte", ".", .run = get, .variant = DATA_BYTE},
    {"get_Short", ".", .run = get, .variant = DATA_SHORT},
    {"get_UShort", ".", .run = get, .variant = DATA_USHORT},
    {"get_Int", ".", .run = get, .variant = DATA_INT},
    {"get_UInt", ".", .run = get, .variant = DATA_UINT},
    {"get_Long", ".", .run = get, .variant = DATA_LONG},
    {"get_ULong", ".", .run = get, .variant = DATA_ULONG},
    {"get_Float", ".", .run = get, .variant = DATA_FLOAT},
    {"get_Double", ".", .run = get, .variant = DATA_DOUBLE},
    {"get_String", ".", .run = get, .variant = DATA_STRING},
    {"get_DataList", ".", .run = get, .variant = DATA_LIST},
    {"get_DataDictionary", ".", .run = get, .variant = DATA_DICT},
    {"get_Reference", ".", .run = get, .variant = DATA_REFERENCE},
    {"op_Explicit", "t>n|t>b|t>s|t>L|t>D", .run = cast},
    {"get_TokenType", ".>o|t>e", .run = describe, .variant = TOKEN_TYPE},
    {"get_IsEmpty", ".", .run = describe, .variant = IS_EMPTY},
    {"get_IsNumber", ".>o|t>e", .run = describe, .variant = IS_NUMBER},
    {"get_IsNull", ".>o|t>e", .run = describe, .variant = IS_NULL, .effects = UDON_READS},
    {"get_Error", ".>o|t>e", .run = describe, .variant = ERROR_CODE},
    {"op_Explicit", ".>o|t>e", .run = describe, .variant = ERROR_CODE},
    {"Bitcast", ".e", .run = bitcast},
    {"CompareTo", ".o", .run = compare_to, .effects = UDON_READS},
};

const UdonTable udon_data_token_tables[] = {
    {"VRCSDK3DataDataToken", UDON_ROWS(rows)},
    {0},
};
