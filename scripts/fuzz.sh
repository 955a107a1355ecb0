#!/bin/sh
# Runs fuzz targets with libFuzzer, under AddressSanitizer and UndefinedBehaviorSanitizer: each for
# so many seconds, and all of them if none is named. It exits 1 if any found a fault.
#
#     scripts/fuzz.sh 600 fuzz_shapes_3d fuzz_world_2d
#
# What a target has learnt is kept in build-fuzz/corpus/ for the next run. An input that fails is
# written to build-fuzz/found/. Once it is mended, copy it to tests/fuzz/seeds/NAME/found/, where
# the ordinary tests replay it.
set -eu
cd "$(dirname "$0")/.."

case ${1:-} in
'' | *[!0-9]*) echo "usage: $0 SECONDS [TARGET...]" >&2 && exit 2 ;;
esac
seconds=$1
shift
root=$PWD
build=$root/build-fuzz

sh scripts/install-packages.sh clang
sh scripts/install-packages.sh "libclang-rt-$(clang -dumpversion | cut -d. -f1)-dev"
cmake -S . -B "$build" -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_C_FLAGS_DEBUG="-O1 -gline-tables-only" -DTACTUS_TESTS=ON -DTACTUS_BENCH=OFF \
    -DTACTUS_SANITIZE=address,undefined,fuzzer-no-link
targets=${*:-$(ls "$build/tests/fuzz/work")}
# shellcheck disable=SC2086
cmake --build "$build" --parallel "$(getconf _NPROCESSORS_ONLN)" --target $targets

failed=
for target in $targets; do
    name=${target#fuzz_}
    seeds=$root/tests/fuzz/seeds/${name%_[23]d}
    mkdir -p "$build/corpus/$target" "$build/found"
    set -- "$build/corpus/$target"
    [ -d "$seeds" ] && set -- "$@" "$seeds"
    [ -f "$seeds.dict" ] && set -- "$@" "-dict=$seeds.dict"
    echo "=== $target"
    (cd "$build/tests/fuzz/work/$target" &&
        "../../$target" -max_total_time="$seconds" -timeout=60 -rss_limit_mb=2048 -len_control=0 \
            -print_final_stats=1 -verbosity=0 -print_funcs=0 \
            -artifact_prefix="$build/found/$target-" "$@") ||
        failed="$failed $target"
done
[ -z "$failed" ] || { echo "Faults were found by:$failed. See $build/found." >&2 && exit 1; }
