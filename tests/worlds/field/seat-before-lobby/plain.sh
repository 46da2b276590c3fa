seeds=1500 check 0
exits 0 cat out/results.json
says joiners-see-the-same 'seated: 0'
