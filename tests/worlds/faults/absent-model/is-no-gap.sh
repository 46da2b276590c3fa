check 0 --no-assumptions
grep -q Rock out/results.json
