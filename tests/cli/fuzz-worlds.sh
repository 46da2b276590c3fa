# Fuzzing a world: what steers it, and where it starts.
[[ -x $BUILD/fuzz-world ]] || skip 'built without libFuzzer'
scene=world/Assets/Scenes/Main.unity

# Builds a world with one program, Thing, from these lines, and any outline in case/scene.txt.
world() {
    mkdir -p case
    cp "$SOURCE/tests/worlds/common.inc" case
    printf '%s\n' '.include common.inc' "$@" >case/Thing.uasm
    build-world case world
}

# A slider's value is put in `count`, and then these lines run.
world_with_dial() {
    mkdir -p case
    printf '%s\n' Dial '  Slider m_OnValueChanged: send(Thing, Turned)' '    m_MaxValue: 9' >case/scene.txt
    world 'dial: %UnityEngine.UI.Slider, null' 'inspector dial, &Dial.Slider' 'value: %float, 0' \
        'on Turned' 'EXTERN, "UnityEngineUISlider.__get_value__SystemSingle", dial, value' \
        'EXTERN, "SystemConvert.__ToInt32__SystemSingle__SystemInt32", value, count' "$@" end
}

# scenario FILE LINE...
scenario() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' 'udonsim 1' 'model world' "scene \"$PWD/$scene\"" 'players A B' "${@:2}" >"$1"
}

# Merges three inputs that turn the dial to 1, to 1 again and to 2, and expects so many to be kept.
merging_keeps() {
    scenario found/a '3s A input Dial 1'
    scenario found/b '4s A input Dial 1'
    scenario found/c '3s A input Dial 2'
    mkdir kept
    exits 0 fuzz-world --scene=$scene -merge=1 kept found
    [[ $(find kept -type f | wc -l) == "$1" ]]
}

# The fortieth click, and no other, halts it.
world_with_deep_bug() {
    world '.sync count, none' 'on _interact' Claim 'Increment count' 'RequestSerialization self' \
        'Equal count, =40, ok' 'require ok' 'PlayerId =null, count' end
}

clicks() {
    seq -f '%gs A interact Thing' 3 $((2 + $1))
}

test_a_value_that_is_neither_synced_nor_branched_on_is_no_feature() {
    world_with_dial
    merging_keeps 1
}

test_a_scripts_branch_is_a_feature() {
    world_with_dial 'Equal count, =2, ok' 'require ok' 'Log "two"'
    merging_keeps 2
}

test_a_synced_state_is_a_feature() {
    world_with_dial 'RequestSerialization self' '.sync count, none'
    merging_keeps 2
}

test_a_target_edits_a_long_scenario() {
    world_with_deep_bug
    scenario starts/near "$(clicks 39)"
    exits 77 fuzz-world --scene=$scene --no-assumptions --players=2 -seed=1 -runs=200 starts
    exits 1 udonsim replay out/fuzz/world/crash-*
    says 'BREAKS no-halt'
}

test_fuzz_starts_from_a_scenario_and_takes_its_rules() {
    world_with_deep_bug
    scenario near.scn 'always var Thing count < 39' "$(clicks 39)" '50s expect B var Thing count = 39'
    exits 1 udonsim fuzz $scene --from near.scn --time 3s --jobs 1 --seed 1
    grep -q '^always var Thing count < 39' out/fuzz/world/run-1/rules
    grep -q '^50s *B wait' out/fuzz/world/run-1/starts/000000
    grep -q '^always var Thing count < 39' out/witnesses/*
    [[ ! -e out/routes.txt ]]
}

test_fuzz_explores_first_and_another_starts_from_its_routes() {
    world '.sync count, none' 'on _interact' 'Increment count' 'RequestSerialization self' end
    exits 1 udonsim fuzz $scene --time 3s --jobs 1 --seed 1
    says fields-agree
    exits 0 udonsim replay out/witnesses
    exits 1 udonsim fuzz $scene --from out --out next --time 2s --jobs 1 --seed 1
    grep -q 'interact Thing' next/fuzz/world/run-1/starts/*
}

test_a_start_that_cannot_be_played_is_refused() {
    world_with_deep_bug
    scenario gone.scn '3s A leave' '4s A interact Thing'
    exits 2 udonsim fuzz $scene --from gone.scn
    says 'gone.scn:6: A cannot interact'
    exits 2 udonsim fuzz $scene --from world
    says 'it has no routes.txt'
}

test_a_forked_search_starts_from_nothing() {
    world '.sync count, none' 'on _interact' 'PlayerId =null, count' end
    exits 77 fuzz-world --scene=$scene -fork=1 -seed=1 -max_total_time=60
    exits 1 udonsim replay out/fuzz/world/crash-*
    says 'BREAKS no-halt'
}

test_minimizing_a_worlds_artifact() {
    world '.sync count, none' 'on _interact' 'PlayerId =null, count' end
    scenario large "$(clicks 20)"
    exits 0 fuzz-world --scene=$scene -minimize_crash=1 -seed=1 -runs=300 -exact_artifact_path=small large
    (($(grep -c interact small) < 20))
    exits 1 udonsim replay small
    says 'BREAKS no-halt'
}
