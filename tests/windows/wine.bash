# The words of the tests in this folder, which scripts/test-windows runs. There `udonsim` is the
# Windows program, `udonsim-linux` is this system's, and the drive Z: is the root folder.
source "$SOURCE/tests/cli/toy/toy.sh"
exe=$SOURCE/build-windows/udonsim.exe
main=Assets/Scenes/Main.unity
quick=(--seeds 20 --jobs 1)

# The example world, whose bugs make every check of it fail.
project() {
    mkdir -p "$(dirname "$1")" && cp -r "$SOURCE/examples/world" "$1"
}

backslashed() { echo "${1//\//\\}"; }

# drive LETTER FOLDER
drive() {
    mkdir -p "$2" && ln -sfn "$(realpath "$2")" "$WINEPREFIX/dosdevices/$1:"
}

# on_console COMMAND: as from a terminal, to which wine attaches a console. It types what it reads.
on_console() {
    SHELL=/bin/bash timeout 120 script --quiet --return --command "stty cols 500 rows 500; $1" /dev/null
}
