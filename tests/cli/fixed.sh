# `replay --fixed`: a bug that merely did not show is not mended.
scene=world/Assets/Scenes/Main.unity
bug=('Increment count' 'RequestSerialization self')
cure=(Claim "${bug[@]}")

# Builds a world whose Counter does this on a click, with any outline in case/scene.txt.
world() {
    mkdir -p case
    cp "$SOURCE/tests/worlds/common.inc" case
    printf '%s\n' '.include common.inc' '.sync count, none' 'on _interact' "$@" end >case/Counter.uasm
    printf '%s\n' '.include common.inc' '.sync count, none' 'on Ring' end >case/Bell.uasm
    rm -rf world
    build-world case world
}

outline() {
    mkdir -p case
    printf '%s\n' "$@" >case/scene.txt
}

# Writes w.scn. The first of these lines is its sixth.
witness() {
    printf '%s\n' 'udonsim 1' 'model world' "scene $scene" 'players A B' 'finds fields-agree' "$@" >w.scn
}

remove_program() {
    rm "world/Assets/SerializedUdonPrograms/$(sed -n 's/^guid: //p' "world/Assets/Programs/$1.asset.meta").asset"
}

test_passes_only_once_the_bug_is_gone() {
    witness '0s B interact Counter' '1s expect A var Counter count = 0'
    world "${bug[@]}"
    exits 0 udonsim replay w.scn
    exits 1 udonsim replay w.scn --fixed
    says 'fields-agree is broken'
    world "${cure[@]}"
    exits 0 udonsim replay w.scn --fixed
    says 'does not judge its 1 `expect` line'
}

test_a_setting_can_be_the_cure() {
    local file=$SOURCE/corpus/process/finding-takeover-before-update.scn
    exits 1 udonsim replay --fixed "$file"
    says 'takeover-before-update is broken'
    exits 0 udonsim replay --fixed "$file" --set takeover-fix=on
}

test_a_renamed_or_duplicated_object_is_refused() {
    witness '0s B interact Counter'
    outline Counted '  BoxCollider' '  Udon Counter'
    world "${bug[@]}"
    exits 2 udonsim replay w.scn --fixed
    says 'w.scn:6: unknown object "Counter"; did you mean "Counted"?'
    outline 'Counter[0] prefab Counter' 'Counter[1] prefab Counter'
    world "${bug[@]}"
    exits 2 udonsim replay w.scn --fixed
    says 'w.scn:6: ' 'Counter[0]'
}

test_every_skipped_line_is_named() {
    witness '0s B interact Counter' '1s C join' '2s C interact Counter'
    seq -f '%gs B interact Counter' 3 30 >>w.scn
    outline 'Counter inactive' '  BoxCollider' '  Udon Counter'
    world "${bug[@]}"
    exits 3 udonsim replay w.scn --fixed
    says 'skipped w.scn:6: B cannot interact: ' 'skipped w.scn:8: C cannot' 'skipped w.scn:36'
    lacks w.scn:7
    (($(grep -c skipped stdout) == 30))
}

test_a_fix_that_breaks_something_else_fails() {
    witness '0s B interact Counter'
    world 'DisplayName me, log' "${bug[@]}"
    mv world halts
    world "${bug[@]}"
    exits 1 udonsim replay w.scn --fixed --scene halts/Assets/Scenes/Main.unity
    says 'no-halt is broken'
    world "${cure[@]}"
    echo 'always var Counter count = 0' >rules.txt
    exits 1 udonsim replay w.scn --fixed --rules rules.txt
    says 'rules-always is broken'
}

test_a_fix_that_breaks_something_under_an_assumption_is_inconclusive() {
    witness 'assume set-owner confirmed' '0s B interact Counter'
    world Claim 'IsOwner object, ok' 'Not ok, ok' 'require ok' 'DisplayName =null, log'
    exits 3 udonsim replay w.scn --fixed
    says 'no-halt is broken'
}

test_a_doubted_halt_that_still_happens_is_inconclusive() {
    witness
    sed -i s/fields-agree/no-halt/ w.scn
    world end 'on _start' 'DisplayName me, log'
    exits 0 udonsim replay w.scn
    says 'no-halt is doubted'
    exits 3 udonsim replay w.scn --fixed
    says 'no-halt is doubted'
}

test_a_file_must_say_what_is_to_be_mended() {
    world "${cure[@]}"
    witness '0s B interact Counter' '1s expect A var Counter count = 5'
    sed -i /^finds/d w.scn
    exits 2 udonsim replay w.scn --fixed
    says 'no `finds` line'
    witness '0s B interact Counter'
    sed -i s/fields-agree/rules-agree/ w.scn
    exits 3 udonsim replay w.scn --fixed
    says 'no rule that could break rules-agree'
}

test_a_gap_elsewhere_is_only_mentioned() {
    witness '0s B interact Counter'
    world "${cure[@]}"
    remove_program Bell
    exits 0 udonsim replay w.scn --fixed
    says 'did not meet this gap' Bell
}

test_a_gap_on_the_object_is_inconclusive() {
    witness '0s B interact Counter'
    outline Counter '  BoxCollider' '  Udon Counter' '  Udon Bell'
    world "${cure[@]}"
    remove_program Bell
    exits 3 udonsim replay w.scn --fixed
    says 'a gap could matter'
}

test_a_gap_behind_a_button_is_inconclusive() {
    witness '0s B click Push'
    outline Push '  Button m_OnClick: send(Counter, _interact)'
    world "${cure[@]}"
    exits 0 udonsim replay w.scn --fixed
    remove_program Counter
    exits 3 udonsim replay w.scn --fixed
    says gap
}

test_a_gap_that_a_script_calls_is_inconclusive() {
    witness '0s B interact Counter'
    world 'bell: %Udon, null' 'inspector bell, &Bell.Udon' 'SendCustomEvent bell, "Ring"' "${cure[@]}"
    exits 0 udonsim replay w.scn --fixed
    remove_program Bell
    exits 3 udonsim replay w.scn --fixed
    says gap
}

test_any_gap_matters_to_a_bug_that_needed_no_object() {
    witness '0s C join'
    world "${cure[@]}"
    exits 0 udonsim replay w.scn --fixed
    remove_program Bell
    exits 3 udonsim replay w.scn --fixed
    says 'a gap could matter' Bell
}

test_an_expect_of_an_absent_script_is_inconclusive() {
    witness '1s expect A halted Bell = false'
    sed -i /^finds/d w.scn
    world "${cure[@]}"
    exits 0 udonsim replay w.scn
    remove_program Bell
    exits 3 udonsim replay w.scn
    says 'a gap could matter' Bell
}

test_a_moved_witness_asks_for_its_scene() {
    witness '0s B interact Counter'
    world "${bug[@]}"
    mkdir away
    mv w.scn away
    exits 2 udonsim replay away/w.scn
    says "away/w.scn:3: its scene is not at away/$scene" 'relative to itself' --scene
    exits 2 udonsim shrink away/w.scn
    says --scene
    exits 0 udonsim replay away/w.scn --scene "$scene"
}
