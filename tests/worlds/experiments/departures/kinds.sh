source "$here/experiments.sh"
leave() { "$1" "$2" 'A B' "4s B interact $3" "6s B ${4:-leave}"; }

leave breaks can-go-on Locked
says 'After B has gone, Locked is stuck: phase stays 1' "player still holds B's id"
lacks 'only a warning'
leave breaks can-go-on Locked crash
for cured in Swept Reset Timed; do
    leave holds can-go-on $cured
done
leave holds can-go-on Swept crash

# One variable is enough where it would have gone on moving.
breaks can-go-on 'A B' '4s B interact Turns' '5s A interact Turns' '7s B leave'
says 'Turns is stuck' 'nobody can change turn' "first still holds B's id"
lacks 'only a warning'
breaks can-go-on 'A B' '4s B interact Lift' '5s B leave'
says 'Lift is stuck: busy stays true' 'only a warning'

holds can-go-on 'A B' '4s A interact Hosted' '6s B leave'

# What only a join changes is no game that could go on.
play can-go-on 'A B' '4s B interact Welcome' '6s B leave'
exits 3 udonsim replay it.scn --fixed
lacks stuck

leave breaks no-departed-player Locked
says 'player of Locked still holds their id, 2'
leave holds no-departed-player Swept
leave holds no-departed-player Score

# A warning of something else does not keep a witness from passing.
leave breaks no-departed-player Locked
sed -i 's/^finds.*/&\nabout "Swept"/' it.scn
exits 0 udonsim replay it.scn --fixed
sed -i 's/^about.*/about "Locked"/' it.scn
exits 1 udonsim replay it.scn --fixed
