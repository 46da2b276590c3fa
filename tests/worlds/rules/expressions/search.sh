# A witness carries its rule in one spelling, by which --known knows it again.
printf '\xef\xbb\xbf// Clicks.\r\nALWAYS Thing.list.All( n=>Thing.count<n+2 );\r\n' >rules.txt
check 1 --no-assumptions --rules rules.txt --out first
says 'rules-always: Thing.list.All(n => Thing.count < n + 2)' 'Thing.count is 2; n is 0'
witness=$(echo first/witnesses/*rules-always*.scn)
[[ $(grep -c interact "$witness") == 2 ]]
exits 0 udonsim replay "$witness"
exits 1 udonsim replay "$witness" --fixed
echo 'always Thing.list.All(n => Thing.count < n + 2)' >rules.txt
check 0 --no-assumptions --rules rules.txt --known first --out second

# The same words as another kind of rule are another finding.
echo 'eventually Thing.list.All(n => Thing.count < n + 2)' >rules.txt
check 1 --no-assumptions --rules rules.txt --known first --out second
says rules-eventually

# A rule that runs out of steps is no pass.
echo 'always Thing.count == 0 || Thing.long.All(a => Thing.long.All(b => a == b))' >rules.txt
seeds=10 check 3 --rules rules.txt
says 'limit of 100000 steps'
{ head -n 4 values.scn && cat rules.txt && echo '1s A interact Thing'; } >one.scn
exits 3 udonsim replay one.scn
says 'limit of 100000 steps'
