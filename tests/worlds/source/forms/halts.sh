halt() {
    replay_lines 1 'players A' "1s A event Tally $1"
    lacks 'has changed'
}

halt Walk # A loop's step is compiled after its body.
says '`none[i]` threw' 'Assets/Tally.cs:27: in Walk'
halt Sum
says 'none is null' 'Assets/Tally.cs:35: in Sum'
halt Choose # Two cases have the same text.
says 'Assets/Tally.cs:47: in Choose'
halt Compare # On the second line of a condition.
says '`none.Length` threw' 'Assets/Tally.cs:55: in Compare'
halt Divide
says '`1 / whole` threw DivideByZeroException' 'Tally: the operator / in Ratio' \
    'Assets/Maths.cs:5: in Ratio' 'Assets/Tally.cs:61: called from Divide'

# A static method with no source is told by the line that called it.
rm Assets/Maths.cs
halt Divide
says 'in Divide, `Maths.Ratio(total)` threw' 'Assets/Tally.cs:61: in Divide'

# A method that has been rewritten gets no line, though it has the same statements.
sed -i 's/^    public void Choose()/    public void Choose() { total = none[0]; total = none[0]; }\n    void Other()/' Assets/Tally.cs
replay_lines 0 'players A' 'finds no-halt' '1s A event Tally Choose'
says 'Assets/Tally.cs: in Choose'

# Text that is not UTF-8 does not get into a witness.
sed -i 's|none\[i\]|none[i /* \x83\x65 */]|' Assets/Tally.cs
replay_lines 0 'players A' 'finds no-halt' '1s A event Tally Walk'
says '`none[i /* ?e */]` threw'
