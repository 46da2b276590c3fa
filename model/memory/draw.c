// What a search draws. A scenario keeps to a few keys, so that players collide on them, and to one
// theme. Values that halt a reader or excuse a promise are kept out of most scenarios.
#include "model/memory/vocabulary.h"

const char *const memory_key_samples[] = {"x", "y", "z", "cl\xc3\xa9 \"#1\"", NULL};

// Whole numbers, then other scalars, then containers, then what cannot be saved or sent.
const char *const memory_value_samples[] = {"0",       "1",
                                            "2",       "7",
                                            "-3",      "7.5",
                                            "-2.75",   "0.1",
                                            "true",    "false",
                                            "\"a\"",   "\"7\"",
                                            "\"[2]\"", "\"\\\"\xe6\x97\xa5\\\" #2\"",
                                            "[]",      "[1]",
                                            "{}",      "{\"a\":[1,0.5,null]}",
                                            "null",    "nan",
                                            "[nan]",   "{\"a\":nan}",
                                            NULL};

const char *const memory_text_samples[] = {
    "",      "[1]", "{}", "{\"x\":1}", "{\"x\":\"a\",\"y\":[2.5]}", "{\"x\":3e9,\"w\":true}",
    "{oops", "7",   NULL};

enum {
    FIRST_FRACTION = 5,
    FIRST_CONTAINER = 14,
    FIRST_AWKWARD = 18,
    ALL_VALUES = US_COUNT(memory_value_samples) - 1,
    ALL_KEYS = US_COUNT(memory_key_samples) - 1
};

typedef enum Theme {
    ALL_SYNCED,
    ALL_PERSISTENT,
    MIXED
} Theme;

typedef struct Stretch {
    uint32_t first;
    uint32_t end;
} Stretch;

typedef struct Focus {
    Theme theme;
    uint32_t key_count;
    Stretch values;
} Focus;

static Focus focus_of(const UsDraw *draw) {
    static const Theme themes[] = {ALL_SYNCED, ALL_SYNCED, ALL_PERSISTENT, MIXED};
    static const Stretch stretches[] = {{0, FIRST_FRACTION},
                                        {0, FIRST_FRACTION},
                                        {0, FIRST_FRACTION},
                                        {0, FIRST_AWKWARD},
                                        {FIRST_CONTAINER, FIRST_AWKWARD},
                                        {FIRST_CONTAINER, ALL_VALUES},
                                        {0, ALL_VALUES}};
    UsRandom random = {draw->focus};
    Focus focus;
    focus.theme = themes[us_random_below(&random, US_COUNT(themes))];
    focus.key_count = 1 + us_random_below(&random, ALL_KEYS);
    focus.values = stretches[us_random_below(&random, US_COUNT(stretches))];
    return focus;
}

static UsArg choice(uint32_t index) {
    return (UsArg){.given = true, .number = index};
}

static UsArg key_arg(uint32_t index) {
    return (UsArg){.given = true, .text = memory_key_samples[index]};
}

static UsArg draw_value(const UsDraw *draw) {
    const Stretch values = focus_of(draw).values;
    const uint32_t index = values.first + us_random_below(draw->random, values.end - values.first);
    return us_sample_arg(draw->model, draw->arena, &memory_actions[MEMORY_DO_SET].params[1], index);
}

static UsArg draw_valid_flags(const UsDraw *draw) {
    const Theme theme = focus_of(draw).theme;
    const bool persists =
        theme == MIXED ? us_random_one_in(draw->random, 2) : theme == ALL_PERSISTENT;
    return choice(persists ? MEMORY_FLAG_PERSISTENT : MEMORY_FLAG_SYNCED);
}

bool memory_draw_key(const UsDraw *draw, UsArg *args) {
    args[0] = key_arg(us_random_below(draw->random, focus_of(draw).key_count));
    return true;
}

bool memory_draw_key_and_flags(const UsDraw *draw, UsArg *args) {
    args[1] = us_random_one_in(draw->random, 2)
                  ? draw_valid_flags(draw)
                  : choice(us_random_below(draw->random, MEMORY_FLAGS_COUNT));
    return memory_draw_key(draw, args);
}

bool memory_draw_key_and_value(const UsDraw *draw, UsArg *args) {
    args[1] = draw_value(draw);
    return memory_draw_key(draw, args);
}

bool memory_draw_key_and_type(const UsDraw *draw, UsArg *args) {
    const char *const *types = memory_actions[MEMORY_DO_READ].params[1].words;
    args[1] = choice(us_random_below(draw->random, us_word_count(types)));
    return memory_draw_key(draw, args);
}

static void add_act(const UsDraw *draw, UsActs *acts, MemoryAction action, uint32_t key,
                    UsArg second) {
    US_PUSH(draw->arena, *acts, ((UsAct){US_MODEL_ACTION(action), {key_arg(key), second}}));
}

// Mostly as TsVRC advises: register each key, add its default, then subscribe.
void memory_draw_startup(const UsDraw *draw, UsActs *startup) {
    const Focus focus = focus_of(draw);
    for (uint32_t key = 0; key < focus.key_count; key++) {
        if (us_random_one_in(draw->random, focus.theme == MIXED ? 2 : 10)) {
            continue;
        }
        add_act(draw, startup, MEMORY_DO_REGISTER, key, draw_valid_flags(draw));
        if (!us_random_one_in(draw->random, 4)) {
            add_act(draw, startup, MEMORY_DO_ADD, key, draw_value(draw));
        }
    }
    if (us_random_one_in(draw->random, 4)) {
        add_act(draw, startup, MEMORY_DO_WATCH, 0, (UsArg){0});
    }
    if (us_random_one_in(draw->random, 12)) {
        add_act(draw, startup, MEMORY_DO_SET, focus.key_count - 1, draw_value(draw));
    }
}
