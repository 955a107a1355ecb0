// masks64 and masks256: a ring against a copy of itself, at each offset. Include it after
// workloads.h.
#ifndef TACTUS_BENCH_MASKS_H
#define TACTUS_BENCH_MASKS_H

#include "tactus/tactus.h"

static void test_masks_singly(const tac2_shape *a, const tac2_shape *b, tac_error *error) {
    const int32_t *end = bench.offsets + 2 * bench.count;
    int overlaps = 0;
    for (const int32_t *at = bench.offsets; at < end; at += 2)
        overlaps += tac2_mask_overlap(a, b, at[0], at[1], NULL, error);
    bench.tally += overlaps;
}

static void test_masks_in_batches(const tac2_shape *a, const tac2_shape *b, tac_error *error) {
    enum { AT_A_TIME = 1000 };
    const tac_pixel *corners = (const void *)bench.offsets;
    uint32_t hits[AT_A_TIME];
    for (int first = 0; first < bench.count; first += AT_A_TIME) {
        int count = bench.count - first < AT_A_TIME ? bench.count - first : AT_A_TIME;
        bench.tally +=
            (int)tac2_mask_overlap_batch(a, b, corners + first, (size_t)count, hits, error);
    }
}

static void run_masks(void) {
    int side = (int)bench.work.size;
    tac_image image = {bench.mask, side, side, .format = TAC_PIXELS_ALPHA};
    tac_mask_options options = {.threshold = 1};
    tac_error error = {0};
    tac2_shape a = tac2_mask(&image, &options, &error), b = tac2_mask(&image, &options, &error);
    while (error.status == TAC_OK && bench_frame())
        (bench.variation.single ? test_masks_singly : test_masks_in_batches)(&a, &b, &error);
    tac2_shape_release(&a);
    tac2_shape_release(&b);
    if (error.status != TAC_OK) {
        fprintf(stderr, "%s: %s\n", bench.work.name, error.message);
        exit(1);
    }
}

#endif
