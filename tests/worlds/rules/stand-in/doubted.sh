seeds=10
echo 'eventually Meter.count == 0 || Meter.number > 0' >rules.txt
check 0 --no-assumptions --rules rules.txt
says 'doubted rules-eventually' 'made-up answer'

echo 'eventually Meter.count == 0' >rules.txt
check 1 --no-assumptions --rules rules.txt

echo 'possible !Gate.shut' >rules.txt
check 0 --no-assumptions --rules rules.txt
says 'doubted rules-possible'
