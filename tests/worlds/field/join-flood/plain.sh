seeds=300 check 0
exits 0 cat out/results.json
says traffic-scales 'One join makes Canvas send'
