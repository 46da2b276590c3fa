// Odin's entries as a flat YAML list of {Name, Entry, Data}, in which each start of a node is
// matched by a later end. As in odin.c, an array's elements become entries of the node around it.
#include "model/udon/load/odin_nodes.h"

#include "model/udon/load/format/encoding.h"
#include "model/udon/load/index.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEPTH_MAX = 128
};

typedef enum Entry {
    ENTRY_STRING = 1,
    ENTRY_INTEGER = 3,
    ENTRY_REAL = 4,
    ENTRY_BOOLEAN = 5,
    ENTRY_NULL = 6,
    ENTRY_NODE = 7,
    ENTRY_NODE_END = 8,
    ENTRY_EARLIER_NODE = 9,
    ENTRY_EXTERNAL = 10,
    ENTRY_ARRAY = 12,
    ENTRY_ARRAY_END = 13,
    ENTRY_PRIMITIVE_ARRAY = 14
} Entry;

typedef struct Reader {
    UsArena *arena;
    const UnityProperty *list;
    uint32_t next;
    bool is_damaged;
    UnityIndex nodes; // By Odin's id.
} Reader;

static void read_entries(Reader *reader, UdonOdin *node, uint32_t depth);

// The data of a class's node is "ID|TYPE", and that of a struct's "TYPE".
static void read_node(Reader *reader, const char *data, UdonOdin *node, uint32_t depth) {
    const char *bar = strchr(data, '|');
    if (bar != NULL) {
        unity_index_add(reader->arena, &reader->nodes, strtoull(data, NULL, 10), node);
    }
    node->kind = UDON_ODIN_OBJECT;
    node->type = udon_odin_bare_type(reader->arena, bar != NULL ? bar + 1 : data);
    read_entries(reader, node, depth + 1);
    udon_odin_finish_object(reader->arena, node);
}

static void read_scalar(const UnityProperty *item, UdonOdin *node) {
    const char *data = unity_text(item, "Data");
    switch (unity_integer(item, "Entry")) {
    case ENTRY_NULL: break;
    case ENTRY_STRING:
        *node = (UdonOdin){.kind = UDON_ODIN_STRING, .type = "System.String", .text = data};
        break;
    case ENTRY_INTEGER:
        *node = (UdonOdin){.kind = UDON_ODIN_INTEGER,
                           .type = "System.Int32",
                           .integer = unity_integer(item, "Data")};
        break;
    case ENTRY_REAL:
        *node = (UdonOdin){
            .kind = UDON_ODIN_REAL, .type = "System.Single", .real = unity_real(item, "Data")};
        break;
    case ENTRY_BOOLEAN:
        *node = (UdonOdin){.kind = UDON_ODIN_INTEGER,
                           .type = "System.Boolean",
                           .integer = us_same_word(data, "true")};
        break;
    case ENTRY_EXTERNAL:
        node->kind = UDON_ODIN_EXTERNAL;
        node->integer = unity_integer(item, "Data");
        break;
    default: node->kind = UDON_ODIN_UNREAD;
    }
}

static const UdonOdin *read_value(Reader *reader, const UnityProperty *item, uint32_t depth) {
    const int64_t entry = unity_integer(item, "Entry");
    if (entry == ENTRY_EARLIER_NODE) {
        const UdonOdin *earlier =
            unity_index_get(&reader->nodes, (uint64_t)unity_integer(item, "Data"));
        if (earlier != NULL) {
            return earlier;
        }
    }
    UdonOdin *node = US_NEW(reader->arena, UdonOdin, 1);
    node->type = "";
    const uint32_t id = reader->next;
    if (entry == ENTRY_NODE) {
        read_node(reader, unity_text(item, "Data"), node, depth);
    } else {
        read_scalar(item, node);
    }
    node->id = id;
    return node;
}

// Bytes are one string of hex. Other primitives follow one by one, like any array's elements.
static void read_bytes(Reader *reader, const char *hex, UdonOdin *node) {
    UnityBytes bytes = {0};
    reader->is_damaged |= !unity_decode_hex(reader->arena, hex, &bytes);
    node->bytes = bytes.bytes;
    node->length = (uint32_t)bytes.size;
    node->element_size = 1;
}

static void read_entries(Reader *reader, UdonOdin *node, uint32_t depth) {
    US_LIST(UdonOdinEntry) entries = {0};
    bool has_ended = false;
    reader->is_damaged |= depth > DEPTH_MAX;
    while (!has_ended && !reader->is_damaged && reader->next < unity_count(reader->list)) {
        const UnityProperty *item = &reader->list->items[reader->next++];
        const int64_t entry = unity_integer(item, "Entry");
        has_ended = entry == ENTRY_NODE_END;
        if (entry == ENTRY_PRIMITIVE_ARRAY && us_same(node->type, "System.Byte[]")) {
            read_bytes(reader, unity_text(item, "Data"), node);
        } else if (!has_ended && entry != ENTRY_ARRAY && entry != ENTRY_ARRAY_END &&
                   entry != ENTRY_PRIMITIVE_ARRAY) {
            const UdonOdinEntry read = {unity_text(item, "Name"), read_value(reader, item, depth)};
            US_PUSH(reader->arena, entries, read);
        }
    }
    reader->is_damaged |= has_ended != (depth > 0);
    node->entries = entries.items;
    node->count = entries.count;
}

const UdonOdin *udon_odin_proxy_fields(UsArena *arena, const UnityProperty *data) {
    Reader reader = {.arena = arena, .list = unity_get(data, "SerializationNodes")};
    const char *hex = unity_text(data, "SerializedBytes");
    if (unity_count(reader.list) == 0 && *hex != '\0') {
        UnityBytes stream;
        return unity_decode_hex(arena, hex, &stream)
                   ? udon_odin_parse_fields(arena, stream.bytes, stream.size)
                   : NULL;
    }
    UdonOdin *fields = US_NEW(arena, UdonOdin, 1);
    *fields = (UdonOdin){.kind = UDON_ODIN_OBJECT, .type = ""};
    read_entries(&reader, fields, 0);
    return reader.is_damaged ? NULL : fields;
}
