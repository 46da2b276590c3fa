exits 0 udonsim replay remote-halt.scn
says 'reached it before its Start'
exits 0 udonsim replay local-halt.scn
lacks 'reached it before its Start'
