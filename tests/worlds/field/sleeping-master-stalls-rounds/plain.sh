seeds=500 check 0
exits 0 cat out/results.json
says 'Rounds: waits for a sleeper'
