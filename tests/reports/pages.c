// The HTML pages, driven in Chromium, and the diagrams in them.
#include "tests/support/shell.h"

static void expect_in(const char *text, const char *part) {
    cr_expect(strstr(text, part) != NULL, "no \"%s\" in:\n%.3000s", part, text);
}

static const char *browse(const char *page) {
    const Ran ran =
        shell(us_format(&shell_arena, "node $SOURCE/tests/reports/drive.js %s open step", page));
    cr_assert_eq(ran.code, 0, "%s", ran.err);
    return ran.out;
}

Test(pages, a_report_steps_through_a_race_offline) {
    expect_shell("udonsim check memory pen --seeds 500", 0, "Report: out/report.html");
    expect_in(browse("out/report.html"), "saw a difference: synced / ");
}

Test(pages, hostile_text_stays_text_in_a_replay) {
    shell("cat >'<u>&.scn' <<'END'\n"
          "udonsim 1\nmodel memory\nplayers A B\n"
          "startup register \"</script><img src=x>\" synced\n"
          "1s A set \"</script><img src=x>\" \"<!--<u>&amp;|`\\\"日本語\"\n"
          "1s B set \"\\u0001\\uffff]]>\" 1\n"
          "END");
    expect_shell("udonsim-checked replay '<u>&.scn' --html a.html --svg a.svg", 0, "passed");
    expect_in(browse("a.html"), "<img src=x>\":\"<!--<u>&amp;|`\\\"日本語\"} / {}\n");
    expect_shell("xmllint --xpath 'string(/*)' a.svg", 0, "<u>&amp;|`");
}

Test(pages, each_player_has_a_picture_of_the_lines_that_they_see) {
    expect_shell("udonsim-checked replay $SOURCE/corpus/pen/finding-lines-agree.scn --html a.html "
                 "--svg a.svg",
                 0, "passed");
    expect_in(browse("a.html"), "saw lines drawn: 0,1\n");
    expect_shell("grep -o '<polyline[^>]*>' a.svg | sort -u | wc -l", 0, "2");
}

static const char *diagram_of(const char *scenario) {
    expect_shell(us_format(&shell_arena,
                           "udonsim-checked replay $SOURCE/corpus/%s.scn --svg a.svg && "
                           "xmllint --noout a.svg && sed '/class=\"key\"/d' a.svg | "
                           "sed -n '/<g transform/,$p' >body",
                           scenario),
                 0, "passed");
    return read_scratch("body");
}

Test(pages, a_diagram_has_a_symbol_for_all_that_happened_and_no_other) {
    const char *asleep = diagram_of("process/finding-no-revival");
    static const char *const parts[] = {"arrow packet",      "arrow event", "arrow ownership",
                                        "\"suspended\"",     "\"owning0\"", "mark hook",
                                        "Breaks no-revival", "steps folded"};
    for (uint32_t i = 0; i < US_COUNT(parts); i++) {
        expect_in(asleep, parts[i]);
    }
    cr_expect_null(strstr(asleep, "\"queueing\""));
    cr_expect_null(strstr(asleep, "\"lost\""));
    const char *queued = diagram_of("process/finding-no-unwanted-start");
    expect_in(queued, "\"queueing\"");
    expect_in(queued, "leaves the rate-limit queue");
    cr_expect_null(strstr(queued, "\"suspended\""));
    expect_in(diagram_of("memory/finding-stores-agree-packet-loss"), "\"lost\"");
}

Test(pages, a_trace_of_ten_thousand_events_is_folded_and_keeps_its_violation) {
    shell("{ printf 'udonsim 1\\nmodel process\\nplayers A B C\\nfinds one-heir\\n'; "
          "for i in $(seq 1200); do echo \"${i}s A start\"; echo \"$i.6s A stop\"; done; "
          "echo '1300s A start'; echo '1301s A suspend'; } >long.scn");
    expect_shell("udonsim replay long.scn --html a.html --json | grep -E '\"events\": [0-9]{5}'", 0,
                 "events");
    const char *page = read_scratch("a.html");
    cr_expect_lt(strlen(page), 300000);
    expect_in(page, "Breaks one-heir</text>");
    expect_shell("grep -cE '[0-9],[0-9]{3} steps folded' a.html", 0, "1");
    browse("a.html");
}

Test(pages, a_diagram_takes_one_scenario_even_an_empty_one) {
    expect_shell("udonsim replay $SOURCE/corpus/pen --svg a.svg", 2, "take one scenario");
    expect_shell("printf 'udonsim 1\\nmodel pen\\nplayers A\\n' >a.scn; "
                 "udonsim-checked replay a.scn --svg a.svg; xmllint --noout a.svg",
                 0, "it tests nothing");
    expect_shell("udonsim replay a.scn --html a.scn/a.html", 2, "a.scn");
}
