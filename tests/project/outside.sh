# What the tests of the ways to get Tactus share. Each works in a new folder outside the checkout.
# CMakeLists.txt sets ROOT, BUILD, CMAKE, CC, and HELLO, which is the README's first program.
set -eu
unset LD_LIBRARY_PATH MAKEFLAGS CFLAGS
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp "$HELLO" hello.c

fail() { printf '%s\n' "$*" >&2 && exit 1; }

# Shows a command's output only if it fails.
quietly() { "$@" >"$scratch/log" 2>&1 || { cat "$scratch/log" >&2 && fail "failed: $*"; }; }
