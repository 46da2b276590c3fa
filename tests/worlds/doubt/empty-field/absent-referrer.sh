remove_program Wiring
check 0 --no-assumptions
lacks violated doubted
