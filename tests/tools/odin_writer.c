#include "tests/tools/odin_writer.h"

#include <stdlib.h>
#include <string.h>

typedef struct Primitive {
    const char *type;
    uint8_t tag;
    uint8_t size;
} Primitive;

static const Primitive primitives[] = {
    {"System.SByte", 0x0f, 1},  {"System.Byte", 0x11, 1},   {"System.Int16", 0x13, 2},
    {"System.UInt16", 0x15, 2}, {"System.Int32", 0x17, 4},  {"System.UInt32", 0x19, 4},
    {"System.Int64", 0x1b, 8},  {"System.UInt64", 0x1d, 8}, {"System.Single", 0x1f, 4},
    {"System.Double", 0x21, 8}, {"System.Char", 0x25, 2},   {"System.Boolean", 0x2b, 1},
};

// The first prefix that fits a type gives its assembly.
static const char *const assemblies[][2] = {
    {"System.Runtime.CompilerServices.", "System.Core"},
    {"System.", "mscorlib"},
    {"UnityEngine.UI.", "UnityEngine.UI"},
    {"UnityEngine.", "UnityEngine.CoreModule"},
    {"VRC.Udon.Common.", "VRC.Udon.Common"},
    {"VRC.Udon.", "VRC.Udon"},
    {"VRC.SDKBase.", "VRCSDKBase"},
    {"", "VRCSDK3"},
};

static const Primitive *find_primitive(const char *type) {
    for (uint32_t i = 0; i < US_COUNT(primitives); i++) {
        if (us_same(primitives[i].type, type)) {
            return &primitives[i];
        }
    }
    return NULL;
}

// Adds a type, or one generic argument, with its assembly; returns where it ended.
static const char *qualify(UsText *text, const char *type) {
    uint32_t row = 0;
    while (!us_starts_with(type, assemblies[row][0])) {
        row++;
    }
    uint32_t depth = 0;
    while (*type != '\0' && (*type != ']' || depth > 0)) {
        const char c = *type++;
        us_text_add_char(text, c);
        depth += (uint32_t)((c == '[') - (c == ']'));
        if (c == '[' && depth == 2) {
            type = qualify(text, type);
        }
    }
    us_text_format(text, ", %s", assemblies[row][1]);
    return type;
}

static const char *qualified(const OdinWriter *writer, const char *type) {
    UsText text = {.arena = writer->stream.arena};
    qualify(&text, type);
    return us_text_string(&text);
}

static void put(UsText *stream, uint64_t bits, uint32_t size) {
    for (uint32_t i = 0; i < size; i++) {
        us_text_add_char(stream, (char)(bits >> (8 * i)));
    }
}

static void put_string(OdinWriter *writer, const char *text) {
    UsText units = {.arena = writer->stream.arena};
    for (const uint8_t *c = (const uint8_t *)text; *c != 0;) {
        uint32_t point = *c & (*c >= 0xf0 ? 0x07 : *c >= 0xe0 ? 0x0f : *c >= 0xc0 ? 0x1f : 0x7f);
        while ((*++c & 0xc0) == 0x80) {
            point = point << 6 | (*c & 0x3f);
        }
        if (point >= 0x10000) {
            put(&units, 0xd800 + ((point - 0x10000) >> 10), 2);
            point = 0xdc00 + (point & 0x3ff);
        }
        put(&units, point, 2);
    }
    put(&writer->stream, 1, 1);
    put(&writer->stream, units.length / 2, 4);
    us_text_add_chars(&writer->stream, units.chars, units.length);
}

static void put_tag(OdinWriter *writer, const char *name, uint8_t named_tag) {
    put(&writer->stream, name != NULL ? named_tag : named_tag + 1U, 1);
    if (name != NULL) {
        put_string(writer, name);
    }
}

static void put_type(OdinWriter *writer, const char *type) {
    uint32_t id = 0;
    while (id < writer->types.count && !us_same(writer->types.items[id], type)) {
        id++;
    }
    put(&writer->stream, id < writer->types.count ? 0x30 : 0x2f, 1);
    put(&writer->stream, id, 4);
    if (id == writer->types.count) {
        US_PUSH(writer->stream.arena, writer->types, type);
        put_string(writer, qualified(writer, type));
    }
}

void odin_open_class(OdinWriter *writer, const char *name, const char *type) {
    put_tag(writer, name, 0x01);
    put_type(writer, type);
    put(&writer->stream, writer->object_count++, 4);
}

void odin_open_struct(OdinWriter *writer, const char *name, const char *type) {
    put_tag(writer, name, 0x03);
    put_type(writer, type);
}

void odin_close(OdinWriter *writer) {
    put(&writer->stream, 0x05, 1);
}

void odin_open_array(OdinWriter *writer, const char *name, const char *type, uint32_t count) {
    odin_open_class(writer, name, type);
    put(&writer->stream, 0x06, 1);
    put(&writer->stream, count, 8);
}

void odin_close_array(OdinWriter *writer) {
    put(&writer->stream, 0x07, 1);
    odin_close(writer);
}

void odin_string(OdinWriter *writer, const char *name, const char *text) {
    put_tag(writer, name, 0x27);
    put_string(writer, text);
}

void odin_bag_type(OdinWriter *writer, const char *type) {
    odin_string(writer, "type", qualified(writer, type));
}

void odin_number(OdinWriter *writer, const char *name, const char *type, uint64_t bits) {
    const Primitive *primitive = find_primitive(type);
    if (primitive == NULL) { // An enum, which Odin widens.
        primitive = find_primitive("System.UInt64");
    }
    put_tag(writer, name, primitive->tag);
    put(&writer->stream, bits, primitive->size);
}

static void open_packed(OdinWriter *writer, const char *name, const char *type, size_t count,
                        uint32_t element_size) {
    odin_open_class(writer, name, type);
    put(&writer->stream, 0x08, 1);
    put(&writer->stream, count, 4);
    put(&writer->stream, element_size, 4);
}

void odin_byte_array(OdinWriter *writer, const char *name, const UsText *bytes) {
    open_packed(writer, name, "System.Byte[]", bytes->length, 1);
    us_text_add_chars(&writer->stream, bytes->chars, bytes->length);
    odin_close(writer);
}

void odin_type(OdinWriter *writer, const char *name, const char *type) {
    if (type == NULL) {
        put_tag(writer, name, 0x2d);
        return;
    }
    odin_open_class(writer, name, "System.RuntimeType");
    odin_string(writer, NULL, qualified(writer, type));
    odin_close(writer);
}

static bool parse_bits(const char *type, const char *word, uint64_t *bits, UsError *error) {
    char *end = "";
    if (us_same(word, "true") || us_same(word, "false")) {
        *bits = us_same(word, "true");
    } else if (us_same(type, "System.Single")) {
        const float number = strtof(word, &end);
        uint32_t narrow = 0;
        memcpy(&narrow, &number, sizeof narrow);
        *bits = narrow;
    } else if (us_same(type, "System.Double")) {
        const double number = strtod(word, &end);
        memcpy(bits, &number, sizeof number);
    } else {
        *bits = strtoull(word, &end, 0);
    }
    return *end == '\0' || us_fail(error, "%s is not a %s", word, type);
}

static bool write_word(OdinWriter *writer, const char *name, const char *type, const char *word,
                       UsError *error) {
    uint64_t bits = 0;
    if (us_same(word, "null")) {
        odin_type(writer, name, NULL);
    } else if (word[0] == '"' && us_same(type, "System.Type")) {
        odin_type(writer, name, word + 1);
    } else if (word[0] == '"' && us_same(type, "VRC.SDKBase.VRCUrl")) {
        odin_open_class(writer, name, type);
        odin_string(writer, "url", word + 1);
        odin_close(writer);
    } else if (word[0] == '"') {
        odin_string(writer, name, word + 1);
    } else if (word[0] == '&') {
        put_tag(writer, name, 0x0b);
        put(&writer->stream, writer->externals.count, 4);
        US_PUSH(writer->stream.arena, writer->externals, word + 1);
    } else if (parse_bits(type, word, &bits, error)) {
        odin_number(writer, name, type, bits);
    } else {
        return false;
    }
    return true;
}

static bool write_words(OdinWriter *writer, const char *type, const char *const *words,
                        uint32_t count, UsError *error) {
    bool written = true;
    for (uint32_t i = 0; written && i < count; i++) {
        written = write_word(writer, NULL, type, words[i], error);
    }
    return written;
}

static bool write_array(OdinWriter *writer, const char *name, const char *type,
                        const char *const *words, uint32_t count, UsError *error) {
    const char *element = us_copy_chars(writer->stream.arena, type, strlen(type) - 2);
    const Primitive *primitive = find_primitive(element);
    bool written = true;
    if (primitive == NULL) {
        odin_open_array(writer, name, type, count);
        written = write_words(writer, element, words, count, error);
        odin_close_array(writer);
        return written;
    }
    open_packed(writer, name, type, count, primitive->size);
    for (uint32_t i = 0; written && i < count; i++) {
        uint64_t bits = 0;
        written = parse_bits(element, words[i], &bits, error);
        put(&writer->stream, bits, primitive->size);
    }
    odin_close(writer);
    return written;
}

bool odin_literal(OdinWriter *writer, const char *name, const char *type, const char *const *words,
                  uint32_t count, UsError *error) {
    if (count == 1 && (us_same(words[0], "null") || !us_ends_with(type, "[]"))) {
        return write_word(writer, name, type, words[0], error);
    }
    if (us_ends_with(type, "[]")) {
        return write_array(writer, name, type, words, count, error);
    }
    odin_open_struct(writer, name, type);
    const char *component = us_ends_with(type, "Color32") ? "System.Byte" : "System.Single";
    const bool written = write_words(writer, component, words, count, error);
    odin_close(writer);
    return written;
}
