seeds=0 check 3
says 'before its first blind seed'

# A witness can last no longer than a scenario may.
{ head -4 opens.txt && printf 'always var Vault stage < 1\n86400s B click Red\n'; } >late.scn
seeds=1 check 1 --no-assumptions --from late.scn
exits 0 udonsim replay out/witnesses

{ head -4 opens.txt && seq -f '%gs A click Red' 10001; } >long.scn
check 2 --from long.scn
says 'it has 10001 actions' 'at most 10000'
