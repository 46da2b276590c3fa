check 1 --no-assumptions
says 'violated no-halt: Broken' 'warning no-halt: Fragile' 'frame rate as low as'
lacks 'violated no-halt: Fragile'
grep -q 'set idle-frame 320ms' "$(grep -l 'interact Fragile' out/witnesses/*)"
test "$(grep -c idle-frame "$(grep -l 'interact Broken' out/witnesses/*)")" = 0

check 1 --no-assumptions --set idle-frame=0ms
lacks 'no-halt: Fragile'
