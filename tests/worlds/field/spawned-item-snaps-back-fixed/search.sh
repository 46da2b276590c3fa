seeds=200 check 0 --no-assumptions --assume early-packet=overwrites --rules rules.txt
