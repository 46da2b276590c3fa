# Paths as Windows has them, and files that go from one system to the other.
source "$SOURCE/tests/windows/wine.bash"

test_japanese_and_spaced_paths() {
    project '私の ワールド 🎲'
    mv "私の ワールド 🎲/$main" '私の ワールド 🎲/Assets/Scenes/表 示.unity'
    exits 1 udonsim check '私の ワールド 🎲\Assets\Scenes\表 示.unity' "${quick[@]}" --out '結果 1\a'
    says 'Report: 結果 1/a/report.html'
    grep -q '表 示.unity' '結果 1/a/report.html'
    exits 0 udonsim replay '結果 1\a\witnesses'
    # As cmd passes on "私の ワールド 🎲\", which is how PowerShell completes a folder's name.
    exits 1 udonsim check '私の ワールド 🎲"' "${quick[@]}"
}

test_a_scene_on_another_drive() {
    drive d D && drive e E
    project D/world
    exits 1 udonsim check 'D:\world' "${quick[@]}" --out 'e:\out'
    says "scene is D:/world/$main"
    grep -q "^scene \"D:/world/$main\"" E/out/witnesses/*.scn
    exits 0 udonsim replay 'E:\out\witnesses'
    exits 1 udonsim report 'E:\out' --out merged
    exits 0 udonsim replay merged/witnesses
    exits 0 udonsim-linux replay E/out/witnesses --scene D/world/$main
}

test_a_project_at_the_top_of_a_drive() {
    project D
    drive d D
    exits 1 udonsim check 'D:\' "${quick[@]}" --out 'D:\'
    exits 0 udonsim-linux replay D/witnesses
    exits 2 udonsim check pen --out 'D:\Assets\out'
    says 'inside Assets'
}

test_a_project_on_a_share() {
    project share/world
    mkdir -p "$WINEPREFIX/dosdevices/unc/server"
    ln -sfn "$PWD/share" "$WINEPREFIX/dosdevices/unc/server/share"
    exits 1 udonsim check '\\server\share\world' "${quick[@]}" --out '\\server\share\new\out'
    exits 0 udonsim-linux replay share/new/out/witnesses
}

test_paths_beyond_260_characters() {
    local deep
    deep=$(printf 'a-folder-with-a-long-name-%d/' {1..12})
    project "${deep}world"
    exits 1 udonsim check "$(backslashed "${deep}world")" "${quick[@]}" --out "${deep}out"
    exits 0 udonsim replay "\\\\?\\Z:$(backslashed "$PWD/${deep}out/witnesses")"
}

test_case_does_not_matter() {
    project World
    exits 1 udonsim check World/$main "${quick[@]}" --out a
    exits 1 udonsim check 'WORLD\assets\scenes\MAIN.UNITY' "${quick[@]}" --out b
    holds ".models[0].digest == $(jq '.models[0].digest' a/results.json)" b
    exits 0 udonsim-linux replay b/witnesses
    exits 2 udonsim check World/$main world/ASSETS/scenes/main.unity
    says 'is given twice'
    exits 2 udonsim check pen --out 'world\ASSETS\out'
    says 'inside Assets'
}

test_both_systems_write_the_same_files() {
    project world
    local search=(check world process memory pen --seeds 200 --jobs 2)
    exits 1 udonsim-linux "${search[@]}" --out linux
    exits 1 udonsim "${search[@]}" --out windows
    diff <(comparable linux) <(comparable windows)
    diff -r linux/witnesses windows/witnesses
    diff -r linux/diagrams windows/diagrams
    cmp linux/results.sarif windows/results.sarif
    if grep -rq $'\r' windows stdout; then false; fi
}

test_each_system_goes_on_from_the_others_results() {
    project world
    exits 1 udonsim-linux check world --seeds 40 --shard 1/2 --out linux
    exits 1 udonsim check world --seeds 40 --shard 2/2 --out windows
    exits 1 udonsim report linux windows --out by-windows
    exits 1 udonsim-linux report linux windows --out by-linux
    diff <(comparable by-linux) <(comparable by-windows)
    exits 0 udonsim replay linux/witnesses
    exits 0 udonsim-linux replay windows/witnesses
    exits 0 udonsim check world --seeds 40 --shard 1/2 --known linux
    exits 0 udonsim-linux check world --seeds 40 --shard 2/2 --known windows
    exits 1 udonsim check world "${quick[@]}" --from linux
    lacks 'starts afresh'
}

test_a_checkout_with_windows_line_ends_is_the_same_world() {
    project world
    exits 1 udonsim-linux check world "${quick[@]}" --out before
    find world/Assets -type f -exec sed -i 's/$/\r/' {} +
    exits 1 udonsim check world "${quick[@]}"
    diff <(comparable before) <(comparable out)
}

test_standard_input_is_read_as_it_is() {
    printf 'udonsim 1\r\nmodel pen\r\n# \x1a ends a file of text\r\nnonsense\r\n' >s.scn
    exits 2 udonsim replay - <s.scn
    says '-:4:'
    exits 0 udonsim replay pen --seed 1 --save NUL
}

test_fuzz_says_that_it_needs_linux() {
    exits 2 udonsim fuzz process
    says 'needs Linux'
    test ! -e out
}
