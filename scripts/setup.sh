# Shared by the scripts in this folder: installing what is missing, and building.
# Everything here speaks on standard error, to leave standard output to udonsim.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(cmake ninja-build pkg-config clang libclang-rt-dev llvm libxxhash-dev
    libjansson-dev libpcre2-dev libyaml-dev zlib1g-dev)

is_installed() {
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

# install_missing PACKAGE...
install_missing() {
    if ! command -v apt-get >/dev/null; then
        [[ -d $root/build ]] || echo "No apt here, so see that you have what Debian calls: $*" >&2
        return 0
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        echo "$output" >&2
        return 1
    }
}

# configure FOLDER [CMAKE-OPTION...]
configure() {
    local folder=$1 first=()
    shift
    if [[ ! -f $folder/CMakeCache.txt ]]; then
        first=(-G Ninja)
        echo "Building in $folder; the first time takes a minute or two." >&2
    elif (($# == 0)); then
        return 0
    fi
    quietly cmake -S "$root" -B "$folder" "${first[@]}" "$@" || {
        rm -f "$folder/CMakeCache.txt"
        return 1
    }
}

# build FOLDER TARGET...
build() {
    local folder=$1
    shift
    quietly cmake --build "$folder" --parallel "$(nproc)" --target "$@"
}
