// Making, comparing and cloning tokens.
#include "model/data/data.h"

#include <udonsim/text.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

DataToken data_null(void) {
    return (DataToken){.type = DATA_NULL};
}

DataToken data_bool(bool boolean) {
    DataToken token = {.type = DATA_BOOL, .integer = 0};
    token.boolean = boolean;
    return token;
}

DataToken data_int(int32_t integer) {
    return (DataToken){.type = DATA_INT, .integer = integer};
}

DataToken data_float(float real) {
    return (DataToken){.type = DATA_FLOAT, .real = real};
}

DataToken data_double(double real) {
    return (DataToken){.type = DATA_DOUBLE, .real = real};
}

DataToken data_string(const char *string) {
    return (DataToken){.type = DATA_STRING, .string = string};
}

DataToken data_error(DataError error, const char *message) {
    return (DataToken){.type = DATA_ERROR, .error = error, .string = message};
}

DataToken data_new_list(UsArena *arena) {
    return (DataToken){.type = DATA_LIST, .list = US_NEW(arena, DataList, 1)};
}

DataToken data_new_dict(UsArena *arena) {
    return (DataToken){.type = DATA_DICT, .dict = US_NEW(arena, DataDict, 1)};
}

bool data_is_number(DataToken token) {
    return token.type >= DATA_SBYTE && token.type <= DATA_DOUBLE;
}

double data_number(DataToken token) {
    if (token.type >= DATA_FLOAT) {
        return token.real;
    }
    return token.type == DATA_ULONG ? (double)(uint64_t)token.integer : (double)token.integer;
}

static bool same_real(double a, double b) {
    return a == b || (isnan(a) && isnan(b));
}

bool data_same(DataToken a, DataToken b) {
    if (a.type != b.type) {
        return false;
    }
    switch (a.type) {
    case DATA_NULL: return true;
    case DATA_BOOL: return a.boolean == b.boolean;
    case DATA_FLOAT:
    case DATA_DOUBLE: return same_real(a.real, b.real);
    case DATA_STRING:
        return a.string == b.string ||
               (a.string != NULL && b.string != NULL && us_same(a.string, b.string));
    case DATA_LIST: return a.list == b.list;
    case DATA_DICT: return a.dict == b.dict;
    case DATA_REFERENCE:
        return a.reference_size == b.reference_size &&
               memcmp(a.reference, b.reference, a.reference_size) == 0;
    case DATA_ERROR: return a.error == b.error;
    default: return a.integer == b.integer;
    }
}

// A float is written with its fewest digits, and those read back as another double.
static double value_in_json(DataToken token) {
    if (token.type != DATA_FLOAT || !isfinite(token.real) ||
        (fabs(token.real) < 1e6 && token.real == floor(token.real))) {
        return data_number(token);
    }
    char digits[US_DIGITS_SIZE];
    us_shortest_digits(digits, (float)token.real, true);
    return strtod(digits, NULL);
}

typedef struct Walk {
    UsArena *arena;
    bool as_json;
    uint32_t items;
} Walk;

static bool within_limits(Walk *walk, DataToken token, uint32_t depth) {
    const bool is_container = token.type == DATA_LIST || token.type == DATA_DICT;
    return ++walk->items <= DATA_ITEMS_MAX && (depth < DATA_DEPTH_MAX || !is_container);
}

static bool equal(Walk *walk, DataToken a, DataToken b, uint32_t depth) {
    if (!within_limits(walk, a, depth)) {
        return false;
    }
    if (a.type != b.type) {
        return walk->as_json && data_is_number(a) && data_is_number(b) &&
               same_real(value_in_json(a), value_in_json(b));
    }
    if (a.type == DATA_LIST) {
        bool same = a.list->count == b.list->count;
        for (uint32_t i = 0; same && i < a.list->count; i++) {
            same = equal(walk, a.list->items[i], b.list->items[i], depth + 1);
        }
        return same;
    }
    if (a.type == DATA_DICT) {
        bool same = a.dict->count == b.dict->count;
        uint32_t cursor = 0;
        for (const DataEntry *entry; same && (entry = data_dict_next(a.dict, &cursor)) != NULL;) {
            const DataToken *other = data_dict_find(b.dict, entry->key);
            same = other != NULL && equal(walk, entry->value, *other, depth + 1);
        }
        return same;
    }
    return data_same(a, b);
}

bool data_equal(DataToken a, DataToken b) {
    return equal(&(Walk){.as_json = false}, a, b, 0);
}

bool data_equal_as_json(DataToken a, DataToken b) {
    return equal(&(Walk){.as_json = true}, a, b, 0);
}

// Replaces `*token` with its copy.
static bool clone(Walk *walk, DataToken *token, uint32_t depth) {
    const DataToken original = *token;
    bool ok = within_limits(walk, original, depth);
    if (original.type == DATA_LIST) {
        *token = data_new_list(walk->arena);
        for (uint32_t i = 0; ok && i < original.list->count; i++) {
            DataToken item = original.list->items[i];
            ok = clone(walk, &item, depth + 1);
            data_list_add(walk->arena, token->list, item);
        }
    } else if (original.type == DATA_DICT) {
        *token = data_new_dict(walk->arena);
        uint32_t cursor = 0;
        for (const DataEntry *entry; ok && (entry = data_dict_next(original.dict, &cursor));) {
            DataToken value = entry->value;
            ok = clone(walk, &value, depth + 1);
            data_dict_set(walk->arena, token->dict, entry->key, value);
        }
    }
    return ok;
}

DataToken data_deep_clone(UsArena *arena, DataToken token) {
    return clone(&(Walk){.arena = arena}, &token, 0)
               ? token
               : data_error(DATA_VALUE_UNSUPPORTED, "too large or too deep, or it holds itself");
}
