# edit SED: the script as it was compiled, with that one change.
cp Assets/Board.cs compiled.cs
edit() {
    sed -E "$1" compiled.cs >Assets/Board.cs
    exits 0 udonsim inspect "$scene"
}

# None of these changes the program, and neither does a file's time.
for change in '' 's,^    int size,    // A remark.\n&,' 's/if \(ready\) Grow\(\);/if (ready) { Grow(); }/' \
    's/In the editor/Editing/' 's/size = cell;/size\xe3\x80\x80= unchecked(cell); OnDrop();/' \
    's/ready = true;/& if (false) { Show("Never"); }/'; do
    edit "$change"
    touch -d tomorrow Assets/Board.cs
    exits 0 udonsim inspect "$scene"
    lacks 'has changed' newer
done

edit '0,/score\+\+;/s//& RequestSerialization();/'
says 'Assets/Board.cs: it has changed since it was compiled (Forget calls RequestSerialization,'
edit '/RequestSerialization/d'
says 'Publish no longer uses RequestSerialization'
edit 's/score\+\+/score--/'
says 'Forget no longer uses the operator +'
edit 's/size = cell;/& ready = false;/'
says 'Keep sets ready'
edit 's/ready = true/ready = false/'
says 'Grow has a value at line 31'

# The edited method gets no line, and its halt is doubted; the others keep theirs.
replay_lines 0 'players A' 'finds no-halt' '1s A interact Board'
says 'Assets/Board.cs: in Grow' 'does not match its source' 'Assets/Board.cs:20: called from Interact'
lacks 'Board.cs:30'

# What was found in an old program is no pass.
edit 's/"Ready"/"Set"/'
check 3 --players 1
says 'has changed since it was compiled'
