# For tests that run udonsim as a user would. Source it from a script, which then stops at the first
# thing that is not as expected.
#
#   exits 2 udonsim replay none.scn
#   says 'cannot read it'
#   lacks 'passed'
set -eEuo pipefail
trap 'echo "${BASH_SOURCE[0]}:$LINENO: this failed: $BASH_COMMAND" >&2' ERR

# A sanitizer's report must not pass for one of udonsim's own exit codes.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99

fail() {
    echo "${BASH_SOURCE[2]}:${BASH_LINENO[1]}: $last_command: $*" >&2
    tail -n 40 stdout stderr >&2
    exit 1
}

# exits CODE COMMAND...: leaves what it printed in the files stdout and stderr.
exits() {
    local code=0
    last_command=${*:2}
    "${@:2}" >stdout 2>stderr || code=$?
    ((code == $1)) || fail "exited $code, not $1"
}

# says WORDS...: the last command printed each, on either stream. Line breaks count as spaces.
says() {
    local words
    for words; do
        [[ $(printed) == *"$words"* ]] || fail "did not say: $words"
    done
}

lacks() {
    local words
    for words; do
        [[ $(printed) != *"$words"* ]] || fail "said: $words"
    done
}

printed() {
    cat stdout stderr | tr -s ' \n' ' '
}
