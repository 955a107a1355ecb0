#!/bin/sh
# A 2D game fetches the core from a git URL, on a machine with no other package.
. "$(dirname "$0")/outside.sh"

# The repository holds the files as they are now, and only those that the core may need.
mkdir origin
(cd "$ROOT" && cp -R CMakeLists.txt cmake include src "$scratch/origin")
export GIT_CONFIG_GLOBAL=/dev/null
unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
quietly git -C origin init --initial-branch=main
quietly git -C origin add .
quietly git -C origin -c user.name=test -c user.email=test@example.invalid commit -m Tactus

# Every search for a package is sent to a folder that does not exist. The processor is one with no
# SIMD kernels, which are slow to compile and which every other test has.
cp "$ROOT/tests/project/embedder/CMakeLists.txt" .
quietly "$CMAKE" -S . -B game -DURL="file://$scratch/origin" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
    -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=unknown \
    -DCMAKE_FIND_ROOT_PATH="$scratch/nowhere" -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER \
    -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY \
    -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY

command_for() { grep "\"command\".*/$1\"" game/compile_commands.json; }
command_for world.c | grep -q -e ' -O2 ' || fail "with no build type, Tactus is not optimised"
options=$(command_for hello.c | tr ' ' '\n' | grep '^-' | cut -c1-2 | tr -d '\n')
[ "$options" = -I-o-c ] || fail "the game gets more than an include path: $(command_for hello.c)"

quietly "$CMAKE" game -DCMAKE_C_FLAGS=-O0
! command_for world.c | grep -q -e ' -O2 ' || fail "the game's own -O0 is overruled"
quietly "$CMAKE" --build game
quietly game/game

built=$(cd game/_deps/tactus-build && echo lib*)
[ "$built" = libtactus.a ] || fail "it built $built"
quietly "$CMAKE" --install game --prefix installed
[ ! -e installed ] || fail "installing the game installs Tactus"
