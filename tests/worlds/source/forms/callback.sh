# A packet passes through B's setter too, but that is no write of B's own.
replay_lines 1 'players A B' '1s A event Tally Raise' '3s A event Tally Lower'
says 'Assets/Tally.cs:11: in the setter of Level: A last wrote level here, at 3s' \
    'Assets/Tally.cs:22: called from Lower' "B has level from a packet of A's"
lacks 'B last wrote'
