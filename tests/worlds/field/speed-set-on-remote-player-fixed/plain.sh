seeds=50 check 0
