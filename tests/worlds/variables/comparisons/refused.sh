# refused CONDITION CAUSE: in a file of rules, and in an `expect`.
refused() {
    printf '# A comment.\nalways %s\n' "$1" >rules.txt
    check 2 --rules rules.txt
    says 'rules.txt:2: ' "$2"
    { head -n 4 hold.scn && echo "1s expect A $1"; } >one.scn
    exits 2 udonsim replay one.scn
    says 'one.scn:5: ' "$2"
}

refused 'var Thing one != "four"' 'it is a number, and "four" is not'
refused 'var Thing one != 1x' 'it is a number'
refused 'var Thing one != 1.5' 'it is a whole number'
refused 'var Thing tenth < NaN' 'it is a number'
refused 'var Thing list >= 0' 'it is an array, not a number'
refused 'var Thing list != 0' 'it is an array; write'
refused 'var Thing list != [a]' 'it is an array; write'
refused 'var Thing names != [a]' 'it is an array; write'
refused 'var Thing place != "(1, 2)"' 'write its 3 numbers'
refused 'var Thing place > 0' 'it is a vector, not a number'
refused 'var Thing ok != 1' 'it is true or false'
refused 'var Thing word > 0' 'it is text, not a number'
refused 'text Sign < 5' 'it is text, not a number'
