# B's clock rounds badly at one early moment, which is no matter of haste.
printf '%s\n' 'udonsim 1' 'model world' "scene $scene" 'players A B C' '1s A leave' '1.26s B click Up' >rounds.scn
exits 1 udonsim replay rounds.scn
says 'fields-agree is broken'
lacks 'only a warning'
