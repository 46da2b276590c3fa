// Unity's document headers are not valid YAML, so they are read here and libyaml gets only bodies.
#include "model/udon/load/format/yaml.h"

#include <udonsim/file.h>

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

enum {
    DEPTH_MAX = 64,
    PROPERTIES_MAX = 8 << 20, // In one file.
    DOCUMENTS_MAX = 1 << 20,
    PREAMBLE_SIZE_MAX = 512 // Before m_GameObject, in a component.
};

static const char header_mark[] = "\n--- !u!";
static const char restore_advice[] =
    "restore the file from version control, or save it again in Unity";

typedef struct Reader {
    UsArena *arena;
    UsArena scratch;
    UsArena body;                // The text of the document being parsed.
    US_LIST(UnityProperty) open; // The items so far of every unfinished list and map.
    uint32_t property_count;
    yaml_parser_t parser;
    yaml_event_t event;
    const char *problem;
    size_t problem_line; // Within the body, from 0.
} Reader;

static bool refuse(Reader *reader, const char *problem) {
    reader->problem = problem;
    reader->problem_line = reader->event.start_mark.line;
    return false;
}

static bool advance(Reader *reader) {
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(&reader->parser, &reader->event)) {
        return true;
    }
    reader->problem = reader->parser.problem != NULL ? reader->parser.problem : "out of memory";
    reader->problem_line = reader->parser.problem_mark.line;
    return false;
}

static const char *scalar(Reader *reader) {
    return us_copy_chars(reader->arena, (const char *)reader->event.data.scalar.value,
                         reader->event.data.scalar.length);
}

static void make_reference(UsArena *arena, UnityProperty *map) {
    UnityReference *reference = US_NEW(arena, UnityReference, 1);
    *reference = (UnityReference){.index = UNITY_NONE,
                                  .guid = unity_text(map, "guid"),
                                  .file_id = unity_integer(map, "fileID")};
    reference->kind = reference->file_id != 0 ? UNITY_REFERENCE_ASSET : UNITY_REFERENCE_NULL;
    *map =
        (UnityProperty){.kind = UNITY_PROPERTY_REFERENCE, .key = map->key, .reference = reference};
}

static void close_collection(Reader *reader, UnityProperty *collection, uint32_t first) {
    collection->count = reader->open.count - first;
    reader->open.count = first;
    if (collection->count == 0) {
        return;
    }
    collection->items = reader->open.items + first;
    if (us_same(collection->items[0].key, "fileID")) {
        make_reference(reader->arena, collection);
    } else {
        collection->items =
            us_copy(reader->arena, collection->items, collection->count * sizeof(UnityProperty));
    }
}

static bool read_value(Reader *reader, UnityProperty *value, uint32_t depth);

static bool read_item(Reader *reader, bool has_key, uint32_t depth) {
    UnityProperty item = {.key = ""};
    if (has_key && reader->event.type != YAML_SCALAR_EVENT) {
        return refuse(reader, "a field has no name");
    }
    if (has_key) {
        item.key = scalar(reader);
    }
    if ((has_key && !advance(reader)) || !read_value(reader, &item, depth)) {
        return false;
    }
    US_PUSH(&reader->scratch, reader->open, item);
    return true;
}

static bool read_collection(Reader *reader, UnityProperty *collection, uint32_t depth) {
    const bool is_map = reader->event.type == YAML_MAPPING_START_EVENT;
    const uint32_t first = reader->open.count;
    collection->kind = is_map ? UNITY_PROPERTY_MAP : UNITY_PROPERTY_LIST;
    while (advance(reader)) {
        if (reader->event.type == (is_map ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT)) {
            close_collection(reader, collection, first);
            return true;
        }
        if (!read_item(reader, is_map, depth + 1)) {
            break;
        }
    }
    return false;
}

static bool read_value(Reader *reader, UnityProperty *value, uint32_t depth) {
    if (depth > DEPTH_MAX) {
        return refuse(reader, "fields are nested more than 64 deep");
    }
    if (++reader->property_count > PROPERTIES_MAX) {
        return refuse(reader, "the file holds more than 8 million values");
    }
    switch (reader->event.type) {
    case YAML_SCALAR_EVENT: value->text = scalar(reader); return true;
    case YAML_MAPPING_START_EVENT:
    case YAML_SEQUENCE_START_EVENT: return read_collection(reader, value, depth);
    default: return refuse(reader, "a value is missing");
    }
}

static bool read_root(Reader *reader, UnityDocument *document) {
    const uint32_t count_before = reader->property_count;
    UnityProperty root = {.key = ""};
    for (uint32_t i = 0; i < 3; i++) { // To the stream's start, the document's, and its value.
        if (!advance(reader)) {
            return false;
        }
    }
    if (!read_value(reader, &root, 0)) {
        return false;
    }
    if (root.kind != UNITY_PROPERTY_MAP || root.count != 1 ||
        root.items[0].kind != UNITY_PROPERTY_MAP) {
        return refuse(reader, "an object is not a class name followed by fields");
    }
    document->fields = root.items;
    document->property_count = reader->property_count - count_before;
    return true;
}

// The UTF-16 unit that the six characters at `text` spell, or 0.
static uint32_t escaped_unit(const char *text) {
    char digits[5] = {0};
    memcpy(digits, text + 2, 4);
    return text[0] == '\\' && text[1] == 'u' ? (uint32_t)strtoul(digits, NULL, 16) & 0xffff : 0;
}

// Unity may spell an emoji as two escaped surrogates, which YAML forbids. Joins each such pair into
// one escape, in place, and returns the new length.
static size_t join_surrogates(char *body, size_t length) {
    size_t kept = 0;
    for (size_t at = 0; at < length;) {
        const uint32_t high = body[at] == '\\' && length - at >= 12 ? escaped_unit(body + at) : 0;
        const uint32_t low = (high & 0xfc00) == 0xd800 ? escaped_unit(body + at + 6) : 0;
        if ((low & 0xfc00) == 0xdc00) {
            const uint32_t point = 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff));
            kept += (size_t)snprintf(body + kept, 12, "\\U%08X", point);
            at += 12;
        } else {
            body[kept++] = body[at++];
        }
    }
    return kept;
}

static bool read_body(Reader *reader, const char *body, const char *end, UnityDocument *document) {
    if (!yaml_parser_initialize(&reader->parser)) {
        return refuse(reader, "out of memory");
    }
    us_arena_reset(&reader->body);
    char *copy = us_copy(&reader->body, body, (size_t)(end - body));
    yaml_parser_set_input_string(&reader->parser, (const uint8_t *)copy,
                                 join_surrogates(copy, (size_t)(end - body)));
    const bool read = read_root(reader, document);
    yaml_event_delete(&reader->event);
    yaml_parser_delete(&reader->parser);
    return read;
}

static const char *next_line(const char *line, const char *end) {
    const char *newline = memchr(line, '\n', (size_t)(end - line));
    return newline != NULL ? newline + 1 : end;
}

static const char *find_line(const char *line, const char *end, const char *prefix) {
    const size_t length = strlen(prefix);
    while (line < end && strncmp(line, prefix, length) != 0) {
        line = next_line(line, end);
    }
    return line;
}

// Where the part of a body that is worth parsing ends, or null if none is. Meshes and particle
// curves are most of many scenes, and no script's logic depends on them.
static const char *useful_end(const UnityDocument *document, const char *body, const char *end) {
    if (document->is_stripped || document->class_id == UNITY_CLASS_GAME_OBJECT ||
        document->class_id == UNITY_CLASS_MONO_BEHAVIOUR ||
        document->class_id == UNITY_CLASS_PREFAB_INSTANCE ||
        document->class_id == UNITY_CLASS_SCENE_ROOTS ||
        document->class_id == UNITY_CLASS_ANIMATOR_CONTROLLER ||
        (document->class_id == UNITY_CLASS_MATERIAL &&
         document->file_id == UNITY_MATERIAL_FILE_ID)) {
        return end;
    }
    const char *preamble_end = end - body > PREAMBLE_SIZE_MAX ? body + PREAMBLE_SIZE_MAX : end;
    if (find_line(body, preamble_end, "  m_GameObject:") == preamble_end) {
        return NULL;
    }
    return document->class_id == UNITY_CLASS_PARTICLE_SYSTEM
               ? find_line(body, end, "  InitialModule:")
               : end;
}

// Reads "--- !u!CLASS &ID", perhaps "stripped", and the body up to `end`.
static bool read_document(Reader *reader, const char *header, const char *end,
                          UnityDocument *document) {
    char *rest = NULL;
    document->class_id = strtoll(header + strlen(header_mark + 1), &rest, 10);
    if (strncmp(rest, " &", 2) != 0) {
        return refuse(reader, "an object's header has no id");
    }
    document->file_id = strtoll(rest + 2, &rest, 10);
    document->is_stripped = strncmp(rest, " stripped", strlen(" stripped")) == 0;
    const char *body = next_line(header, end);
    end = useful_end(document, body, end);
    return end == NULL || read_body(reader, body, end, document);
}

static size_t line_number(const char *text, const char *place) {
    size_t line = 1;
    for (; text < place; text++) {
        line += *text == '\n';
    }
    return line;
}

// Unity indents every line of a value, so no saved text can be taken for a marker.
bool unity_check_merged(const char *path, const char *text, UsError *error) {
    static const char *const markers[] = {"\n<<<<<<<", "\n=======", "\n>>>>>>>"};
    const char *found = us_starts_with(text, markers[0] + 1) ? text : NULL;
    for (uint32_t i = 0; found == NULL && i < US_COUNT(markers); i++) {
        const char *before = strstr(text, markers[i]);
        found = before != NULL ? before + 1 : NULL;
    }
    return found == NULL ||
           us_fail(error,
                   "%s:%zu: the file has merge-conflict markers; finish the merge, or restore "
                   "one side of it from version control",
                   path, line_number(text, found));
}

static bool check_format(const char *path, const char *text, size_t size, UsError *error) {
    const char *start = us_starts_with(text, "\xef\xbb\xbf") ? text + 3 : text;
    if (us_starts_with(start, "version https://git-lfs")) {
        return us_fail(error, "%s: this is a Git LFS pointer, not the file; run \"git lfs pull\"",
                       path);
    }
    const bool is_yaml = us_starts_with(start, "%YAML");
    if (!is_yaml && strlen(text) < size) {
        return us_fail(error,
                       "%s: the file is binary; in Unity, set Project Settings > Editor > Asset "
                       "Serialization to Force Text, and save it again",
                       path);
    }
    if (!is_yaml || strlen(text) < size || strstr(text, header_mark) == NULL) {
        return us_fail(error, "%s: this is not a whole Unity scene, prefab or asset; %s", path,
                       restore_advice);
    }
    return true;
}

bool unity_parse_documents(UsArena *arena, const char *path, const char *text, size_t size,
                           UnityDocuments *documents, UsError *error) {
    *documents = (UnityDocuments){0};
    if (!unity_check_merged(path, text, error) || !check_format(path, text, size, error)) {
        return false;
    }
    Reader reader = {.arena = arena};
    const char *end = text + size;
    const char *header = strstr(text, header_mark) + 1;
    while (header < end) {
        const char *next = find_line(next_line(header, end), end, header_mark + 1);
        UnityDocument document = {0};
        if (documents->count == DOCUMENTS_MAX) {
            refuse(&reader, "the file holds more than a million objects");
        }
        if (reader.problem != NULL || !read_document(&reader, header, next, &document)) {
            break;
        }
        US_PUSH(arena, *documents, document);
        header = next;
    }
    us_arena_free(&reader.scratch);
    us_arena_free(&reader.body);
    return reader.problem == NULL || us_fail(error, "%s:%zu: the file is damaged (%s); %s", path,
                                             line_number(text, header) + 1 + reader.problem_line,
                                             reader.problem, restore_advice);
}

bool unity_read_documents(UsArena *arena, const char *path, UnityDocuments *documents,
                          UsError *error) {
    UsArena scratch = {0};
    size_t size = 0;
    const char *text = us_read_file(&scratch, path, UNITY_FILE_SIZE_MAX, &size, error);
    const bool read =
        text != NULL && unity_parse_documents(arena, path, text, size, documents, error);
    us_arena_free(&scratch);
    return read;
}

const UnityProperty *unity_first_script(const UnityDocuments *documents) {
    for (uint32_t i = 0; i < documents->count; i++) {
        if (documents->items[i].class_id == UNITY_CLASS_MONO_BEHAVIOUR) {
            return documents->items[i].fields;
        }
    }
    return NULL;
}
