for shard in 1 2; do
    seeds=600 check 1 --no-assumptions --shard "$shard/2" --out "shard-$shard"
done
exits 1 udonsim report shard-1 shard-2 --out merged
jq -e '.models[0] | (.seeds | length) == 1 and .runs > 600 and
    ([.properties[].findings[] | select(.subject == "Vault: count")] | length) == 1' merged/results.json
