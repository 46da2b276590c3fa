sed 's/interact Lamp\[1\]/interact Lamp/' case.scn >ambiguous.scn
exits 2 udonsim replay ambiguous.scn
says 'Lamp[0]'
