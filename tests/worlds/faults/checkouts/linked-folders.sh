mkdir elsewhere
for name in Prefabs Scenes; do
    mv "Assets/$name" elsewhere/
    ln -s "../elsewhere/$name" "Assets/$name"
done
ln -s .. Assets/Project
ln -s ../Scenes elsewhere/Prefabs/Scenes
ln -s ../Prefabs elsewhere/Scenes/Prefabs
ln -s nowhere Assets/Broken
check 0 --no-assumptions
