# The halt may rest on the stand-in, but nobody is quick enough to meet it, so it hides nothing.
check 0 --no-assumptions
says 'warning no-halt: Shop' 'after entering'
lacks Inconclusive
