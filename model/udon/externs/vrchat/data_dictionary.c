// DataDictionary. As in the SDK, a new key takes the place in the order of the one last removed,
// and GetKeys and GetValues give the same list again until the dictionary changes.
#include "model/udon/externs/vrchat/data_containers.h"

static UdonValue create(UdonCall *call) {
    udon_within(call, udon_integer_or(call, 0, 0), 0, INT32_MAX);
    return udon_pointer(UDON_DICT, data_new_dict(udon_arena(call)).dict);
}

static UdonValue count(UdonCall *call) {
    return udon_int(call->args[0].dict->count);
}

static const DataToken *find(const UdonCall *call) {
    return data_dict_find(call->args[0].dict, call->args[1].token);
}

static UdonValue get_item(UdonCall *call) {
    return udon_token_or(find(call), DATA_KEY_DOES_NOT_EXIST);
}

static UdonValue try_get(UdonCall *call) {
    return udon_try_get(call, find(call), DATA_KEY_DOES_NOT_EXIST);
}

static UdonValue set_item(UdonCall *call) {
    DataDict *dict = call->args[0].dict;
    const DataToken key = call->args[1].token;
    if (key.type == DATA_NULL ||
        (key.type == DATA_REFERENCE && udon_from_token(udon_arena(call), key).type == NULL)) {
        udon_throw(call, "ArgumentNullException", "a dictionary's key is null");
    }
    const uint32_t before = dict->count;
    data_dict_set(udon_arena(call), dict, key, call->args[2].token);
    dict->keys = dict->count == before ? dict->keys : NULL;
    dict->values = NULL;
    return udon_null();
}

static UdonValue add(UdonCall *call) {
    if (find(call) != NULL) {
        udon_throw_bad_argument(call, "the dictionary already has this key");
    }
    return set_item(call);
}

static UdonValue has_key(UdonCall *call) {
    return udon_bool(find(call) != NULL);
}

static UdonValue has_value(UdonCall *call) {
    udon_charge(call, call->args[0].dict->entries.count);
    uint32_t cursor = 0;
    const DataEntry *entry;
    while ((entry = data_dict_next(call->args[0].dict, &cursor)) != NULL &&
           !data_same(entry->value, call->args[1].token)) {
    }
    return udon_bool(entry != NULL);
}

static UdonValue remove_key(UdonCall *call) {
    DataDict *dict = call->args[0].dict;
    if (call->count == 3) {
        udon_set(call, 2, get_item(call));
    }
    dict->keys = dict->values = NULL;
    return udon_bool(data_dict_vacate(udon_arena(call), dict, call->args[1].token));
}

static UdonValue clear(UdonCall *call) {
    DataDict *dict = call->args[0].dict;
    udon_charge(call, dict->index_size / 8);
    data_dict_clear(dict);
    dict->keys = dict->values = NULL;
    return udon_null();
}

typedef enum Column {
    KEYS,
    VALUES
} Column;

static UdonValue get_column(UdonCall *call) {
    DataDict *dict = call->args[0].dict;
    DataList **list = call->variant == KEYS ? &dict->keys : &dict->values;
    if (*list == NULL) {
        udon_reserve(call, dict->entries.count * (int64_t)sizeof(DataToken));
        *list = data_new_list(udon_arena(call)).list;
        uint32_t cursor = 0;
        for (const DataEntry *entry; (entry = data_dict_next(dict, &cursor)) != NULL;) {
            data_list_add(udon_arena(call), *list,
                          call->variant == KEYS ? entry->key : entry->value);
        }
    }
    return udon_pointer(UDON_LIST, *list);
}

static UdonValue shallow_clone(UdonCall *call) {
    udon_reserve(call, call->args[0].dict->entries.count * (int64_t)sizeof(DataEntry));
    DataDict *copy = data_new_dict(udon_arena(call)).dict;
    uint32_t cursor = 0;
    for (const DataEntry *entry; (entry = data_dict_next(call->args[0].dict, &cursor)) != NULL;) {
        data_dict_set(udon_arena(call), copy, entry->key, entry->value);
    }
    return udon_pointer(UDON_DICT, copy);
}

static const UdonRow rows[] = {
    {"ctor", "?i", .run = create},
    {"get_Count", ".", .run = count, .effects = UDON_READS},
    {"get_Item", ".t", .run = get_item, .effects = UDON_READS},
    {"TryGetValue", ".tt&|.tet&", .run = try_get, .effects = UDON_READS},
    {"SetValue", ".tt", .run = set_item, .effects = UDON_WRITES},
    {"set_Item", ".tt", .run = set_item, .effects = UDON_WRITES},
    {"Add", ".tt", .run = add, .effects = UDON_READS | UDON_WRITES},
    {"ContainsKey", ".t", .run = has_key, .effects = UDON_READS},
    {"ContainsValue", ".t", .run = has_value, .effects = UDON_READS},
    {"Remove", ".t?t&", .run = remove_key, .effects = UDON_READS | UDON_WRITES},
    {"Clear", ".", .run = clear, .effects = UDON_WRITES},
    {"GetKeys", ".", .run = get_column, .variant = KEYS, .effects = UDON_READS},
    {"GetValues", ".", .run = get_column, .variant = VALUES, .effects = UDON_READS},
    {"ShallowClone", ".", .run = shallow_clone, .effects = UDON_READS},
    {"DeepClone", ".", .run = udon_deep_clone, .effects = UDON_READS},
};

const UdonTable udon_data_dictionary_tables[] = {
    {"VRCSDK3DataDataDictionary", UDON_ROWS(rows)},
    {0},
};
