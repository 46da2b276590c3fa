check 0 --no-assumptions
says 'warning no-halt: Shop' 'less than 0.5s after entering' \
    'warning no-halt: Door' 'less than 0.3s after their own last action'
lacks violated
exits 0 udonsim replay out/witnesses
check 1 --no-assumptions --strict

printf '%s\n' 'udonsim 1' 'model world' "scene $scene" 'players A' '0.1s A interact Shop' >hasty.scn
exits 0 udonsim replay hasty.scn
says 'only a warning' 'after entering'
exits 1 udonsim replay hasty.scn --strict
echo '1s expect A var Shop stock != null' >>hasty.scn
exits 1 udonsim replay hasty.scn
says expected

# A player has entered when their world starts, however long the join took.
printf '%s\n' 'udonsim 1' 'model world' "scene $scene" 'players A' '0s A lag 2s' '1s A leave' '2s A join' \
    '6.3s A interact Shop' >lagged.scn
exits 0 udonsim replay lagged.scn
says 'less than 0.5s after entering'

# A baseline's warning does not accept the same halt once anyone can meet it.
mv out accepted
sed 's/=0.45/=9.0/' "$here/pace/too-quick/Shop.uasm" >slow.uasm
mkdir slow && mv slow.uasm slow/Shop.uasm && cp "$here/common.inc" slow
"$build/build-world" slow slow-world
cp "slow-world/$(compiled Shop)" "$(compiled Shop)"
check 1 --no-assumptions --known accepted
says 'violated no-halt: Shop'
