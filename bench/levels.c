// tactus-bench-levels [NAME]: runs one benchmark of levels, or all, and prints a line for each
// figure.
#include "levels.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct {
    const char *name;
    void (*run)(void);
} Benchmark;

static const Benchmark benchmarks[] = {
    {"mesh-build", bench_mesh_build},
    {"surface-queries", bench_surface_queries},
    {"turned-masks", bench_turned_masks},
    {"cell-queries", bench_cell_queries},
    {"tile-characters", bench_characters_on_tiles},
    {"mesh-characters", bench_characters_on_mesh},
    {"sleepers", bench_sleepers},
};

static const char *running;
static uint64_t random_state;

double levels_now(void) { return (double)clock() / CLOCKS_PER_SEC; }

// The top bits of Knuth's 64-bit linear congruential generator.
float levels_random(float low, float high) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * (float)(random_state >> 40) / 16777216.0f;
}

void levels_report(const char *what, double figure, const char *unit) {
    printf("%-18s %-52s %10.4g %s\n", running, what, figure, unit);
    fflush(stdout);
}

void *levels_allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory)
        levels_check(&(tac_error){TAC_ERROR_MEMORY, "out of memory"}, NULL);
    return memory;
}

void levels_check(const tac_error *error, void *context) {
    (void)context;
    if (error->status == TAC_OK)
        return;
    fprintf(stderr, "%s: %s\n", running, error->message);
    exit(1);
}

int main(int argc, char **argv) {
    const Benchmark *end = benchmarks + sizeof benchmarks / sizeof *benchmarks;
    for (const Benchmark *benchmark = benchmarks; benchmark < end && argc <= 2; benchmark++) {
        if (argc == 2 && strcmp(argv[1], benchmark->name) != 0)
            continue;
        running = benchmark->name;
        random_state = 1;
        benchmark->run();
    }
    if (running)
        return 0;
    fprintf(stderr, "usage: tactus-bench-levels [NAME], where NAME is one of:\n");
    for (const Benchmark *benchmark = benchmarks; benchmark < end; benchmark++)
        fprintf(stderr, "  %s\n", benchmark->name);
    return 2;
}
