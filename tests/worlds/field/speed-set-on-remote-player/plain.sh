seeds=50 check 1
exits 0 cat out/results.json
says no-halt SetWalkSpeed
