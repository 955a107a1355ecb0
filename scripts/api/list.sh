#!/bin/sh
# Prints the API of the headers under INCLUDE, or of one of them and those that it includes.
#
#     sh scripts/api/list.sh INCLUDE [HEADER]
set -eu
export LC_ALL=C
include=${1:?name the include folder}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# CC may hold flags too.
# shellcheck disable=SC2086
compile() { ${CC:-cc} -std=c17 -DTAC_NO_INLINE -DTAC_EXPORT= -I"$include" "$@"; }

(cd "$include" && find "${2:-tactus}" -name '*.h') | sed 's/.*/#include <&>/' >"$scratch/list.c"
compile -E -dD "$scratch/list.c" >"$scratch/headers"
{
    printf '#include <stdio.h>\nint main(void) {\n'
    awk -v folder="$include" -f "$(dirname "$0")/describe.awk" "$scratch/headers"
    echo '}'
} >>"$scratch/list.c"
compile "$scratch/list.c" -o "$scratch/list"
"$scratch/list" >"$scratch/lines"
# By name, with the fields of a struct after it, in their order.
awk '{ split($2, name, /[.:]/); printf "%s %06d %s\n", name[1], NR, $0 }' "$scratch/lines" |
    sort | cut -d' ' -f3-
