#!/bin/sh
# Compares the public headers with the list of their API, as docs/compatibility.md describes.
#
#     sh scripts/api/check.sh           fails on any difference
#     sh scripts/api/check.sh add       records additions, and fails on a break
#     sh scripts/api/check.sh break     records anything
set -eu
cd "$(dirname "$0")/../.."
list=tests/project/api.txt
now=$(mktemp)
trap 'rm -f "$now"' EXIT

sh scripts/api/list.sh include >"$now"
verdict=0
awk -f scripts/api/compare.awk $list "$now" || verdict=$?
case ${1:-check}:$verdict in
check:0) exit 0 ;;
add:[01] | break:*) cat "$now" >$list && exit 0 ;;
check:1) echo "The API has grown. To record that in $list, run: make api" >&2 ;;
check:2 | add:2) echo "This would break programs that are compiled. See docs/compatibility.md." >&2 ;;
*) echo "usage: $0 [add | break]" >&2 ;;
esac
exit 1
