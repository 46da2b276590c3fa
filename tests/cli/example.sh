# The example world has one bug of each kind, and its mended twin has the cures that the manual prints.
buggy=$SOURCE/examples/world/Assets/Scenes/Main.unity
mended=$SOURCE/examples/mended/Assets/Scenes/Main.unity
rules=$SOURCE/examples/world/rules.txt

# Unsanitized, since these are searches.
check() { exits "$1" "$BUILD/udonsim" check "$2" --rules "$rules" --jobs 1 --verbose "${@:3}"; }

# cured 'VERDICT PROPERTY: SUBJECT' [WORDS]...: the check printed that finding. Its witness says the
# words and fails --fixed, and passes --fixed on the mended scene.
cured() {
    local witness
    witness=$(awk "/^  $1/ { seen = 1 } seen && / replay / { print \$NF; exit }" found)
    exits 1 udonsim replay "$witness" --fixed
    says "${@:2}"
    exits 0 udonsim replay "$witness" --fixed --scene "$mended"
}

test_each_bug_is_found_at_its_line_and_its_cure_passes() {
    check 1 "$buggy" --seeds 2000 --no-assumptions
    cp stdout found
    cured 'violated no-halt: DepartedPlayer' 'DepartedPlayer.cs:20: in Interact name = newest.displayName;'
    cured 'violated fields-agree: NoSetOwner' 'NoSetOwner.cs:12: in Interact'
    cured 'violated fields-agree: NoRequestSerialization' 'NoRequestSerialization.cs:14: in Interact'
    cured 'violated races-are-orderly: Shop: torn' 'PlayerData "spent"'
    cured 'violated can-go-on: Table: stuck' 'Table.cs:19: in SitOrStand'
    cured 'warning no-departed-player: Table' 'Table.cs:19: in SitOrStand'
    cured 'warning joiners-see-the-same: SecretDoor' 'SecretDoor.cs:17: in Open'
    cured 'warning traffic-scales: Scoreboard' 'Scoreboard.cs:25: in OnPlayerJoined'
    cured 'violated rules-agree' 'EventOnly count'
}

# What is left is the warning that two clicks at once count as one, on the three plain counters.
test_a_fresh_check_finds_none_of_them_in_the_mended_world() {
    check 0 "$mended" --seeds 4000 --no-assumptions
    lacks unexercised stale
    grep -E '^  (violated|conditional|doubted|warning) [a-z-]+:' stdout >findings
    exits 1 grep -vE 'races-are-orderly: (Counter|NoSetOwner|NoRequestSerialization): two count as one' findings
}

# A departure can be announced before the object has its new owner, or with no such news at all.
test_the_cures_fail_under_no_assumption() {
    check 0 "$mended" --seeds 2000
    for order in left-first left-only; do
        check 0 "$mended" --seeds 500 --only Table --no-assumptions --assume leave-order=$order --strict
    done
}

test_a_resend_after_a_join_makes_up_for_a_lost_first_packet() {
    local lost=(--seeds 300 --no-assumptions --assume join-snapshot=lost)
    check 1 "$mended" --only Counter "${lost[@]}"
    check 0 "$mended" --only Scoreboard "${lost[@]}" --strict
}

test_the_manual_prints_only_cures_that_are_in_the_mended_world() {
    sed 's/^ *//' "$SOURCE"/examples/mended/Assets/Scripts/*.cs >simulated
    sed -sn '/^```csharp/,/^```$/{/^```/d; s/^ *//; s| *//.*||; p}' "$SOURCE/docs/checks.md" >printed
    test -s printed
    # The cure for a sleeper runs in tests/worlds/field/sleeping-master-stalls-rounds-fixed.
    exits 1 grep -vxF -f simulated <(grep -v IsFirstAwakePlayer printed)
}
