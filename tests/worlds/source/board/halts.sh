halt() {
    replay_lines 1 'players A' "1s A $1"
}

# A private method has its name, and the caller is the one that ran, not the first that could.
halt 'interact Board'
says 'in Grow, during Interact, `new int[size]` threw OverflowException' \
    'Board: new Int32[] in Grow' \
    'Assets/Board.cs:30: in Grow cells = new int[size]; Assets/Board.cs:20: called from Interact'
lacks Early ctor Int32Array

# Its twin is told from it.
halt 'event Board Clear'
says 'Assets/Board.cs:36: in Shrink' 'Assets/Board.cs:39: called from Clear'

# The stack crosses into a base class and another behaviour, through the arm of #if that was compiled.
halt 'event Remote Relay'
says '`sign.text` threw NullReferenceException: sign is null' 'Assets/Panel.cs:10: in Show' \
    'Assets/Board.cs:46: called from Announce Assets/Remote.cs:10: called from Relay'

# A call whose arguments are still being worked out is not on the stack.
halt 'event Board Peek'
says 'in Peek, `cells[0]` threw NullReferenceException: cells is null' 'Assets/Board.cs:54: in Peek'
lacks 'called from' Keep

# A call to another behaviour is not told as the externs that it compiles to.
halt 'event Remote Pass'
says '`twin.Take(1)` threw NullReferenceException: twin is null' 'Remote: Take on twin in Pass' \
    'Assets/Remote.cs:21: in Pass'
lacks ProgramVariable IUdonEventReceiver

# Lines are those of today's file, whatever its line ends, and paths are from the current folder.
sed -i -e '1i // A new first line.' -e 's/$/\r/' Assets/Board.cs
halt 'interact Board'
says 'Assets/Board.cs:31: in Grow'
(cd Assets && exits 1 udonsim replay ../s.scn && says '../Assets/Board.cs:31: in Grow')

# Without the file there is no line, and no caller is made up.
rm Assets/Board.cs
halt 'interact Board'
says 'in a private method, during Interact, new Int32[] threw' 'called from Interact'
lacks 'Board.cs:' 'called from Early'
