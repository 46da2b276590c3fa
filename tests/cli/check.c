// `check`, `report` and `fuzz`, from the outside.
#include "tests/support/shell.h"

#include <jansson.h>

static json_t *load_results(const char *folder) {
    json_t *json =
        json_loads(read_scratch(us_format(&shell_arena, "%s/results.json", folder)), 0, NULL);
    cr_assert(json != NULL);
    return json;
}

// Without what may differ between equal searches: the time taken, and the folder.
static const char *comparable(const char *folder) {
    return shell(us_format(&shell_arena,
                           "grep -v elapsed_us %s/results.json | sed 's|\"%s/|\"|'; "
                           "cat %s/witnesses/*",
                           folder, folder, folder))
        .out;
}

Test(check, leads_with_the_headline_rules_and_every_witness_replays) {
    const char *out = expect_shell("udonsim check process --seeds 5000", 0, "Passed").out;
    const char *const order[] = {"generation-rejection",     "single-takeover", "one-heir",
                                 "every-handoff-takes-over", "cleanup-skip",    "run-ends-once"};
    for (uint32_t i = 1; i < US_COUNT(order); i++) {
        cr_expect_lt(strstr(out, order[i - 1]), strstr(out, order[i]), "%s", order[i]);
    }
    cr_expect(strstr(out, "udonsim replay out/witnesses/process-one-heir-"));
    cr_expect_null(strchr(out, '\x1b'));
    expect_shell("udonsim-checked replay out/witnesses", 0, " passed, 0 failed");
}

Test(check, prints_the_documented_json) {
    const Ran ran =
        shell("udonsim-checked check process --seeds 0x10..0x1f --no-assumptions --json");
    cr_expect_str_eq(ran.out, read_scratch("out/results.json"));
    json_t *json = load_results("out");
    json_t *properties = NULL;
    const char *digest = NULL;
    int format = 0;
    int runs = 0;
    cr_assert_eq(json_unpack(json, "{s:i, s:[{s:i, s:s, s:o}]}", "format", &format, "models",
                             "runs", &runs, "digest", &digest, "properties", &properties),
                 0);
    cr_expect(format == 1 && runs == 16 && strlen(digest) == 16);
    size_t i = 0;
    json_t *property = NULL;
    uint32_t known = 0;
    json_array_foreach(properties, i, property) {
        known += us_same(json_string_value(json_object_get(property, "verdict")), "known");
    }
    cr_expect_eq(known, 15, "a declared finding stays known though so few seeds miss it");
    json_decref(json);
}

Test(check, exit_codes) {
    expect_shell("udonsim check process --seeds 300 --mutant no-latch", 1,
                 "violated single-takeover");
    expect_shell("udonsim replay out/witnesses/process-single-takeover-*", 0, "passed");
    expect_shell("udonsim check process --seeds 300 --mutant no-latch --known out --out next", 0,
                 "accepted");
    expect_shell("udonsim check process --seeds 300 --mutant no-heartbeat --known out --out next",
                 1, "violated heartbeat");
    expect_shell("udonsim check process --seeds 10 --strict", 1, "Failed");
    expect_shell("udonsim-checked check process --seeds 0", 3, "Inconclusive");
}

Test(check, an_option_of_one_model_picks_that_model) {
    const Ran ran =
        expect_shell("udonsim check --seeds 200 --mutant add-overwrites", 1, "memory: 200 runs");
    cr_expect_null(strstr(ran.out, "process"));
    expect_shell("udonsim-checked check process pen --mutant no-latch", 2,
                 "for pen: unknown mutant");
}

Test(check, a_run_that_is_only_slow_is_a_warning) {
    expect_shell("udonsim-checked check memory --seeds 30 --set settle=100ms", 0,
                 "warning goes-quiet");
    expect_shell("udonsim check memory --seeds 30 --set latency=60s", 0, "--set settle=");
}

Test(check, warns_before_replacing_the_known_results) {
    expect_shell("udonsim check pen --seeds 1; udonsim check pen --seeds 1 --known ./out/", 0,
                 "warning: --known names");
    cr_expect_str_empty(shell("udonsim check pen --seeds 1 --known out --out next").err);
}

Test(check, threads_and_shards_change_nothing) {
    shell("udonsim check process pen --seeds 1501 --jobs 1 --out one");
    shell("udonsim check process pen --seeds 1501 --jobs 3 --out three");
    shell("for i in 1 2 3; do udonsim check process pen --seeds 1501 --shard $i/3 --out s$i; done");
    expect_shell("udonsim-checked report s3 s1 s2 --out merged", 0, "1,501 runs");
    const char *expected = comparable("one");
    cr_expect_gt(strlen(expected), 10000);
    cr_expect(us_same(comparable("three"), expected));
    cr_expect(us_same(comparable("merged"), expected));
}

Test(check, report_refuses_what_does_not_belong_together) {
    shell("udonsim check process --seeds 0..9 --out a; udonsim check process --seeds 9..12 --out b;"
          "udonsim check process --seeds 20..22 --players 2 --out c; mkdir d;"
          "sed 's/\"version\": \"/&9/' b/results.json >d/results.json");
    expect_shell("udonsim-checked report a b", 2, "b: its seeds 9..12 of process overlap 0..9");
    expect_shell("udonsim-checked report a ./a/results.json", 2, "is given twice");
    expect_shell("udonsim-checked report a c", 2, "c: its options (--players 2) differ");
    expect_shell("udonsim-checked report a d", 2, "d: made by udonsim 9");
    expect_shell("udonsim-checked report a nowhere", 2, "nowhere/results.json");
}

Test(check, a_later_run_keeps_earlier_witnesses) {
    expect_shell(
        "udonsim check process --seeds 50 --mutant no-latch >/dev/null; cp -r out/witnesses kept;"
        "udonsim check process --seeds 50..99 >/dev/null;"
        "for f in kept/*; do cmp $f out/witnesses/${f#kept/} || exit; done; echo whole",
        0, "whole");
}

Test(check, says_when_it_cannot_write) {
    expect_shell("touch file; udonsim-checked check process --out file/out", 2,
                 "file/out: cannot make the folder");
    expect_shell("udonsim list >/dev/full", 2, "cannot write the output");
}

Test(fuzz, kills_a_mutant_from_nothing_and_leaves_a_witness) {
    if (!us_file_info(BINARY_DIR "/fuzz-process").exists) {
        cr_skip_test("built without libFuzzer");
    }
    expect_shell("udonsim-checked fuzz process --mutant cleanup-always --seed 1 --jobs 1", 1,
                 "violated cleanup-skip");
    expect_shell("udonsim replay out/witnesses/process-cleanup-skip-*", 0, "breaks cleanup-skip");
    expect_shell("udonsim fuzz process --time 1s --seed 1 --jobs 1", 0, "Passed");
}

Test(fuzz, artifacts_of_a_target_run_by_hand_replay_and_shrink) {
    if (!us_file_info(BINARY_DIR "/fuzz-process").exists) {
        cr_skip_test("built without libFuzzer");
    }
    expect_shell("! fuzz-process --mutant=no-latch -seed=1 -runs=100000", 0,
                 "breaks single-takeover");
    expect_shell("udonsim-checked replay out/fuzz/process/crash-*", 1, "BREAKS single-takeover");
    expect_shell("udonsim-checked shrink out/fuzz/process/crash-*", 0, "finds single-takeover");
    expect_shell("rm -r out; ! fuzz-process --bytes --mutant=no-latch -seed=1 -runs=100000", 0,
                 "breaks");
    expect_shell("udonsim-checked replay out/fuzz/process/crash-* --mutant no-latch", 1,
                 "BREAKS single-takeover");
}

Test(fuzz, says_what_to_install_if_it_has_no_target) {
    expect_shell("cp \"$(command -v udonsim)\" alone; ./alone fuzz process", 2,
                 "apt install clang");
}

// The file is as version 0.1.0 wrote it, and must never be made again.
Test(check, stored_results_of_format_1_open_whole) {
    expect_shell("udonsim-checked report \"$SOURCE/tests/cli/stored/format-1\" --out fx", 1,
                 "violated press-claims-line");
    expect_shell("! diff \"$SOURCE/tests/cli/stored/format-1/results.json\" fx/results.json | "
                 "grep '^<' && udonsim replay fx/witnesses",
                 0, " 0 failed");
}
