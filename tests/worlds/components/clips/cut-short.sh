truncate -s 30 Assets/Wave
sed -i '/^$/,$d' lengths.scn
echo '1s expect A halted = false' >>lengths.scn
exits 0 udonsim replay lengths.scn
