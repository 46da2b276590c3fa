scene=Assets/Prefabs/Counter.prefab
sed -i 's/m_IsActive: 1/m_IsActive: 0/' "$scene"
grep -q 'm_IsActive: 0' "$scene"
check 0 --no-assumptions
says '1 of 1 networked behaviour ran'
