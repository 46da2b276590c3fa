// `replay`, `shrink`, `list` and the options, from the outside.
#include "tests/support/shell.h"

#define WRITE(body) "printf 'udonsim 1\\nmodel process\\nplayers A B\\n" body "' >s.scn; "
#define ONE_HEIR "\"$SOURCE/corpus/process/finding-one-heir.scn\""

Test(replay, a_seed_and_what_it_saves_print_one_trace) {
    expect_shell(
        "udonsim-checked replay process --seed 7 --save new/7.scn | sed 's/process --seed 7/X/' >a;"
        "udonsim-checked replay new/7.scn | sed 's|new/7.scn|X|' | diff - a && cat a",
        0, "digest");
}

Test(replay, marks_the_violation_where_it_happens) {
    const char *out = expect_shell("udonsim-checked replay " ONE_HEIR, 0, "passed").out;
    const char *mark = strstr(out, "BREAKS one-heir: ");
    cr_assert(mark != NULL);
    cr_expect_lt(strstr(out, "OnBecameProcessOwner()"), mark);
    cr_expect(strstr(mark, "gets the verdict"), "the run goes on after it");
    const char *view =
        expect_shell("udonsim-checked replay --player B " ONE_HEIR, 0, "SetOwner(B").out;
    cr_expect_null(strstr(view, "SetOwner(C"));
}

Test(replay, fails_on_what_is_unmet) {
    expect_shell(WRITE("0s A start\\n1s expect B run = 2") "udonsim-checked replay s.scn", 1,
                 "s.scn:5: expected B run = 2, but it is 1");
    expect_shell(WRITE("finds one-heir\\n0s A start") "udonsim-checked replay s.scn", 1,
                 "should break one-heir");
    expect_shell(
        WRITE(
            "0s A start\\n1s A stop") "udonsim-checked replay s.scn --mutant cleanup-never --json",
        1, "\"passed\": false");
    expect_shell(
        WRITE("0s A start\\n2s A give B") "udonsim replay s.scn && udonsim replay s.scn --strict",
        1, "heartbeat-across-handoffs is broken");
}

Test(replay, fixed_passes_only_once_the_bug_is_gone) {
    const char *replay = "udonsim-checked replay --fixed "
                         "\"$SOURCE/corpus/process/finding-takeover-before-update.scn\"";
    expect_shell(replay, 1, "takeover-before-update is broken");
    expect_shell(us_format(&shell_arena, "%s --set takeover-fix=on", replay), 0, "passed");
}

Test(replay, bad_input_is_exit_2_with_its_place) {
    expect_shell(WRITE("0s A strat") "udonsim-checked replay s.scn", 2,
                 "s.scn:4: unknown action \"strat\"; did you mean \"start\"?");
    const Ran ran = expect_shell(WRITE("0s A miss") "udonsim-checked replay s.scn", 2, "s.scn:4: ");
    cr_expect_str_empty(ran.out);
    expect_shell("udonsim-checked replay none.scn", 2, "none.scn: cannot read it");
    expect_shell("mkdir empty; udonsim-checked replay empty", 2, "no .scn file");
    expect_shell("udonsim-checked replay process", 2, "--seed");
}

Test(replay, a_bad_file_does_not_hide_the_rest_of_its_folder) {
    const Ran ran = expect_shell(
        WRITE(
            "0s A start") "mkdir d; echo oops >d/a.scn; cp s.scn d/b.scn; udonsim-checked replay d",
        2, "1 passed, 0 failed, 1 refused");
    cr_expect(strstr(ran.err, "d/a.scn:1: "));
    expect_shell("udonsim-checked replay d --json", 2, "\"error\": \"d/a.scn:1: ");
}

Test(replay, reads_standard_input) {
    expect_shell("udonsim shrink - <" ONE_HEIR " | udonsim-checked replay -", 0, "breaks one-heir");
}

Test(replay, warns_of_a_player_who_never_joins) {
    expect_shell(WRITE("0s A start\\n1s A on stopped give b") "udonsim-checked replay s.scn", 0,
                 "s.scn:5: warning: player \"b\" never joins, so naming them does nothing; did you "
                 "mean \"B\"?");
    const Ran ran =
        shell(WRITE("0s A on stopped give C\\n1s C join") "udonsim-checked replay s.scn");
    cr_expect_str_empty(ran.err);
}

Test(replay, refuses_more_startup_lines_than_can_be_performed) {
    expect_shell("(printf 'udonsim 1\\nmodel memory\\nplayers A\\n'; seq -f 'startup add k%g 1' "
                 "1001) >s.scn;"
                 "udonsim-checked replay s.scn",
                 2, "s.scn:1004: past the limit of 1000 `startup`");
}

Test(shrink, prints_a_scenario_that_passes_a_replay) {
    const char *out = expect_shell(WRITE("set jitter 30ms\\nassume lanes separate\\n0.3s B "
                                         "announce\\n0.41s A start updates\\n"
                                         "0.9s C join\\n1.77s B lag 20ms\\n2.23s A suspend\\n9s A "
                                         "wake") "udonsim-checked shrink s.scn | tee small.scn",
                                   0, "finds one-heir")
                          .out;
    cr_expect(
        us_ends_with(out, "players A B C\nfinds one-heir\n\n0s     A start\n1s     A suspend\n"),
        "%s", out);
    expect_shell("udonsim replay small.scn", 0, "passed");
    expect_shell(WRITE("0s A start") "udonsim-checked shrink s.scn", 2, "nothing to shrink");
}

Test(list, names_everything) {
    expect_shell("udonsim-checked list", 0, "memory");
    expect_shell("udonsim-checked list process", 0, "lag [up|down|packets|events] DURATION");
    expect_shell("udonsim-checked list process --json | grep -c '^  \"'", 0, "6");
}

Test(options, mistakes_are_named) {
    const char *const cases[][2] = {
        {"", "give a command"},
        {"chekc", "did you mean \"check\"?"},
        {"check proces", "did you mean \"process\"?"},
        {"check --seedz 3", "did you mean \"--seeds\"?"},
        {"check --seeds", "--seeds"},
        {"check --seeds 9..3", "backwards"},
        {"check --seeds -1", "64-bit"},
        {"check --time 5", "no unit"},
        {"check --time 5min", "ms, s, m or h"},
        {"check --mutant add-overwrite", "did you mean \"add-overwrites\"?"},
        {"check --jobs 0", "from 1 to"},
        {"check --shard 3/2", "from 1 to 2"},
        {"check --players 129", "from 1 to 128"},
        {"check process --set latncy=1s", "did you mean \"latency\"?"},
        {"check process --assume lanes", "NAME=VALUE"},
        {"check process --assume lanes=seperate", "did you mean \"separate\"?"},
        {"check process --mutant nolatch", "did you mean \"no-latch\"?"},
        {"check process --fixed", "does not apply"},
        {"replay --scene a.unity " ONE_HEIR, "--scene does not apply"},
        {"shrink a b", "too many"}};
    for (uint32_t i = 0; i < US_COUNT(cases); i++) {
        expect_shell(us_format(&shell_arena, "udonsim-checked %s", cases[i][0]), 2, cases[i][1]);
    }
}

Test(options, help_has_an_example_for_each_command) {
    expect_shell("udonsim-checked --version", 0, "udonsim 0.");
    expect_shell("for c in $(udonsim --help | sed -n 's/^  \\([a-z]*\\) .*/\\1/p'); do "
                 "udonsim $c --help | grep \"Example: udonsim $c\" || exit; done",
                 0, "udonsim shrink");
}
