# The zip, as someone who downloads it meets it.
source "$SOURCE/tests/windows/wine.bash"

test_the_zip_holds_all_that_is_needed() {
    cmake -E tar xf "$SOURCE"/build-windows/udonsim-*-windows.zip
    exits 0 wine udonsim/udonsim.exe --version
    says "$(udonsim-linux --version)"
    grep -q 'under wine' udonsim/README.txt
    local name
    for name in udonsim jansson libyaml pcre2 xxhash zlib mingw-w64; do
        grep -qi copyright udonsim/licences/$name.txt
    done
    x86_64-w64-mingw32-objdump -p udonsim/udonsim.exe >headers
    [[ $(sed -n 's/.*DLL Name: //p' headers | sort | xargs) == 'KERNEL32.dll SHELL32.dll msvcrt.dll' ]]
    grep -q 'SizeOfStackReserve.0*800000$' headers
    grep -aq '>UTF-8</activeCodePage>' udonsim/udonsim.exe
}
