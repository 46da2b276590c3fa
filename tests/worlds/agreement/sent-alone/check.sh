printf '%s\n' 'udonsim 1' 'model world' "scene $scene" 'players A' '3s A interact Pen' '6s B join' >alone.scn
exits 0 udonsim replay alone.scn
says 'fields-agree is doubted' 'while alone in the instance'

# With company, the same stale packet is the script's fault.
printf '%s\n' 'udonsim 1' 'model world' "scene $scene" 'players A B' '3s A interact Forgetful' >company.scn
exits 1 udonsim replay company.scn
lacks doubted

check 1 --no-assumptions --only Forgetful
says 'violated fields-agree: Forgetful: count'
