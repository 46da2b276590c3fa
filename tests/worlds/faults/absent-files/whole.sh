check 0 --no-assumptions
