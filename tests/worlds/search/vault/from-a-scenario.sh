cp opens.txt opens.scn
exits 0 udonsim replay opens.scn
seeds=1 check 1 --no-assumptions --from opens.scn
says 'fields-agree: Vault: count'
exits 1 udonsim check opens.scn --seeds 1 --no-assumptions --out direct
[[ $(jq .models[0].digest out/results.json) == "$(jq .models[0].digest direct/results.json)" ]]

# Its own rules hold throughout.
sed 's/^players.*/&\nalways var Vault stage < 8/' opens.txt >ruled.scn
seeds=1 check 1 --no-assumptions --from ruled.scn
says rules-always

sed 's/^50s.*/50s A drop/' opens.txt >impossible.scn
check 2 --from impossible.scn
says 'impossible.scn:13: A cannot drop'
check 2 --from opens.scn --players 3
says 'it has 2 players'
check 2 --from opens.scn --search blind
exits 2 udonsim check process pen --from opens.scn
says 'one scene or model'
