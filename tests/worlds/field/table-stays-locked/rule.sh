seeds=200 check 1 --no-assumptions --assume leave-order=left-first --rules rule.txt
says 'violated rules-possible:'
