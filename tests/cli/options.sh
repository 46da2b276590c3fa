# The options, `list` and the help.
one_heir=$SOURCE/corpus/process/finding-one-heir.scn
scene=$SOURCE/examples/world/Assets/Scenes/Main.unity

# refuses WORDS ARGUMENT...
refuses() {
    exits 2 udonsim "${@:2}"
    says "$1"
}

test_mistakes_are_named() {
    refuses 'give a command'
    refuses 'did you mean "check"?' chekc
    refuses 'did you mean "process"?' check proces
    refuses 'did you mean "--seeds"?' check --seedz 3
    refuses --seeds check --seeds
    refuses backwards check --seeds 9..3
    refuses 64-bit check --seeds -1
    refuses 'no unit' check --time 5
    refuses 'ms, s, m or h' check --time 5min
    refuses 'did you mean "add-overwrites"?' check --mutant add-overwrite
    refuses 'from 1 to' check --jobs 0
    refuses 'from 1 to 2' check --shard 3/2
    refuses 'from 1 to 128' check --players 129
    refuses 'did you mean "latency"?' check process --set latncy=1s
    refuses NAME=VALUE check process --assume lanes
    refuses 'did you mean "separate"?' check process --assume lanes=seperate
    refuses 'did you mean "no-latch"?' check process --mutant nolatch
    refuses 'too many' shrink a b
}

test_an_option_is_spelt_in_full_and_may_stand_anywhere() {
    refuses 'unknown option "--jso"; did you mean "--json"?' list --jso
    refuses 'unknown option "--se"' check --se=3
    refuses 'unknown option "-json"' list -json
    refuses '--json=1: option does not take an argument' list --json=1
    refuses '--out: missing argument' check --out
    refuses 'unknown model "--json"' list -- --json
    refuses 'unknown model "-"' list -
    exits 0 udonsim list pen --json
    says '"name": "latency"'
    exits 0 udonsim check --out --json --seeds=500 pen
    test -f ./--json/report.html
    exits 0 udonsim check pen -h
    says 'Usage: '
}

test_an_option_that_would_do_nothing_is_refused() {
    refuses 'does not apply' check process --fixed
    refuses '--scene does not apply' replay --scene a.unity "$one_heir"
    refuses 'apply to a file' replay "$scene" --seed 1 --scene "$scene"
    refuses 'apply to a file' replay process --seed 1 --fixed
    refuses 'apply to a seed' replay "$one_heir" --only A
}

test_an_option_of_one_value_is_not_taken_twice() {
    local option
    for option in seeds=1 time=1s jobs=1 shard=1/1 players=2 mutant=no-latch rules=r known=k out=o; do
        refuses "--${option%=*} is given twice" check process "--$option" "--$option"
    done
    for option in seed=1 scene=s save=s player=A html=h svg=s; do
        refuses "--${option%=*} is given twice" replay "$one_heir" "--$option" "--$option"
    done
    refuses 'latency is given twice' check process --set latency=1s --set latency=2s
}

test_every_only_counts_in_any_order() {
    local check=(udonsim check "$scene" --seeds 100 --jobs 1 --no-assumptions)
    exits 1 "${check[@]}" --only NoSetOwner --only NoRequestSerialization --out a
    says 'NoSetOwner: count' 'NoRequestSerialization: count'
    if grep -rq 'interact \(Counter\|EventOnly\|DepartedPlayer\)' a/witnesses; then false; fi
    exits 1 "${check[@]}" --only NoRequestSerialization --only NoSetOwner --only NoSetOwner --out b
    diff <(sed -n '/"options"/,/]/p' a/results.json) <(sed -n '/"options"/,/]/p' b/results.json)
    exits 1 "${check[@]}" --only NoSetOwner --out c
    lacks 'NoRequestSerialization: count'
    refuses 'did you mean "Counter"' check "$scene" --only NoSetOwner --only Countr
    refuses 'did you mean "NoSetOwner"' check "$scene" --only Counter --only NoSetOwnr
}

test_list_names_everything() {
    exits 0 udonsim list
    says memory
    exits 0 udonsim list process
    says 'lag [up|down|packets|events] DURATION'
    exits 0 udonsim list process --json
    (($(grep -c '^  "' stdout) == 6))
}

test_help_has_an_example_for_each_command() {
    local command
    exits 0 udonsim --version
    says 'udonsim 0.'
    exits 0 udonsim --help
    says 'udonsim-checked shrink'
    for command in $(sed -n 's/^  \([a-z]*\) .*/\1/p' stdout); do
        exits 0 udonsim "$command" --help
        says "Example: udonsim-checked $command"
    done
}
