seeds=200 check 1 --no-assumptions --out first
# As if each failure had been rare then.
jq '.models[0].properties[].subjects[]?.runs = 1' first/results.json >rare.json
seeds=200 check 0 --no-assumptions --known first
lacks 'times as frequent'
seeds=200 check 0 --no-assumptions --known rare.json --from first
says 'times as frequent'
