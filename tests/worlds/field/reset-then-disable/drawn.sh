# A search draws the assumptions for worlds by itself, but neither of the two that it must be given.
seeds=1000 check 0
says 'conditional fields-agree:'
grep -q 'inactive-send=waits' out/results.json
exits 1 grep -E 'set-owner|packet-loss' out/results.json
check 1 --no-assumptions --assume packet-loss=possible
says 'assume packet-loss possible'
