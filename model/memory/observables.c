// What an `expect` line can read of a Memory, and what a trace shows of it.
#include "model/data/json.h"
#include "model/memory/behaviour.h"
#include "model/memory/vocabulary.h"

static const char *const type_words[] = {"int",  "float", "double", "bool",   "string",
                                         "dict", "list",  "null",   "absent", NULL};

// An expected value, read both ways: 0.123456789 matches the float that `set` makes of it, and the
// double that a packet would. A reading that fails is an error other than `absent`.
typedef struct Expected {
    DataToken as_literal;
    DataToken as_json;
} Expected;

static MemoryState *state_of(UsClient *client) {
    return us_behaviour(client, 0)->state;
}

static DataToken view_of(UsClient *client, const UsArg *args) {
    return memory_get(us_behaviour(client, 0), args[0].text);
}

// A number stays one, so that < and > work on it.
static UsValue comparable(UsClient *client, DataToken token) {
    UsArena *arena = us_arena(client);
    return data_is_number(token) ? memory_to_value(arena, token)
                                 : memory_box(arena, token, memory_spell(arena, token));
}

static bool read_expected(const UsModel *model, UsArena *arena, UsArg *arg, UsError *error) {
    (void)model;
    Expected *expected = US_NEW(arena, Expected, 1);
    arg->data = expected;
    if (us_same_word(arg->text, "absent")) {
        *expected = (Expected){memory_absent(), memory_absent()};
        return true;
    }
    const DataToken list = data_from_json(arena, us_format(arena, "[%s]", arg->text));
    const bool is_json = list.type == DATA_LIST && list.list->count == 1;
    expected->as_json = is_json ? list.list->items[0] : data_error(DATA_UNABLE_TO_PARSE, NULL);
    return data_parse_literal(arena, arg->text, &expected->as_literal, error) || is_json;
}

static bool equals_as_json(UsArena *arena, UsValue actual, const UsArg *arg) {
    (void)arena;
    const Expected *expected = arg->data;
    return data_equal_as_json(memory_to_token(actual), expected->as_literal) ||
           data_equal_as_json(memory_to_token(actual), expected->as_json);
}

static UsValue has(UsClient *client, const UsArg *args) {
    return us_bool(memory_is_present(view_of(client, args)));
}

static UsValue get(UsClient *client, const UsArg *args) {
    return comparable(client, view_of(client, args));
}

static UsValue type(UsClient *client, const UsArg *args) {
    return us_string(memory_type_name(view_of(client, args)));
}

static UsValue saved(UsClient *client, const UsArg *args) {
    const UsValue value = us_player_data_saved(client, args[0].text);
    return comparable(client, value.type == US_NOTHING ? memory_absent() : memory_to_token(value));
}

static UsValue changes(UsClient *client, const UsArg *args) {
    (void)args;
    return us_int(state_of(client)->caller.changes);
}

static UsValue restored(UsClient *client, const UsArg *args) {
    (void)args;
    return us_bool(state_of(client)->restored);
}

#define JSON_VALUE                                                                                 \
    { "VALUE", US_PARAM_LITERAL, .read = read_expected }

const UsObservable memory_observables[MEMORY_OBSERVABLE_COUNT] = {
    {"has", {MEMORY_KEY_PARAM}, US_BOOL_VALUE, has, .about = "Whether the key has a value here"},
    {"get",
     {MEMORY_KEY_PARAM},
     JSON_VALUE,
     get,
     equals_as_json,
     .about = "The key's value, compared as JSON, or absent"},
    {"type",
     {MEMORY_KEY_PARAM},
     {"TYPE", US_PARAM_CHOICE, .words = type_words},
     type,
     .about = "The type of the key's value"},
    {"saved",
     {MEMORY_KEY_PARAM},
     JSON_VALUE,
     saved,
     equals_as_json,
     .about = "What the server has saved for this player, or absent; a list or dict is a string"},
    {"changes", .value = US_INT_VALUE, changes, .about = "OnSyncedChanged events raised here"},
    {"restored", .value = US_BOOL_VALUE, restored, .about = "IsPlayerRestored"},
};

void memory_show_state(UsClient *client, UsStateRows *rows) {
    static const char *const tier_names[MEMORY_TIER_COUNT] = {"ephemeral", "persistent", "synced"};
    UsArena *arena = us_arena(client);
    for (uint32_t tier = 0; tier < MEMORY_TIER_COUNT; tier++) {
        const DataToken store = {.type = DATA_DICT, .dict = &state_of(client)->stores[tier]};
        US_PUSH(arena, *rows,
                ((UsStateRow){tier_names[tier], .value = us_string(memory_spell(arena, store))}));
    }
    US_PUSH(arena, *rows, ((UsStateRow){"restored", .value = restored(client, NULL)}));
    US_PUSH(arena, *rows, ((UsStateRow){"changes", .value = changes(client, NULL)}));
}
