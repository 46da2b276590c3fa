seeds=300 check 0 --no-assumptions --rules rule.txt
says 'a player is still asleep'
