seeds=300 check 1 --no-assumptions --only Locked
jq -e '[.models[0].properties[].findings[] | select(.standing == "violated") | [.subject, .actions]] ==
    [["Locked: stuck with phase = 1", 2]]' out/results.json
exits 0 udonsim replay out/witnesses
