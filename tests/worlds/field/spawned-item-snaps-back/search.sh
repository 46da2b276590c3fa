seeds=200 check 1 --no-assumptions --assume early-packet=overwrites --rules rules.txt
says 'rules-always:' 'assume early-packet overwrites'
seeds=200 check 0 --no-assumptions --rules rules.txt
