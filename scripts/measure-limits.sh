#!/bin/sh
# Measures what docs/limits.md promises of time and memory, and exits 1 if a promise is broken. It
# needs GNU time, a release build, a quiet machine, and 300 MB in the temporary folder.
#
#     scripts/measure-limits.sh build/tactus
set -eu
tool=$(realpath "${1:?usage: $0 TACTUS}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
broken=0

# repeat COUNT START PIECE END: each @ in a piece is its number. All three have ' for ".
repeat() {
    awk -v count="$1" -v start="$2" -v piece="$3" -v end="$4" 'BEGIN {
        parts = split(piece, part, "@")
        printf "%s", start
        for (i = 1; i <= count; i++)
            for (k = 1; k <= parts; k++)
                printf "%s%s", part[k], k < parts ? i : ""
        print end
    }' | tr "'" '"'
}

# Runs the tool, and sets `status`, `seconds` of processor time, and `mib`.
measure() {
    status=0
    command time -o usage -f '%U %S %M' "$tool" "$@" >/dev/null 2>errors || status=$?
    seconds=$(awk 'END { print $1 + $2 }' usage)
    mib=$(awk 'END { print int($3 / 1024) }' usage)
}

# verdict CONDITION TEXT
verdict() {
    if awk "BEGIN { exit !($1) }"; then echo "ok      $2"; else echo "BROKEN  $2" && broken=1; fi
}

refused() {
    measure "$@"
    verdict "$status == 1 && $(grep -c limit errors || true) > 0 && $seconds < 10 && $mib < 2048" \
        "$seconds s, $mib MiB: $(head -n 1 errors)"
}

# linear WHAT: has the function of that name write a scene, at two sizes.
linear() {
    "$1" 50000 >scene
    measure run scene
    first="$status == 0" small_seconds=$seconds small_mib=$mib
    "$1" 200000 >scene
    measure run scene
    verdict "$first && $status == 0 && $seconds < 8 * $small_seconds && $mib < 8 * $small_mib" \
        "$1: $small_seconds to $seconds s, $small_mib to $mib MiB $(cat errors)"
}

scene="{'dimensions': 2, 'steps': 1,"
ball="{'shape': 'circle', 'radius': 0.1"
map="<map width='1' height='1' tilewidth='8' tileheight='8'>"
use_map() { repeat 0 "$scene 'maps': [{'file': 'map'}]}" "" ""; }

bodies() {
    repeat "$1" "$scene 'bodies': [" \
        "{'name': '@', 'tag': '@', 'type': 'kinematic', 'position': [@, 0], 'colliders': [$ball}]}," "{}]}"
}
colliders() { repeat "$1" "$scene 'bodies': [{'colliders': [" "$ball, 'position': [@, 0]}," "$ball}]}]}"; }
entries() {
    repeat "$1" "$scene 'bodies': [" "{'name': '@'}," "{}],"
    repeat "$1" "'script': [" "{'step': @, 'body': '@', 'remove': true}," "{'step': 1, 'body': '1'}]}"
}
layers() {
    repeat "$1" "$map" "<objectgroup name='@'/><objectgroup name='1'/>" "</map>" >map
    repeat "$1" "$scene 'script': [{'step': 1, 'body': '1'}], 'maps': [{'file': 'map', 'solid': [" "'@'," "'1']}]}"
}
objects() {
    repeat "$1" "$map<objectgroup>" "<object x='@0' width='8' height='8'/>" "</objectgroup></map>" >map
    use_map
}
tilesets() {
    repeat "$1" "$map" "<tileset firstgid='@'/>" "<layer><data>1</data></layer></map>" >map
    use_map
}
properties() {
    repeat $(($1 / 4)) "$map<properties>" "<property name='@' value='@'/>" "</properties></map>" >map
    use_map
}
for what in bodies colliders entries layers objects tilesets properties; do linear $what; done

for type in static kinematic dynamic character; do
    repeat 100000 "$scene 'bodies': [" "{'type': '$type', 'colliders': [$ball}]}," "{}]}" >scene
    refused run scene
done
refused run /dev/zero
refused query </dev/zero
repeat 8000000 "[" "{},{},{},{},{},{},{},{},{},{}," "0]" >scene
refused run scene
repeat 3000000 "$map" "<group a='1' b='2' c='3'/>" "</map>" >map.tmx
refused info map.tmx
repeat 5000000 "v 0 0 0\nv 1 0 0\nv 0 1 0\n" "f 1 2 3\n" "" >mesh.obj
refused info mesh.obj
repeat 100000 "$map" "<objectgroup/>" "</map>" >map
repeat 100000 "$scene 'maps': [" "{'file': 'map'}," "{}]}" >scene
refused run scene
exit $broken
