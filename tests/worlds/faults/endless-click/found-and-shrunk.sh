# Each run spends 100 million instructions, which is too slow under the sanitizers.
program=$build/udonsim
seeds=1 check 1 --no-assumptions --players 1
says no-runaway 'in Interact, the event does not end'
(($(cat out/*/*no-runaway*.scn | grep -c '^[0-9]') == 1))
