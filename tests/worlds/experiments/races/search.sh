seeds=300 check 1 --no-assumptions --only Shop
says 'Shop: torn'
jq -e '[.models[0].properties[].findings[] | select(.subject == "Shop: torn")] |
    length == 1 and .[0].standing == "violated" and .[0].actions == 2' out/results.json
exits 0 udonsim replay out/witnesses
exits 1 udonsim replay "$(grep -l 'about "Shop: torn"' out/witnesses/*)" --fixed

exits 1 udonsim check "$scene" --jobs 3 --seeds 300 --no-assumptions --only Shop --out again
summary() { jq -c '.models[0] | [.digest, [.properties[] | .checks, .findings[].text]]' "$1/results.json"; }
[[ $(summary out) == "$(summary again)" ]]
seeds=300 check 0 --no-assumptions --only Shop --known out --out accepted
