check 0 --no-assumptions
says no-halt 'only a warning, because it happens as they leave'
