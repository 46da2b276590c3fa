# `inspect` lists the keys, each as a line that a scenario takes.
exits 0 udonsim inspect $scene
says 'Keys and inputs that scripts listen to' 'key InputJump'
exits 0 udonsim inspect $scene --json
{
    printf '%s\n' 'udonsim 1' 'model world' "scene $scene" 'players A'
    jq -r '.keys[]' stdout | awk '{ print NR "s A " $0 }'
} >keys.scn
exits 0 udonsim replay keys.scn
says '> key InputJump'
