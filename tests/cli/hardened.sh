# `--set hardened`. The searches use the unsanitized program.
fast=$BUILD/udonsim

verdict() {
    jq -r --arg name "$1" '.models[0].properties[] | select(.name == $name).verdict' out/results.json
}

test_a_kept_promise_is_held_and_what_cannot_apply_is_only_a_remark() {
    exits 0 "$fast" check process --set hardened=on --no-assumptions --seeds 300
    says 'remark: suspension-claim: Not checked: cannot apply'
    [[ $(verdict run-ends-once) == held && $(verdict one-heir) == known ]]
    [[ -z $(verdict suspension-claim) ]]
    grep -q 'suspension-claim.*cannot apply' out/report.md
    grep -q 'suspension-claim.*cannot apply' out/report.html
}

# The original breaks it too, and more simply, so shrinking would like to go back to that.
test_a_broken_promise_fails_the_check_with_a_witness_of_the_same_design() {
    exits 1 "$fast" check memory --set hardened=without-saved-type --no-assumptions --seeds 500
    [[ $(verdict save-survives) == violated ]]
    grep -qx 'set hardened without-saved-type' out/witnesses/memory-save-survives-*
    exits 0 udonsim replay --fixed --set hardened=on out/witnesses/memory-save-survives-*
}

test_a_search_draws_the_assumptions_that_only_this_design_can_feel() {
    exits 0 "$fast" check memory --set hardened=on --seeds 300
    jq -e '.. | objects | select(.name == "timer-clock") | .count > 0' out/results.json
}

test_the_remaining_findings_have_witnesses() {
    exits 0 udonsim replay "$SOURCE/corpus/hardened"
}

test_an_unknown_cure_is_refused() {
    exits 2 udonsim check pen --set hardened=without-repairs
    says 'without-repair'
}
