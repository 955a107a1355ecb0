#!/bin/sh
# Runs the tests in a build with gcov's counters, and prints the share of the lines of src/ and
# tool/ that they reach. It exits 1 if a test fails, or if that is less than 90%.
#
# A line counts once, however often its file is compiled. build-coverage/coverage.txt gives each
# file's share, and the lines that were missed.
set -eu
cd "$(dirname "$0")/.."

build=build-coverage
least=90
jobs=$(getconf _NPROCESSORS_ONLN)

# Counters that threads share lose counts unless they are atomic.
cmake -S . -B "$build" -DCMAKE_C_COMPILER=gcc -DCMAKE_BUILD_TYPE=Debug -DTACTUS_TESTS=ON \
    -DCMAKE_C_FLAGS_DEBUG="-Og --coverage -fprofile-update=atomic" -DTACTUS_BENCH=OFF
cmake --build "$build" --parallel "$jobs"
find "$build" -name '*.gcda' -delete
# One test has the tool run out of disk, and gcov must not add its own complaint to the tool's.
export GCOV_ERROR_FILE=/dev/null
ctest --test-dir "$build" --output-on-failure --no-tests=error --parallel "$jobs" -E '^test_project_'

# gcov prints "COUNT:LINE:TEXT", where COUNT is - for no code and ##### for code that never ran.
find "$build" -name '*.gcno' ! -path '*/CompilerId*' -exec gcov --stdout {} + 2>/dev/null |
    awk -F: -v root="$(pwd -P)/" -v least="$least" -v report="$build/coverage.txt" '
    $2 == 0 && $3 == "Source" {
        file = index($4, root) == 1 ? substr($4, length(root) + 1) : ""
        if (file !~ /^(src|tool)\//) file = ""
        next
    }
    file == "" || $1 !~ /^ *([0-9]+\*?|#####)$/ { next }
    {
        ran[file, $2 + 0] += $1 !~ /#/
        if ($2 + 0 > last[file]) last[file] = $2 + 0
    }
    END {
        for (file in last) {
            lines = reached = 0
            missed = ""
            for (line = 1; line <= last[file]; line++) {
                if (!((file, line) in ran)) continue
                lines++
                if (ran[file, line]) reached++; else missed = missed " " line
            }
            printf "%s %.1f%%%s\n", file, 100 * reached / lines, missed | "sort >" report
            all_lines += lines
            all_reached += reached
        }
        share = all_lines ? 100 * all_reached / all_lines : 0
        printf "The tests reach %d of %d lines: %.1f%%. See %s.\n", all_reached, all_lines, share, report
        exit share < least
    }'
