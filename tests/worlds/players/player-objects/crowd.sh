# A search with many players gives each their objects, and its witnesses replay by themselves.
echo 'always active "Kept[player 12]" = false' >rules.txt
seeds=5 check 1 --players 12 --rules rules.txt --out out
says rules-always
exits 0 udonsim replay out/witnesses
