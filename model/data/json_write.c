// Writes tokens as JSON text.
#include "model/data/json.h"

#include <math.h>
#include <string.h>

typedef struct Writer {
    UsText *text;
    size_t length_max;
    DataJsonStyle style;
    bool literal;
    DataToken failure;
} Writer;

static bool fail(Writer *writer, DataError error, const char *message) {
    writer->failure = data_error(error, message);
    return false;
}

static void write_integer(UsText *text, uint64_t bits, bool is_signed) {
    const bool negative = is_signed && (int64_t)bits < 0;
    char digits[21];
    size_t at = sizeof digits;
    uint64_t rest = negative ? 0 - bits : bits;
    do {
        digits[--at] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (negative) {
        digits[--at] = '-';
    }
    us_text_add_chars(text, digits + at, sizeof digits - at);
}

static bool write_real(Writer *writer, DataToken token) {
    UsText *text = writer->text;
    if (writer->literal && isnan(token.real)) {
        us_text_add(text, "nan");
        return true;
    }
    if (!isfinite(token.real)) {
        return fail(writer, DATA_VALUE_UNSUPPORTED, "JSON has no NaN or infinity");
    }
    const size_t start = text->length;
    if (fabs(token.real) < (token.type == DATA_FLOAT ? 1e7 : 1e15) &&
        token.real == floor(token.real)) {
        write_integer(text, (uint64_t)(int64_t)token.real, true);
    } else if (writer->style != DATA_JSON_EXACT) {
        us_text_format(text, "%.*G", token.type == DATA_FLOAT ? 7 : 15, token.real);
    } else if (token.type == DATA_FLOAT) {
        us_text_add_float(text, (float)token.real);
    } else {
        us_text_add_double(text, token.real);
    }
    if (writer->literal && token.type == DATA_FLOAT &&
        strpbrk(us_text_string(text) + start, ".eE") == NULL) {
        us_text_add(text, ".0");
    }
    return true;
}

// SDK 3.8 leaves a backslash unescaped, and so cannot read its own text. That is not copied.
static void write_string(const Writer *writer, const char *string) {
    UsText *text = writer->text;
    static const char escaped[] = "\"\\\b\f\n\r\t";
    us_text_add_char(text, '"');
    for (;;) {
        size_t plain = 0;
        uint8_t c = (uint8_t)string[0];
        while (c >= ' ' && c != '"' && c != '\\' && c != 0xc0) {
            c = (uint8_t)string[++plain];
        }
        us_text_add_chars(text, string, plain);
        if (c == '\0') {
            break;
        }
        string += plain + 1;
        const char *known = strchr(escaped, c);
        if (known != NULL) {
            us_text_add_char(text, '\\');
            us_text_add_char(text, "\"\\bfnrt"[known - escaped]);
        } else if (writer->style != DATA_JSON_EXACT) {
            us_text_add_char(text, (char)c);
        } else {
            us_text_format(text, "\\u%04x", c == 0xc0 ? 0 : c);
            string += c == 0xc0 && *string != '\0';
        }
    }
    us_text_add_char(text, '"');
}

static void break_line(Writer *writer, uint32_t depth) {
    for (uint32_t i = 0; writer->style == DATA_JSON_BEAUTIFY && i <= depth; i++) {
        us_text_add_char(writer->text, i == 0 ? '\n' : '\t');
    }
}

static bool write_value(Writer *writer, DataToken token, uint32_t depth);

static bool write_key(Writer *writer, DataToken key) {
    if (key.type != DATA_STRING || key.string == NULL) {
        return fail(writer, DATA_TYPE_UNSUPPORTED, "a key in JSON must be a string");
    }
    write_string(writer, key.string);
    us_text_add(writer->text, writer->style == DATA_JSON_BEAUTIFY ? ": " : ":");
    return true;
}

static bool write_container(Writer *writer, DataToken token, uint32_t depth) {
    if (depth == DATA_DEPTH_MAX) {
        return fail(writer, DATA_VALUE_UNSUPPORTED, "nested too deeply, or it holds itself");
    }
    const bool is_list = token.type == DATA_LIST;
    const uint32_t count = is_list ? token.list->count : token.dict->count;
    us_text_add_char(writer->text, is_list ? '[' : '{');
    for (uint32_t i = 0, cursor = 0; i < count; i++) {
        if (i > 0) {
            us_text_add_char(writer->text, ',');
        }
        break_line(writer, depth + 1);
        const DataEntry *entry = is_list ? NULL : data_dict_next(token.dict, &cursor);
        if ((entry != NULL && !write_key(writer, entry->key)) ||
            !write_value(writer, entry != NULL ? entry->value : token.list->items[i], depth + 1)) {
            return false;
        }
    }
    if (count == 0) {
        break_line(writer, depth + 1);
    }
    break_line(writer, depth);
    us_text_add_char(writer->text, is_list ? ']' : '}');
    return true;
}

static bool write_value(Writer *writer, DataToken token, uint32_t depth) {
    if (writer->text->length > writer->length_max) {
        return fail(writer, DATA_VALUE_UNSUPPORTED, "the text is too long");
    }
    switch (token.type == DATA_STRING && token.string == NULL ? DATA_NULL : token.type) {
    case DATA_NULL: us_text_add(writer->text, "null"); break;
    case DATA_BOOL: us_text_add(writer->text, token.boolean ? "true" : "false"); break;
    case DATA_STRING: write_string(writer, token.string); break;
    case DATA_FLOAT:
    case DATA_DOUBLE: return write_real(writer, token);
    case DATA_LIST:
    case DATA_DICT: return write_container(writer, token, depth);
    case DATA_REFERENCE:
    case DATA_ERROR: return fail(writer, DATA_TYPE_UNSUPPORTED, "JSON has no references or errors");
    default: write_integer(writer->text, (uint64_t)token.integer, token.type != DATA_ULONG);
    }
    return true;
}

DataToken data_to_json(UsArena *arena, DataToken root, DataJsonStyle style) {
    if (root.type != DATA_LIST && root.type != DATA_DICT) {
        return data_error(DATA_TYPE_UNSUPPORTED, "the root must be a list or a dictionary");
    }
    UsText text = {.arena = arena};
    Writer writer = {.text = &text, .length_max = DATA_JSON_SIZE_MAX, .style = style};
    return write_value(&writer, root, 0) ? data_string(us_text_string(&text)) : writer.failure;
}

void data_add_literal(UsText *text, DataToken value) {
    Writer writer = {.text = text,
                     .length_max = text->length + DATA_JSON_SIZE_MAX,
                     .style = DATA_JSON_EXACT,
                     .literal = true};
    if (!write_value(&writer, value, 0)) {
        us_text_format(text, "<%s>", writer.failure.string);
    }
}
