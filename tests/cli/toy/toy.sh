# The words of the tests that run udonsim-toy. toy.c lists the traits that a scene can have.

# scene TRAIT...: writes Main.toy.
scene() { printf '(%s)\n' plain "$@" >Main.toy; }

# check CODE OPTION...
check() { exits "$1" udonsim-toy check Main.toy --jobs "${jobs:-1}" --seeds "${seeds:-60}" "${@:2}"; }

# holds FILTER [FOLDER]: jq finds it true of the results, in which `found` is each finding.
holds() {
    jq -e "def found: .models[].properties[].findings[]; $1" "${2:-out}/results.json" >/dev/null ||
        fail "its results do not have: $1"
}

# lacks_only REASON...: the check is inconclusive for just these reasons, and every file says so.
lacks_only() {
    holds ".verdict == \"inconclusive\" and ([.shortfalls[].reason] | join(\" \")) == \"$*\""
    grep -q '^# udonsim: Inconclusive' out/report.md && grep -q '<h1>Inconclusive' out/report.html &&
        grep -q "name=\"inconclusive: $1\"><error" out/junit.xml || fail "a report does not say so"
}

# Without what may differ between equal searches.
comparable() { jq 'del(.models[].elapsed_us, .. .scenario?)' "$1/results.json"; }

wait_until() {
    local tries
    for ((tries = 0; tries < 3000; tries++)); do
        ! "$@" 2>/dev/null || return 0
        sleep 0.02
    done
    return 1
}
