seeds=100 check 0 --no-assumptions --rules rule.txt
