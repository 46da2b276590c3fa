seeds=400 check 1 --no-assumptions --assume loading-events=dropped --rules rules.txt
says 'rules-agree:' 'assume loading-events dropped'
