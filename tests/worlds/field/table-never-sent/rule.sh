seeds=300 check 1 --no-assumptions --rules rule.txt
says 'violated rules-eventually:'
