seeds=100 check 0
exits 0 cat out/results.json
says 'Counter: two count as one'
