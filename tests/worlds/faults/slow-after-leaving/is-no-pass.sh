printf 'udonsim 1\nmodel world\nplayers A B\nset settle 600s\n3s A interact Thing\n' >way-in.scn
# Leaving is the first disturbance, so none is finished, though some were planned.
check 3 --from way-in.scn --time 2s
says 'one run took over half of the time' 'with 7 disturbances'
