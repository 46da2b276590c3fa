# The seed decides the order, so some spawn the second ball first and some do not.
for seed in {1..16}; do
    sed '/^$/,$d' return.scn >"seed-$seed.scn"
    cat >>"seed-$seed.scn" <<END
set random-seed $seed
0s A event Dispenser Shuffle
0s A interact Dispenser
0s expect A active First = true
END
done
exits 1 udonsim replay seed-*.scn
says 'passed seed-' 'FAILED seed-'
