# libFuzzer targets run by hand: whatever they leave behind fails again in a replay.
[[ -x $BUILD/fuzz-process ]] || skip 'built without libFuzzer'

# Every file of that name, of which there is one at least, breaks the mutant's property.
each_fails_again() {
    local file
    for file; do
        exits 1 udonsim replay "$file"
        says 'BREAKS single-takeover'
    done
}

test_a_corpus_file_that_fails_only_under_the_flags() {
    exits 77 fuzz-process --mutant=no-latch -runs=0 "$SOURCE/corpus/process"
    each_fails_again out/fuzz/process/crash-*
}

test_libfuzzer_says_where_the_artifact_goes() {
    exits 77 fuzz-process --mutant=no-latch -runs=0 -artifact_prefix=kept/a- "$SOURCE/corpus/process"
    each_fails_again kept/a-crash-*
    exits 77 fuzz-process --mutant=no-latch -runs=0 -exact_artifact_path=one "$SOURCE/corpus/process"
    each_fails_again one
}

test_bytes_are_saved_as_text() {
    exits 77 fuzz-process --bytes --mutant=no-latch -seed=1 -runs=100000
    each_fails_again out/fuzz/process/crash-*
}

test_minimizing_an_artifact() {
    exits 77 fuzz-process --mutant=no-latch -runs=0 -exact_artifact_path=large "$SOURCE/corpus/process"
    exits 0 fuzz-process --mutant=no-latch -minimize_crash=1 -seed=1 -runs=500 large
    each_fails_again out/fuzz/process/minimized-from-*
    (($(wc -c out/fuzz/process/minimized-from-* | sort -n | awk 'NR == 1 { print $1 }') < $(wc -c <large)))
}

test_minimizing_a_file_that_does_not_name_the_mutant() {
    grep -v '^mutant\|^finds\|^#' <(
        udonsim check process --mutant no-latch --seeds 2000 --jobs 1 >/dev/null ||
            cat "$(ls out/witnesses/process-single-takeover-* | head -n 1)"
    ) >plain.scn
    exits 0 fuzz-process --mutant=no-latch -minimize_crash=1 -seed=1 -runs=500 \
        -exact_artifact_path=small plain.scn
    each_fails_again small
}

test_a_search_that_misses_what_it_is_for_is_inconclusive() {
    exits 3 fuzz-process --until=platform-consistent -seed=1 -runs=20
    says 'nothing broke platform-consistent'
    exits 0 fuzz-process -seed=1 -runs=20
}

test_fuzz_is_inconclusive_if_it_makes_no_run() {
    cp "$BUILD/udonsim" .
    printf '#!/bin/sh\n' >fuzz-process # A target that ends at once.
    chmod +x fuzz-process
    exits 3 ./udonsim fuzz process --jobs 1
    lacks Passed
    echo 'exit 5' >>fuzz-process
    exits 2 ./udonsim fuzz process --jobs 1
    says 'failed with status 5'
}

test_flags_that_libfuzzer_would_ignore_are_refused() {
    local flag
    for flag in mutant=no-latch set=latency=1s assume=lanes=separate no-assumptions players=2 \
        scene=a only=a rules=a until=one-heir save=a out=a bytes; do
        exits 2 fuzz-process -runs=0 "-$flag"
        says "write --$flag"
    done
    exits 2 fuzz-process -runs=0 --mutant no-latch
    says '--mutant=NAME'
    exits 2 fuzz-process -runs=0 --mutant=no-latch --mutant=cleanup-never
    says 'given twice'
    exits 2 fuzz-process --runs=0
    says 'unknown flag'
}

test_merging_keeps_a_smaller_set_that_reaches_as_much() {
    mkdir found kept again
    exits 0 fuzz-process -seed=1 -runs=300 found
    exits 0 fuzz-process -merge=1 kept found
    (($(ls kept | wc -l) > 0 && $(ls kept | wc -l) < $(ls found | wc -l)))
    exits 0 fuzz-process -merge=1 kept found
    says ' 0 new files'
}

test_a_forked_search_leaves_an_artifact_that_replays() {
    mkdir found
    exits 77 fuzz-process --mutant=no-latch -fork=1 -seed=1 -max_total_time=60 found
    each_fails_again out/fuzz/process/crash-*
}

test_what_a_merge_or_a_fork_cannot_do_is_refused() {
    mkdir found
    exits 2 fuzz-process -merge=1 "$SOURCE/corpus/process" found
    says 'name an empty folder before it'
    exits 2 fuzz-process -fork=1 --until=one-heir
    says 'cannot end a search under -fork'
}
