# A path with no command, as from dropping it on the program. The browser is a script.
source "$SOURCE/tests/cli/toy/toy.sh"
quick=(--seeds 20 --jobs 1)

with_browser() {
    mkdir bin
    printf '#!/bin/sh\necho "$*" >>"%s/opened"\n' "$PWD" >bin/xdg-open
    chmod +x bin/xdg-open
    PATH=$PWD/bin:$PATH
}

test_a_dropped_path_is_checked_into_its_project_and_the_report_opened() {
    with_browser
    local path
    for path in world world/Assets/Scenes/Main.unity world/Assets/Prefabs/NoSetOwner.prefab; do
        rm -rf world opened && cp -r "$SOURCE/examples/world" world
        exits 1 udonsim $path "${quick[@]}"
        says "Report: $PWD/world/out/report.html"
        wait_until test -s opened
        [[ $(<opened) == "$PWD/world/out/report.html" && ! -e out ]]
        grep -qF "check $PWD/world/Assets/" world/out/report.md
    done
}

test_a_package_by_itself_gets_a_folder_that_unity_ignores() {
    with_browser
    cp -r "$SOURCE/examples/world/Assets" package
    touch package/{Prefabs,Programs,Scenes}.meta
    cp -r "$SOURCE/examples/world" unrelated && cd unrelated
    exits 1 udonsim ../package "${quick[@]}"
    says "Report: $OLDPWD/package/out~/report.html"
}

test_an_earlier_report_is_not_opened_in_place_of_an_error() {
    with_browser
    cp -r "$SOURCE/examples/world" world
    exits 1 udonsim check world "${quick[@]}" --out world/out
    echo damaged >world/Assets/Scenes/Main.unity
    exits 2 udonsim world
    exits 1 udonsim world/Assets/Prefabs/NoSetOwner.prefab "${quick[@]}" --out last
    wait_until test -s opened
    [[ $(<opened) == "$PWD/last/report.html" ]]
}
