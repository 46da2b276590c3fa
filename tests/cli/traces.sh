# Long runs. tests/worlds/traces has what a trace says.

long_run() {
    build-world "$SOURCE/tests/worlds/traces/table" world
    printf '%s\n' 'udonsim 1' 'model world' 'scene world/Assets/Scenes/Main.unity' 'players A' \
        '1s A event Scribe Write' '45s A event Table Break' >long.scn
}

# Its 4,000 arrays come to 128 MB. The sanitized program cannot run under such a limit.
test_a_full_trace_is_not_held_in_memory() {
    long_run
    exits 1 bash -c 'ulimit -v 80000 && exec "$BUILD/udonsim" replay long.scn --full-trace'
    [[ $(grep -c '=> Scribe: cells\[0\] = ' stdout) == 4000 ]]
    says 'cells[0] = 4000' 'BREAKS no-halt'
}

test_a_long_run_has_a_diagram() {
    long_run
    exits 1 "$BUILD/udonsim" replay long.scn --svg long.svg
    grep -q 'Breaks no-halt' long.svg
    (($(wc -c <long.svg) < 30000))
}
