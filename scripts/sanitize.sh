#!/bin/sh
# Runs the tests with clang under AddressSanitizer and UndefinedBehaviorSanitizer, and the threaded
# ones under ThreadSanitizer.
#
#     scripts/sanitize.sh          all of them
#     scripts/sanitize.sh quick    those that feed the library bad input, and the other short ones
set -eu
cd "$(dirname "$0")/.."

# Sanitized code compiles five times as fast without the optimiser, and then runs far more slowly.
case ${1:-} in
'') level=-O1 wanted=. ;;
quick)
    level=-O0
    wanted='^fuzz_(scene|query|tiled)|^fuzz_.*_[23]d$|misuse|reserved|^test_(tiled|scene|gltf|budget|mask_file|example|page)'
    wanted="$wanted|^test_tool_(maps|outline)|^test_(world_(events|explain|levels)|surface_build)_"
    wanted="$wanted|^test_(out_of_memory|.*_errors|origin|draw|trace|degenerate|rigid_(world|levels))_2d"
    wanted="$wanted|^test_(pair_(batch|cast|exact)|ray_batch|cells_edit|surface|screen|seams|tiles|mask_ray)_2d"
    ;;
*) echo "usage: $0 [quick]" >&2 && exit 2 ;;
esac
jobs=$(getconf _NPROCESSORS_ONLN)

sh scripts/install-packages.sh clang
clang_major=$(clang -dumpversion | cut -d. -f1)
sh scripts/install-packages.sh "libclang-rt-$clang_major-dev" "libomp-$clang_major-dev"

# configure FOLDER SANITIZERS LEVEL [OPTION...]
configure() {
    folder=$1 sanitizers=$2 flags="$3 -gline-tables-only"
    shift 3
    cmake -S . -B "$folder" -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Debug \
        -DCMAKE_C_FLAGS_DEBUG="$flags" -DTACTUS_TESTS=ON -DTACTUS_WERROR=ON \
        -DTACTUS_SANITIZE="$sanitizers" "$@"
}

run_tests() { ctest --test-dir "$folder" --output-on-failure --no-tests=error --parallel "$jobs" "$@"; }

configure build-address address,undefined $level
MAKEFLAGS='' cmake --build "$folder" --parallel "$jobs"
# The tests of the project's layout and build run none of its code.
run_tests -R "$wanted" -E '^test_project_|_schema_validates'

# Both dimensions share all the code that uses threads.
configure build-thread thread -O1 -DTACTUS_DIMENSIONS=2 -DTACTUS_IO=OFF -DTACTUS_BENCH=OFF
MAKEFLAGS='' cmake --build "$folder" --parallel "$jobs" --target test_index_threads_2d \
    test_world_threads_2d test_rigid_threads_2d test_character_bodies_2d
run_tests -R '_threads_|character_bodies'
