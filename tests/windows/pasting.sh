# The commands that udonsim prints, pasted into cmd and, where `pwsh` is installed, PowerShell.
source "$SOURCE/tests/windows/wine.bash"

# Whatever either shell acts on, in a name that Windows allows.
awkward='a b&c^d%OS%e$HOME`n!OS!;(f),'\''g'\''“h”[i]{j}@#世界'

# wine's cmd reads a file in an old code page, so the line is its argument, exactly as it is.
in_cmd() {
    PASTED=$1 wine cmd /v:off /c '%PASTED%'
}

in_powershell() {
    printf '%s\n' "$1" >pasted.txt
    pwsh -NoProfile -File "$SOURCE/tests/windows/paste.ps1" pasted.txt
}

shells() {
    echo in_cmd
    if command -v pwsh >/dev/null; then echo in_powershell; else echo 'No pwsh: only cmd is tried.' >&2; fi
}

# What the Copy buttons of a page hold.
commands_of() {
    sed -n 's|.*<pre class="command copyable">\(.*\)</pre>.*|\1|p' "$1" |
        sed 's/&quot;/"/g; s/&#39;/'\''/g; s/&lt;/</g; s/&gt;/>/g; s/&amp;/\&/g'
}

test_every_command_of_a_report_works_in_both_shells() {
    local shell replay repeat accept
    project "$awkward"
    mkdir 'my tools (x64)' && cp "$exe" 'my tools (x64)'
    for shell in $(shells); do
        rm -rf "$awkward/out" out
        exits 1 wine 'my tools (x64)/udonsim.exe' check "$awkward" "${quick[@]}" --out "$awkward/out"
        commands_of "$awkward/out/report.html" >commands
        replay=$(grep -m1 ' replay ' commands) repeat=$(grep -m1 ' check ' commands) accept=$(grep -m1 ' report ' commands)
        sed 's/^ *//' stdout | grep -Fxf commands >both
        grep -q ' replay ' both
        grep -Fxq "$accept" both
        exits 0 $shell "$replay"
        says "passed $awkward/out/witnesses/"
        exits 1 $shell "$repeat"
        diff <(comparable "$awkward/out" | jq '.models[0].digest') <(jq '.models[0].digest' out/results.json)
        exits 1 $shell "$accept"
        exits 0 $shell "$repeat --known ${accept##* --out }"
    done
}

test_an_objects_name_stays_text() {
    local shell name='x" & echo <U+0041> > made | $(echo) \'
    project world
    NAME="'$name'" perl -pi -e 's/(m_Name|value): NoSetOwner$/$1: $ENV{NAME}/' world/$main world/Assets/Prefabs/*.prefab
    exits 1 udonsim check world "${quick[@]}" --only "${name/<U+/<U+003C>U+}" --out first
    for shell in $(shells); do
        rm -rf out
        exits 1 $shell "$(commands_of first/report.html | grep ' check ')"
        [[ $(jq -r '.models[0].options[1]' out/results.json) == "$name" && ! -e made ]]
    done
}

test_the_program_goes_by_its_name_if_that_finds_it() {
    project world
    mkdir 'a $b' && cp "$exe" 'a $b'
    WINEPATH=Z:$(backslashed "${exe%/*}") exits 1 udonsim check world "${quick[@]}"
    says ' udonsim.exe replay out/'
    exits 1 wine 'a $b/udonsim.exe' check world "${quick[@]}"
    says ' udonsim replay out/'
}
