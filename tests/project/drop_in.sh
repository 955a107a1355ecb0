#!/bin/sh
# The drop-in files compile with no flag, and give the bits that this build gives.
#
#     drop_in.sh PROGRAM OBJECT LIBRARY     test_same_bits_2d, its object file, and cmocka
. "$(dirname "$0")/outside.sh"

mkdir tactus
cp "$BUILD/drop-in/tactus.h" "$BUILD/drop-in/tactus.c" tactus
# Making code takes far longer than parsing, which is enough to find two names that clash.
$CC -fsyntax-only -Werror -DTACTUS_NO_2D tactus/tactus.c
$CC -c -Werror -DTACTUS_NO_3D tactus/tactus.c
$CC -I. hello.c tactus.o -lm -o hello
quietly ./hello

kernels() { nm -g --defined-only "$1" | awk '$3 ~ /^tac2i_.*_kernels_/ { print $3 }' | sort; }
kernels "$BUILD/libtactus.a" >wanted
[ -s wanted ] || fail "the library has no kernels"
kernels tactus.o | diff wanted - || fail "the drop-in has other kernels"

hashes() { quietly "$1" --print && { grep '^hash' log || fail "$1 printed no hash"; }; }
$CC "$2" tactus.o "$3" -lm -o same_bits
hashes "$1" >wanted
hashes ./same_bits | diff wanted - || fail "the drop-in gives other bits"
