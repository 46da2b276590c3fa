# The HTML pages as a reader meets them in Chromium, and the summary in a terminal.
scene='my "world"/Assets/Scenes/Main.unity'

drive() {
    exits 0 node "$SOURCE/tests/reports/drive.js" "$@"
}

# Searches are left to the quicker program.
check_world() {
    [[ -d 'my "world"' ]] || build-world "$SOURCE/tests/worlds/reports/entries" 'my "world"'
    exits "$1" "$BUILD/udonsim" check "$scene" --seeds 200 --jobs 1 "${@:2}"
}

count_findings() {
    jq '[.models[].properties[].findings[]] | length' out/results.json
}

# Each copy is replayed from a folder that has nothing to do with the report's.
expect_copies_to_replay() {
    [[ $(ls copied | wc -l) == $(count_findings) ]]
    [[ $(grep -l '^finds ' copied/* | wc -l) == $(count_findings) ]]
    mkdir -p far/away && mv copied far/away
    (cd far && exits 0 "$BUILD/udonsim" replay away/copied --json)
    jq -r '.runs[].digest' far/stdout | sort >of-copies
    jq -r '.models[].properties[].findings[].scenario' out/results.json | sed 's|^.*witnesses/|out/witnesses/|' |
        xargs "$BUILD/udonsim" replay --json | jq -r '.runs[].digest' | sort | diff - of-copies
}

test_a_worlds_page() {
    check_world 1
    exits 1 udonsim report out
    drive out/report.html open step copy phone print
    says 'saw the tab: Main.unity: Failed' 'at first: Failed' 'at first: Mend Board: ' 'network calls reached' \
        'at first on a phone: Mend Board: '
    expect_copies_to_replay
    exits 0 pdftotext page.pdf -
    [[ $(grep -c '^Breaks ' stdout) == $(count_findings) ]]
    says 'What each player then has' 'All the rules' 'entry points ran' 'Repeat this search'
}

test_the_value_at_fault_is_shown_in_full() {
    build-world "$SOURCE/tests/worlds/reports/entries" world
    printf '%s\n' 'udonsim 1' 'model world' 'scene world/Assets/Scenes/Main.unity' 'players A B' '1s A click Score' >s.scn
    exits 1 udonsim replay s.scn --html s.html
    drive s.html open step copy
    says 'saw marked at the end: [290][290]' '7, 0, 0, 0, 0, 0, 0, 0, 0, 0] / first differs at [290]: 0 [0, '
    exits 1 udonsim replay copied/0.scn
}

test_links_stay_the_same_in_another_search() {
    check_world 1
    drive out/report.html links
    grep 'to Board: round$\|to no-halt$' stdout | sort -u >first
    [[ $(wc -l <first) == 2 ]]
    exits 1 "$BUILD/udonsim" check pen "$scene" --seeds 1000..1100 --jobs 1 --search blind
    drive out/report.html links
    grep -Fxf first stdout | sort -u | diff - first
}

test_a_world_that_could_not_be_checked_opens_with_the_largest_cause() {
    build-world "$SOURCE/tests/worlds/reports/entries" world
    rm "world/Assets/SerializedUdonPrograms/$(sed -n 's/^guid: //p' world/Assets/Programs/Board.asset.meta)".*
    exits 3 udonsim check world/Assets/Scenes/Main.unity --seeds 20
    says 'The cause is Board'
    drive out/report.html open
    says 'at first: Inconclusive' 'at first: The cause is Board: ' 'let it compile and save'
}

test_the_built_in_models_page_and_summary() {
    exits 0 "$BUILD/udonsim" check --seeds 1000
    (($(wc -l <stdout) <= 75))
    says 'single-takeover counts on one client' 'and so does --verbose'
    exits 0 "$BUILD/udonsim" report out --verbose
    [[ $(grep -c 'replay out/witnesses/' stdout) == $(count_findings) ]]
    drive out/report.html open step copy links
    says 'at first: Passed' 'at first: held generation-rejection' 'at first: held single-takeover' \
        'at first: known flaw one-heir' 'single-takeover counts on one client' \
        'a link: #process.one-heir to one-heir'
    expect_copies_to_replay
}
