check 0 --out before
mkdir source
sed 's/inspector index, 1/inspector index, 2/' "$here/doubt/new-halt/Board.uasm" >source/Board.uasm
cp "$here"/*.inc source
rm -r Assets
"$build/build-world" source .
check 0 --out after
says doubted
check 3 --known before
says 'now halts as the world starts'
check 0 --known after
