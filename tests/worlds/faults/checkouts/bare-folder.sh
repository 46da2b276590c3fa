# An Assets folder or a package by itself, far from any project, with an Assets folder of its own.
bare=$(mktemp -d)
trap 'rm -rf "$bare"' EXIT
mv Assets/* "$bare"
mkdir "$bare/Assets"
for folder in "$bare"/*/; do
    touch "${folder%/}.meta"
done
scene=$bare/Scenes/Main.unity check 0 --no-assumptions
mv "$bare/Scenes" "$bare/Samples~"
scene=$bare/Samples~/Main.unity check 0 --no-assumptions
rm "$bare/Samples~/Main.unity.meta"
scene=$bare/Samples~/Main.unity check 2
says 'no .meta file'
