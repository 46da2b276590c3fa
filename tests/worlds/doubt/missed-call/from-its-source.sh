# The absent behaviour's C# shows whether it could call the method.
guid=$(printf %032d 78)
echo "  sourceCsScript: {fileID: 11500000, guid: $guid, type: 3}" >>Assets/Programs/Wiring.asset
printf 'fileFormatVersion: 2\nguid: %s\n' "$guid" >Assets/Wiring.cs.meta
remove_program Wiring

echo 'class Wiring : UdonSharpBehaviour { void Start() { lamp.Init(); } }' >Assets/Wiring.cs
check 0 --no-assumptions
says doubted 'stand-in for Wiring'

echo 'class Wiring : UdonSharpBehaviour { void Start() { lamp.Toggle(); } }' >Assets/Wiring.cs
check 1 --no-assumptions
