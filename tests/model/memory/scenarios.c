// Behaviour, as scenarios.
#include "tests/support/scenarios.h"

#include "model/memory/memory.h"

static void expect_clean(const char *body) {
    const UsOutcome outcome = expect_passes(&memory_model, body);
    cr_expect_eq(outcome.violations.count, 0, "%s", outcome.violations.items[0].explanation);
}

static void expect_bad_line(const char *line, const char *cause) {
    const char *body = us_format(&test_arena, "players A\n%s\n", line);
    expect_refused(&memory_model, body, "test.scn:4: ");
    expect_refused(&memory_model, body, cause);
}

static const char *nested_lists(uint32_t depth) {
    char *text = us_alloc(&test_arena, 2 * depth + 1);
    memset(text, '[', depth);
    memset(text + depth, ']', depth);
    return text;
}

Test(memory, behaves_as_the_real_class) {
    expect_folder_passes(&memory_model, SOURCE_DIR "/tests/model/memory/scenarios");
}

Test(memory, the_hardened_design_does_its_work) {
    expect_folder_passes(&memory_model, SOURCE_DIR "/tests/model/memory/hardened");
}

Test(memory, the_corpus_witnesses_each_promise) {
    expect_folder_passes(&memory_model, SOURCE_DIR "/corpus/memory");
}

Test(memory, only_a_witness_breaks_a_promise) {
    UsStrings paths = {0};
    UsError error;
    cr_assert(us_find_files(&test_arena, SOURCE_DIR "/tests/model/memory/scenarios", ".scn", &paths,
                            &error));
    for (uint32_t i = 0; i < paths.count; i++) {
        size_t size = 0;
        const char *text = us_read_file(&test_arena, paths.items[i], 1 << 20, &size, &error);
        const UsScenario scenario = parse(&memory_model, paths.items[i], text);
        cr_expect_eq(run_scenario(&scenario).violations.count, scenario.finds.count, "%s",
                     paths.items[i]);
    }
}

Test(memory, each_getter_halts_on_what_it_does_not_accept) {
    static const char *const getters[] = {"string", "int", "float", "bool", "dict", "list"};
    static const struct {
        const char *action;
        const char *accepted_by;
    } cases[] = {{"remove k", "string"},     {"set k \"7\"", "string"},  {"set k 7", "int float"},
                 {"set k 7.5", "int float"}, {"set k nan", "int float"}, {"set k true", "bool"},
                 {"set k {}", "dict"},       {"set k []", "list"},       {"set k null", ""}};
    for (uint32_t i = 0; i < US_COUNT(cases); i++) {
        for (uint32_t j = 0; j < US_COUNT(getters); j++) {
            expect_clean(us_format(
                &test_arena, "players A\n1s A %s\n1s A read k %s\n1s expect A halted = %s\n",
                cases[i].action, getters[j],
                us_bool_words[strstr(cases[i].accepted_by, getters[j]) == NULL]));
        }
    }
}

Test(memory, a_wrong_expectation_is_unmet) {
    static const char *const wrong[] = {
        "get k = 7",    "get k = absent",     "get k = [\"7\"]",    "get k != \"7\"",
        "get j = null", "get j = \"absent\"", "get j = 3000000000", "get n > 2",
        "type k = int", "saved k = \"7\""};
    for (uint32_t i = 0; i < US_COUNT(wrong); i++) {
        const char *body = us_format(
            &test_arena, "players A\n1s A set k \"7\"\n1s A set n 2\n2s expect A %s\n", wrong[i]);
        const UsScenario scenario =
            parse(&memory_model, "test.scn", with_header(&memory_model, body));
        cr_expect_eq(run_scenario(&scenario).unmet.count, 1, "%s", wrong[i]);
    }
}

Test(memory, a_malformed_value_is_refused_with_its_line) {
    static const char *const values[] = {"word", "[1,",        "{k:1}", "'a'",
                                         "1e99", "3000000000", "07",    "absent"};
    for (uint32_t i = 0; i < US_COUNT(values); i++) {
        expect_bad_line(us_format(&test_arena, "1s A set k %s", values[i]), "bad value");
    }
    expect_bad_line("startup add k [nan", "bad value");
    expect_bad_line("1s expect A get k = 1],[2", "bad value");
    expect_bad_line("1s A set k [1, 2]", "bad value");
    expect_bad_line("1s A set k", "VALUE is missing");
    expect_bad_line("1s A register k sinced", "synced");
}

Test(memory, the_deepest_value_travels_and_a_deeper_one_is_refused) {
    const char *deepest = nested_lists(127);
    expect_clean(
        us_format(&test_arena,
                  "players A B\nstartup register k synced\n1s A set k %s\n2s expect B get k = %s\n",
                  deepest, deepest));
    expect_bad_line(us_format(&test_arena, "1s A set k %s", nested_lists(128)),
                    "nested more than 128");
    expect_bad_line(us_format(&test_arena, "1s A set k %s", nested_lists(100000)), "bad value");
    expect_clean(us_format(&test_arena,
                           "players A B\n1s A publish-raw %s\n2s expect B errors = 1\n",
                           nested_lists(129)));
}

Test(memory, a_visit_has_limits) {
    UsText keys = {.arena = &test_arena};
    us_text_add(&keys, "players A\n");
    for (uint32_t i = 0; i <= 1000; i++) {
        us_text_format(&keys, "1s A remove k%u\n", i);
    }
    expect_refused(&memory_model, keys.chars,
                   "test.scn:1004: A cannot remove: that is past the limit of 1000 keys");
    const char *half = us_format(&test_arena, "1s A set k \"%600000s\"\n", "");
    expect_refused(&memory_model, us_format(&test_arena, "players A\n%s%s", half, half),
                   "test.scn:5: ");
    expect_bad_line(us_format(&test_arena, "1s A set k \"%1100000s\"", ""), "past the limit");
}

Test(memory, a_save_over_the_size_limit_stays_in_the_cache) {
    expect_clean(
        us_format(&test_arena,
                  "players A\nstartup register k persistent\nstartup add k \"\"\n"
                  "1s A set k \"small\"\n2s A set k \"%110000s\"\n3s expect A get k != \"small\"\n"
                  "3s expect A errors = 1\n3s expect A halted = false\n"
                  "4s A leave\n5s A join\n7s expect A get k = \"small\"\n",
                  ""));
}

static void keep_last_rows(void *context, const UsJudge *judge, UsClient *client,
                           const UsObservation *seen) {
    (void)judge;
    if (seen->kind == US_SEEN_FINAL) {
        *(UsStateRows *)context = (UsStateRows){0};
        memory_model.show_state(client, context);
    }
}

Test(memory, a_trace_shows_each_tier) {
    const UsScenario scenario =
        parse(&memory_model, "test.scn",
              with_header(&memory_model,
                          "players A\n1s A register s synced\n1s A register p persistent\n1s A add "
                          "s 1.0\n1s A set p [nan]\n1s A set e true\n"));
    UsStateRows rows = {0};
    UsOutcome outcome;
    UsError error;
    cr_assert(us_run(&test_arena, &scenario,
                     (UsRunOptions){.watcher = &(UsWatcher){keep_last_rows, &rows}}, &outcome,
                     &error));
    UsText text = {.arena = &test_arena};
    for (uint32_t i = 0; i < rows.count; i++) {
        const UsValue value = rows.items[i].value;
        us_text_format(&text, "%s=%s ", rows.items[i].name,
                       value.type == US_STRING ? value.text : "");
    }
    cr_expect_str_eq(text.chars, "ephemeral={\"e\":true} persistent={\"p\":[nan]} "
                                 "synced={\"s\":1.0} restored= changes= ");
}

Test(memory, receivers_share_a_packets_reading_until_one_writes) {
    UsText body = {.arena = &test_arena};
    us_text_add(&body, "players A");
    for (uint32_t i = 1; i < 100; i++) {
        us_text_format(&body, " P%u", i);
    }
    us_text_add(&body, "\nstartup register k synced\nstartup register j synced\n");
    for (uint32_t i = 1; i <= 200; i++) {
        us_text_format(&body, "%us A set k %u\n", i, i);
    }
    us_text_add(&body, "201s P1 add j 1\n201s P2 remove k\n201s expect P3 get k = 200\n201s expect "
                       "P3 has j = false\n");
    expect_passes(&memory_model, body.chars);
    cr_expect_lt(test_arena.bytes_handed, 5 << 20, "%zu bytes", test_arena.bytes_handed);
}
