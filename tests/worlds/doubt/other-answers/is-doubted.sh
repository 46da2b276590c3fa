seeds=20 check 0 --no-assumptions
says doubted fields-agree 'stand-ins=one'
lacks violated
