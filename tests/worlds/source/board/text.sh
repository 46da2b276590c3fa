# Source text stays text in every format, and tabs are shown as spaces.
sed -i 's|^        cells = new int\[size\];|\t\tcells = new int[size]; // </pre><img src=x> \& ``` [a](b) {0} \x1b[2J \xff|' Assets/Board.cs
sed -i 's|new int\[size\]|new int[size /* [c](d) {1} */]|' Assets/Board.cs
check 1 --no-assumptions --search blind
says 'Assets/Board.cs:30: in Grow' '</pre><img src=x> &' '\u001b[2J'
lacks $'\x1b' '\u0009'

cmark-gfm --unsafe out/report.md >md.html
xmllint --noout out/junit.xml
for file in out/report.html md.html out/junit.xml; do
    grep -q '&lt;/pre&gt;&lt;img src=x&gt; &amp; ``` \[a\](b)' "$file"
    exits 1 grep -e '<img src=x' -e 'href="[bd]"' -e 'u0009' "$file"
done
[[ $(jq -r '.runs[0].results[0].message.text' out/results.sarif) == *'/* \[c\](d) {{1}} */'* ]]

# The page marks the line, links it to the listing, and shows there what ran.
grep -q '<span class="here" data-line="30">        cells' out/report.html
grep -q '<span class="never" data-line="24">' out/report.html
grep -q "id=\"$(grep -o 'href="#[^"]*\.30"' out/report.html | head -n 1 | cut -d '#' -f 2)" out/report.html
