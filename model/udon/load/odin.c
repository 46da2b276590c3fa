// Each entry of a stream starts with a tag. Value tags come in pairs: after the odd one comes a
// name, after the even one none. An array's elements become entries of the node around it.
#include "model/udon/load/odin.h"

#include "model/udon/load/format/encoding.h"
#include "model/udon/load/index.h"

#include <string.h>

enum {
    DEPTH_MAX = 128,
    ENTRIES_MAX = 2 << 20,
    FIELDS_MAX = 64,
    NAME_LENGTH_MAX = 2048
};

enum {
    TAG_CLASS = 0x01,
    TAG_STRUCT = 0x03,
    TAG_NODE_END = 0x05,
    TAG_ARRAY = 0x06,
    TAG_ARRAY_END = 0x07,
    TAG_PACKED_ARRAY = 0x08,
    TAG_EARLIER_NODE = 0x09,
    TAG_STRING = 0x27,
    TAG_UNNAMED_NULL = 0x2e,
    TAG_NEW_TYPE = 0x2f,
    TAG_EARLIER_TYPE = 0x30
};

typedef struct Primitive {
    const char *type;
    UdonOdinKind kind;
    uint8_t size;
    bool is_signed;
} Primitive;

static const Primitive primitives[TAG_UNNAMED_NULL] = {
    [0x0b] = {"", UDON_ODIN_EXTERNAL, 4, true},
    [0x0f] = {"System.SByte", UDON_ODIN_INTEGER, 1, true},
    [0x11] = {"System.Byte", UDON_ODIN_INTEGER, 1, false},
    [0x13] = {"System.Int16", UDON_ODIN_INTEGER, 2, true},
    [0x15] = {"System.UInt16", UDON_ODIN_INTEGER, 2, false},
    [0x17] = {"System.Int32", UDON_ODIN_INTEGER, 4, true},
    [0x19] = {"System.UInt32", UDON_ODIN_INTEGER, 4, false},
    [0x1b] = {"System.Int64", UDON_ODIN_INTEGER, 8, true},
    [0x1d] = {"System.UInt64", UDON_ODIN_INTEGER, 8, false},
    [0x1f] = {"System.Single", UDON_ODIN_REAL, 4, false},
    [0x21] = {"System.Double", UDON_ODIN_REAL, 8, false},
    [0x23] = {"System.Decimal", UDON_ODIN_BYTES, 16, false},
    [0x25] = {"System.Char", UDON_ODIN_INTEGER, 2, false},
    [0x29] = {"System.Guid", UDON_ODIN_BYTES, 16, false},
    [0x2b] = {"System.Boolean", UDON_ODIN_INTEGER, 1, false},
    [0x2d] = {"", UDON_ODIN_NULL, 0, false},
};

static const UdonOdin absent = {.type = ""};

// After the first problem every read gives zeros, so only loops need to look at `problem`.
typedef struct Reader {
    UsArena *arena;
    UsArena scratch;
    const uint8_t *bytes;
    size_t size;
    size_t offset;
    const char *problem;
    uint32_t entry_count;
    UnityIndex types;
    UnityIndex nodes;
    US_LIST(UdonOdinEntry) open; // The entries so far of every unfinished node.
} Reader;

static void refuse(Reader *reader, const char *problem) {
    reader->problem = reader->problem != NULL ? reader->problem : problem;
}

static const uint8_t *take(Reader *reader, uint64_t size) {
    if (size > reader->size - reader->offset) {
        refuse(reader, "it is cut short");
    }
    if (reader->problem != NULL) {
        return NULL;
    }
    reader->offset += (size_t)size;
    return reader->bytes + reader->offset - size;
}

static uint32_t take_number(Reader *reader, uint32_t size) {
    const uint8_t *bytes = take(reader, size);
    return bytes != NULL ? (uint32_t)unity_unsigned_at(bytes, size) : 0;
}

static void take_elements(Reader *reader, UdonOdin *node, uint32_t length, uint32_t element_size) {
    node->bytes = take(reader, (uint64_t)length * element_size);
    node->length = node->bytes != NULL && element_size > 0 ? length : 0;
    node->element_size = element_size;
}

static uint32_t next_code_point(const UdonOdin *string, uint32_t *at) {
    const uint32_t size = string->element_size;
    const uint32_t unit = (uint32_t)unity_unsigned_at(string->bytes + size * (*at)++, size);
    if ((unit & 0xf800) != 0xd800) {
        return unit;
    }
    const uint32_t low =
        *at < string->length ? (uint32_t)unity_unsigned_at(string->bytes + size * *at, size) : 0;
    if (unit >= 0xdc00 || (low & 0xfc00) != 0xdc00) {
        return 0xfffd;
    }
    ++*at;
    return 0x10000 + ((unit & 0x3ff) << 10 | (low & 0x3ff));
}

static char *to_utf8(UsArena *arena, const UdonOdin *string) {
    const size_t size_max = (size_t)string->length * 3 + 1;
    UsText text = {arena, us_alloc_raw(arena, size_max), .capacity = size_max};
    text.chars[0] = '\0';
    for (uint32_t at = 0; at < string->length;) {
        us_text_add_code_point(&text, next_code_point(string, &at));
    }
    return text.chars;
}

static char *read_string(Reader *reader, UdonOdin *string) {
    const uint32_t unit_size = take_number(reader, 1) != 0 ? 2 : 1;
    take_elements(reader, string, take_number(reader, 4), unit_size);
    return to_utf8(reader->arena, string);
}

// An assembly's name follows ", " and runs to the end of the type or generic argument.
char *udon_odin_bare_type(UsArena *arena, const char *type) {
    char *bare = us_alloc_raw(arena, strlen(type) + 1);
    size_t length = 0;
    while (*type != '\0') {
        if (type[0] == ',' && type[1] == ' ') {
            type += strcspn(type, "]");
        } else {
            bare[length++] = *type++;
        }
    }
    bare[length] = '\0';
    return bare;
}

static const char *read_type(Reader *reader) {
    const uint32_t tag = take_number(reader, 1);
    if (tag == TAG_UNNAMED_NULL) {
        return "";
    }
    const uint32_t id = take_number(reader, 4);
    if (tag == TAG_NEW_TYPE) {
        UdonOdin name = {0};
        char *bare = udon_odin_bare_type(reader->arena, read_string(reader, &name));
        unity_index_add(&reader->scratch, &reader->types, id, bare);
    }
    const char *type = unity_index_get(&reader->types, id);
    if (type == NULL || (tag != TAG_NEW_TYPE && tag != TAG_EARLIER_TYPE) ||
        strlen(type) > NAME_LENGTH_MAX) {
        refuse(reader, "a value has no valid type");
        return "";
    }
    return type;
}

static double real_from(const uint8_t *bytes, uint32_t size) {
    const union {
        uint64_t bits;
        double number;
    } wide = {unity_unsigned_at(bytes, size)};
    const union {
        uint32_t bits;
        float number;
    } narrow = {(uint32_t)wide.bits};
    return size == 4 ? narrow.number : wide.number;
}

static void read_primitive(Reader *reader, uint32_t tag, UdonOdin *node) {
    if (tag >= US_COUNT(primitives) || primitives[tag].type == NULL) {
        refuse(reader, "a value is of an unknown kind");
        return;
    }
    const Primitive *primitive = &primitives[tag];
    const uint8_t *bytes = take(reader, primitive->size);
    if (bytes == NULL) {
        return;
    }
    node->kind = primitive->kind;
    node->type = primitive->type;
    if (primitive->kind == UDON_ODIN_REAL) {
        node->real = real_from(bytes, primitive->size);
    } else if (primitive->kind == UDON_ODIN_BYTES) {
        node->bytes = bytes;
    } else {
        node->integer = primitive->is_signed ? unity_signed_at(bytes, primitive->size)
                                             : (int64_t)unity_unsigned_at(bytes, primitive->size);
    }
}

static UdonOdinEntry read_entry(Reader *reader, uint32_t tag, uint32_t depth);

static void read_entries(Reader *reader, UdonOdin *node, uint32_t depth) {
    const uint32_t first = reader->open.count;
    for (uint32_t tag = take_number(reader, 1); tag != TAG_NODE_END && reader->problem == NULL;
         tag = take_number(reader, 1)) {
        if (tag == TAG_ARRAY) {
            take(reader, 8); // Its count, which the entries themselves give.
        } else if (tag == TAG_PACKED_ARRAY) {
            const uint32_t length = take_number(reader, 4);
            take_elements(reader, node, length, take_number(reader, 4));
        } else if (tag != TAG_ARRAY_END) {
            const UdonOdinEntry entry = read_entry(reader, tag, depth + 1);
            US_PUSH(&reader->scratch, reader->open, entry);
        }
    }
    node->count = reader->open.count - first;
    if (node->count > 0) {
        node->entries =
            us_copy(reader->arena, reader->open.items + first, node->count * sizeof(UdonOdinEntry));
    }
    reader->open.count = first;
}

static void read_object(Reader *reader, UdonOdin *node, bool is_class, uint32_t depth) {
    node->kind = UDON_ODIN_OBJECT;
    node->type = read_type(reader);
    if (is_class) {
        unity_index_add(&reader->scratch, &reader->nodes, take_number(reader, 4), node);
    }
    read_entries(reader, node, depth);
    udon_odin_finish_object(reader->arena, node);
}

void udon_odin_finish_object(UsArena *arena, UdonOdin *node) {
    const bool holds_string = node->count == 1 && node->entries[0].value->kind == UDON_ODIN_STRING;
    const char *name = holds_string ? udon_odin_name(node->entries[0].value) : NULL;
    if (name != NULL && us_same(node->type, "System.RuntimeType")) {
        *node = (UdonOdin){.kind = UDON_ODIN_TYPE,
                           .id = node->id,
                           .type = node->type,
                           .text = udon_odin_bare_type(arena, name)};
    }
}

static const UdonOdin *read_value(Reader *reader, uint32_t tag, uint32_t id, uint32_t depth) {
    if (tag == TAG_EARLIER_NODE) {
        const UdonOdin *earlier = unity_index_get(&reader->nodes, take_number(reader, 4));
        if (earlier == NULL) {
            refuse(reader, "a value refers to one that does not exist");
        }
        return earlier != NULL ? earlier : &absent;
    }
    UdonOdin *node = US_NEW(reader->arena, UdonOdin, 1);
    *node = (UdonOdin){.id = id, .type = ""};
    if (tag == TAG_CLASS || tag == TAG_STRUCT) {
        read_object(reader, node, tag == TAG_CLASS, depth);
    } else if (tag == TAG_STRING) {
        node->kind = UDON_ODIN_STRING;
        node->type = "System.String";
        node->text = read_string(reader, node);
    } else {
        read_primitive(reader, tag, node);
    }
    return node;
}

static UdonOdinEntry read_entry(Reader *reader, uint32_t tag, uint32_t depth) {
    if (depth > DEPTH_MAX) {
        refuse(reader, "values are nested more than 128 deep");
    }
    if (reader->entry_count == ENTRIES_MAX) {
        refuse(reader, "it holds more than 2 million values");
    }
    const bool is_named = tag % 2 == 1;
    UdonOdin name = {0};
    UdonOdinEntry entry = {.name = is_named ? read_string(reader, &name) : ""};
    entry.value = read_value(reader, is_named ? tag : tag - 1, reader->entry_count++, depth);
    return entry;
}

const UdonOdin *udon_odin_parse(UsArena *arena, const uint8_t *bytes, size_t size, UsError *error) {
    Reader reader = {.arena = arena, .bytes = bytes, .size = size};
    const UdonOdin *root = read_entry(&reader, take_number(&reader, 1), 0).value;
    us_arena_free(&reader.scratch);
    if (reader.problem != NULL) {
        us_fail(error, "its data is damaged at byte %zu: %s", reader.offset, reader.problem);
        return NULL;
    }
    return root;
}

const UdonOdin *udon_odin_parse_fields(UsArena *arena, const uint8_t *bytes, size_t size) {
    uint8_t *closed = us_alloc_raw(arena, size + 1);
    memcpy(closed, bytes, size);
    closed[size] = TAG_NODE_END;
    Reader reader = {.arena = arena, .bytes = closed, .size = size + 1};
    UdonOdin *fields = US_NEW(arena, UdonOdin, 1);
    *fields = (UdonOdin){.kind = UDON_ODIN_OBJECT, .type = ""};
    read_entries(&reader, fields, 0);
    us_arena_free(&reader.scratch);
    return reader.problem == NULL ? fields : NULL;
}

const UdonOdin *udon_odin_field(const UdonOdin *object, const char *name) {
    for (uint32_t i = 0; i < object->count && i < FIELDS_MAX; i++) {
        if (us_same(object->entries[i].name, name)) {
            return object->entries[i].value;
        }
    }
    return &absent;
}

const char *udon_odin_name(const UdonOdin *node) {
    const bool has_text = node->kind == UDON_ODIN_STRING || node->kind == UDON_ODIN_TYPE;
    return has_text && node->length <= NAME_LENGTH_MAX ? node->text : NULL;
}
