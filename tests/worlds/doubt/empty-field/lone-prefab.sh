scene=Assets/Prefabs/Lamp.prefab
check 0 --no-assumptions
lacks violated doubted
