// Both sides pack an array of numbers or vectors alike, so only text needs converting.
#include "model/udon/link/wire.h"

static const UdonKind kinds[US_TYPE_COUNT] = {
    [US_BOOL] = UDON_BOOLEAN,    [US_CHAR] = UDON_CHAR,       [US_INT8] = UDON_SBYTE,
    [US_UINT8] = UDON_BYTE,      [US_INT16] = UDON_INT16,     [US_UINT16] = UDON_UINT16,
    [US_INT32] = UDON_INT32,     [US_UINT32] = UDON_UINT32,   [US_INT64] = UDON_INT64,
    [US_UINT64] = UDON_UINT64,   [US_COLOR32] = UDON_COLOR32, [US_FLOAT] = UDON_SINGLE,
    [US_DOUBLE] = UDON_DOUBLE,   [US_VECTOR2] = UDON_VECTOR2, [US_VECTOR3] = UDON_VECTOR3,
    [US_VECTOR4] = UDON_VECTOR4, [US_COLOR] = UDON_COLOR,     [US_QUATERNION] = UDON_QUATERNION,
    [US_STRING] = UDON_STRING,   [US_URL] = UDON_URL};

UsType wire_type(const UdonType *type) {
    const UdonKind kind = type->kind == UDON_ARRAY ? type->element->kind : type->kind;
    for (UsType wire = US_BOOL; wire < US_TYPE_COUNT; wire++) {
        if (kinds[wire] == kind) {
            return wire;
        }
    }
    return type->is_enum ? US_INT32 : US_NOTHING;
}

const UdonType *wire_origin(UsValue value) {
    const UdonType *element = &udon_builtin[kinds[value.type]];
    return value.is_array ? element->array : element;
}

static const char *text_to_wire(UsArena *arena, UdonValue text) {
    text.type = text.type != NULL ? &udon_builtin[UDON_STRING] : NULL;
    return udon_to_utf8(arena, text);
}

static UsValue array_to_wire(UsArena *arena, UsType wire, UdonValue array) {
    const uint32_t count = (uint32_t)array.array.length;
    if (array.type == NULL) {
        return (UsValue){.type = (uint8_t)wire, .is_array = true};
    }
    if (wire < US_STRING) {
        return us_array(arena, wire, array.array.items, count);
    }
    const char **texts = US_NEW(arena, const char *, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        texts[i] = text_to_wire(arena, udon_array_get(array, i));
    }
    return (UsValue){.type = (uint8_t)wire, .is_array = true, .count = count, .data = texts};
}

static UsValue number_to_wire(UsType wire, UdonValue value) {
    return wire == US_FLOAT ? us_float(value.single)
                            : (UsValue){.type = (uint8_t)wire, .integer = value.integer};
}

UsValue to_wire(UsArena *arena, const UdonType *type, UdonValue value) {
    const UsType wire = wire_type(type);
    if (!udon_fit(type, &value)) {
        value = udon_default(type);
    }
    if (type->kind == UDON_ARRAY) {
        return array_to_wire(arena, wire, value);
    }
    if (wire <= US_DOUBLE) {
        return number_to_wire(wire, value);
    }
    return (UsValue){.type = (uint8_t)wire,
                     .data = wire >= US_STRING ? text_to_wire(arena, value)
                                               : us_copy(arena, value.floats, type->packed_size)};
}

UdonValue from_wire(UsArena *arena, const UdonType *type, UsValue value) {
    UdonValue result = {.type = type};
    if ((value.is_array || value.type >= US_STRING) && value.data == NULL) {
        return udon_null();
    }
    if (value.is_array) {
        result = udon_array(arena, type, value.count);
        for (uint32_t i = 0; value.type >= US_STRING && i < value.count; i++) {
            udon_array_set(result, i, from_wire(arena, type->element, us_value_element(value, i)));
        }
        memcpy(result.array.items, value.data, (size_t)value.count * type->element->packed_size);
    } else if (value.type >= US_STRING) {
        result.string = udon_from_utf8(arena, value.text).string;
    } else if (value.type > US_DOUBLE) {
        memcpy(result.floats, value.data, type->packed_size);
    } else if (value.type == US_FLOAT) {
        result.single = (float)value.real;
    } else {
        result.integer = value.integer;
    }
    return result;
}

static bool is_same_text(UdonValue value, const char *sent) {
    enum {
        CHUNK = 64
    };
    if (value.type == NULL || sent == NULL) {
        return value.type == NULL && sent == NULL;
    }
    uint8_t bytes[3 * (CHUNK + 1)];
    for (UdonString rest = value.string; rest.length > 0;) {
        int64_t length = rest.length < CHUNK ? rest.length : CHUNK;
        length += length < rest.length && rest.chars[length - 1] >> 10 == 0xd800 >> 10;
        const size_t size = udon_encode_utf8((UdonString){rest.chars, length}, true, bytes);
        if (strncmp(sent, (const char *)bytes, size) != 0) {
            return false;
        }
        sent += size;
        rest = (UdonString){rest.chars + length, rest.length - length};
    }
    return *sent == '\0';
}

static bool is_same_array(UdonValue array, UsValue sent) {
    if (array.type == NULL || sent.data == NULL || array.array.length != sent.count) {
        return array.type == NULL && sent.data == NULL;
    }
    for (uint32_t i = 0; sent.type >= US_STRING && i < sent.count; i++) {
        if (!is_same_text(udon_array_get(array, i), us_value_element(sent, i).text)) {
            return false;
        }
    }
    return memcmp(array.array.items, sent.data,
                  (size_t)sent.count * array.type->element->packed_size) == 0;
}

bool wire_is_current(const UdonType *type, UdonValue value, UsValue sent) {
    if (value.type != type && !udon_fit(type, &value)) {
        value = udon_default(type);
    }
    if (sent.is_array) {
        return is_same_array(value, sent);
    }
    if (sent.type <= US_DOUBLE) {
        return number_to_wire((UsType)sent.type, value).integer == sent.integer;
    }
    return sent.type >= US_STRING ? is_same_text(value, sent.text)
                                  : memcmp(value.floats, sent.data, type->packed_size) == 0;
}
