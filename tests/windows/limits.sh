# Memory, and how the program ends when it cannot go on.
source "$SOURCE/tests/windows/wine.bash"

# Under wine, `ulimit -d` counts the memory that is committed. These threads reserve 4 GB.
test_threads_commit_only_the_memory_that_they_use() {
    project world
    exits 1 bash -c 'ulimit -d 700000 && udonsim-checked check world --seeds 200 --jobs 16'
    says 'Report: '
}

test_an_abort_says_why_and_is_no_verdict() {
    scene fails-an-assertion
    check 134
    grep -aq fails-an-assertion <(tr -d '\0' <stderr) # wine writes an assertion in UTF-16.
}
