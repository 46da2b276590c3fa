# Failures that may be the simulator's doing.
source "$SOURCE/tests/cli/toy/toy.sh"

test_a_checkers_doubt_fails_nothing_and_is_told_everywhere() {
    scene marked-halt
    check 0 --strict
    says 'doubted no-halt: Gun: null in Fire' 'Doubted: It follows a marked value.' '1 doubted finding'
    holds '[found | .standing, .actions] == ["doubted", 1] and .verdict == "passed"'
    test "$(grep -l 'It follows a marked value' out/{report.html,report.md,junit.xml,witnesses/*} | wc -l)" = 4
    exits 0 udonsim-toy report out --strict --out again
    says 'Doubted: It follows a marked value.'
}

test_a_doubt_fails_no_replay_and_proves_no_cure() {
    scene marked-halt
    check 0
    grep -v '^finds' out/witnesses/*.scn >out/witnesses/bare.txt
    exits 0 udonsim-toy replay out/witnesses/bare.txt --strict
    says 'It follows a marked value.'
    exits 0 udonsim-toy replay out/witnesses --strict
    exits 3 udonsim-toy replay out/witnesses --fixed
    exits 0 udonsim-toy shrink out/witnesses/bare.txt
    says '# Doubted: It follows'
}

test_a_halt_that_needs_nothing_is_doubted() {
    scene halts-at-start
    check 0
    says 'press Play in Unity to confirm'
    holds '[found | .standing, .actions] == ["doubted", 0]'
    grep -qx 'players A' out/witnesses/*
    exits 0 udonsim-toy replay Main.toy --seed 3
}

test_a_failure_must_survive_every_other_answer() {
    scene misses-unless-many
    check 0
    says 'made-up answer to Physics.Raycast' '--set stand-ins=many' 'stand-ins: Physics.Raycast'
    holds '[found | .standing, .stand_ins] == ["doubted", ["Physics.Raycast"]]'
    scene misses-when-aimed
    check 1
    holds '[found | .standing, .actions] == ["violated", 2]'
}

test_a_doubted_seed_hides_no_later_violation() {
    scene marked-halt halts-when-overloaded
    local first=0
    until [[ $(udonsim-toy replay Main.toy --seed $first | grep -c 'BREAKS') == 1 ]]; do
        ((++first < 100))
    done
    udonsim-toy check Main.toy --seeds $first..$first --out alone >/dev/null || (($? == 3))
    holds '[found.standing] == ["doubted"]' alone
    seeds=$first..200 check 1
    holds '[found | .standing, .actions] == ["violated", 6]'
}

test_shrinking_stops_short_of_a_doubt() {
    scene misses-by-zero-or-loaded
    seeds=200 check 1
    holds '[found | .standing, .actions] == ["violated", 5]'
}

test_a_doubt_and_an_assumption_are_separate_findings() {
    scene misses-unless-many misses-if-confirmed
    seeds=300 check 0
    holds '[found.standing] == ["conditional", "doubted"]'
    says 'conditional hits' 'doubted hits'
}

test_threads_and_shards_change_no_doubt() {
    scene marked-halt halts-when-overloaded halts-at-start misses-unless-many misses-if-confirmed
    seeds=201
    check 1 --out one
    jobs=3 check 1 --out three
    for shard in 1 2 3; do
        udonsim-toy check Main.toy --seeds 201 --shard $shard/3 --out s$shard >/dev/null || (($? == 1))
    done
    exits 1 udonsim-toy report s2 s3 s1 --out merged
    diff <(comparable one) <(comparable three)
    diff <(comparable one) <(comparable merged)
}

test_a_doubted_halt_of_a_networked_behaviour_is_inconclusive() {
    scene marked-halt networked
    check 3
    lacks_only doubted-halt
    mv out accepted
    check 0 --known accepted
    scene halts networked
    check 1 --known accepted
}
