replay_lines 1 'players A B' '1s A event Board Forget'
says 'Assets/Board.cs:64: in Forget: A last wrote score here, at 1s score++;' \
    'A did not call RequestSerialization on it after that' 'B neither wrote score nor received it'

replay_lines 1 'players A B' '1s A event Board Publish' '3s B event Board Publish'
says 'Assets/Board.cs:69: in Publish: B last wrote score here, at 3s, while A owned it' \
    'Assets/Board.cs:70: in Publish: B called RequestSerialization here at 3s, while A owned it, so nothing was sent' \
    'Assets/Board.cs:70: in Publish: A asked here to send it, and it went out at 1.' \
    'only-owner-publishes (Board): Assets/Board.cs:70: in Publish RequestSerialization();'

# The write that was never sent comes first, and an earlier request does not count for it.
replay_lines 1 'players A B' '1s A event Board Publish' '3s A event Board Forget'
says 'score): Assets/Board.cs:64: in Forget' 'A did not call' "B has score from a packet of A's"
lacks 'Board.cs:70'

# An element may be written by another behaviour, under another name.
replay_lines 1 'players A B' '1s A event Remote Mark'
says 'Assets/Remote.cs:16: in Mark: A last wrote marks here'
