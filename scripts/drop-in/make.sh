#!/bin/sh
# Writes the core as two files, tactus.h and tactus.c, for a project to compile with its own code.
#
#     sh scripts/drop-in/make.sh FOLDER
set -eu
export LC_ALL=C
mkdir -p "${1:?name the folder to write to}"
out=$(cd "$1" && pwd)
cd "$(dirname "$0")/../.."
here=scripts/drop-in

# Scalar comes first, so that what the sets share is compiled for any processor.
sets="scalar $(sed -n 's/.*defined(TAC_LANES_\(.*\))$/\1/p' src/math/lanes.h | tr 'A-Z\n' 'a-z ')"

# The condition under which a set is compiled. prelude.h defines these.
condition_of() {
    case $1 in
    scalar) echo 1 ;;
    sse2 | avx2) echo "defined(TAC_X86_KERNELS)" ;;
    neon) echo "defined(TAC_NEON_KERNELS)" ;;
    wasm) echo "defined(TAC_WASM_KERNELS)" ;;
    *) echo "$0 does not know when to compile the instruction set $1" >&2 && return 1 ;;
    esac
}

# As in cmake/Core.cmake, a file's place and name say how often it is compiled.
sources_of() {
    for file in src/*/*.c src/world/*/*.c src/*/"$1"d/*.c; do
        case $file in src/base/* | src/io/*) ;; *) echo "$file" ;; esac
    done
}

plan_set() {
    macro=TAC_LANES_$(echo "$2" | tr '[:lower:]' '[:upper:]')
    condition=$(condition_of "$2")
    printf '= %s\n' "#if $condition" "#define $macro"
    [ "$2" != avx2 ] || echo "= TAC_BEGIN_AVX2"
    sources_of "$1" | sed -n "/_lanes\.c$/s/^/$1 $2 /p"
    [ "$2" != avx2 ] || echo "= TAC_END_AVX2"
    printf '= %s\n' "#undef $macro" "#endif"
}

plan_dimension() {
    printf '= %s\n' "#ifndef TACTUS_NO_$1D" "#define DIM $1"
    sources_of "$1" | sed "/_lanes\.c$/d; s/^/$1 scalar /"
    for set in $sets; do plan_set "$1" "$set"; done
    printf '= %s\n' "#undef DIM" "#endif"
}

# The base's sources come last, since the system headers of threads define many macros on Windows.
plan() {
    echo "0 scalar src/base/arithmetic.h"
    echo '= #include "tactus.h"'
    printf '0 scalar %s\n' src/base/*.h
    plan_dimension 2
    plan_dimension 3
    printf '0 scalar %s\n' src/base/*.c
}

banner() {
    echo "// Tactus as two files. They are generated: see docs/install.md in its source."
    echo "//"
    sed 's|^|// |; s| $||' LICENSE
    echo
}

steps=$(plan)
{ banner && awk -v top=include/tactus/tactus.h -f $here/header.awk; } >"$out/tactus.h.new"
{
    banner
    cat $here/prelude.h
    echo "$steps" | awk -v sets="$sets" -f $here/tokens.awk -f $here/names.awk -f $here/join.awk
} >"$out/tactus.c.new"
mv "$out/tactus.h.new" "$out/tactus.h"
mv "$out/tactus.c.new" "$out/tactus.c"
