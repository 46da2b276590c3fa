// Reads JSON as VRCJson does, which no JSON library would. It allows a byte-order mark, trailing
// commas and text, control characters in strings, leading zeros and `True`. VRChat reads a nested
// container only on use, so a fault in one leaves an error in its place and spares its parent.
//
// `at` only moves forward, except to pass once more over a container that has a fault; so no
// character is read more often than it is deep.
#include "model/data/json.h"

#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct Reader {
    UsArena *arena;
    const char *at;
    const char *problem; // Of the latest failure.
} Reader;

static bool fail(Reader *reader, const char *problem) {
    reader->problem = problem;
    return false;
}

static char peek(Reader *reader) {
    reader->at += strspn(reader->at, " \t\r\n");
    return *reader->at;
}

static bool take(Reader *reader, char wanted) {
    const bool is_next = peek(reader) == wanted;
    reader->at += is_next;
    return is_next;
}

// Whatever its case.
static bool take_word(Reader *reader, const char *word) {
    size_t length = 0;
    while (word[length] != '\0' &&
           tolower((unsigned char)reader->at[length]) == (unsigned char)word[length]) {
        length++;
    }
    reader->at += word[length] == '\0' ? length : 0;
    return word[length] == '\0';
}

// Takes \uXXXX, if that is next. Otherwise gives -1.
static int32_t take_unit(Reader *reader) {
    char digits[5] = {0};
    if (strncmp(reader->at, "\\u", 2) != 0) {
        return -1;
    }
    for (uint32_t i = 0; i < 4; i++) {
        digits[i] = reader->at[2 + i];
        if (!isxdigit((unsigned char)digits[i])) {
            return -1;
        }
    }
    reader->at += 6;
    return (int32_t)strtol(digits, NULL, 16);
}

// As UTF-8, with U+0000 in two bytes.
static void add_code_point(UsText *text, uint32_t code) {
    static const uint8_t leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    uint32_t rest = code > 0xffff ? 3 : code > 0x7ff ? 2 : code > 0x7f || code == 0 ? 1 : 0;
    us_text_add_char(text, (char)(leads[rest] | code >> 6 * rest));
    while (rest-- > 0) {
        us_text_add_char(text, (char)(0x80 | (code >> 6 * rest & 0x3f)));
    }
}

static bool read_escape(Reader *reader, UsText *text) {
    static const char letters[] = "\"\\/bfnrt";
    const int32_t unit = take_unit(reader);
    if (unit >= 0) {
        Reader ahead = *reader;
        const int32_t low = unit / 0x400 == 0xd800 / 0x400 ? take_unit(&ahead) : -1;
        const bool is_pair = low / 0x400 == 0xdc00 / 0x400;
        reader->at = is_pair ? ahead.at : reader->at;
        add_code_point(text,
                       (uint32_t)(is_pair ? 0x10000 + unit % 0x400 * 0x400 + low % 0x400 : unit));
        return true;
    }
    const char *known = reader->at[1] != '\0' ? strchr(letters, reader->at[1]) : NULL;
    if (known == NULL) {
        return fail(reader, "a string has an unknown escape");
    }
    us_text_add_char(text, "\"\\/\b\f\n\r\t"[known - letters]);
    reader->at += 2;
    return true;
}

static bool read_string(Reader *reader, DataToken *string) {
    UsText text = {.arena = reader->arena};
    if (!take(reader, '"')) {
        return fail(reader, "a key must be a string");
    }
    for (;;) {
        const size_t plain = strcspn(reader->at, "\"\\");
        us_text_add_chars(&text, reader->at, plain);
        reader->at += plain;
        if (*reader->at != '\\') {
            *string = data_string(us_text_string(&text));
            return take(reader, '"') || fail(reader, "a string does not end");
        }
        if (!read_escape(reader, &text)) {
            return false;
        }
    }
}

static bool read_number(Reader *reader, DataToken *number) {
    const size_t length = strspn(reader->at, "0123456789+-.eE");
    char *end = NULL;
    *number = data_double(strtod(reader->at, &end));
    const bool is_number = length > 0 && end == reader->at + length && isfinite(number->real);
    reader->at += length;
    return is_number || fail(reader, "a value is malformed");
}

// Goes by brackets and strings alone.
static bool skip_container(Reader *reader) {
    assert(*reader->at == '[' || *reader->at == '{');
    bool in_string = false;
    for (uint32_t depth = 0; *reader->at != '\0';) {
        const char c = *reader->at++;
        if (in_string && c == '\\' && *reader->at != '\0') {
            reader->at++;
        }
        in_string ^= c == '"';
        depth += !in_string && (c == '[' || c == '{');
        if (!in_string && (c == ']' || c == '}') && --depth == 0) {
            return true;
        }
    }
    return fail(reader, "a bracket is not closed");
}

static bool read_container(Reader *reader, DataToken *container, uint32_t depth);

static bool read_nested(Reader *reader, DataToken *value, uint32_t depth) {
    const char *start = reader->at;
    if (read_container(reader, value, depth)) {
        return true;
    }
    *value = data_error(DATA_UNABLE_TO_PARSE, reader->problem);
    reader->at = start;
    return skip_container(reader);
}

static bool read_value(Reader *reader, DataToken *value, uint32_t depth) {
    const char first = peek(reader);
    if (first == '[' || first == '{') {
        return read_nested(reader, value, depth);
    }
    if (first == '"') {
        return read_string(reader, value);
    }
    if (take_word(reader, "null")) {
        *value = data_null();
        return true;
    }
    *value = data_bool(take_word(reader, "true"));
    return value->boolean || take_word(reader, "false") || read_number(reader, value);
}

static bool read_item(Reader *reader, DataToken container, uint32_t depth) {
    DataToken key = data_null();
    DataToken value = data_null();
    if (container.type == DATA_DICT &&
        !(read_string(reader, &key) && (take(reader, ':') || fail(reader, "a key has no colon")))) {
        return false;
    }
    if (!read_value(reader, &value, depth + 1)) {
        return false;
    }
    if (container.type == DATA_LIST) {
        data_list_add(reader->arena, container.list, value);
        return true;
    }
    const bool is_new = data_dict_find(container.dict, key) == NULL;
    data_dict_set(reader->arena, container.dict, key, value);
    return is_new || fail(reader, "a key is repeated");
}

static bool read_container(Reader *reader, DataToken *container, uint32_t depth) {
    if (depth == DATA_DEPTH_MAX) {
        return fail(reader, "it is nested too deeply");
    }
    const char closer = *reader->at++ == '[' ? ']' : '}';
    *container = closer == ']' ? data_new_list(reader->arena) : data_new_dict(reader->arena);
    while (!take(reader, closer)) {
        if (!read_item(reader, *container, depth)) {
            return false;
        }
        if (!take(reader, ',') && peek(reader) != closer) {
            return fail(reader, "a comma or a closing bracket is missing");
        }
    }
    return true;
}

DataToken data_from_lenient_json(UsArena *arena, const char *text) {
    Reader reader = {.arena = arena, .at = text != NULL ? text : ""};
    if (strlen(reader.at) > DATA_JSON_SIZE_MAX) {
        return data_error(DATA_UNABLE_TO_PARSE, "the text is too long");
    }
    take_word(&reader, "\xef\xbb\xbf");
    if (peek(&reader) != '[' && peek(&reader) != '{') {
        return data_error(DATA_TYPE_UNSUPPORTED, "the root must be a list or a dictionary");
    }
    DataToken root = data_null();
    return read_container(&reader, &root, 0) ? root
                                             : data_error(DATA_UNABLE_TO_PARSE, reader.problem);
}
