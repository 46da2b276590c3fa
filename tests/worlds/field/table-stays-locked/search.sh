# A plain search draws this assumption too, but needs some thousands of seeds.
seeds=300 check 1 --assume leave-order=left-first
exits 0 cat out/results.json
says 'Table: stuck'
