exits 0 udonsim replay never-requested.scn
says 'a manual behaviour on its object makes it manual'
