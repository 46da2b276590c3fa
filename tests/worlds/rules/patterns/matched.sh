with() { { head -n 4 left-out.scn && printf '%s\n' "$1" '1s A interact Tablet1' '2s B interact Tablet2'; } >one.scn; }

with 'agree text "Tablet*/Canvas/*"'
exits 1 udonsim replay one.scn
says 'on "Hall/Tablet1/Canvas/Panel/Sign" A has pressed, B has ""' 'They differ on 2 of its objects'
with 'agree var *2 count'
exits 1 udonsim replay one.scn
says 'on "Hall/Tablet2" A has 0, B has 1'
with 'agree Tablet1.count > 0'
exits 1 udonsim replay one.scn
says 'A has true, B has false'

with 'agree text "ablet*/Canvas/*"'
exits 2 udonsim replay one.scn
says 'one.scn:5: unknown object' 'did you mean'
with 'agree text "Tow*"'
exits 2 udonsim replay one.scn
says 'one.scn:5: ' '"Tower" has no text'
with 'agree Tablet.count'
exits 2 udonsim replay one.scn
says 'is on both "Hall/Tablet1" and "Hall/Tablet2"'
