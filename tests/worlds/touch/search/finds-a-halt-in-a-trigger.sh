check 1 --no-assumptions
says no-halt
says 'move to Bin'
lacks 'never raise'
