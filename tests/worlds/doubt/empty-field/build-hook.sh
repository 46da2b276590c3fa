mkdir Assets/Programs/Editor
echo 'class Hook : IProcessSceneWithReport {}' >Assets/Programs/Editor/Hook.cs
printf 'fileFormatVersion: 2\nguid: %032d\n' 77 >Assets/Programs/Editor/Hook.cs.meta
check 0 --no-assumptions
lacks violated doubted
