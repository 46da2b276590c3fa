// A world's author at the command line, on a copy of the example.
#include "tests/support/shell.h"

#define COPY "cp -r \"$SOURCE/examples/world\" '私の world' && cd '私の world' && "
#define CHECK "udonsim check Assets/Scenes/Main.unity --only Counter --no-assumptions --seeds 50"

TestSuite(world, .timeout = 60);

Test(world, says_what_share_was_checked_and_exits_3_for_a_gap) {
    expect_shell(COPY CHECK, 0, "2 of 8 networked behaviours ran");
    expect_shell("cd 私* && rm Assets/SerializedUdonPrograms/$(sed -n 's/^guid: //p' "
                 "Assets/Programs/EventOnly.asset.meta).asset && " CHECK,
                 3, "gap: ");
    expect_shell(
        "cd 私* && grep -l '2 of 8 networked behaviours ran' out/report.html out/report.md | wc -l",
        0, "2");
}

Test(world, an_unreadable_prefab_or_nothing_to_run_is_inconclusive) {
    expect_shell(COPY "echo 'version https://git-lfs.github.com/spec/v1' "
                      ">Assets/Prefabs/EventOnly.prefab && " CHECK,
                 3, "gap: EventOnly");
    expect_shell("cd 私* && sed -i '/^--- !u!1001/,$d' Assets/Scenes/Main.unity && "
                 "udonsim check Assets/Scenes/Main.unity --seeds 5",
                 3, "no Udon behaviour in it can run");
}

Test(world, a_replay_warns_of_a_stale_program_and_hides_the_engine) {
    const Ran ran = expect_shell(COPY "sed -i 's/step/stride/' Assets/Scripts/Counter.cs && "
                                      "udonsim replay Assets/Prefabs/Counter.prefab --seed 1",
                                 0, "recompile in Unity");
    cr_expect_null(strstr(ran.out, "(Unity)"));
}

Test(world, a_trace_folds_what_a_departed_master_owned) {
    expect_shell(
        COPY "for id in $(seq 2000 2024); do "
             "sed -n '/^--- !u!1001 &1001/,/^---/p' Assets/Scenes/Main.unity | "
             "sed \"s/&1001/\\&$id/; \\$d\"; done >more && cat more >>Assets/Scenes/Main.unity && "
             "printf 'udonsim 1\\nmodel world\\nscene Assets/Scenes/Main.unity\\n"
             "players A B\\n0s A leave\\n' >left.scn && udonsim replay left.scn",
        0, "records B as the owner of Counter[0] (and 33 more objects)");
}
