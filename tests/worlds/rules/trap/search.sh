seeds=10
echo 'possible !Trap.shut' >rules.txt
check 1 --no-assumptions --rules rules.txt --out first
says 'violated rules-possible: !Trap.shut' 'Trap.shut is true'
witness=$(echo first/witnesses/*rules-possible*.scn)
[[ $(grep -c '^[0-9]' "$witness") == 1 ]]
exits 0 udonsim replay "$witness"
exits 1 udonsim replay "$witness" --fixed
check 0 --no-assumptions --rules rules.txt --known first --out second

# A scenario's own rule is judged without a `finds`.
sed /^finds/d "$witness" >first/witnesses/plain.scn
exits 1 udonsim replay first/witnesses/plain.scn

echo 'possible Trap.shut' >rules.txt
check 0 --no-assumptions --rules rules.txt

# Blind seeds make no search for it.
check 3 --rules rules.txt --search blind
says 'never tested'

# A goal that has never been seen true may only be hard, so it neither fails nor passes.
echo 'possible Trap.count == 1' >rules.txt
check 3 --no-assumptions --rules rules.txt
says 'does not make it true in a fresh world either'

exits 2 udonsim check process --rules rules.txt
says 'rules.txt:1: `possible` is only for a world'
