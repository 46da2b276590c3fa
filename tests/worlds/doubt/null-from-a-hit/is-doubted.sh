check 0 --no-assumptions
says doubted no-halt Physics.Raycast
lacks violated
