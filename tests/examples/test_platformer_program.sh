#!/bin/sh
# The platformer's own program, on SDL's dummy display: test_platformer_program.sh PROGRAM
set -eu
program=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export SDL_VIDEODRIVER=dummy SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0

# expect STATUS WORDS ARGUMENT...
expect() {
    want=$1 words=$2 status=0
    shift 2
    "$program" "$@" >log 2>&1 || status=$?
    [ "$status" = "$want" ] && grep -qF "$words" log || { echo "$*: $status" && cat log && exit 1; }
}

echo '30 R # to the first coin' >run.txt
expect 0 "Not won, with 1 of 15 coins" --replay run.txt
expect 1 "run.txt: File exists" --record run.txt
grep -q '30 R' run.txt
printf '1 R\n2 Q\n' >bad.txt
expect 1 "line 2 of the recording" --replay bad.txt
expect 1 "none.txt: No such file" --replay none.txt
expect 2 "usage:" --replay
