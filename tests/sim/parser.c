// Scenario files as people write them, well and badly.
#include "tests/sim/probe.h"

static void expect_error(const char *text, size_t size, const char *expected) {
    const UsModel *model = &probe_model;
    UsCatalog catalog = {.models = &model, .model_count = 1};
    UsScenario scenario;
    UsError error = {{0}};
    cr_expect(!us_parse_scenario(&test_arena, &catalog, (UsSource){"f.scn", text, size}, NULL,
                                 &scenario, &error));
    cr_expect(us_starts_with(error.message, expected), "%s\nis not: %s", error.message, expected);
}

Test(parser, refuses_a_file_that_does_not_begin_as_one) {
    static const char *const cases[][2] = {
        {"", "f.scn:1: the file is empty"},
        {"\n# nothing\n", "f.scn:1: the file is empty"},
        {"model probe", "f.scn:1: a scenario begins with \"udonsim 1\""},
        {"udonsim 2", "f.scn:1: this is format 2"},
        {"udonsim 1\nplayers A", "f.scn:2: the header has no \"model NAME\" line"},
        {"udonsim 1\nmodel probe", "f.scn:2: the header has no \"players A B ...\" line"},
        {"udonsim 1\nmodel prob", "f.scn:2: unknown model \"prob\"; did you mean \"probe\"?"},
        {"udonsim 1\nmodel probe\nplayers A, B", "f.scn:3: separate the players with spaces"},
        {"udonsim 1\nmodel probe\nplayers A A", "f.scn:3: player A is listed twice"},
        {"udonsim 1\nmodel probe\nplayers Zo\xeb", "f.scn:3: this is not UTF-8"},
    };
    for (uint32_t i = 0; i < US_COUNT(cases); i++) {
        expect_error(cases[i][0], strlen(cases[i][0]), cases[i][1]);
    }
    expect_error("\xff\xfeu\0d\0", 6, "f.scn:1: this is not UTF-8");
}

Test(parser, names_the_line_the_cause_and_the_nearest_word) {
    static const char *const cases[][2] = {
        {"asume theft silent", "4: unknown word \"asume\"; did you mean \"assume\"?"},
        {"set latncy 1s", "4: unknown setting \"latncy\"; did you mean \"latency\"?"},
        {"set latency", "4: too few words; write: set SETTING VALUE"},
        {"set latency 50", "4: \"50\" has no unit"},
        {"set latency 50 ms", "4: too many words"},
        {"set frame 0s", "4: frame must be from 1ms to 500ms"},
        {"set frame 5ms\nset frame 6ms", "5: frame is given twice"},
        {"assume thief silent", "4: unknown assumption \"thief\"; did you mean \"theft\"?"},
        {"assume theft silnet", "4: unknown value \"silnet\"; did you mean \"silent\"?"},
        {"finds goes-quite", "4: unknown property \"goes-quite\"; did you mean \"goes-quiet\"?"},
        {"mutant x", "4: unknown mutant \"x\""},
        {"scene \"x.unity\"", "4: model probe takes no scene"},
        {"startup leave", "4: \"leave\" is not something a script can do"},
        {"1 A grab", "4: \"1\" has no unit; did you mean \"1s\"?"},
        {"1sec A grab", "4: unknown unit \"sec\"; did you mean \"s\"?"},
        {"1,5s A grab", "4: \"1,5s\" is not a duration"},
        {"-1s A grab", "4: \"-1s\" is not a duration"},
        {"0.5us A grab", "4: \"0.5us\" is finer than a microsecond"},
        {"2s A grab\n\n1s A drop", "6: time goes backwards: 1s comes after 2s"},
        {"A grab", "4: \"A\" is not a time"},
        {"1s A grab\nset frame 5ms", "5: \"set\" is not a time such as 1.5s; header lines"},
        {"1s", "4: the player is missing"},
        {"1s A", "4: the action is missing"},
        {"1s A garb", "4: unknown action \"garb\"; did you mean \"grab\"?"},
        {"1s A grab now", "4: unexpected \"now\"; write: grab"},
        {"1s bob grab",
         "4: player \"bob\" is not in `players` and has not joined; did you mean \"Bob\"?"},
        {"1s A leave hier Bob", "4: unknown word \"hier\"; did you mean \"heir\"?"},
        {"1s A leave heir Bbo",
         "4: player \"Bbo\" is not in `players` and has not joined; did you mean \"Bob\"?"},
        {"1s A lag upp 1s", "4: unknown word \"upp\"; did you mean \"up\"?"},
        {"1s A write bx 1", "4: unknown object \"bx\"; did you mean \"box\"?"},
        {"1s A write box 2147483648", "4: \"2147483648\" is not a whole number from"},
        {"1s A note \"open", "4: a quote is never closed"},
        {"1s A note \"C:\\dir\"", "4: bad escape"},
        {"1s expcet A id = 1", "4: unknown word \"expcet\"; did you mean \"expect\"?"},
        {"1s expect A quued = 1", "4: unknown observable \"quued\"; did you mean \"queued\"?"},
        {"1s expect A id == 1", "4: unknown comparison \"==\"; did you mean \"=\"?"},
        {"1s expect A id 1", "4: \"id\" needs a comparison and a value"},
        {"1s expect A clogged = ture", "4: unknown word \"ture\"; did you mean \"true\"?"},
        {"1s expect A clogged < true", "4: \"clogged\" is not a number"},
        {"1s expect A master = Bbo", "4: player \"Bbo\" is not in `players`"},
        {"1s A miss", "4: A cannot miss: it needs \"assume packet-loss possible\""},
        {"1s A slip 1ms", "4: A cannot slip: it needs \"assume timer-clock drifting\""},
        {"1s A lag packets 1s", "4: A cannot lag: it needs \"assume lanes separate\""},
        {"1s A join", "4: A cannot join: they are already here"},
        {"1s A wake", "4: A cannot wake: they are not suspended"},
        {"1s A suspend\n1s A grab", "5: A cannot grab: they are suspended"},
        {"1s C join\n1s C leave", "5: C cannot leave: they are still joining"},
        {"1s A leave\n1s expect A id = 1", "5: A cannot be observed: they are not in the instance"},
    };
    for (uint32_t i = 0; i < US_COUNT(cases); i++) {
        expect_refused(&probe_model, us_format(&test_arena, "players A Bob\n%s", cases[i][0]),
                       us_format(&test_arena, "test.scn:%s", cases[i][1]));
    }
}

Test(parser, an_heir_may_join_later) {
    play("players A B\n1s A crash heir C\n2s C join\n20s expect B master = C\n");
}

// `start`, and then so many of `item`, which may hold a %u.
static const char *repeated(const char *start, const char *item, uint32_t count, const char *end) {
    UsText text = {.arena = &test_arena};
    us_text_add(&text, start);
    for (uint32_t i = 0; i < count; i++) {
        us_text_format(&text, item, i);
    }
    us_text_add(&text, end);
    return text.chars;
}

Test(parser, takes_what_is_within_its_limits_and_refuses_one_more) {
    play(repeated("players", " P%u", US_PLAYERS_MAX, "\n1s P127 claim box\n"));
    expect_refused(&probe_model, repeated("players", " P%u", US_PLAYERS_MAX, "\n1s Q join"),
                   ":4: past the limit of 128 players");
    play("players A\n86400s A grab");
    expect_refused(&probe_model, "players A\n86400.000001s A grab", "past the limit of one day");
    expect_refused(&probe_model, "players A\n99999999999999999999999s A grab", "limit of one day");
    play(repeated("players A\n1s A", " on-tick", US_ACTION_NESTING_MAX, " grab"));
    expect_refused(&probe_model,
                   repeated("players A\n1s A", " on-tick", US_ACTION_NESTING_MAX + 1, " grab"),
                   ":4: past the limit of 16 nested actions");
    expect_refused(&probe_model, repeated("players A\n", "\n", US_SCENARIO_LINES_MAX - 3, "#"),
                   ":200001: past the limit of 200000 lines");
    const char *longest = repeated("players A\n", "%ums A note x\n", US_SCENARIO_LINES_MAX - 3, "");
    cr_expect_eq(play(longest).actions, US_SCENARIO_LINES_MAX - 3);
}

Test(parser, how_a_file_was_typed_or_saved_changes_nothing) {
    static const char clean[] = "udonsim 1\nmodel probe\nplayers A B\nset jitter 5ms\n"
                                "assume theft silent\n\n"
                                "0.5s   B lag up 1.5s\n"
                                "1s     A leave heir B\n"
                                "2s     expect B clogged = false\n";
    static const char *const variants[] = {
        "\xef\xbb\xbfudonsim 1\r\nmodel probe\r\nplayers A B\r\nset jitter 5ms\r\n"
        "assume theft silent\r\n0.5s B lag up 1.5s\r\n1s A leave heir B\r\n"
        "2s expect B clogged = false\r\n",
        "\n\n# A title\nudonsim\t1\n\tassume theft silent \nset jitter 5000us#near\n\n"
        "players \"A\"\xc2\xa0\"\\u0042\"\nmodel probe\n.5s\tB\tlag\tup\t1500ms\n"
        "1.000s A leave heir B # \"\n 2s expect B clogged = false",
        "UDONSIM 1\rModel PROBE\rPlayers A B\rSET Jitter 5MS\rAssume THEFT Silent\r"
        "500Ms B LAG Up 1.5S\r1S A Leave HEIR B\r2s EXPECT B Clogged = FALSE\r",
    };
    for (uint32_t i = 0; i < US_COUNT(variants); i++) {
        const UsScenario scenario = parse(&probe_model, "test.scn", variants[i]);
        cr_expect_str_eq(us_print_scenario(&test_arena, &scenario, "."), clean);
    }
}

static UsOutcome play_with_names(const char *first, const char *second) {
    const char *body =
        us_format(&test_arena,
                  "players %s\nset jitter 9ms\n"
                  "1s %s join\n2s %s note %s\n2s expect %s note = %s\n"
                  "3s %s leave heir %s\n4s expect %s master = %s\n",
                  first, second, first, second, first, second, first, second, second, second);
    const UsOutcome outcome = play(body);
    const char *printed = us_print_scenario(&test_arena, &outcome.scenario, ".");
    const UsScenario again = parse(&probe_model, "printed.scn", printed);
    cr_expect_str_eq(us_print_scenario(&test_arena, &again, "."), printed);
    cr_expect_eq(expect_scenario_passes(&again).digest, outcome.digest);
    return outcome;
}

Test(printer, any_name_or_text_survives_and_runs_the_same) {
    static const char *const names[] = {"Zoë",         "ゆき",
                                        "😀",           "\"two words\"",
                                        "\"#1\"",      "\"say \\\"hi\\\"\"",
                                        "\"expect\"",  "heir",
                                        "join",        "1s",
                                        "=",           "\"a,\"",
                                        "back\\slash", "\"\\n\\t\"",
                                        "\"\\u00a0\"", "\"\\ud83d\\ude00\\u007f\"",
                                        "%s%n"};
    const uint64_t digest = play_with_names("A", "B").digest;
    for (uint32_t i = 0; i < US_COUNT(names); i++) {
        cr_expect_eq(play_with_names(names[i], names[(i + 1) % US_COUNT(names)]).digest, digest);
    }
}

Test(printer, writes_back_every_kind_of_line) {
    static const char text[] = "udonsim 1\nmodel probe\nplayers A B\n"
                               "set latency 1.000001s\nset jitter-seed 18446744073709551615\n"
                               "assume leave-order left-only\n"
                               "startup on-tick claim room/box for C\n"
                               "agree owner cup\nalways x >= -0.1\nfinds rules-agree\n\n"
                               "0s     C join\n"
                               "0.000001s A send A all times 2 bytes 3\n"
                               "1s     A grab\n"
                               "1s     A move 0.1 -2.5 16777216 over 0.5ms\n"
                               "1s     A note \"\"\n"
                               "86400s expect A note != \"a b\"\n";
    const UsScenario scenario = parse(&probe_model, "test.scn", text);
    cr_expect_str_eq(us_print_scenario(&test_arena, &scenario, "."), text);
}
