seeds=100 check 0
