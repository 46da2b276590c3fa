for going in leave crash suspend; do
    printf '%s\n' 'udonsim 1' 'model world' "scene $scene" 'players A B C' "0s A $going" >gone.scn
    exits 0 udonsim replay gone.scn
    says 'breaks fields-agree' 'only a warning' 'after entering'
done
