// Making values, fitting them to declared types, and moving them in and out of arrays and tokens.
#include "model/udon/vm/value.h"

#include <udonsim/text.h>

enum {
    BOXED_FLOATS = 16
};

UdonValue udon_integer(UdonKind kind, int64_t number) {
    switch (kind) {
    case UDON_BOOLEAN: return udon_bool(number != 0);
    case UDON_SBYTE: return udon_bits(kind, (uint64_t)(int8_t)number, 0);
    case UDON_BYTE: return udon_bits(kind, (uint8_t)number, 0);
    case UDON_INT16: return udon_bits(kind, (uint64_t)(int16_t)number, 0);
    case UDON_CHAR:
    case UDON_UINT16: return udon_bits(kind, (uint16_t)number, 0);
    case UDON_UINT32: return udon_bits(kind, (uint32_t)number, 0);
    case UDON_INT64:
    case UDON_UINT64: return udon_bits(kind, (uint64_t)number, 0);
    default: return udon_int(number);
    }
}

int32_t udon_truncate(double number) {
    return number > INT32_MIN && number < 0x1p31 ? (int32_t)number : INT32_MIN;
}

UdonValue udon_vector(UdonKind kind, double x, double y, double z, double w) {
    const size_t count = udon_builtin[kind].packed_size / sizeof(float);
    return (UdonValue){.type = &udon_builtin[kind],
                       .floats = {udon_round(x), udon_round(y), count > 2 ? udon_round(z) : 0,
                                  count > 3 ? udon_round(w) : 0}};
}

UdonValue udon_box(UsArena *arena, UdonKind kind, const float *floats, uint32_t count) {
    return udon_pointer(kind,
                        memcpy(US_NEW(arena, float, BOXED_FLOATS), floats, count * sizeof *floats));
}

UdonValue udon_enum(const UdonType *type, int64_t number) {
    return type->kind == UDON_NAMED ? (UdonValue){.type = type, .bits = {(uint64_t)number}}
                                    : udon_int(number);
}

UdonValue udon_handle(uint32_t kind, uint32_t index, void *pointer) {
    return (UdonValue){.type = &udon_builtin[UDON_HANDLE], .handle = {kind, index, pointer}};
}

UdonValue udon_token(DataToken token) {
    return (UdonValue){.type = &udon_builtin[UDON_TOKEN], .token = token};
}

UdonValue udon_string(const uint16_t *chars, int64_t length) {
    static const uint16_t empty[1];
    return (UdonValue){.type = &udon_builtin[UDON_STRING],
                       .string = {length > 0 ? chars : empty, length}};
}

UdonValue udon_default(const UdonType *type) {
    static const float zeros[BOXED_FLOATS];
    if (type->kind >= UDON_MATRIX && type->kind <= UDON_RAY) {
        return udon_pointer(type->kind, zeros);
    }
    return (UdonValue){.type = udon_is_value_type(type) ? type : NULL};
}

// An array of references can stand for an array of a base type. Only the host knows its own
// types' bases, so any of those is taken on trust.
static bool is_covariant(const UdonType *declared, const UdonType *actual) {
    return ((declared->kind == UDON_OBJECT || declared->kind == UDON_NAMED) &&
            !udon_is_value_type(actual)) ||
           (declared->kind == UDON_NAMED && us_same(declared->name, "T"));
}

bool udon_fit(const UdonType *type, UdonValue *value) {
    const UdonKind kind = udon_kind(*value);
    if (value->type == type) {
        return true;
    }
    if (kind == UDON_NULL) {
        *value = udon_default(type);
        return true;
    }
    if (type->is_enum) {
        const bool fits = kind == UDON_NAMED || udon_is_integer(kind);
        *value = fits ? udon_enum(type, value->integer) : *value;
        return fits;
    }
    if (udon_is_integer(type->kind) && kind == UDON_NAMED) {
        *value = udon_integer(type->kind, value->integer);
        return true;
    }
    switch (type->kind) {
    case UDON_OBJECT:
    case UDON_NAMED: return true;
    case UDON_GROUP: return kind == UDON_MATCH;
    case UDON_ANY_ARRAY: return kind == UDON_ARRAY;
    case UDON_ARRAY: return kind == UDON_ARRAY && is_covariant(type->element, value->type->element);
    default: return false;
    }
}

static bool is_plain(UdonKind kind) {
    return (kind > UDON_NULL && kind < UDON_TOKEN) || kind == UDON_STRING;
}

bool udon_is_mismatch(const UdonType *type, UdonValue value) {
    return is_plain(type->kind) && is_plain(udon_kind(value)) && type->kind != udon_kind(value);
}

UdonValue udon_array(UsArena *arena, const UdonType *type, int64_t length) {
    const size_t size = (size_t)length * udon_element_size(type->element);
    return (UdonValue){.type = type, .array = {us_alloc(arena, size > 0 ? size : 1), length}};
}

UdonValue udon_unpack(const UdonType *element, const void *bytes) {
    UdonValue item = {.type = element};
    memcpy(item.bytes, bytes, element->packed_size);
    return udon_is_signed(element->kind) || element->kind == UDON_BOOLEAN
               ? udon_integer(element->kind, item.integer)
               : item;
}

bool udon_array_set(UdonValue array, int64_t index, UdonValue item) {
    const UdonType *element = array.type->element;
    if (item.type != element && !udon_fit(element, &item)) {
        return false;
    }
    const size_t size = element->packed_size;
    if (size == 0) {
        ((UdonValue *)array.array.items)[index] = item;
    } else if (size == sizeof(uint32_t)) {
        memcpy((uint32_t *)array.array.items + index, item.bytes, sizeof(uint32_t));
    } else {
        memcpy((uint8_t *)array.array.items + (size_t)index * size, item.bytes, size);
    }
    return true;
}

DataToken udon_reference_token(UsArena *arena, UdonValue value) {
    return (DataToken){.type = DATA_REFERENCE,
                       .reference_size = sizeof value,
                       .reference = us_copy(arena, &value, sizeof value)};
}

DataToken udon_to_token(UsArena *arena, UdonValue value) {
    const UdonKind kind = udon_kind(value);
    switch (kind) {
    case UDON_BOOLEAN: return data_bool(value.integer != 0);
    case UDON_SINGLE: return data_float(value.single);
    case UDON_DOUBLE: return data_double(value.real);
    case UDON_STRING: return data_string(udon_to_utf8(arena, value));
    case UDON_LIST: return (DataToken){.type = DATA_LIST, .list = value.list};
    case UDON_DICT: return (DataToken){.type = DATA_DICT, .dict = value.dict};
    case UDON_TOKEN: return value.token;
    default:
        return kind <= UDON_UINT64 ? (DataToken){.type = (DataType)kind, .integer = value.integer}
                                   : udon_reference_token(arena, value);
    }
}

UdonValue udon_from_token(UsArena *arena, DataToken token) {
    switch (token.type) {
    case DATA_NULL:
    case DATA_ERROR: return udon_null();
    case DATA_BOOL: return udon_bool(token.boolean);
    case DATA_FLOAT: return udon_single(token.real);
    case DATA_DOUBLE: return udon_double(token.real);
    case DATA_STRING: return udon_from_utf8(arena, token.string);
    case DATA_LIST: return udon_pointer(UDON_LIST, token.list);
    case DATA_DICT: return udon_pointer(UDON_DICT, token.dict);
    case DATA_REFERENCE: return *(const UdonValue *)token.reference;
    default: return udon_integer((UdonKind)token.type, token.integer);
    }
}
