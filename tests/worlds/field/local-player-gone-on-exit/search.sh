seeds=50 check 0 --no-assumptions --assume exit-player=null
says 'no-halt:' 'assume exit-player null'
