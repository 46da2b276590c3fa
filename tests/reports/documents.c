// What `check` and `report` write, read back by real parsers.
#include "tests/support/shell.h"

#include "cli/progress.h"
#include "reports/markup.h"

#include <jansson.h>
#include <stdlib.h>

#define SCENE "$SOURCE/examples/world/Assets/Scenes/Main.unity"
#define HOSTILE "</script><img src=x> \"q\" &amp; a|b ``` *c* ]]> \x01\x1b 日本語"
#define SPELLED "</script><img src=x> \"q\" &amp; a|b ``` *c* ]]> \\u0001\\u001b 日本語"

static int64_t junit_count(const char *path) {
    const Ran ran = shell(us_format(&shell_arena, "xmllint --xpath '%s' out/junit.xml", path));
    cr_assert_eq(ran.code, 0, "%s", ran.err);
    return strtol(ran.out, NULL, 10);
}

Test(documents, junit_fails_exactly_when_the_exit_code_does) {
    static const struct {
        const char *arguments;
        int32_t code;
    } cases[] = {{"pen --seeds 100", 0},
                 {"pen --seeds 1 --strict", 1},
                 {"pen --seeds 0", 3},
                 {SCENE " --seeds 100", 1}};
    for (uint32_t i = 0; i < US_COUNT(cases); i++) {
        expect_shell(us_format(&shell_arena, "udonsim check %s", cases[i].arguments), cases[i].code,
                     "Report");
        const int64_t failures = junit_count("count(//testcase/failure)");
        cr_expect_eq(failures > 0, cases[i].code == 1, "%s", cases[i].arguments);
        cr_expect_eq(junit_count("count(//testcase/error)") > 0, cases[i].code == 3);
        cr_expect_eq(junit_count("sum(//testsuite/@failures)"), failures);
        cr_expect_eq(
            junit_count("count(//testcase[not(failure or skipped or error)])"),
            strtol(shell("grep -c '\"verdict\": \"held\"' out/results.json").out, NULL, 10));
    }
}

Test(documents, the_same_results_give_the_same_bytes) {
    expect_shell("udonsim check pen " SCENE " --seeds 200 --jobs 2; mv out first; "
                 "udonsim report first; diff -r first out && echo rendered-alike; "
                 "udonsim check pen " SCENE " --seeds 200 --jobs 1; "
                 "diff -r first out -I 'elapsed_us\\| time=' && echo searched-alike",
                 0, "searched-alike");
    cr_expect_not_null(strstr(read_scratch(".out"), "rendered-alike"));
}

Test(documents, a_worlds_summary_ends_with_what_failed_and_where) {
    const char *end = shell("udonsim check " SCENE " --seeds 300 | tail -n 25").out;
    cr_expect(strstr(end, "Failed.") && strstr(end, "fields-agree: NoSetOwner: count"), "%s", end);
    cr_expect(us_ends_with(end, "Report: out/report.html\n"));
    expect_shell("cat out/report.html", 0, "entry points ran");
    expect_shell("cat out/report.md", 0, "![Sequence diagram](diagrams/world-fields-agree.svg)");
    expect_shell("xmllint --noout out/diagrams/world-fields-agree.svg", 0, "");
}

Test(documents, without_its_scene_a_report_says_why_it_has_no_diagrams) {
    expect_shell(
        "cp -r $SOURCE/examples/world w; udonsim check w/Assets/Scenes/Main.unity --seeds 100 "
        ">/dev/null; rm -r w; udonsim-checked report out --out again",
        1, "Report");
    expect_shell("cat again/report.html", 0, "No diagram: Main.unity is not available");
    expect_shell("cat again/report.md", 0, "No diagram: Main.unity is not available");
    expect_shell("grep -c '<figure' again/report.html", 1, "0");
}

static void poison(json_t *json) {
    static const char *const keys[] = {"about",   "name",        "sentence", "cause",
                                       "subject", "explanation", "text",     "version"};
    for (uint32_t i = 0; i < US_COUNT(keys); i++) {
        if (json_object_get(json, keys[i]) != NULL) {
            json_object_set_new(json, keys[i], json_string("../" HOSTILE));
        }
    }
    for (void *at = json_object_iter(json); at != NULL; at = json_object_iter_next(json, at)) {
        poison(json_object_iter_value(at));
    }
    for (size_t i = 0; i < json_array_size(json); i++) {
        poison(json_array_get(json, i));
    }
}

Test(documents, hostile_results_stay_text_in_every_format) {
    shell("udonsim check " SCENE " --seeds 100");
    json_t *json = json_loads(read_scratch("out/results.json"), 0, NULL);
    poison(json);
    cr_assert_eq(json_dump_file(json, scratch_path("out/results.json"), 0), 0);
    json_decref(json);
    const Ran ran = expect_shell("udonsim-checked report out --out a/b", 1, "Report");
    cr_expect_null(strchr(ran.out, '\x1b'));
    expect_shell("ls a | tr '\\n' ,", 0, "b,");
    expect_shell("xmllint --xpath 'string(//failure/../@name)' a/b/junit.xml", 0, SPELLED);
    expect_shell("cmark-gfm --unsafe -e table a/b/report.md >md.html; "
                 "xmllint --html --xpath 'string((//table)[2]//td[2])' <(echo '<meta "
                 "charset=utf-8>'; cat md.html)",
                 0, SPELLED);
    expect_shell("xmllint --html --xpath 'string(//p[@class=\"wrong\"])' a/b/report.html", 0,
                 SPELLED);
    expect_shell("grep -l '<img' md.html a/b/report.html a/b/junit.xml", 1, "");
    expect_shell("grep -c '^<pre><code>udonsim-checked replay a/b/witnesses/' md.html", 0, "");
}

Test(documents, bytes_that_xml_forbids_are_replaced) {
    UsText text = {.arena = &shell_arena};
    us_markup(&text, "%s", "a\xff\xe3\x81|\xed\xa0\x80|\xef\xbf\xbf|\xe3\x81\x82");
    cr_expect_str_eq(text.chars, "a���|���|���|あ");
    cr_expect_str_eq(us_clipped(&shell_arena, "日本語の名前", 7), "日本語…");
}

Test(documents, damaged_or_newer_results_are_refused_by_name_and_nothing_is_written) {
    shell("udonsim check pen --seeds 10; mkdir cut new; head -c 900 out/results.json "
          ">cut/results.json; "
          "sed 's/\"format\": 1/\"format\": 2/' out/results.json >new/results.json");
    expect_shell("udonsim-checked report cut --out a", 2, "cut/results.json:");
    expect_shell("udonsim-checked report new --out a", 2, "new/results.json: written by a newer");
    expect_shell("test -e a/report.html", 1, "");
}

Test(documents, the_manual_explains_every_known_finding) {
    const Ran ran = shell("udonsim check --seeds 1 >/dev/null; "
                          "xmllint --xpath '//testcase[starts-with(skipped/@message, "
                          "\"known\")]/@name' out/junit.xml | "
                          "cut -d'\"' -f2 >known; test -s known || exit 1; "
                          "while read name; do grep -q \"^| .$name. |\" $SOURCE/docs/findings.md "
                          "|| echo $name; done <known");
    cr_expect(ran.code == 0 && ran.out[0] == '\0', "docs/findings.md needs a row for:\n%s",
              ran.out);
}

Test(progress, the_bar_follows_whichever_limit_is_nearer) {
    UsSweepProgress done = {.runs = 5000, .seeds = 5000, .broken_properties = 3};
    Progress progress = {.title = "pen", .runs_planned = 20000};
    cr_expect_str_eq(us_progress_line(&shell_arena, &progress, done, 2 * US_SECOND),
                     "pen [###.........] 5,000 runs, 2,500/s, 3 found, 6s left");
    progress.time_limit_us = 4 * US_SECOND;
    cr_expect_str_eq(us_progress_line(&shell_arena, &progress, done, 2 * US_SECOND),
                     "pen [######......] 5,000 runs, 2,500/s, 3 found, 2s left");
    done.calls = 34;
    done.calls_reached = 29;
    cr_expect_str_eq(us_progress_line(&shell_arena, &progress, done, 2 * US_SECOND),
                     "pen [######......] 5,000 runs, 29/34 calls, 3 found, 2s left");
}

Test(progress, only_a_terminal_gets_the_bar) {
    expect_shell(
        "TERM=xterm script -qec 'udonsim check pen --time 500ms --jobs 1 >/dev/null' /dev/null", 0,
        "s left");
    cr_expect_str_empty(shell("udonsim check pen --time 200ms --jobs 1").err);
}
