# The console, and dropping things on the program. The browser is a line of cmd.
source "$SOURCE/tests/windows/wine.bash"

with_browser() {
    wine reg add 'HKCR\.html' /ve /d test-page /f >/dev/null
    wine reg add 'HKCR\test-page\shell\open\command' /ve /f \
        /d "cmd /c copy \"%1\" \"Z:$(backslashed "$PWD")\\opened.html\"" >/dev/null
}

# Presses Enter once it has been asked to, and not before.
reader() {
    wait_until grep -q 'Press.*Enter' stdout && sleep 1 && test ! -e ended && touch waited
    printf '\r'
    wait_until test -e ended
}

# dropped CODE ARGUMENT...: on a console that no shell shares, as Explorer starts it.
dropped() {
    local words=("${@:2}")
    rm -f stdout ended waited opened.html
    exits "$1" on_console "udonsim-checked ${words[*]@Q}; code=\$?; touch ended; exit \$code" < <(reader)
    test -e waited
}

test_a_drop_opens_the_report_and_waits() {
    local path
    with_browser
    for path in '' /$main /Assets/Prefabs/NoSetOwner.prefab; do
        rm -rf '私の world' && project '私の world'
        dropped 1 "Z:$(backslashed "$PWD/私の world$path")" "${quick[@]}"
        wait_until cmp opened.html '私の world/out/report.html'
        diff -r "$SOURCE/examples/world/Assets" '私の world/Assets'
        says '私の'
        test ! -e out
    done
}

test_a_drop_that_is_refused_can_be_read() {
    with_browser
    project world
    cp world/$main world/Assets/Other.unity
    dropped 2 world
    says Other.unity
    test ! -e opened.html
}

test_a_double_click_says_what_to_do() {
    dropped 2
    says 'prefab'
}

test_a_drop_that_runs_out_of_time_while_loading_can_be_read() {
    with_browser
    scene endless-to-load
    exits 3 on_console 'udonsim-toy Main.toy --time 100ms; code=$?; touch ended; exit $code' < <(reader)
    test -e waited
    wait_until cmp opened.html out~/report.html
}

test_a_drop_that_aborts_can_be_read() {
    scene fails-an-assertion
    exits 134 on_console 'udonsim-toy Main.toy; code=$?; touch ended; exit $code' < <(reader)
    test -e waited
}

test_nothing_waits_in_a_shell_or_for_a_command() {
    with_browser
    project world
    exits 1 on_console "wine cmd /c '$exe' world ${quick[*]}" < <(wait_until test -e opened.html; sleep 2)
    lacks Enter
    exits 0 on_console 'udonsim-checked list' < <(sleep 5)
    lacks Enter
}

test_ctrl_c_stops_a_search_and_keeps_its_results() {
    exits 3 on_console 'udonsim-checked check pen --time 1h --jobs 2' < <(
        wait_until grep -q 'runs,' stdout
        printf '\3'
        wait_until grep -q 'Report:' stdout
    )
    holds '.verdict == "inconclusive" and .unfinished and .models[0].runs > 0'
}

test_a_pipe_gets_no_colours() {
    exits 0 udonsim check pen --seeds 500
    lacks $'\e'
}
