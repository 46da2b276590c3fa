# A project's folder in place of its scene, and keeping output out of Assets.
main=Assets/Scenes/Main.unity
quick=(--seeds 20 --jobs 1 --search blind)

# The example world, whose bugs make every check of it fail.
project() {
    cp -r "$SOURCE/examples/world" "$1"
}

# copy_scene FROM TO, in the project `world`.
copy_scene() {
    mkdir -p "world/$(dirname "$2")" && cp "world/$1" "world/$2"
}

# instance_of GUID: a scene or prefab that has only an instance of that prefab.
instance_of() {
    printf '%s\n' '%YAML 1.1' '--- !u!1001 &1' 'PrefabInstance:' \
        "  m_SourcePrefab: {fileID: 100100000, guid: $1, type: 3}"
}

# prefab NAME GUID: saves what it reads.
prefab() {
    cat >"world/Assets/$1.prefab"
    printf 'fileFormatVersion: 2\nguid: %s\n' "$2" >"world/Assets/$1.prefab.meta"
}

test_a_project_is_checked_as_its_only_world() {
    project world
    grep -v 'fileID: -17141911' world/$main >world/Assets/NoWorld.unity
    copy_scene $main 'Assets/Backup~/Old.unity'
    copy_scene $main Packages/com.vrchat.worlds/Scene.unity
    copy_scene $main Library/PackageCache/a/Scene.unity
    exits 1 udonsim check world/$main "${quick[@]}" --json
    mv stdout named.json
    local folder
    for folder in world world/ world/Assets world/Assets/Scenes; do
        exits 1 udonsim check $folder "${quick[@]}" --json
        says "The world's scene is world/$main"
        diff <(grep -v elapsed stdout) <(grep -v elapsed named.json)
    done
    cd world
    exits 1 udonsim check . "${quick[@]}"
    says "The world's scene is $main"
}

test_several_worlds_are_listed_and_none_is_checked() {
    project world
    copy_scene $main Assets/Scenes/Newer.unity
    copy_scene $main Assets/Kit/Examples/Kit.unity
    touch -d 2020-01-01 world/$main
    exits 2 udonsim check world
    says "first: world/Assets/Scenes/Newer.unity world/$main In folders of examples: world/Assets/Kit" \
        '3 scenes could be its world'
    test ! -e out
}

test_examples_give_way_to_a_world_of_ones_own() {
    project world
    copy_scene $main 'Assets/Kit/SAMPLES/Kit.unity'
    exits 1 udonsim check world "${quick[@]}"
    says "scene is world/$main" 'left out: world/Assets/Kit/SAMPLES/Kit.unity'
    rm world/$main
    exits 1 udonsim check world "${quick[@]}"
    says 'scene is world/Assets/Kit/SAMPLES/Kit.unity'
}

test_a_descriptor_counts_within_prefabs_and_so_does_a_scene_that_cannot_be_read() {
    local inner=11111111111111111111111111111111 outer=22222222222222222222222222222222
    local loop=33333333333333333333333333333333
    project world
    prefab Inner $inner <world/$main
    instance_of $inner | prefab Outer $outer
    instance_of $loop | prefab Loop $loop
    instance_of $outer >world/Assets/Nested.unity
    instance_of 8894fa7e4588a5c4fab98453e558847d >world/Assets/Sdk.unity
    instance_of $loop >world/Assets/Loop.unity
    printf '\0\0binary' >world/Assets/Binary.unity
    exits 2 udonsim check world
    says Nested.unity Sdk.unity Binary.unity '4 scenes'
    lacks Loop.unity
}

test_a_folder_with_no_world_says_so() {
    project world
    rm world/$main
    exits 2 udonsim check world
    says 'no scene in it has a VRC Scene Descriptor'
}

test_a_models_name_is_never_a_folders() {
    project pen
    exits 0 udonsim check pen --seeds 500 --jobs 1
    lacks Main.unity
}

test_results_go_beside_assets() {
    project world
    exits 1 bash -c 'cd world/Assets/Scenes && udonsim-checked check Main.unity "$@"' - "${quick[@]}"
    says 'Report: ../../out/report.html'
    diff -r "$SOURCE/examples/world/Assets" world/Assets
    exits 0 udonsim replay world/out/witnesses
}

test_nothing_is_written_in_assets_on_request() {
    project world
    mkdir world/ProjectSettings
    local option path
    for path in world/Assets world/Assets/new/out world/new/../Assets/./out "$PWD/world/Assets/Scenes/"; do
        exits 2 udonsim check pen --out "$path"
        says 'inside Assets' 'such as in world/out'
    done
    for option in save html svg; do
        exits 2 udonsim replay pen --seed 1 --$option world/Assets/file
        says "--$option world/Assets/file: that is inside Assets"
    done
    diff -r "$SOURCE/examples/world/Assets" world/Assets
    exits 0 udonsim check pen --seeds 500 --out world/Assets/../kept
    test -f world/kept/report.html
}

test_links_do_not_lead_output_into_assets() {
    project world
    mkdir elsewhere
    ln -s world/Assets/Scenes into
    ln -s ../../elsewhere world/Assets/Linked
    exits 2 udonsim check pen --out into/out
    says 'inside Assets'
    exits 2 udonsim check pen --out world/Assets/Linked/out
    says 'inside Assets'
    cd world && ln -s Assets/Scenes out
    exits 2 udonsim check pen
    says 'inside Assets'
}

test_another_folder_called_assets_is_not_unitys() {
    mkdir -p Assets/work
    cd Assets/work
    project world
    exits 1 udonsim check world "${quick[@]}"
    says 'Report: out/report.html'
}

test_a_scenario_may_name_its_scene_with_backslashes() {
    project world
    mv world/Assets/Scenes world/Assets/new
    local scene
    for scene in 'world\Assets\new\Main.unity' '"world\Assets\new\Main.unity"' '"world\\Assets\\new\\Main.unity"'; do
        printf '%s\r\n' 'udonsim 1' 'model world' "scene $scene" 'players A' '1s A interact Counter' >s.scn
        exits 0 udonsim replay s.scn --save again.scn
        grep -qx 'scene "world/Assets/new/Main.unity"' again.scn
    done
}
