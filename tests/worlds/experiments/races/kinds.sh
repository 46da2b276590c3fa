source "$here/experiments.sh"
race() { "$1" races-are-orderly 'A B C' "4s B $2" "4.03s C ${3:-$2}"; }

race breaks 'interact Shop'
says 'B and C act 30ms apart' 'count of Shop ends as 2' 'it ends as 1' 'PlayerData \"coins\" would be not set, and it is -100'
lacks 'only a warning'
for harmless in Spot Serial; do
    race breaks "interact $harmless"
    says 'the two count as one' 'only a warning'
done
race breaks 'click Left' 'click Right'
says 'as if only C had acted' 'only a warning'
race breaks 'click Red' 'click Blue'
says 'the text of Sign, as' 'only a warning'

breaks races-are-orderly 'A B C' '4s C interact Poll' '6s B interact Poll'
says 'Nobody acts but B, who sets count of Poll to 2' "A's client takes the object"
holds races-are-orderly 'A B C' '4s C interact Poll' '6s A interact Poll'
holds races-are-orderly 'A B C' '4s B interact Shop' '5s C interact Shop'

# Chance, the length of the gap, and a made-up answer are no faults.
for seed in {1..8}; do
    holds races-are-orderly 'A B C' "set random-seed $seed" '4s B interact Coins' '4.03s C interact Coins'
done
race holds 'interact Watch'
race holds 'interact Guess'
race holds 'click Left' 'interact Shop'

# What is no race is not passed as one that went well.
play races-are-orderly 'A B C' '4s B interact Shop' '5s C leave'
exits 3 udonsim replay it.scn --fixed
says 'could not be put to the test'

# A scenario that does not ask is told, and still passes.
race breaks 'interact Shop'
sed -i /^finds/d it.scn
exits 0 udonsim replay it.scn
says 'races-are-orderly is broken'
