#!/bin/sh
# The package script against make-believe system commands, and builds that lack libraries.
#
#     test_set_up.sh SOURCE_FOLDER CMAKE
set -eu
source=$1 cmake=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir bin
ln -s "$(command -v env)" bin/env

fake() {
    printf '#!/bin/sh\n%s\n' "$2" >"bin/$1"
    chmod +x "bin/$1"
}

# expect STATUS OUTPUT CALLS PACKAGE...: the script sees no command but those in bin/.
expect() {
    want="$1|$2|$3" status=0
    shift 3
    : >calls
    output=$(env -i PATH="$scratch/bin" /bin/sh "$source/scripts/install-packages.sh" "$@" \
        2>&1 </dev/null) || status=$?
    got="$status|$output|$(tr '\n' ';' <calls)"
    [ "$got" = "$want" ] || { printf 'wanted: %s\n   got: %s\n' "$want" "$got" && exit 1; }
}

refusal() {
    printf 'These packages are missing: gcc libpng-dev\nThey cannot be installed from here: %s.\n' "$1"
    echo "On Debian or Ubuntu, run: sudo apt-get install gcc libpng-dev"
}

# shellcheck disable=SC2016
fake dpkg-query 'case $4 in libjansson-dev) echo installed ;; gcc) echo config-files ;; esac'
fake cmake :
fake id 'echo 1000'
expect 0 "" "" cmake libjansson-dev
expect 1 "$(refusal "there is no apt-get")" "" gcc cmake libpng-dev

# shellcheck disable=SC2016
fake apt-get 'shift 3; echo "$*" >>calls'
expect 1 "$(refusal "you are not root, and there is no sudo")" "" gcc cmake libpng-dev

install="install -y --no-install-recommends gcc libpng-dev"
# shellcheck disable=SC2016
fake sudo 'echo "sudo $1" >>calls; shift; exec "$@"'
expect 0 "Installing the missing packages with sudo: gcc libpng-dev" \
    "sudo -n;update;sudo -n;$install;" gcc cmake libpng-dev

fake id 'echo 0'
expect 0 "Installing the missing packages: gcc libpng-dev" "update;$install;" gcc cmake libpng-dev

fake apt-get 'exit 100'
expect 1 "Installing the missing packages: gcc libpng-dev
$(refusal "apt-get failed")" "" gcc cmake libpng-dev

# Another compiler will do, and so will a library that no package brought.
fake cc :
expect 0 "" "" gcc libpng-dev libexpat1-dev zlib1g-dev libzstd-dev libassimp-dev

"$cmake" -S "$source" -B build -DTACTUS_WITH_ZSTD=OFF >log 2>&1 || { cat log && exit 1; }
grep src/io/tiled/unpack.c build/compile_commands.json | grep -q TAC_HAS_ZSTD=0

"$cmake" -S "$source" -B build -DCMAKE_DISABLE_FIND_PACKAGE_PNG=ON >log 2>&1 || { cat log && exit 1; }
tr -s ' \n' ' ' <log | grep -q "the tactus tool are left out, for want of libpng"
grep -q src/base/error.c build/compile_commands.json
! grep -q -e src/io/ -e tool/main.c build/compile_commands.json
