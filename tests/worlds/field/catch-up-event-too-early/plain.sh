seeds=1000 check 0
exits 0 cat out/results.json
says 'all along, Plume is'
