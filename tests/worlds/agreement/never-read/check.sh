check 1 --no-assumptions --set stand-ins=zero
says 'violated fields-agree: '{Reader,Publisher,Plain}': count' 'warning fields-agree: Scratch: count' \
    'only a warning, because OnPreSerialization'

# A packet of an instance that has closed was not lost.
printf '%s\n' 'udonsim 1' 'model world' "scene $scene" 'players A B' '4s A interact Scratch' '6s A leave' \
    '7s B leave' '8s A join' '9s B join' >reopened.scn
exits 1 udonsim replay reopened.scn
says 'only a warning, because OnPreSerialization'

# Nor does it matter what a player who has crashed was about to send.
printf '%s\n' 'udonsim 1' 'model world' "scene $scene" 'players A B C' '4s B interact Scratch' '4s B crash' >crashed.scn
exits 1 udonsim replay crashed.scn
says 'only a warning, because OnPreSerialization'
