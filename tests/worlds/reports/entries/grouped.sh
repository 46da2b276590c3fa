# One bug is one entry, and what fails stands apart from what does not.
seeds=200 check 1 --no-assumptions
[[ $(grep -c '^  violated fields-agree: ' stdout) == 2 ]]
grep -qx '  violated fields-agree: Board: cells, count, turn' stdout
grep -qx '  violated fields-agree: Board: round' stdout
[[ $(printed) == *'These do not fail the check:'*'warning only-owner-publishes: Bell'*'These fail the check:'*'violated '* ]]
says 'What to look for: Find each write'
[[ $(grep -c '^## Fails: ' out/report.md) == 2 ]]
[[ $(grep -c '<details class="card violated"' out/report.html) == 2 ]]

# Doing as it says accepts them.
accept=$(sed -n '/keep these results:/{n; s/  # .*//; s/.*udonsim.exe/udonsim/; p}' stdout)
option=$(sed -n 's/.* then check with //p' stdout)
$accept >/dev/null || (($? == 1)) # On Windows it is `report`, which exits with their verdict.
seeds=200 check 0 --no-assumptions $option
says 'accepted fields-agree: Board: cells, count, turn'
