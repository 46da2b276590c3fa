check 1 --no-assumptions
says violated no-halt light
