seeds=50 check 0 --no-assumptions --assume exit-player=null
lacks 'no-halt:'
