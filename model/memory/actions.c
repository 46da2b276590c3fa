// What a player can do to a Memory.
#include "model/data/json.h"
#include "model/memory/behaviour.h"
#include "model/memory/vocabulary.h"

#include <udonsim/scenario.h>

#include <string.h>

// For one visit by one player. They keep a store well inside what JSON can be made of, and
// `startup` lines alone cannot pass them.
enum {
    KEYS_MAX = US_STARTUP_LINES_MAX,
    LITERAL_BYTES_MAX = US_STARTUP_BYTES_MAX
};

static const char *const flag_words[] = {"synced", "persistent", "both", "neither", NULL};
// In the order of the getters' methods.
static const char *const getter_words[] = {"string", "int", "float", "bool", "dict", "list", NULL};

static MemoryCaller *caller_of(UsClient *client) {
    return &((MemoryState *)us_behaviour(client, 0)->state)->caller;
}

// Leaves a UsValue in `data`, and the literal's length in `number`.
static bool read_value(const UsModel *model, UsArena *arena, UsArg *arg, UsError *error) {
    (void)model;
    DataToken token;
    arg->number = (int64_t)strlen(arg->text);
    if (arg->number > LITERAL_BYTES_MAX) {
        return us_fail(error, "the value is past the limit of %d bytes", LITERAL_BYTES_MAX);
    }
    if (!data_parse_literal(arena, arg->text, &token, error)) {
        return false;
    }
    const DataToken in_a_store = {.type = DATA_LIST,
                                  .list = &(DataList){.items = &token, .count = 1}};
    if (!data_equal(in_a_store, in_a_store)) {
        return us_fail(error, "bad value %.60s: nested more than %d deep, counting the store",
                       arg->text, DATA_DEPTH_MAX);
    }
    const UsValue value = memory_is_container(token) ? memory_box(arena, token, arg->text)
                                                     : memory_to_value(arena, token);
    arg->data = us_copy(arena, &value, sizeof value);
    return true;
}

static const char *key_obstacle(UsClient *client, const UsArg *args) {
    const DataDict *named = &caller_of(client)->views;
    return named->count == KEYS_MAX && data_dict_find(named, data_string(args[0].text)) == NULL
               ? "that is past the limit of 1000 keys in one visit"
               : NULL;
}

static const char *value_obstacle(UsClient *client, const UsArg *args) {
    return caller_of(client)->literal_bytes + (size_t)args[1].number > LITERAL_BYTES_MAX
               ? "that is past the limit of 1 MB of values in one visit"
               : key_obstacle(client, args);
}

static void call_with_text(UsClient *client, uint32_t method, const UsArg *args) {
    const UsValue text = us_string(args[0].text);
    us_call(us_behaviour(client, 0), method, &text, 1);
}

static void call_with_value(UsClient *client, MemoryMethod method, const UsArg *args) {
    const UsValue values[] = {us_string(args[0].text), *(const UsValue *)args[1].data};
    caller_of(client)->literal_bytes += (size_t)args[1].number;
    us_call(us_behaviour(client, 0), method, values, US_COUNT(values));
}

static void register_key(UsClient *client, const UsArg *args) {
    const bool both = args[1].number == MEMORY_FLAGS_BOTH;
    const UsValue values[] = {us_string(args[0].text),
                              us_bool(both || args[1].number == MEMORY_FLAG_PERSISTENT),
                              us_bool(both || args[1].number == MEMORY_FLAG_SYNCED)};
    us_call(us_behaviour(client, 0), MEMORY_REGISTER, values, US_COUNT(values));
}

static void set(UsClient *client, const UsArg *args) {
    call_with_value(client, MEMORY_SET, args);
}

static void add(UsClient *client, const UsArg *args) {
    call_with_value(client, MEMORY_ADD, args);
}

static void remove_key(UsClient *client, const UsArg *args) {
    call_with_text(client, MEMORY_REMOVE, args);
}

static void clear(UsClient *client, const UsArg *args) {
    (void)args;
    us_call(us_behaviour(client, 0), MEMORY_CLEAR, NULL, 0);
}

static void read_key(UsClient *client, const UsArg *args) {
    call_with_text(client, MEMORY_GET_STRING + (uint32_t)args[1].number, args);
}

static void increment(UsClient *client, const UsArg *args) {
    call_with_text(client, MEMORY_INCREMENT, args);
}

static void watch(UsClient *client, const UsArg *args) {
    call_with_text(client, MEMORY_WATCH, args);
}

static void publish_raw(UsClient *client, const UsArg *args) {
    call_with_text(client, MEMORY_PUBLISH_RAW, args);
}

#define VALUE_PARAM                                                                                \
    { "VALUE", US_PARAM_LITERAL, .words = memory_value_samples, .read = read_value }

const UsAction memory_actions[MEMORY_ACTION_COUNT] = {
    [MEMORY_DO_REGISTER] = {"register",
                            {MEMORY_KEY_PARAM, {"FLAGS", US_PARAM_CHOICE, .words = flag_words}},
                            register_key,
                            key_obstacle,
                            .about = "Register, with those of its two flags",
                            .weight = 4,
                            .draw = memory_draw_key_and_flags},
    [MEMORY_DO_SET] = {"set",
                       {MEMORY_KEY_PARAM, VALUE_PARAM},
                       set,
                       value_obstacle,
                       .about = "Set. A value is JSON or nan, with no space outside quotes",
                       .weight = 14,
                       .essential = true,
                       .draw = memory_draw_key_and_value},
    [MEMORY_DO_ADD] = {"add",
                       {MEMORY_KEY_PARAM, VALUE_PARAM},
                       add,
                       value_obstacle,
                       .about = "Add: store the value only if the key has none",
                       .weight = 4,
                       .draw = memory_draw_key_and_value},
    [MEMORY_DO_REMOVE] = {"remove",
                          {MEMORY_KEY_PARAM},
                          remove_key,
                          key_obstacle,
                          .about = "Remove",
                          .weight = 3,
                          .draw = memory_draw_key},
    [MEMORY_DO_CLEAR] = {"clear", .perform = clear, .about = "Clear: empty all three tiers",
                         .weight = 1},
    [MEMORY_DO_READ] = {"read",
                        {MEMORY_KEY_PARAM, {"TYPE", US_PARAM_CHOICE, .words = getter_words}},
                        read_key,
                        key_obstacle,
                        .about = "Call that typed getter, which may halt Memory",
                        .weight = 1,
                        .draw = memory_draw_key_and_type},
    [MEMORY_DO_INCREMENT] = {"increment",
                             {MEMORY_KEY_PARAM},
                             increment,
                             key_obstacle,
                             .about = "Set(key, GetInt(key) + 1)",
                             .weight = 8,
                             .draw = memory_draw_key},
    [MEMORY_DO_WATCH] = {"watch",
                         {MEMORY_KEY_PARAM},
                         watch,
                         key_obstacle,
                         .about = "From now on, call GetInt(key) at each OnSyncedChanged",
                         .weight = 1,
                         .draw = memory_draw_key},
    [MEMORY_DO_PUBLISH_RAW] =
        {"publish-raw",
         {{"TEXT", US_PARAM_TEXT, .words = memory_text_samples}},
         publish_raw,
         .about = "Claim, and send this text as the synced string, leaving the stores alone",
         .weight = 2},
};
