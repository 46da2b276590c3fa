check 3 --no-assumptions
says gap Thing damaged recompile
lacks violated doubted
