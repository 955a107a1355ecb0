#!/bin/sh
# Times Tactus and each peer's driver in turn, and prints a table of the medians of ROUNDS runs.
# Exits 1 if a driver fails, or if our check differs from the fastest peer's.
#
#     bench/compare.sh build/tactus-bench build/peers/bin [WORKLOAD...] [THREADS] [OPTION...]
set -eu
[ $# -ge 2 ] || { sed -n '2,5s/^# \{0,1\}//p' "$0" >&2 && exit 2; }
ours=$1 peers=$2
shift 2
workloads=
while [ $# -gt 0 ] && [ "${1#[a-z]}" != "$1" ]; do
    workloads="$workloads $1"
    shift
done

# run ROLE COMMAND...: prints the role and the driver's line of JSON. A peer may print more, as
# Chipmunk does.
run() {
    role=$1
    shift
    if output=$("$@") && line=$(printf '%s\n' "$output" | grep '^{'); then
        echo "$role $line"
    else
        echo "failed $*"
    fi
}

for workload in ${workloads:-$("$ours")}; do
    for _ in $(seq "${ROUNDS:-3}"); do
        run ours "$ours" "$workload" "$@"
        case $workload in
        contact* | *rays* | masks*) run single "$ours" "$workload" "$@" --single ;;
        esac
        for peer in "$peers"/*; do
            if [ -x "$peer" ] && "$peer" | grep -qx "$workload"; then
                run peer "$peer" "$workload" "$@"
            fi
        done
    done
    echo "done $workload"
done | awk -f "$(dirname "$0")/table.awk"
