// Odin's nodes as run-time values: a program's constants, a graph's inspector values, and those of
// an UdonSharp script that Unity cannot save.
#include "model/udon/link/convert.h"

enum {
    DEPTH_MAX = 64
};

static const UdonType *type_named(const Converter *converter, const char *name) {
    const UdonType *type = udon_type(&converter->growing->types, name);
    return type != NULL ? type : &udon_builtin[UDON_OBJECT];
}

static UdonValue text_value(const Converter *converter, const UdonOdin *node) {
    if (node->bytes == NULL) {
        return udon_from_utf8(converter->arena, node->text);
    }
    uint16_t *chars = US_NEW(converter->arena, uint16_t, node->length + 1);
    for (uint32_t i = 0; i < node->length; i++) {
        memcpy(&chars[i], node->bytes + (size_t)i * node->element_size, node->element_size);
    }
    return udon_string(chars, node->length);
}

static UdonValue integer_value(Converter *converter, const UdonType *type, int64_t number) {
    if (type->kind == UDON_NAMED) {
        return udon_enum(udon_enum_type(&converter->growing->types, type->name), number);
    }
    if (type->kind >= UDON_TIME_SPAN && type->kind <= UDON_DATE_TIME) {
        return udon_bits(
            type->kind,
            (uint64_t)number & (type->kind == UDON_TIME_SPAN ? UINT64_MAX : UINT64_MAX >> 2), 0);
    }
    return udon_is_integer(type->kind) || type->kind == UDON_BOOLEAN
               ? udon_integer(type->kind, number)
               : convert_opaque(converter, type);
}

static UdonValue string_value(const Converter *converter, const UdonType *type,
                              const UdonOdin *node) {
    const UdonValue text = text_value(converter, node);
    return type->kind == UDON_CHAR && text.string.length == 1
               ? udon_integer(UDON_CHAR, text.string.chars[0])
               : text;
}

static UdonValue real_value(Converter *converter, const UdonType *type, double number) {
    return type->kind == UDON_DECIMAL  ? convert_opaque(converter, type)
           : type->kind == UDON_DOUBLE ? udon_double(number)
                                       : udon_single(number);
}

static UdonValue bytes_value(Converter *converter, const UdonType *type, const UdonOdin *node) {
    UdonValue raw = {.type = type};
    memcpy(raw.bytes, node->bytes, sizeof raw.bytes);
    if (type->kind == UDON_DECIMAL) { // In memory: flags, high, low, middle.
        return (UdonValue){.type = type,
                           .words = {raw.words[2], raw.words[3], raw.words[1], raw.words[0]}};
    }
    return type->kind == UDON_GUID ? raw : convert_opaque(converter, type);
}

static void remember(Converter *converter, const UdonOdin *node, UdonValue value) {
    unity_index_add(converter->arena, &converter->converted, (uintptr_t)node,
                    us_copy(converter->arena, &value, sizeof value));
}

static UdonValue array_value(Converter *converter, const UdonType *type, const UdonOdin *node) {
    const bool is_packed = node->bytes != NULL;
    if (is_packed &&
        (node->element_size != type->element->packed_size || type->element->kind == UDON_TOKEN)) {
        return convert_opaque(converter, type);
    }
    const UdonValue array =
        udon_array(converter->arena, type, is_packed ? node->length : node->count);
    remember(converter, node, array);
    if (is_packed) {
        memcpy(array.array.items, node->bytes, (size_t)node->length * node->element_size);
    }
    for (uint32_t i = 0; !is_packed && i < node->count; i++) {
        if (!udon_array_set(array, i,
                            convert_odin(converter, type->element, node->entries[i].value))) {
            return convert_opaque(converter, type);
        }
    }
    return array;
}

static DataToken token_value(Converter *converter, const UdonOdin *node) {
    const int64_t kind = udon_odin_field(node, "_type")->integer;
    if (node->count < 2 || kind <= DATA_NULL || kind > DATA_REFERENCE) {
        return data_null();
    }
    const UdonType *type = &udon_builtin[kind <= DATA_DOUBLE ? kind : UDON_OBJECT];
    return udon_to_token(converter->arena, convert_odin(converter, type, node->entries[1].value));
}

static UdonValue container_value(Converter *converter, UdonKind kind, const UdonOdin *node) {
    UsArena *arena = converter->arena;
    const UdonType *token = &udon_builtin[UDON_TOKEN];
    const UdonValue container =
        udon_from_token(arena, kind == UDON_LIST ? data_new_list(arena) : data_new_dict(arena));
    remember(converter, node, container);
    for (uint32_t i = 0; i < node->count; i++) {
        const UdonOdin *item = node->entries[i].value;
        if (kind == UDON_LIST) {
            data_list_add(arena, container.list,
                          udon_to_token(arena, convert_odin(converter, token, item)));
        } else if (item->count == 2) {
            const UdonValue key = convert_odin(converter, token, item->entries[0].value);
            const UdonValue value = convert_odin(converter, token, item->entries[1].value);
            data_dict_set(arena, container.dict, udon_to_token(arena, key),
                          udon_to_token(arena, value));
        }
    }
    return container;
}

// Structs that are a row of numbers.
static UdonValue numbers_value(Converter *converter, const UdonType *type, const UdonOdin *node) {
    UdonValue value = {.type = type};
    float floats[16] = {0};
    const uint32_t room = type->packed_size == 0 ? 16 : type->packed_size / 4;
    for (uint32_t i = 0; i < node->count && i < (type->kind == UDON_COLOR32 ? 4 : room); i++) {
        const UdonOdin *part = node->entries[i].value;
        if (part->kind != UDON_ODIN_REAL && part->kind != UDON_ODIN_INTEGER) {
            return convert_opaque(converter, type);
        }
        floats[i] = part->kind == UDON_ODIN_REAL ? udon_round(part->real) : 0;
        if (type->kind == UDON_COLOR32) {
            value.bytes[i] = (uint8_t)part->integer;
        } else if (type->kind <= UDON_PLANE) {
            value.floats[i] = floats[i];
        } else if (type->kind <= UDON_LAYER_MASK) {
            value.ints[i] = (int32_t)part->integer;
        }
    }
    return type->packed_size == 0 ? udon_box(converter->arena, type->kind, floats, 16) : value;
}

static UdonValue url_value(Converter *converter, const UdonOdin *node) {
    const UdonOdin *text = udon_odin_field(node, "url");
    UdonValue url =
        text->kind == UDON_ODIN_STRING ? text_value(converter, text) : udon_string(NULL, 0);
    url.type = &udon_builtin[UDON_URL];
    return url;
}

static UdonValue object_value(Converter *converter, const UdonType *type, const UdonOdin *node) {
    const UdonKind kind = type->kind;
    const UdonOdin *only = node->count == 1 ? node->entries[0].value : NULL;
    if ((kind >= UDON_VECTOR2 && kind <= UDON_COLOR32) ||
        (kind >= UDON_MATRIX && kind <= UDON_RAY)) {
        return numbers_value(converter, type, node);
    }
    switch (kind) {
    case UDON_ARRAY: return array_value(converter, type, node);
    case UDON_TOKEN: return udon_token(token_value(converter, node));
    case UDON_LIST:
    case UDON_DICT: return container_value(converter, kind, node);
    case UDON_URL: return url_value(converter, node);
    case UDON_RANDOM: return udon_pointer(kind, US_NEW(converter->arena, UdonRandom, 1));
    case UDON_STOPWATCH: return udon_pointer(kind, US_NEW(converter->arena, UdonStopwatch, 1));
    default: break;
    }
    if (only != NULL && only->kind == UDON_ODIN_TYPE && us_same(node->type, UDON_ODIN_THIS)) {
        return udon_handle(HANDLE_THIS, 0, (void *)type_named(converter, only->text));
    }
    if (only != NULL && only->kind == UDON_ODIN_INTEGER) {
        return integer_value(converter, type, only->integer);
    }
    if (only != NULL && only->kind != UDON_ODIN_OBJECT && udon_is_primitive(kind)) { // Boxed.
        return convert_odin(converter, type, only);
    }
    return node->count == 0 && udon_is_value_type(type) ? udon_default(type)
                                                        : convert_opaque(converter, type);
}

static UdonValue nested_value(Converter *converter, const UdonType *type, const UdonOdin *node) {
    const UdonValue *earlier = unity_index_get(&converter->converted, (uintptr_t)node);
    if (earlier != NULL || converter->depth == DEPTH_MAX) {
        return earlier != NULL ? *earlier : convert_opaque(converter, type);
    }
    converter->depth++;
    const UdonValue value = object_value(converter, type, node);
    converter->depth--;
    return value;
}

// Udon has no arrays of arrays, nor of an author's own classes or enums. UdonSharp keeps the first
// as object[], behaviours as components and enums as their numbers.
static const char *udon_type_name(const UdonOdin *node) {
    static const char *const namespaces[] = {"System.", "Unity", "VRC.", "TMPro.", "Cinemachine."};
    if (us_ends_with(node->type, "[][]")) {
        return "System.Object[]";
    }
    bool is_udons = !us_ends_with(node->type, "[]");
    for (uint32_t i = 0; i < US_COUNT(namespaces); i++) {
        is_udons |= us_starts_with(node->type, namespaces[i]);
    }
    if (is_udons) {
        return node->type;
    }
    const bool holds_numbers = node->count > 0 && node->entries[0].value->kind == UDON_ODIN_INTEGER;
    return holds_numbers ? "System.Int32[]" : "UnityEngine.Component[]";
}

UdonValue convert_odin(Converter *converter, const UdonType *type, const UdonOdin *node) {
    const bool names_its_type = node->kind == UDON_ODIN_OBJECT || type->kind == UDON_OBJECT;
    if (names_its_type && node->type != NULL && node->type[0] != '\0') {
        type = type_named(converter, udon_type_name(node));
    }
    switch (node->kind) {
    case UDON_ODIN_NULL: return udon_default(type);
    case UDON_ODIN_INTEGER: return integer_value(converter, type, node->integer);
    case UDON_ODIN_REAL: return real_value(converter, type, node->real);
    case UDON_ODIN_STRING: return string_value(converter, type, node);
    case UDON_ODIN_UNREAD: return convert_opaque(converter, type);
    case UDON_ODIN_BYTES: return bytes_value(converter, type, node);
    case UDON_ODIN_TYPE: return udon_pointer(UDON_TYPE, type_named(converter, node->text));
    case UDON_ODIN_EXTERNAL:
        return converter->externals == NULL
                   ? convert_opaque(converter, type)
                   : convert_reference(converter, type,
                                       udon_listed_external(converter->externals, node));
    default: return nested_value(converter, type, node);
    }
}
