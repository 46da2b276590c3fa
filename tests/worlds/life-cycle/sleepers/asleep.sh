# Fifteen seconds of settling are 1,500 frames, unless every handler sleeps. Two callers would keep
# putting back their own arguments, so one goes.
mkdir one && cp "$here"/life-cycle/sleepers/*.uasm "$here/common.inc" one
sed '/^Second/,+2d' scene.txt >one/scene.txt
"$build/build-world" one one-world

events() {
    printf '%s\n' 'udonsim 1' 'model world' "scene one-world/$scene" 'players A' "set sleep $1" \
        '1s A click DoCell' >idle.scn
    udonsim replay idle.scn | sed -n 's/^passed.*: \(.*\) events.*/\1/p' | tr -d ,
}
test "$(events on)" -lt 20
test "$(events off)" -gt 1400
