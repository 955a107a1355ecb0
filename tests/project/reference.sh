#!/bin/sh
# Doxygen makes the reference with no warning, and it lists every public function.
. "$(dirname "$0")/outside.sh"

sh "$ROOT/scripts/reference/make.sh" reference
sed -n 's/.*<li>\(tac[a-z0-9_]*\)().*/\1/p' reference/globals_func*.html | sort -u >listed
sh "$ROOT/scripts/api/list.sh" "$ROOT/include" | sed -n 's/^function \([^:]*\):.*/\1/p' | sort |
    diff - listed || fail "the reference lacks functions (<)"
