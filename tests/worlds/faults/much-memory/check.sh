# The run at a human pace has a budget of its own, so the failure recurs there.
printf '%s\n' 'udonsim 1' 'model world' "scene $scene" 'players A B' '1s A interact Hoard' >press.scn
exits 1 udonsim replay press.scn
says 'breaks fields-agree'
lacks 'only a warning' 'more memory'
