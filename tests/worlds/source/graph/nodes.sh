replay_lines 1 'players A' '1s A interact Lamp'
says 'label is null' 'Assets/Programs/Lamp.asset: in Interact, at Text.text'

# What is null may be a node's result, or an argument.
replay_lines 1 'players A' '1s A event Lamp Seek'
says 'the result of GameObject.Find is null'
replay_lines 1 'players A' '1s A event Lamp Parse'
says 'ArgumentNullException: digits is null'

replay_lines 1 'players A B' '1s A event Lamp Light'
says 'Assets/Programs/Lamp.asset: in Light, at UdonBehaviour.SetProgramVariable: A last wrote lit here'
