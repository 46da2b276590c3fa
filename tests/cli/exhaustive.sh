# `check --exhaustive`. The longer searches use the unsanitized program.
fast=$BUILD/udonsim

# same_results A B: but for the time taken and where the witnesses lie.
same_results() {
    local filter='del(.. | .elapsed_us?, .scenario?)'
    cmp <(jq -S "$filter" "$1/results.json") <(jq -S "$filter" "$2/results.json")
}

verdict() {
    jq -r --arg name "$1" '.models[0].properties[] | select(.name == $name).verdict' out/results.json
}

test_process_holds_its_guarantees_in_three_lines() {
    exits 0 "$fast" check process --exhaustive 3
    says 'Covered every schedule of up to 3 lines for 3 players'
    for property in generation-rejection single-takeover cleanup-skip; do
        [[ $(verdict $property) == held ]]
    done
    exits 0 udonsim replay out/witnesses
}

test_their_mutants_are_killed() {
    local pair
    for pair in {no-run-check,run-check-at-least,no-owner-check}:generation-rejection \
        no-latch:single-takeover cleanup-{always,never}:cleanup-skip; do
        exits 1 "$fast" check process --exhaustive 3 --players 2 --mutant "${pair%:*}"
        [[ $(verdict "${pair#*:}") == violated ]]
    done
}

test_a_mutant_that_needs_more_lines_is_no_pass() {
    exits 3 udonsim check process --exhaustive 1 --mutant cleanup-always
    says 'It may need more lines'
}

test_every_report_gives_the_bounds() {
    exits 0 udonsim check --exhaustive 1 --set latency=100ms --assume packet-loss=possible
    mv stdout summary
    for file in summary out/report.md out/report.html; do
        exits 0 sed 's/\\//g' "$file"
        says 'of up to 1 line for 3 players' '0ms, 60ms, 260ms or 900ms' 'on stopped start' \
            'starts up with: register x synced' 'move 1 0 0' 'lag down 300ms, miss.' \
            'except as the command pins them' 'Longer schedules were not tried'
    done
    says 'check pen --exhaustive 1 --set'
}

test_threads_and_shards_change_nothing() {
    local shard
    exits 0 "$fast" check --exhaustive 2 --jobs 1 --out one
    exits 0 "$fast" check --exhaustive 2 --jobs 3 --out three
    same_results one three
    for shard in 1 2 3; do
        exits 0 "$fast" check --exhaustive 2 --shard $shard/3 --out $shard
        says 'Covered only some schedules'
        lacks 'every schedule'
    done
    exits 0 udonsim report 3 1 2 --out merged
    same_results one merged
    exits 3 udonsim report 1 3 --out some
    says 'A shard is missing (2/3)' 'Covered only some schedules'
    lacks 'every schedule'
    exits 2 udonsim report 1 1 --out twice
    exits 2 udonsim report one 2 --out twice
    says 'may be counted already'
}

test_a_search_that_is_cut_short_is_no_pass() {
    exits 3 "$fast" check process --exhaustive 6 --time 300ms
    says 'stopped before it had tried every schedule' 'Covered only some schedules'
}

test_rules_are_judged_on_states_that_a_hash_would_merge() {
    echo 'always warnings < 2' >rules
    exits 1 "$fast" check process --exhaustive 2 --players 1 --rules rules
}

test_what_it_cannot_do_is_refused() {
    exits 2 udonsim check "$SOURCE/examples/world/Assets/Prefabs/Counter.prefab" --exhaustive 2
    says 'cannot check Counter.prefab: a world has too many actions' 'Leave the option out'
    exits 2 udonsim check --exhaustive 7
    says 'from 1 to 6'
    exits 2 udonsim check --exhaustive 2 --seeds 5
    says 'takes no --seeds'
    exits 2 udonsim check --exhaustive 2 "$SOURCE/corpus/process/finding-one-heir.scn"
    says 'takes no --from'
    exits 2 udonsim check --exhaustive 2 --players 5
    says 'at most 4 players'
    [[ ! -e out ]]
}
