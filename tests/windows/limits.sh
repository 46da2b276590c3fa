# What Windows is meaner with than Linux.
source "$SOURCE/tests/windows/wine.bash"

# Under wine, `ulimit -d` counts the memory that is committed. These threads reserve 4 GB.
test_threads_commit_only_the_memory_that_they_use() {
    project world
    exits 1 bash -c 'ulimit -d 700000 && udonsim-checked check world --seeds 200 --jobs 16'
    says 'Report: '
}

test_running_out_of_memory_is_no_verdict() {
    project world
    exits 134 bash -c 'ulimit -v 8000000 && udonsim-checked check world --seeds 2000 --jobs 64'
    says memory
}
