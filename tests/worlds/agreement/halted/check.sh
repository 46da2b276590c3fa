check 1 --no-assumptions --players 3
says 'no-halt: Fragile' 'no-halt: Mixed' 'violated fields-agree: Mixed: count'
lacks 'Fragile: count'
