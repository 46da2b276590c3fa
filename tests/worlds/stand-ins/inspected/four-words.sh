exits 0 udonsim inspect "$scene"
says exact approximate inert stand-in Gadget.Measure Networking.SimulationTime
