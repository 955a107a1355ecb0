#!/bin/sh
# A validator finds that the example scenes, and the fuzzer's, keep to the JSON Schema, and that
# scenes with a mistake do not. Without one (Debian: python3-jsonschema) the test is skipped.
#
#     test_schema_validates.sh ROOT
set -eu
root=$1
command -v jsonschema >/dev/null || exit 77
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Prints how many of the scenes are valid.
count_valid() {
    for scene; do
        set -- "$@" --instance "$scene"
        shift
    done
    jsonschema --output pretty "$@" "$root/docs/scene.schema.json" >"$scratch/log" 2>&1 || true
    grep -c '^===\[SUCCESS\]' "$scratch/log" || true
}

expect() {
    [ "$1" -eq "$2" ] && return
    cat "$scratch/log"
    echo "$1 scenes are valid, and $2 should be."
    exit 1
}

# A seed may go on with the files that it names.
for seed in "$root"/tests/fuzz/seeds/scene/*.json; do
    sed '/^=== /,$d' "$seed" >"$scratch/good-${seed##*/}"
done
set -- "$root"/examples/*/scene.json "$scratch"/good-*
expect "$(count_valid "$@")" $#

number=0
while read -r keys; do
    number=$((number + 1))
    echo "{\"dimensions\": 2, $keys}" >"$scratch/bad-$number"
done <<'END'
"version": 2
"gravty": [0, 1]
"dt": 0
"bodies": [{"postion": [0, 0]}]
"bodies": [{"position": [0]}]
"bodies": [{"type": "rigid"}]
"bodies": [{"colliders": [{"radius": 1}]}]
"bodies": [{"colliders": [{"shape": "circle"}]}]
"bodies": [{"colliders": [{"shape": "circle", "radius": -1}]}]
"bodies": [{"colliders": [{"shape": "circle", "radius": 1, "size": [1, 1]}]}]
"bodies": [{"colliders": [{"shape": "mask", "image": "a.png", "rows": ["#"]}]}]
"maps": [{"file": "a.tmx", "solids": []}]
"script": [{"step": 1}]
END
expect "$(count_valid "$scratch"/bad-*)" 0
expect "$(sed -n 's/^===\[ValidationError\]//p' "$scratch/log" | sort -u | wc -l)" $number
