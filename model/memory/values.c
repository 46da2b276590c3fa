// A box is a token followed by its caption. Its value points at the caption, and has the type of a
// URL, which no token has.
#include "model/memory/values.h"

#include "model/data/json.h"

#include <string.h>

typedef struct Box {
    DataToken token;
    char caption[];
} Box;

DataToken memory_look_up(const DataDict *dict, const char *key) {
    const DataToken *found = dict != NULL ? data_dict_find(dict, data_string(key)) : NULL;
    return found != NULL ? *found : memory_absent();
}

DataToken memory_read_json(UsArena *arena, DataDict *readings, const char *text) {
    const DataToken *found = data_dict_find(readings, data_string(text));
    if (found != NULL) {
        return *found;
    }
    const DataToken root = data_from_json(arena, text);
    data_dict_set(arena, readings, data_string(text), root);
    return root;
}

UsValue memory_box(UsArena *arena, DataToken token, const char *caption) {
    const size_t size = strlen(caption) + 1;
    Box *box = us_alloc_raw(arena, sizeof *box + size);
    box->token = token;
    memcpy(box->caption, caption, size);
    return (UsValue){.type = US_URL, .text = box->caption};
}

UsValue memory_to_value(UsArena *arena, DataToken token) {
    switch (token.type) {
    case DATA_BOOL: return us_bool(token.boolean);
    case DATA_INT: return us_int((int32_t)token.integer);
    case DATA_FLOAT: return us_float((float)token.real);
    case DATA_DOUBLE: return us_double(token.real);
    case DATA_STRING: return us_string(token.string);
    case DATA_LIST: return memory_box(arena, token, token.list->count > 0 ? "[...]" : "[]");
    case DATA_DICT: return memory_box(arena, token, token.dict->count > 0 ? "{...}" : "{}");
    default: return (UsValue){.type = US_NOTHING};
    }
}

DataToken memory_to_token(UsValue value) {
    switch (value.type) {
    case US_BOOL: return data_bool(value.integer != 0);
    case US_INT32: return data_int((int32_t)value.integer);
    case US_FLOAT: return data_float((float)value.real);
    case US_DOUBLE: return data_double(value.real);
    case US_STRING: return value.text != NULL ? data_string(value.text) : data_null();
    case US_URL: return ((const Box *)(const void *)(value.text - offsetof(Box, caption)))->token;
    default: return data_null();
    }
}

const char *memory_spell(UsArena *arena, DataToken token) {
    if (!memory_is_present(token)) {
        return "absent";
    }
    UsText text = {.arena = arena};
    data_add_literal(&text, token);
    return us_text_string(&text);
}

const char *memory_type_name(DataToken token) {
    switch (token.type) {
    case DATA_BOOL: return "bool";
    case DATA_INT: return "int";
    case DATA_FLOAT: return "float";
    case DATA_DOUBLE: return "double";
    case DATA_STRING: return "string";
    case DATA_LIST: return "list";
    case DATA_DICT: return "dict";
    case DATA_NULL: return "null";
    default: return "absent";
    }
}
