# Every way in which a check or a report can fall short of a pass, and what --known accepts.
source "$SOURCE/tests/cli/toy/toy.sh"

test_reach_is_told_with_what_was_missed_and_why() {
    scene lacks-decor
    check 0
    says '2 of 5 network calls reached (40%), 1 with no caller' '1 of 2 networked behaviours ran, 1 absent' \
        '3 of 4 controls used' 'Screen: SetOwner in OnVideoEnd (no video ends); SetOwner in OnVideoError' \
        'Gun: SetOwner in Spare (nothing calls it)' 'controls never used: open (nothing switches it on)'
    holds '.models[0].reach | [.network_calls, .network_calls_reached, .networked, .networked_ran, .absent,
        (.never_reached | length)] == [5, 2, 2, 1, 1, 4]'
    test "$(grep -l 'no video ends' out/report.{html,md} | wc -l)" = 2
}

test_under_half_of_the_calls_is_accepted_only_at_its_level() {
    scene video
    check 3
    says 'Only 2 of the 5 network calls with a caller were reached'
    lacks_only low-reach
    mv out accepted
    check 0 --known accepted
    exits 0 udonsim-toy report out --out again
    scene video jammed
    check 3 --known accepted
    says 'less than in the results given to --known'
}

test_only_counts_its_own_calls() {
    scene video
    check 0 --only Gun
    says '2 of 3 network calls reached'
    check 3 --only Screen
    lacks_only low-reach
    mv out screen
    check 0 --only Screen --known screen
    check 3 --known screen
    check 3 --only Safe
    lacks_only nothing-in-scope
}

test_one_player_tests_no_network() {
    scene
    check 3 --players 1
    lacks_only one-player
    mv out alone
    check 0 --players 1 --known alone
    check 0 --out many
    check 3 --players 1 --known many
}

test_gaps_are_listed_largest_first_and_accepted_by_key_and_size() {
    scene lacks-a
    check 3 --out accepted
    check 0 --known accepted
    for traits in lacks-b lacks-a-twice 'lacks-a lacks-b'; do
        scene $traits
        check 3 --known accepted
        lacks_only gap
    done
    holds '[.models[0].notes[] | select(.kind == "gap") | .key, .accepted] == ["bbbb", false, "aaaa", true]'
}

test_a_stale_program_is_no_pass() {
    scene stale
    check 3
    lacks_only stale
    check 0 --known out --out next
}

test_nothing_to_run_is_said_without_a_search_and_never_accepted() {
    scene empty
    exits 3 timeout 60 udonsim-toy check Main.toy --time 1h
    lacks_only no-runs
    check 3 --known out --out next
}

test_each_rule_must_be_tested() {
    scene
    printf 'agree score\nalways score = 0\n' >rules.txt
    check 0 --rules rules.txt
    echo 'agree secret' >>rules.txt
    check 3 --rules rules.txt
    says 'never tested (agree secret)'
    lacks_only untested-rule
    check 3 --rules rules.txt --known out --out next
}

test_a_mutant_that_survives_is_no_pass() {
    exits 3 udonsim check process --mutant no-latch --seeds 1 --players 1
    says 'The mutant survived'
    lacks_only mutant-survived
}

test_runs_that_are_all_cut_off_are_no_pass() {
    exits 3 udonsim check process --seeds 1..1 --players 4 --set latency=1000s --set settle=1ms
    lacks_only no-ending
}

test_known_tells_halts_apart() {
    scene halts
    check 1 --out accepted
    check 0 --known accepted --strict
    scene halts misses
    check 1 --known accepted
    scene halts-at-start
    check 3 --known accepted
    lacks_only masked
}

test_a_known_finding_that_becomes_frequent_is_reported() {
    seeds=400
    scene misses-when-overloaded
    check 1 --out accepted
    seeds=400..799 check 0 --known accepted --strict
    scene misses
    check 0 --known accepted
    says 'times as frequent' 'several times as often as before'
    exits 1 udonsim-toy report out --strict --out again
    check 1 --known accepted --strict
    says 'Main.toy: hits: Gun'
}

# As version 0.1.0 would have written the results in out.
age() {
    mkdir "$1"
    jq '.models[] |= (del(.fingerprint, .reach, .shards, .properties[].subjects, .notes[].key, .notes[].count) |
        .coverage |= map(select(.kind == "search" or .kind == "event") | del(.kind)) |
        .properties[0].leads[].subject = "Gun: null" | (.notes[] | select(.kind == "absent")).kind = "left-out")' \
        out/results.json >"$1/results.json"
}

test_a_former_baseline_accepts_what_its_witnesses_show_and_no_more() {
    scene halts lacks-a lacks-decor video
    check 1
    age former
    check 0 --known former
    check 1 --out plain
    exits 0 udonsim-toy report plain --known former
    exits 1 udonsim-toy report former --out again
    says 'absent: Vase'
    grep -q '<figure' again/report.html
    check 0 --known again
    scene halts halts-at-start networked
    check 3 --known former
    lacks_only doubted-halt
    scene halts lacks-b
    check 3 --known former
    lacks_only gap
}

test_what_is_pinned_stays_in_the_witness() {
    scene misses
    check 1 --set powder=7 --set latency=123ms --assume lanes=separate
    printf '%s\n' 'set latency 123ms' 'set powder 7' 'assume lanes separate' >pins
    test "$(grep -cxFf pins out/witnesses/*)" = 3
    exits 0 udonsim-toy shrink out/witnesses/* --set powder=8 --assume lanes=separate
    says 'set powder 8' 'assume lanes separate'
    lacks latency
}

test_shrink_does_not_swap_one_bug_for_another() {
    scene misses
    check 1
    scene halts
    exits 2 udonsim-toy shrink out/witnesses/*
    says 'no longer breaks hits, but breaks no-halt'
}

test_two_scenes_of_one_name_are_kept_apart() {
    scene misses
    mkdir a b && cp Main.toy a && cp Main.toy b
    exits 1 udonsim-toy check {a,b}/Main.toy --seeds 20
    says 'a/Main.toy: 20 runs' 'b/Main.toy: 20 runs'
    test "$(grep -h ^scene out/witnesses/* | sort -u | wc -l)" = 2
    exits 1 udonsim-toy check {b,a}/Main.toy --seeds 20..49 --out more
    exits 1 udonsim-toy report out more --out both
    holds '[.models[].runs] == [50, 50]' both
    exits 1 udonsim-toy check a/Main.toy --seeds 20 --out accepted
    exits 1 udonsim-toy check b/Main.toy --seeds 20 --out in-turn
    exits 1 udonsim-toy check a/Main.toy --seeds 20 --out in-turn
    test "$(grep -h ^scene in-turn/witnesses/* | sort -u | wc -l)" = 2
    exits 1 udonsim-toy check {a,b}/Main.toy --seeds 20 --known accepted
    holds '[found.accepted] == [true, false]'
}

test_report_wants_every_shard_of_one_search() {
    scene
    for shard in 1 2 3; do
        check 0 --shard $shard/3 --out s$shard
    done
    exits 3 udonsim-toy report s1 s3
    says 'A shard is missing (2/3)'
    lacks_only missing-shard
    exits 3 udonsim-toy report out --out again
    exits 0 udonsim-toy report out s2 --out whole
    seeds=600 check 0 --shard 2/3 --out longer
    exits 3 udonsim-toy report s1 longer s3
}

test_report_refuses_other_programs_and_rules() {
    scene
    echo 'agree score' >rules.txt
    check 0 --shard 1/2 --rules rules.txt --out first
    echo 'always score = 0' >rules.txt
    check 0 --shard 2/2 --rules rules.txt --out second
    exits 2 udonsim-toy report first second
    says 'second: its rules differ'
    echo 'agree score' >rules.txt
    scene edited
    check 0 --shard 2/2 --rules rules.txt --out second
    exits 2 udonsim-toy report first second
    says 'another version of Main.toy'
}
