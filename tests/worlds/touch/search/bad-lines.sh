bad() {
    printf 'udonsim 1\nmodel world\nscene Assets/Scenes/Main.unity\nplayers A\n1s A %s\n' "$1" >bad.scn
    exits 2 udonsim replay bad.scn
    says "$2"
}
bad 'move to' 'write: move to OBJECT'
bad 'move 1 2' 'Z is missing'
bad 'throw at' 'write: throw [at OBJECT]'
bad 'key Jmup' 'key "Jmup"'
