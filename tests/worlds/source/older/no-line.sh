use_source Gate Assets/Gate.cs
replay_lines 1 'players A' '1s A interact Gate'
says 'keys is null' 'Assets/Gate.cs: in Interact, at indexing keys'
