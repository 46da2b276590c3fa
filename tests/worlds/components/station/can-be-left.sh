# A search for a way on also gets up from a seat.
printf '%s\n' 'udonsim 1' 'model world' "scene $scene" 'players A' 'possible Seat.outs > 0 && Seat.lives == 0' \
    '0s A interact Seat' >seated.scn
exits 0 udonsim replay seated.scn
lacks rules-possible
