seeds=300 check 1
exits 0 cat out/results.json
says 'Jukebox: reset by a join'
