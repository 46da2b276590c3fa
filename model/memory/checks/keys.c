// The checker's records of keys, and its own reading of JSON texts.
#include "model/memory/checks/checks.h"

#include <math.h>

static History *find_history(Checks *checks, const char *name) {
    UsArena *arena = checks->judge->arena;
    const DataToken index = memory_look_up(&checks->history_indexes, name);
    if (memory_is_present(index)) {
        return checks->histories.items[index.integer];
    }
    History *history = us_copy(arena, &checks->unnamed, sizeof *history);
    history->name = name;
    data_dict_set(arena, &checks->history_indexes, data_string(name),
                  data_int((int32_t)checks->histories.count));
    US_PUSH(arena, checks->histories, history);
    return history;
}

Key *memory_find_key(Checks *checks, Client *client, const char *name) {
    for (uint32_t i = 0; i < client->keys.count; i++) {
        Key *key = client->keys.items[i];
        if (key->name == name || us_same(key->name, name)) {
            return key;
        }
    }
    Key *key = us_alloc_raw(checks->judge->arena, sizeof *key);
    *key = (Key){name, find_history(checks, name), .now = {.view = memory_absent()}};
    US_PUSH(checks->judge->arena, client->keys, key);
    return key;
}

DataToken memory_parse(Checks *checks, const char *text) {
    return memory_read_json(checks->judge->arena, &checks->readings, text);
}

bool memory_holds_nan(DataToken token) {
    bool found = data_is_number(token) && isnan(data_number(token));
    for (uint32_t i = 0; token.type == DATA_LIST && i < token.list->count; i++) {
        found |= memory_holds_nan(token.list->items[i]);
    }
    for (uint32_t i = 0, cursor = 0; token.type == DATA_DICT && i < token.dict->count; i++) {
        found |= memory_holds_nan(data_dict_next(token.dict, &cursor)->value);
    }
    return found;
}

const char *memory_say(const Checks *checks, DataToken view) {
    UsArena *arena = checks->judge->arena;
    if (!checks->judge->explains) {
        return "";
    }
    if (!memory_is_present(view)) {
        return "nothing";
    }
    return data_is_number(view)
               ? us_format(arena, "the %s %s", memory_type_name(view), memory_spell(arena, view))
               : memory_spell(arena, view);
}

const char *memory_say_key(const Checks *checks, const Key *key) {
    return memory_say(checks, data_string(key->name));
}
