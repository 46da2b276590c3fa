# --known on a real world, with results that version 0.1.0 wrote. They must never be made again.
stored=$SOURCE/tests/cli/stored/baseline

# build MISSING-PREFAB [BOARD-FOLDER]: the world as those results saw it, with EventOnly missing.
build() {
    rm -rf Assets && mkdir -p source known
    cp "$stored"/source/{Counter,EventOnly,NoSetOwner}.uasm "$stored/${2:-source}/Board.uasm" source
    cp "$stored/results.json" known
    build-world .
    rm "Assets/Prefabs/$1.prefab"{,.meta}
}

check() { exits "$1" udonsim check Assets/Scenes/Main.unity --seeds 100 --jobs 1 "${@:2}"; }

test_it_accepts_its_own_halt_disagreement_and_gap() {
    build EventOnly
    check 1
    check 0 --known known
    says 'accepted no-halt: Board' 'accepted fields-agree: NoSetOwner' '(accepted)'
}

test_it_accepts_no_other_missing_prefab() {
    build Counter
    check 3 --known known
    says 'Something networked could not be run'
}

test_it_opens_whole_with_its_diagrams() {
    build EventOnly
    exits 1 udonsim report known
    exits 1 grep 'No diagram' out/report.html
    exits 0 udonsim replay out/witnesses
    check 0 --known out --out next
}

test_no_baseline_accepts_a_new_halt_in_the_same_call() {
    build EventOnly
    check 1 --out today
    build EventOnly later
    for baseline in known today; do
        check 3 --known $baseline
        says 'may be hiding it'
    done
}

test_todays_baseline_accepts_no_other_missing_prefab() {
    build EventOnly
    check 1 --out today
    build Counter
    check 3 --known today
}
