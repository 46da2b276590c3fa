seeds=200 check 0 --no-assumptions --assume leave-order=left-first --rules rule.txt
