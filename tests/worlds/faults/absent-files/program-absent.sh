remove_program Door
check 3 --no-assumptions
says gap Door
