# A table of lockers, each holding a player's id or 0. _Assign takes whoever is in `served` to have
# one already.
.sync slots, none
slots: %System.Int32[], null
served: %System.Int32[], null
label: %Text, null
inspector label, &List.Text
players: %VRC.SDKBase.VRCPlayerApi[], null
who: %Player, null
p: %int, 0
i: %int, 0
id: %int, 0
row: %System.Int32[], null
sought: %int, 0
found: %int, 0

# Find ROW, ID: leaves its index in `found`, and in `ok` whether it is there.
.define Find COPY, $1, row ; COPY, $2, sought ; SendCustomEvent self, "_Find"
on _Find
    COPY, =-1, found
search:
    Increment found
    CountInts row, count
    Less found, count, ok
    require ok
    GetInt row, found, count
    Equal count, sought, ok
    unless ok, search
    end

on _Show
    COPY, "lockers:", log
    COPY, =-1, i
show:
    SetText label, log
    Increment i
    CountInts slots, count
    Less i, count, ok
    require ok
    GetInt slots, i, id
    Unequal id, =0, ok
    unless ok, show
    Log " "
    Log id
    JUMP, show

on _Sweep
    CountInts slots, i
sweep:
    Subtract i, =1, i
    AtLeast i, =0, ok
    require ok
    GetInt slots, i, id
    GetPlayerById id, who
    IsValid who, ok
    Not ok, ok
    unless ok, sweep
    SetInt slots, i, =0
    JUMP, sweep

on _Assign
    IsOwner object, ok
    require ok
    SendCustomEvent self, "_Sweep"
    GetPlayerCount count
    NewPlayers count, players
    GetPlayers players, players
    COPY, =-1, p
assign:
    Increment p
    CountPlayers players, count
    Less p, count, ok
    unless ok, publish
    GetPlayer players, p, who
    PlayerId who, id
    Find served, id
    Not ok, ok
    unless ok, assign
    Find slots, =0
    unless ok, assign
    SetInt slots, found, id
    SetInt served, found, id
    JUMP, assign
publish:
    RequestSerialization self
    SendCustomEvent self, "_Show"
    end
