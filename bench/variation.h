// The options that every driver takes after its workload and threads. A gain counts only if it also
// shows with another seed, count and density. C17, or C++17.
#ifndef BENCH_VARIATION_H
#define BENCH_VARIATION_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define VARIATION_USAGE                                                                            \
    "  --seed N      other data\n"                                                                 \
    "  --count X     X times as many objects, tests or triangles\n"                                \
    "  --density X   X times as crowded; stacked bodies touch anyway\n"                            \
    "  --frames N    times this many frames\n"                                                     \
    "  --single      Tactus makes one call for each test or ray, as the peers always do\n"

typedef struct {
    double threads, seed, count, density;
    double frames; // 0 for the workload's own
    bool single;
} Variation;

static inline bool read_between(const char *text, double least, double most, double *number) {
    char *end;
    *number = strtod(text, &end);
    return end != text && *end == 0 && *number >= least && *number <= most;
}

static inline bool read_option(const char *name, const char *text, Variation *variation) {
    if (!strcmp(name, "--seed"))
        return read_between(text, 0, 1e15, &variation->seed);
    if (!strcmp(name, "--count"))
        return read_between(text, 0.01, 100, &variation->count);
    if (!strcmp(name, "--density"))
        return read_between(text, 0.1, 8, &variation->density);
    return !strcmp(name, "--frames") && read_between(text, 1, 1e6, &variation->frames);
}

// Returns the argument that it could not read, or null.
static inline const char *read_variation(int argc, char **argv, Variation *variation) {
    const Variation plain = {1, 1, 1, 1, 0, false};
    *variation = plain;
    for (int i = 0; i < argc; i++) {
        if (!strcmp(argv[i], "--single"))
            variation->single = true;
        else if (i + 1 < argc && read_option(argv[i], argv[i + 1], variation))
            i++;
        else if (i > 0 || !read_between(argv[i], 1, 64, &variation->threads))
            return argv[i];
    }
    return NULL;
}

#endif
