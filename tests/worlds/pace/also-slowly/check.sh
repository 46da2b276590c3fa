check 1 --no-assumptions
says 'violated no-halt: Shop' 'violated no-halt: Latch'
lacks 'warning no-halt'
test "$(grep -c 'interact Shop' "$(grep -l 'interact Shop' out/witnesses/*)")" = 3
exits 1 udonsim replay out/witnesses --fixed

# The pause between B's own presses must not part the second from A's.
printf '%s\n' 'udonsim 1' 'model world' "scene $scene" 'players A B' '4s B interact Shop' \
    '4.1s A interact Latch' '4.3s B interact Latch' >race.scn
exits 1 udonsim replay race.scn
says 'Latch halted'
