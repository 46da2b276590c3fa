seeds=400 check 0 --no-assumptions --assume loading-events=dropped --rules rules.txt
lacks 'rules-agree:'
