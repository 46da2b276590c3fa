with() { printf '%s\n' 'udonsim 1' 'model world' "scene $scene" 'players A' "$1" '1s A interact Tally' >one.scn; }

with 'possible Tally.count == 100'
exits 0 udonsim replay one.scn --strict

# New states never stop coming, so the search cannot know.
with 'possible Tally.count == 0'
exits 0 udonsim replay one.scn
says 'only a warning, because the search was still coming upon new states'
