// tactus-bench-scenes: times every kind of index on the scenes that break indexes, checks that they
// find the same pairs, and prints Markdown tables.
#include "scenes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    KINDS = TAC_INDEX_BRUTE + 1,
    MAX_COUNTS = 16,
    MOST_OBJECTS = 100000000,
    MOST_FOR_BRUTE = 30000,
    ROUNDS = 3 // of which the best is believed
};

// Each mask has a bit for each that was named. With none named, all run.
typedef struct {
    unsigned dims, scenes, kinds;
    uint32_t counts[MAX_COUNTS];
    int count_count;
} Choice;

static bool is_chosen(unsigned mask, unsigned bit) { return mask == 0 || (mask >> bit & 1); }

static void print_usage(FILE *stream) {
    fputs("Usage: tactus-bench-scenes [2d] [3d] [COUNT...] [SCENE...] [KIND...]\n"
          "Times indexes. The default is all of each, at 100, 10000 and 1000000 objects.\n"
          "Scenes:",
          stream);
    for (int scene = 0; scene < SCENE_KINDS; scene++)
        fprintf(stream, " %s", scene_name((SceneKind)scene));
    fputs("\nKinds:", stream);
    for (int kind = 0; kind < KINDS; kind++)
        fprintf(stream, " %s", tac_index_kind_name((tac_index_kind)kind));
    fputs("\n", stream);
}

static bool choose(Choice *choice, const char *word) {
    unsigned dims = strcmp(word, "2d") == 0 ? 1u << 2 : strcmp(word, "3d") == 0 ? 1u << 3 : 0;
    unsigned scenes = 0, kinds = 0;
    for (int scene = 0; scene < SCENE_KINDS; scene++)
        scenes |= (unsigned)(strcmp(word, scene_name((SceneKind)scene)) == 0) << scene;
    for (int kind = 0; kind < KINDS; kind++)
        kinds |= (unsigned)(strcmp(word, tac_index_kind_name((tac_index_kind)kind)) == 0) << kind;
    choice->dims |= dims;
    choice->scenes |= scenes;
    choice->kinds |= kinds;
    if (dims || scenes || kinds)
        return true;
    char *end;
    long count = strtol(word, &end, 10);
    if (*end != '\0' || count < 1 || count > MOST_OBJECTS || choice->count_count == MAX_COUNTS)
        return false;
    choice->counts[choice->count_count++] = (uint32_t)count;
    return true;
}

// A run of long frames is repeated only if it might yet be the fastest.
static bool deserves_another(const Result results[KINDS], const Result *result) {
    bool near_best = true;
    for (int kind = 0; kind < KINDS; kind++)
        near_best &= results[kind].bytes == 0 || result->seconds < 1.5 * results[kind].seconds;
    return near_best || result->seconds < 0.01;
}

// The kinds take turns, so that a slow moment of the machine does not fall on one of them alone. A
// kind that is not run is left zeroed.
static void run_kinds(const Choice *choice, SceneSpec spec, Result results[KINDS]) {
    for (int round = 0; round < ROUNDS; round++) {
        for (unsigned kind = 0; kind < KINDS; kind++) {
            if (!is_chosen(choice->kinds, kind) || !deserves_another(results, &results[kind]) ||
                (kind == TAC_INDEX_BRUTE && spec.count > MOST_FOR_BRUTE))
                continue;
            Result result = run_scene(spec, (tac_index_kind)kind);
            if (results[kind].bytes == 0 || result.seconds < results[kind].seconds)
                results[kind] = result;
        }
    }
}

// Three figures, and no exponent.
static void print_figure(double x) { printf("%.*f", x < 9.995 ? 2 : x < 99.95 ? 1 : 0, x); }

static bool is_large(uint32_t count) { return count >= 100000; }

static void print_heading(int dim, uint32_t count) {
    printf("\n%dD, %u objects: %s a frame (%s held)\n\n| scene | pairs |", dim, count,
           is_large(count) ? "ms" : "µs", is_large(count) ? "MB" : "kB");
    for (int kind = 0; kind < KINDS; kind++)
        printf(" %s |", tac_index_kind_name((tac_index_kind)kind));
    printf(" auto / best other |\n| --- |");
    for (int column = 0; column < KINDS + 2; column++)
        printf(" ---: |");
    printf("\n");
}

// Returns whether the kinds agree.
static bool print_row(SceneSpec spec, const Result results[KINDS]) {
    const Result *first = results;
    while (first->bytes == 0 && first < results + KINDS - 1)
        first++;
    double best = 0, unit = is_large(spec.count) ? 1e3 : 1;
    bool agree = true;
    printf("| %s | %zu |", scene_name(spec.kind), first->pairs);
    for (const Result *result = results; result < results + KINDS; result++) {
        if (result->bytes == 0) {
            printf(" |");
            continue;
        }
        printf(" ");
        print_figure(result->seconds * 1e6 / unit);
        printf(" (%.0f) |", (double)result->bytes / 1e3 / unit);
        agree &= result->pairs == first->pairs && result->checksum == first->checksum;
        if (result != &results[TAC_INDEX_AUTO] && (best == 0 || result->seconds < best))
            best = result->seconds;
    }
    if (best > 0 && results[TAC_INDEX_AUTO].bytes > 0)
        printf(" %.2f", results[TAC_INDEX_AUTO].seconds / best);
    printf(" |\n");
    fflush(stdout);
    return agree;
}

static bool print_table(const Choice *choice, int dim, uint32_t count) {
    print_heading(dim, count);
    for (unsigned scene = 0; scene < SCENE_KINDS; scene++) {
        if (!is_chosen(choice->scenes, scene) || (scene == LINE_Z && dim == 2))
            continue;
        SceneSpec spec = {(SceneKind)scene, dim, count};
        Result results[KINDS] = {0};
        run_kinds(choice, spec, results);
        if (!print_row(spec, results)) {
            fprintf(stderr, "tactus-bench-scenes: the kinds found different pairs in %s\n",
                    scene_name(spec.kind));
            return false;
        }
    }
    return true;
}

int main(int argc, char **argv) {
    Choice choice = {.counts = {100, 10000, 1000000}};
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0)
            return print_usage(stdout), 0;
        if (!choose(&choice, argv[i])) {
            fprintf(stderr,
                    "tactus-bench-scenes: \"%s\" is not a scene, a kind, or one of up to %d counts "
                    "from 1 to %d\n",
                    argv[i], MAX_COUNTS, MOST_OBJECTS);
            return print_usage(stderr), 2;
        }
    }
    for (int i = 0; i < (choice.count_count > 0 ? choice.count_count : 3); i++)
        for (int dim = 2; dim <= 3; dim++)
            if (is_chosen(choice.dims, (unsigned)dim) &&
                !print_table(&choice, dim, choice.counts[i]))
                return 1;
    return 0;
}
