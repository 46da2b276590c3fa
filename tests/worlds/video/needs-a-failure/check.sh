check 1 --no-assumptions
says 'violated no-halt: Television' 'set failed-loads'
lacks 'set load-' 'set video-length'
check 0 --no-assumptions --set failed-loads=none
