# The report names a script only if UdonSharp would compile it differently for the editor.
guid=$(printf %032d 78)
echo "  sourceCsScript: {fileID: 11500000, guid: $guid, type: 3}" >>Assets/Programs/Door.asset
printf 'fileFormatVersion: 2\nguid: %s\n' "$guid" >Assets/Door.cs.meta

check_script() {
    printf '%s\n' "$@" >Assets/Door.cs
    check 0 --no-assumptions
}

check_script 'class Door : Base { void Start() {' '#if UNITY_EDITOR' 'Open();' '#endif' '} }'
says 'UNITY_EDITOR: Door'

check_script 'class Door : Base { void Start() {' '#if !UNITY_EDITOR' 'Open();' '#endif' '} }'
says 'UNITY_EDITOR: Door'

check_script '#if UNITY_EDITOR' 'using UnityEditor;' '#endif' 'class Door : Base { }'
lacks UNITY_EDITOR

check_script 'class Door : Base {' '#if UNITY_EDITOR && !COMPILER_UDONSHARP' 'void Draw() {}' '#endif' '}'
lacks UNITY_EDITOR

check_script 'class Door : Base {' '#if !COMPILER_UDONSHARP' '#if UNITY_EDITOR' 'void Draw() {}' '#endif' '#endif' '}'
lacks UNITY_EDITOR

check_script 'class Door : Base {' '#if LOUD // not UNITY_EDITOR' 'int volume;' '#endif' '}'
lacks UNITY_EDITOR
