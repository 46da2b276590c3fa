# untested RULE LINE
untested() {
    { head -n 4 own-copy.scn && printf '%s\n' "$@"; } >one.scn
    exits 3 udonsim replay one.scn
    says "the rule \`$1\` was never tested"
}

untested 'always "Purse[player 3]".count == 0' '1s A wait'
untested 'eventually Sum(Purse.count) == 0' '1s B suspend'
untested 'eventually Purse.count == 0' '1s A leave' '1s B leave'
echo 'eventually "Purse[player 3]".count >= 0' >rules.txt
seeds=10 check 3 --players 2 --rules rules.txt
says 'Purse[player 3]' never
