// Turns what jansson parses into tokens.
#include "model/data/json.h"

#include <float.h>
#include <jansson.h>
#include <math.h>
#include <string.h>

// jansson knows no `nan`, so in a literal it travels as a string of one U+0000.
static const char NAN_STAND_IN[] = "\"\\u0000\"";

typedef struct Reader {
    UsArena *arena;
    bool literal;
    const char *problem;
} Reader;

static DataToken read_string(Reader *reader, const json_t *json) {
    const char *chars = json_string_value(json);
    const size_t length = json_string_length(json);
    if (strlen(chars) == length) {
        return data_string(us_copy_chars(reader->arena, chars, length));
    }
    if (reader->literal) {
        return data_float(NAN);
    }
    UsText text = {.arena = reader->arena};
    for (size_t i = 0; i < length; i++) {
        us_text_add_chars(&text, chars[i] == '\0' ? "\xc0\x80" : chars + i, chars[i] ? 1 : 2);
    }
    return data_string(us_text_string(&text));
}

static DataToken read_number(Reader *reader, const json_t *json) {
    const double number = json_number_value(json);
    if (!reader->literal) {
        return data_double(number);
    }
    if (json_is_integer(json) && number >= INT32_MIN && number <= INT32_MAX) {
        return data_int((int32_t)number);
    }
    if (json_is_real(json) && fabs(number) < FLT_MAX + 0x1p103) {
        return data_float((float)fmax(-FLT_MAX, fmin(number, FLT_MAX)));
    }
    reader->problem = json_is_integer(json) ? "an int must fit 32 bits" : "too large for a float";
    return data_null();
}

static DataToken read_value(Reader *reader, json_t *json, uint32_t depth);

static DataToken read_container(Reader *reader, json_t *json, uint32_t depth) {
    UsArena *arena = reader->arena;
    if (depth == DATA_DEPTH_MAX) {
        reader->problem = us_format(arena, "nested more than %d deep", DATA_DEPTH_MAX);
        return data_null();
    }
    const DataToken token = json_is_array(json) ? data_new_list(arena) : data_new_dict(arena);
    for (size_t i = 0; i < json_array_size(json); i++) {
        data_list_add(arena, token.list, read_value(reader, json_array_get(json, i), depth + 1));
    }
    for (void *at = json_object_iter(json); at != NULL; at = json_object_iter_next(json, at)) {
        const DataToken key = data_string(us_copy_string(arena, json_object_iter_key(at)));
        const DataToken value = read_value(reader, json_object_iter_value(at), depth + 1);
        data_dict_set(arena, token.dict, key, value);
    }
    return token;
}

static DataToken read_value(Reader *reader, json_t *json, uint32_t depth) {
    switch (json_typeof(json)) {
    case JSON_OBJECT:
    case JSON_ARRAY: return read_container(reader, json, depth);
    case JSON_STRING: return read_string(reader, json);
    case JSON_INTEGER:
    case JSON_REAL: return read_number(reader, json);
    case JSON_NULL: return data_null();
    default: return data_bool(json_is_true(json));
    }
}

static DataToken parse(Reader reader, const char *text, size_t flags) {
    if (strlen(text) > DATA_JSON_SIZE_MAX) {
        return data_error(DATA_UNABLE_TO_PARSE, "the text is too long");
    }
    json_error_t error;
    json_t *json = json_loads(text, flags | JSON_ALLOW_NUL, &error);
    if (json == NULL) {
        return data_error(DATA_UNABLE_TO_PARSE, us_copy_string(reader.arena, error.text));
    }
    const DataToken token = read_value(&reader, json, 0);
    json_decref(json);
    return reader.problem == NULL ? token : data_error(DATA_UNABLE_TO_PARSE, reader.problem);
}

DataToken data_from_json(UsArena *arena, const char *text) {
    return parse((Reader){.arena = arena}, text != NULL ? text : "", JSON_DECODE_INT_AS_REAL);
}

// Null if a string in the text holds the stand-in's character.
static const char *replace_nan(UsArena *arena, const char *text) {
    UsText replaced = {.arena = arena};
    bool in_string = false;
    for (size_t step; *text != '\0'; text += step) {
        if (in_string && strncmp(text, "\\u0000", 6) == 0) {
            return NULL;
        }
        if (!in_string && strncmp(text, "nan", 3) == 0) {
            us_text_add(&replaced, NAN_STAND_IN);
            step = 3;
        } else {
            in_string ^= *text == '"';
            step = *text == '\\' && text[1] != '\0' ? 2 : 1;
            us_text_add_chars(&replaced, text, step);
        }
    }
    return us_text_string(&replaced);
}

bool data_parse_literal(UsArena *arena, const char *text, DataToken *value, UsError *error) {
    const char *json = replace_nan(arena, text);
    *value = json == NULL ? data_error(DATA_UNABLE_TO_PARSE, "a string may not hold \\u0000")
                          : parse((Reader){.arena = arena, .literal = true}, json,
                                  JSON_DECODE_ANY | JSON_REJECT_DUPLICATES);
    return value->type != DATA_ERROR ||
           us_fail(error, "bad value %.60s: %s; write JSON, such as 7, 7.5, \"text\" or [1,nan]",
                   text, value->string);
}
