# `replay` and `shrink`.
one_heir=$SOURCE/corpus/process/finding-one-heir.scn

# Writes s.scn. The first of these lines is its fourth.
scenario() {
    printf '%s\n' 'udonsim 1' 'model process' 'players A B' "$@" >s.scn
}

test_a_seed_and_what_it_saves_print_one_trace() {
    exits 0 udonsim replay process --seed 7 --save new/7.scn
    says digest
    sed 's/process --seed 7/X/' stdout >of-seed
    udonsim replay new/7.scn | sed 's|new/7.scn|X|' | diff - of-seed
}

test_marks_the_violation_where_it_happens() {
    exits 0 udonsim replay "$one_heir"
    [[ $(printed) == *'OnBecameProcessOwner()'*'BREAKS one-heir: '*'stops at the failure'*passed* ]]
    lacks 'gets the verdict'
    exits 0 udonsim replay "$one_heir" --full-trace
    [[ $(printed) == *'OnBecameProcessOwner()'*'BREAKS one-heir: '*'gets the verdict'*passed* ]]
    exits 0 udonsim replay --player B "$one_heir"
    says 'SetOwner(B'
    lacks 'SetOwner(C'
}

test_fails_on_what_is_unmet() {
    scenario '0s A start' '1s expect B run = 2'
    exits 1 udonsim replay s.scn
    says 's.scn:5: expected B run = 2, but it is 1'
    scenario 'finds one-heir' '0s A start'
    exits 1 udonsim replay s.scn
    says 'should break one-heir'
    scenario '0s A start' '1s A stop'
    exits 1 udonsim replay s.scn --mutant cleanup-never --json
    says '"passed": false' '"verdict": "failed"'
    scenario '0s A start' '2s A give B'
    exits 0 udonsim replay s.scn
    exits 1 udonsim replay s.scn --strict
    says 'heartbeat-across-handoffs is broken'
}

test_a_file_that_asks_for_nothing_is_inconclusive() {
    scenario
    exits 3 udonsim replay s.scn --json
    says 'it tests nothing' '"passed": false' '"verdict": "inconclusive"'
    : >s.scn
    exits 2 udonsim replay s.scn
    says 'the file is empty'
}

test_a_rule_that_was_never_tested_is_inconclusive() {
    scenario 'agree run' '0s A start'
    exits 0 udonsim replay s.scn
    scenario 'agree run' '0s A start' '1s B leave'
    exits 3 udonsim replay s.scn
    says '`agree run` was never tested'
}

test_an_expect_that_is_never_judged_does_not_pass() {
    scenario '0s A start' '1s B leave' '2s expect B run = 1'
    exits 2 udonsim replay s.scn
    says 's.scn:6: B cannot be observed'
    mv s.scn crash-1 # An artifact's lines are skipped, not refused.
    exits 3 udonsim replay crash-1
    says 'skipped crash-1:6: B cannot be observed: they are not in the instance'
}

test_an_artifact_names_the_actions_that_it_skips() {
    scenario '0s A start' '1s A wake'
    mv s.scn crash-1
    exits 0 udonsim replay crash-1
    says 'skipped crash-1:5: A cannot wake'
}

test_an_empty_or_damaged_artifact_is_refused() {
    mkdir process
    : >process/crash-1
    exits 2 udonsim replay process/crash-1
    says 'the file is empty'
    scenario '0s A strat'
    mv s.scn process/crash-1
    exits 2 udonsim replay process/crash-1
    says 'unknown action "strat"'
    printf 'some bytes of a fuzzer' >process/crash-1
    exits 0 udonsim replay process/crash-1
}

test_bad_input_is_exit_2_with_its_place() {
    scenario '0s A strat'
    exits 2 udonsim replay s.scn
    says 's.scn:4: unknown action "strat"; did you mean "start"?'
    scenario '0s A miss'
    exits 2 udonsim replay s.scn
    says 's.scn:4: '
    [[ ! -s stdout ]]
    exits 2 udonsim replay none.scn
    says 'none.scn: cannot read it'
    mkdir empty
    exits 2 udonsim replay empty "$one_heir"
    says 'no .scn file'
    exits 2 udonsim replay process
    says --seed
}

test_a_bad_file_does_not_hide_the_rest_of_its_folder() {
    scenario '0s A start'
    mkdir d
    echo oops >d/a.scn
    cp s.scn d/b.scn
    exits 2 udonsim replay d
    says '1 passed, 0 failed, 1 refused'
    grep -q 'd/a.scn:1: ' stderr
    exits 2 udonsim replay d --json
    says '"error": "d/a.scn:1: '
}

test_reads_standard_input() {
    exits 0 udonsim replay - < <(udonsim shrink - <"$one_heir")
    says 'breaks one-heir'
}

test_warns_of_a_player_who_never_joins() {
    scenario '0s A start' '1s A on stopped give b'
    exits 0 udonsim replay s.scn
    says 's.scn:5: warning: player "b" never joins, so naming them does nothing; did you mean "B"?'
    scenario '0s A on stopped give C' '1s C join'
    exits 0 udonsim replay s.scn
    [[ ! -s stderr ]]
}

test_refuses_more_startup_lines_than_can_be_performed() {
    printf '%s\n' 'udonsim 1' 'model memory' 'players A' >s.scn
    seq -f 'startup add k%g 1' 1001 >>s.scn
    exits 2 udonsim replay s.scn
    says 's.scn:1004: past the limit of 1000 `startup`'
}

test_shrink_prints_a_scenario_that_passes_a_replay() {
    scenario 'set jitter 30ms' 'assume lanes separate' '0.3s B announce' '0.41s A start updates' \
        '0.9s C join' '1.77s B lag 20ms' '2.23s A suspend' '9s A wake'
    udonsim shrink s.scn >small.scn
    printf '%s\n' 'players A B C' 'finds one-heir' '' '0s     A start' '1s     A suspend' |
        diff - <(tail -n 5 small.scn)
    exits 0 udonsim replay small.scn
    scenario '0s A start'
    exits 2 udonsim shrink s.scn
    says 'nothing to shrink'
}
