# The scene's first object is its descriptor and its spawn.
sed -i '0,/m_LocalPosition: .*/s//m_LocalPosition: {x: 1, y: 0, z: 2}/' Assets/Scenes/Main.unity
