// What the benchmarks of tactus-bench-levels share.
#ifndef TACTUS_BENCH_LEVELS_H
#define TACTUS_BENCH_LEVELS_H

#include "tactus/tactus.h"

// The benchmarks. Each also has a line in the table of levels.c.
void bench_mesh_build(void);
void bench_surface_queries(void);
void bench_turned_masks(void);
void bench_cell_queries(void);
void bench_characters_on_tiles(void);
void bench_characters_on_mesh(void);
void bench_sleepers(void);

// Processor time, in seconds.
double levels_now(void);

// Seeded anew for each benchmark.
float levels_random(float low, float high);

// Prints a line: the benchmark's name, `what`, and the figure.
void levels_report(const char *what, double figure, const char *unit);

// Zeroed memory, for free(). It ends the program if there is none.
void *levels_allocate(size_t count, size_t size);

// Ends the program, unless the status is TAC_OK. It also serves as a world's `on_error`.
void levels_check(const tac_error *error, void *context);

#endif
