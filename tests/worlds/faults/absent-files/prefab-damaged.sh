damage_prefab Door
check 3 --no-assumptions
says gap Gate
