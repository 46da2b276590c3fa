seeds=1 check 0 --no-assumptions --out shallow
lacks '7 of 7 network calls'
seeds=300 check 1 --no-assumptions
seeds=1 check 0 --no-assumptions --from out --known out --out resumed
says '7 of 7 network calls'

# What no longer happens is skipped.
sed -i 's/m_Name: Take/m_Name: Grab/' "$scene"
seeds=300 check 1 --no-assumptions --from out
lacks 'no route that fits'
says 'fields-agree: Vault: count' 'click Grab'

mkdir empty
check 2 --from empty
says 'empty: it has no routes.txt'
echo mine >out/routes.txt
check 2
says 'routes.txt: udonsim did not write this'
