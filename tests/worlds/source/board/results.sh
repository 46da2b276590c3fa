# marks FILE LINE...: of those lines, in $out/results.json.
marks() {
    local all
    all=$(jq -r --arg file "Assets/$1" '.models[0].code.listings[] | select(.file == $file).marks' "$out/results.json")
    for line in "${@:2}"; do printf %s "${all:line-1:1}"; done
}

check 1 --no-assumptions --search blind --out whole
out=whole
# A test, the arm that ran, the one that did not, a halt, what follows it, a brace and dead #if.
[[ $(marks Board.cs 18 20 24 30 31 32 44 64 69) == '++-+?..+-' ]]
[[ $(marks Panel.cs 10) == - ]]
[[ -z $(marks Remote.cs 10) ]] # It is not networked.
[[ $(jq -c '.models[0].properties[] | select(.name == "no-halt").findings[0].places | map([.role, .line])' \
    whole/results.json) == '[["fault",30],["caller",20]]' ]]

# Shards that each ran only some lines add up, with no project at hand.
shard_without_line() {
    check 1 --no-assumptions --search blind --shard "$1/2" --out "shard$1"
    jq --argjson line "$2" '.models[0].code.listings[0].marks |= .[:$line - 1] + "-" + .[$line:]' \
        "shard$1/results.json" >edited.json
    mv edited.json "shard$1/results.json"
}
shard_without_line 1 20
shard_without_line 2 64
out=shard1 && [[ $(marks Board.cs 20 64) == -+ ]]
mv Assets Hidden
exits 1 udonsim report shard1 shard2 --out merged
out=merged && [[ $(marks Board.cs 20 24 64) == +-+ ]]
says 'Assets/Board.cs:30: in Grow' 'Assets/Board.cs:20: called from Interact'
mv Hidden Assets

# A baseline that knew only compiled names still matches, as does one from before a rename.
mkdir earlier
jq 'walk(if type == "object" and .compiled_subject then .subject = .compiled_subject | del(.compiled_subject, .places) else . end)
    | del(.models[].code)' whole/results.json >earlier/results.json
grep -q '"Board: Int32Array.ctor in a method called from Early"' earlier/results.json
check 0 --no-assumptions --search blind --known earlier
sed -i 's/Grow/Widen/' Assets/Board.cs
check 0 --no-assumptions --search blind --known whole
grep -q 'Int32\[\] in Widen' out/results.json

sed -i 's/"marks": "./"marks": "/' whole/results.json
exits 2 udonsim report whole
says '"marks" is missing or wrong'
