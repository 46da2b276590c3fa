exits 0 udonsim replay halts.scn
says 'lamp is null'
