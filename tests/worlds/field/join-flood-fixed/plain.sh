seeds=300 check 0
