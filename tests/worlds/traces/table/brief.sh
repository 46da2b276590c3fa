scenario() {
    printf '%s\n' 'udonsim 1' 'model world' "scene $scene" "$@" >s.scn
}

# A change that another behaviour's call makes is told at once, and by its element.
scenario 'players A' '1s A interact Tablet'
exits 0 udonsim replay s.scn
says '1.000s A Tablet: Interact() 1.000s A Table: Sit() 1.000s A => Table: seats[6] = 42'
says 'Lamp: OnPlayerJoined(A)'
lacks GetCount 'Tick()' Sleeper '(Unity)'
exits 0 udonsim replay s.scn --full-trace
says 'Table: GetCount()' 'Clock: Tick()' 'server gets'
lacks Sleeper

# Update's writes are told in their frame. The rest are folded, and their outcome is given.
scenario 'players A' '1s A event Table Run'
exits 0 udonsim replay s.scn
says '1.010s A Table: Update() 1.010s A => Table: count = 1' '98 more steps' '=> Table: count = 100'
[[ $(grep -c 'Update()' stdout) == 2 ]]
exits 0 udonsim replay s.scn --full-trace
[[ $(grep -c 'Update()' stdout) == 100 ]]

# It tells what led to a failure, and stops there.
scenario 'players A B' 'finds no-halt' '1s A event Table Break' '2s A interact Tablet'
exits 0 udonsim replay s.scn
says 'Table: Break()' 'BREAKS no-halt' 'This stops at the failure'
lacks Lamp Tablet
exits 0 udonsim replay s.scn --full-trace
says 'Lamp: RequestSerialization()' 'Tablet: Interact()'
lacks 'Table: Sit()' # It has halted.

scenario 'players A' '1s expect A var Table count = 7' '2s A interact Tablet'
exits 1 udonsim replay s.scn
says 'EXPECTED var Table count = 7'
lacks Tablet
