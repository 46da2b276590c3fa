seeds=100 check 1
exits 0 cat out/results.json
says no-halt words
