# For the scripts under experiments/.

# play PROPERTY PLAYERS LINE...: writes it.scn, which finds the property.
play() {
    printf '%s\n' 'udonsim 1' 'model world' "scene $scene" "players $2" "finds $1" "${@:3}" >it.scn
}

# The property breaks in that scenario; `says` can then read how.
breaks() {
    play "$@"
    exits 0 udonsim replay it.scn --json
    exits 1 udonsim replay it.scn --fixed --json
}

# It is put to the test there, and holds.
holds() {
    play "$@"
    exits 0 udonsim replay it.scn --fixed --json
    lacks "$1"
}
