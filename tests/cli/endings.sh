# Checks that end by the clock, a signal or a failed write. Each of these scenes would run for ever,
# so `timeout` is no measure of speed: it only turns a hang into a failure.
source "$SOURCE/tests/cli/toy/toy.sh"

# in_background OPTION...: starts a check, as $pid.
in_background() {
    udonsim-toy check Main.toy --jobs 1 "$@" >stdout 2>stderr &
    pid=$!
    trap 'kill -KILL $pid 2>/dev/null || true' EXIT
}

# ends_with CODE SIGNAL
ends_with() {
    local code=0
    last_command="kill -$2"
    kill "-$2" "$pid"
    wait "$pid" 2>/dev/null || code=$?
    trap - EXIT
    ((code == $1)) || fail "exited $code, not $1"
}

test_an_endless_run_is_left_out_of_the_seeds_done() {
    scene endless-when-overloaded
    exits 3 timeout 60 udonsim-toy check Main.toy --time 1s --jobs 3
    says 'it took over half of the time'
    local ranges range
    ranges=$(jq -r '.models[0].seeds[] | "\(.first)..\(.last)"' out/results.json)
    for range in $ranges; do
        timeout 60 udonsim-toy check Main.toy --seeds "$range" --out "part-$range" >/dev/null || (($? == 3))
    done
    udonsim-toy report part-* --out whole >/dev/null || (($? == 3))
    holds "(.models[0] | [.runs, .digest]) == $(jq '.models[0] | [.runs, .digest]' whole/results.json)"
}

test_time_ends_a_load_and_a_run_that_heeds_nothing() {
    for trait in endless-to-load deaf-when-overloaded; do
        scene
        check 0
        scene $trait
        exits 3 timeout 60 udonsim-toy check Main.toy --time 100ms --json
        says 'The time ran out'
        cmp stdout out/results.json
        holds '.verdict == "inconclusive" and .unfinished'
        exits 3 udonsim-toy report out --out again
    done
}

test_time_ends_the_shrinking_and_keeps_the_finding() {
    scene misses endless-to-shrink
    exits 1 timeout 60 udonsim-toy check Main.toy --seeds 20 --time 1s --jobs 1
    says 'no time to shrink' 'violated hits'
    holds '[found.shrunk] == [false]'
    scene misses
    exits 0 udonsim-toy replay out/witnesses
}

test_a_finding_survives_a_signal_or_a_kill_while_shrinking() {
    scene misses endless-to-shrink
    for ending in '1 TERM' '1 INT' '137 KILL'; do
        rm -rf out
        in_background --seeds 20
        wait_until grep -q '"verdict": "failed"' out/results.json
        ends_with $ending
        holds '.verdict == "failed" and [found.shrunk] == [false]'
        grep -q '^# udonsim: Failed' out/report.md
    done
}

test_a_search_that_is_stopped_is_no_pass() {
    scene
    for ending in '3 TERM' '3 INT' '137 KILL'; do
        check 0
        in_background --time 1h
        wait_until grep -q '"unfinished": true' out/results.json
        ends_with $ending
        holds '.verdict == "inconclusive" and .unfinished'
        exits 3 udonsim-toy report out --out again
        says 'The search was stopped'
    done
}

test_a_timed_search_equals_its_seeds() {
    exits 0 "$BUILD/udonsim" check pen --time 500ms --jobs 1
    exits 0 "$BUILD/udonsim" check pen --out whole --seeds "$(jq '.models[0].runs' out/results.json)"
    holds ".models[0].digest == $(jq '.models[0].digest' whole/results.json)"
}

test_only_the_final_witnesses_and_diagrams_are_left() {
    scene misses
    check 1
    test "$(ls out/witnesses out/diagrams | grep -c toy-hits)" = 2
    cp out/diagrams/toy-hits.svg out/diagrams/mine.svg
    scene
    check 0
    test "$(ls out/diagrams)" = mine.svg
    exits 0 test -e out/witnesses/toy-hits-*
}

test_a_failed_write_leaves_one_whole_set() {
    scene misses
    check 1 --out failed
    scene
    check 0
    cp -r out before
    # The witness and the diagram fit, and report.html does not.
    exits 2 bash -c 'trap "" XFSZ; ulimit -f 16; udonsim-toy report failed'
    says 'cannot write it'
    diff <(cd before && find . -type f | sort | xargs cksum) <(cd out && find . -type f | sort | xargs cksum)
}

test_two_checks_into_one_folder_leave_one_whole_set() {
    scene misses
    mv Main.toy Bad.toy
    scene
    for _ in 1 2 3; do
        udonsim-toy check Bad.toy --seeds 20 --jobs 1 >/dev/null &
        check 0
        wait $! || (($? == 1))
        udonsim-toy report out --out again >/dev/null || (($? == 1))
        diff <(head -n 3 out/report.md) <(head -n 3 again/report.md)
        diff <(grep '<h1>' out/report.html) <(grep '<h1>' again/report.html)
        diff <(grep '<testsuite' out/junit.xml) <(grep '<testsuite' again/junit.xml)
    done
}

test_someones_own_files_are_not_replaced() {
    scene misses
    check 1 --out saved
    for name in report.md report.html junit.xml results.json diagrams/toy-hits.svg; do
        rm -rf out && mkdir -p out/diagrams && echo mine >out/$name
        check 2
        says "out/$name: udonsim did not write this"
        exits 2 udonsim-toy report saved
        test "$(cat out/$name)" = mine
    done
}

test_a_link_is_written_through() {
    scene
    mkdir out && touch site.html && ln -s ../site.html out/report.html
    check 0
    test -L out/report.html
    grep -q '<h1>Passed' site.html
}
