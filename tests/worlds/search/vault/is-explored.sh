seeds=300
check 0 --no-assumptions --search blind
lacks violated
check 1 --no-assumptions
says violated 'fields-agree: Vault: count' '7 of 7 network calls'
jq -e '[.models[0].properties[].findings[] | select(.standing == "violated")] |
    length > 0 and all(.seed == null and .actions <= 9)' out/results.json
exits 0 udonsim replay out/witnesses

# Neither the threads nor the clock change anything.
exits 1 udonsim check "$scene" --jobs 3 --seeds 300 --no-assumptions --out again
summary() { jq -c '.models[0] | [.digest, .runs, [.properties[].findings[].text]]' "$1/results.json"; }
[[ $(summary out) == "$(summary again)" ]]
cmp out/routes.txt again/routes.txt
