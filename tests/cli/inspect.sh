# `inspect` lists what a player can use, in words that a scenario takes.
scene=world/Assets/Scenes/Main.unity

world() {
    mkdir -p case
    cp "$SOURCE/tests/worlds/common.inc" case
    printf '%s\n' '.include common.inc' '.sync count, none' 'on _interact' 'on Use' 'Increment count' \
        'RequestSerialization self' end >case/Thing.uasm
    printf '%s\n' "$@" >case/scene.txt
    build-world case world
}

listed() {
    sed -n '/^Controls\|^Other controls/,/^$/s/^  //p' stdout
}

test_every_listed_line_replays() {
    world Post '  Button m_OnClick: send(Thing, Use)' Switch '  Toggle onValueChanged: send(Thing, Use)' \
        Volume '  Slider m_OnValueChanged: send(Thing, Use)' Name '  InputField m_OnEndEdit: send(Thing, Use)' \
        Link '  UrlInputField m_OnEndEdit: send(Thing, Use)' \
        Menu '  Dropdown m_OnValueChanged: send(Thing, Use)' '    m_Options: {m_Options: [{m_Text: a}, {m_Text: b}]}' \
        Twin '  Button m_OnClick: send(Thing, Use)' Renamed '  Button m_OnClick: send(Thing, Use)'
    sed -i 's/m_Name: Renamed/m_Name: "a \\"b\\" #c"/' $scene
    exits 0 udonsim inspect $scene
    listed >lines
    [[ $(wc -l <lines) == 9 ]]
    exits 0 udonsim inspect $scene --json
    jq -r '.controls[].line' stdout | diff - lines
    {
        printf '%s\n' 'udonsim 1' 'model world' "scene $scene" 'players A B'
        awk '{ print NR + 2 "s A " $0 }' lines
        echo '20s expect B var Thing count = 9'
    } >all.scn
    exits 0 udonsim replay all.scn
}

test_numbered_controls_are_folded_in_the_text_but_not_in_json() {
    local outline=() number
    for number in {1..12}; do
        outline+=("Seat$number" '  Button m_OnClick: send(Thing, Use)')
    done
    world "${outline[@]}" 'Seat13 inactive' '  Button m_OnClick: send(Thing, Use)'
    exits 0 udonsim inspect $scene
    says 'click Seat1 # and 11 more, with other numbers' 'click Seat13 # it starts inactive'
    lacks Seat2
    exits 0 udonsim inspect $scene --json
    jq -e '[.controls[] | select(.action == "click")] | length == 13' stdout
    jq -e '[.controls[] | select(.hidden) | .object] == ["Seat13"]' stdout
}
