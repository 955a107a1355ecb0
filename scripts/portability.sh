#!/bin/sh
# Checks that other compilers and targets give the hashes that this machine's own build does, and
# runs the core's tests on the other targets. It installs the Debian packages that a leg needs.
#
#     scripts/portability.sh [LEG...]      all but arm64-quick by default
#
#     gcc, clang            -O0 to -O3 with -march=native; gcc-O2 is one of them
#     fast-math             gcc and clang in a game that is built with -Ofast
#     arm64, windows, wasm  under qemu, Wine and Node
#     arm64-quick           only the hashes and the test of each operation on lanes
#
# REFERENCE names a native build folder, with tests, to use for the hashes. DIMENSIONS=2 or 3 halves
# the work. CMake's own variables, such as CMAKE_GENERATOR, apply to the new folders.
set -eu
cd "$(dirname "$0")/.."

top=build-portability
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}
dimensions=${DIMENSIONS:-2;3}
few_programs="$(echo "$dimensions" | sed 's/[23]/test_same_bits_&d/g; s/;/ /') test_lanes"

install() { sh scripts/install-packages.sh "$@"; }

# configure NAME FLAGS [OPTION...] sets `folder`.
configure() {
    folder=$top/$1 flags=$2
    shift 2
    cmake -S . -B "$folder" --log-level=WARNING -DTACTUS_IO=OFF -DTACTUS_BENCH=OFF \
        -DTACTUS_EXAMPLES=OFF -DTACTUS_INSTALL=OFF -DTACTUS_TESTS=ON -DTACTUS_WERROR=ON \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE="$flags" \
        -DTACTUS_DIMENSIONS="$dimensions" "$@" >/dev/null
}

# check TARGETS TESTS builds in `folder`, runs the tests that match, and keeps the hashes.
check() {
    log=$top/$(basename "$folder").log
    # shellcheck disable=SC2086
    if ! { MAKEFLAGS='' cmake --build "$folder" --parallel "$jobs" --target $1 &&
        ctest --test-dir "$folder" -R "print_hashes_[${dimensions%;*}${dimensions#*;}]d|$2" --parallel "$jobs" \
            --no-tests=error --timeout 3600 --verbose; } >"$log" 2>&1; then
        tail -n 30 "$log" >&2
        echo "$folder failed: see $log" >&2
        exit 1
    fi
    grep -o 'hash [23]d [a-z]* [0-9a-f]\{16\}' "$log" | sort >"$log.hashes"
}

make_reference() {
    if [ -n "${REFERENCE:-}" ]; then folder=$REFERENCE; else configure reference -O1; fi
    check "$few_programs" test_lanes
    mv "$log.hashes" $top/expected
    grep . $top/expected # which fails if there are none
}

compare() {
    if ! diff $top/expected "$log.hashes" >&2; then
        echo "$folder gives other hashes than the reference" >&2
        exit 1
    fi
    echo "$(basename "$folder"): the same hashes; $(grep '% tests passed' "$log")"
}

# native COMPILER NAME FLAGS
native() {
    install "$1"
    configure "$1-$2" "$3 -march=native" -DCMAKE_C_COMPILER="$1"
    check "$few_programs" 'test_same_bits|test_lanes'
    compare
}

# cross NAME TOOLCHAIN FLAGS TARGETS TESTS
cross() {
    configure "$1" "$3" --toolchain "$PWD/cmake/toolchains/$2.cmake"
    check "$4" "$5"
    compare
}

run_leg() {
    case $1 in
    gcc | clang) for level in 0 1 2 3; do run_leg "$1-O$level"; done ;;
    gcc-O[0-3] | clang-O[0-3]) native "${1%-*}" "${1#*-}" "-${1#*-}" ;;
    fast-math) for compiler in gcc clang; do native $compiler Ofast -Ofast; done ;;
    arm64 | arm64-quick)
        install gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
        if [ "$1" = arm64 ]; then
            cross "$1" arm64 -O2 all .
        else
            cross "$1" arm64 -O0 "$few_programs" test_lanes
        fi
        ;;
    windows)
        install gcc-mingw-w64-x86-64-win32 wine wine64
        export WINEPREFIX="$PWD/$top/wine" WINEDEBUG=-all
        wine wineboot >/dev/null 2>&1 # or the first tests would race to set it up
        cross windows windows -O2 all .
        ;;
    wasm)
        install emscripten nodejs
        export NODE_PATH=/usr/share/nodejs # where a Node that is not Debian's would not look
        cross wasm wasm -O2 all .
        ;;
    esac
}

[ $# -gt 0 ] || set -- gcc clang fast-math arm64 windows wasm
for leg in "$@"; do
    case $leg in
    gcc | clang | gcc-O[0-3] | clang-O[0-3] | fast-math | arm64 | arm64-quick | windows | wasm) ;;
    *) echo "There is no leg \"$leg\". The top of $0 lists them." >&2 && exit 2 ;;
    esac
done

install gcc libc6-dev make cmake libcmocka-dev
mkdir -p $top
make_reference
for leg in "$@"; do run_leg "$leg"; done
