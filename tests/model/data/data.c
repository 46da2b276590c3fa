// Tokens, containers, VRCJson and literals.
#include "model/data/json.h"

#include <udonsim/random.h>

#include <criterion/criterion.h>
#include <string.h>

static UsArena arena;

static void free_arena(void) {
    us_arena_free(&arena);
}

TestSuite(data, .fini = free_arena, .timeout = 60);

static DataToken literal(const char *text) {
    DataToken value;
    UsError error;
    cr_assert(data_parse_literal(&arena, text, &value, &error), "%s", error.message);
    return value;
}

static DataToken minified(DataToken token) {
    return data_to_json(&arena, token, DATA_JSON_EXACT);
}

Test(data, literals_print_as_they_were_written) {
    const char *const texts[] = {
        "7",    "7.0",   "-0.1",           "nan",         "\"nan\"",
        "null", "[nan]", "\"é#\\\"\\\\\"", "-2147483648", "{\"b\":[true,{}],\"a\":1.5}"};
    for (uint32_t i = 0; i < US_COUNT(texts); i++) {
        UsText text = {.arena = &arena};
        data_add_literal(&text, literal(texts[i]));
        cr_expect_str_eq(us_text_string(&text), texts[i]);
    }
}

Test(data, bad_literals_name_their_cause) {
    char deep[2 * (DATA_DEPTH_MAX + 1) + 1] = {0};
    memset(deep, '[', DATA_DEPTH_MAX + 1);
    memset(deep + DATA_DEPTH_MAX + 1, ']', DATA_DEPTH_MAX + 1);
    const char *const cases[][2] = {{"word", "invalid token"},  {"[1", "']' expected"},
                                    {"2147483648", "32 bits"},  {"1e39", "too large"},
                                    {"\"\\u0000\"", "may not"}, {deep, "more than 128 deep"}};
    for (uint32_t i = 0; i < US_COUNT(cases); i++) {
        DataToken value;
        UsError error;
        cr_assert_not(data_parse_literal(&arena, cases[i][0], &value, &error));
        cr_expect_not_null(strstr(error.message, cases[i][1]), "%s", error.message);
    }
}

Test(data, a_round_trip_makes_every_number_a_double) {
    const DataToken sent = literal("{\"z\":[1,0.1,2.0],\"a\":\"\\n\"}");
    cr_assert_str_eq(minified(sent).string, "{\"z\":[1,0.1,2],\"a\":\"\\n\"}");
    const DataToken received = data_from_json(&arena, minified(sent).string);
    cr_expect_eq(data_dict_find(received.dict, data_string("z"))->list->items[0].type, DATA_DOUBLE);
    cr_expect(data_equal_as_json(sent, received));
    cr_expect_not(data_equal(sent, received));
    cr_expect_not(data_equal_as_json(literal("[1]"), literal("[1.5]")));
    cr_expect_str_eq(minified(data_from_json(&arena, "[\"a\\u0000b\"]")).string, "[\"a\\u0000b\"]");
    cr_expect_str_eq(
        data_to_json(&arena, literal("{\"a\":[1],\"b\":{}}"), DATA_JSON_BEAUTIFY).string,
        "{\n\t\"a\": [\n\t\t1\n\t],\n\t\"b\": {\n\t\t\n\t}\n}");
}

Test(data, vrchats_json_rounds_a_double_and_reads_back_its_own_strings) {
    const DataToken list = data_new_list(&arena);
    data_list_add(&arena, list.list, data_double(0.1 + 0.2));
    data_list_add(&arena, list.list, data_string("\\n\"\x01\xc0\x80"));
    const char *text = data_to_json(&arena, list, DATA_JSON_MINIFY).string;
    cr_expect_str_eq(text, "[0.3,\"\\\\n\\\"\x01\xc0\x80\"]");
    cr_expect(data_same(data_from_lenient_json(&arena, text).list->items[1], list.list->items[1]));
}

Test(data, the_lenient_reader_takes_a_leading_zero) {
    cr_expect(data_equal(data_from_lenient_json(&arena, "[01]"), data_from_json(&arena, "[1]")));
}

Test(data, the_lenient_reader_agrees_on_standard_json) {
    const char *list =
        "[\"a\\u00e9\\ud83d\\ude00\\u20ac\\u0000\\/\", {\"b\":[-1.5e3,{},\"]\",null]}]";
    cr_expect(data_equal(data_from_lenient_json(&arena, list), data_from_json(&arena, list)));
    for (size_t length = 1; length < strlen(list); length++) {
        cr_expect_eq(data_from_lenient_json(&arena, us_copy_chars(&arena, list, length)).error,
                     DATA_UNABLE_TO_PARSE, "cut to %zu", length);
    }
}

Test(data, what_json_cannot_hold_is_an_error) {
    cr_expect_eq(minified(literal("[nan]")).error, DATA_VALUE_UNSUPPORTED);
    cr_expect_eq(minified(literal("7")).error, DATA_TYPE_UNSUPPORTED);
    const DataToken dict = literal("{}");
    data_dict_set(&arena, dict.dict, data_int(1), data_null());
    cr_expect_eq(minified(dict).error, DATA_TYPE_UNSUPPORTED);
    const DataToken cycle = literal("[]");
    data_list_add(&arena, cycle.list, cycle);
    data_list_add(&arena, cycle.list, cycle);
    cr_expect_eq(minified(cycle).error, DATA_VALUE_UNSUPPORTED);
    cr_expect_eq(data_deep_clone(&arena, cycle).type, DATA_ERROR);
    cr_expect_eq(data_from_json(&arena, "7").error, DATA_UNABLE_TO_PARSE);
    cr_expect_eq(data_from_json(&arena, NULL).error, DATA_UNABLE_TO_PARSE);
}

Test(data, a_deep_clone_shares_no_container) {
    const DataToken original = literal("[[1,2,3]]");
    const DataToken copy = data_deep_clone(&arena, original);
    data_list_remove(copy.list->items[0].list, 0, 1);
    data_list_insert(&arena, copy.list->items[0].list, 1, (DataToken[]){data_int(9)}, 1);
    cr_expect(data_equal(original, literal("[[1,2,3]]")));
    cr_expect(data_equal(copy, literal("[[2,9,3]]")));
}

Test(data, a_dictionary_keeps_insertion_order_through_random_changes) {
    UsRandom random = {1};
    DataDict dict = {0};
    int32_t added_at[300] = {0};
    for (int32_t step = 1; step < 20000; step++) {
        const int32_t key = (int32_t)us_random_below(&random, US_COUNT(added_at));
        if (us_random_below(&random, 10) < (step / 2000 % 2 == 0 ? 10U : 2U)) {
            cr_assert_eq(data_dict_remove(&dict, data_int(key)), added_at[key] != 0);
            added_at[key] = 0;
        } else {
            added_at[key] = added_at[key] != 0 ? added_at[key] : step;
            data_dict_set(&arena, &dict, data_int(key), data_int(added_at[key]));
        }
    }
    data_dict_set(&arena, &dict, data_int(-1), data_int(20000));
    int64_t last = 0;
    uint32_t seen = 0;
    uint32_t cursor = 0;
    for (const DataEntry *entry; (entry = data_dict_next(&dict, &cursor)) != NULL; seen++) {
        cr_assert_gt(entry->value.integer, last);
        last = entry->value.integer;
    }
    cr_expect_eq(seen, dict.count);
}

// Against a plain array of places, and a stack of the vacant ones.
Test(data, a_new_key_takes_the_place_last_vacated) {
    UsRandom random = {1};
    DataDict dict = {0};
    uint32_t place_plus_one[300] = {0};
    uint32_t vacant[US_COUNT(place_plus_one)];
    uint32_t vacant_count = 0;
    uint32_t place_count = 0;
    for (int32_t step = 0; step < 20000; step++) {
        const int32_t key = (int32_t)us_random_below(&random, US_COUNT(place_plus_one));
        if (us_random_below(&random, 10) < (step / 2000 % 2 == 0 ? 8U : 2U)) {
            cr_assert_eq(data_dict_vacate(&arena, &dict, data_int(key)), place_plus_one[key] != 0);
            if (place_plus_one[key] != 0) {
                vacant[vacant_count++] = place_plus_one[key];
            }
            place_plus_one[key] = 0;
        } else {
            if (place_plus_one[key] == 0) {
                place_plus_one[key] = vacant_count > 0 ? vacant[--vacant_count] : ++place_count;
            }
            data_dict_set(&arena, &dict, data_int(key), data_null());
        }
    }
    uint32_t cursor = 0;
    for (const DataEntry *entry; (entry = data_dict_next(&dict, &cursor)) != NULL;) {
        cr_assert_eq(place_plus_one[entry->key.integer], cursor);
    }
    cr_expect_eq(dict.count, place_count - vacant_count);
}
