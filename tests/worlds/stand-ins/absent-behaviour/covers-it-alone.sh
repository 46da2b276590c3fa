remove_program Helper
exits 3 udonsim replay clicks.txt
says Helper
lacks 'but it is'
check 3 --no-assumptions
says gap Helper '1 of 2'
lacks violated doubted
