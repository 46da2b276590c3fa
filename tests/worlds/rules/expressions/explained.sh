# fails CONDITION ACCOUNT
fails() {
    { head -n 4 values.scn && echo "1s expect A $1"; } >one.scn
    exits 1 udonsim replay one.scn
    says "$2"
}

fails 'Thing.one+Thing.small==7' 'it is false: Thing.one is 1; Thing.small is 200; Thing.one + Thing.small is 201'
fails 'Thing.list.All(n => n != Thing.one)' 'Thing.list is [3, 1, 3, 0]; Thing.one is 1; n is 1'
fails 'Thing.list.Count(n => n > 1) == 1' 'Thing.list is [3, 1, 3, 0]; Thing.list.Count(n => n > 1) is 2'
fails 'Sum(LocalId) == 0' 'Sum(LocalId) is 3 (A has 1, B has 2)'

# Where C# throws, the condition does not hold, and nor does its opposite.
fails '1 / Thing.zero == 0' 'cannot be worked out, because 1 / Thing.zero divides by zero'
fails '!(1 % Thing.zero == 0)' 'divides by zero'
fails '(Thing.most + 1) / -1 != 0' 'overflows'
fails 'Thing.list.Sum(n => Thing.most) != 0' 'overflows'
fails 'Thing.list[4] != 9' 'Thing.list[4] is out of range, since the length is 4'
fails 'Thing.list[-Thing.one] != 9' 'is out of range'
fails 'Thing.none.All(n => true)' 'because Thing.none is null'
fails 'Thing.blank.Length >= 0' 'because Thing.blank is null'
fails '(bool)Thing.boxed' 'is an invalid cast'
fails 'Thing.long.All(a => Thing.long.All(b => a == b))' 'past the limit of 100000 steps'
