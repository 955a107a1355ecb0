// masks64 and masks256: a ring against a copy of itself, one call for each offset. Include it after
// workloads.h.
#ifndef TACTUS_BENCH_MASKS_H
#define TACTUS_BENCH_MASKS_H

#include "tactus/tactus.h"

static void run_masks(void) {
    int side = (int)bench.work.size;
    tac_image image = {bench.mask, side, side, .format = TAC_PIXELS_ALPHA};
    tac_mask_options options = {.threshold = 1};
    tac_error error = {0};
    tac2_shape a = tac2_mask(&image, &options, &error), b = tac2_mask(&image, &options, &error);
    while (error.status == TAC_OK && bench_frame())
        for (int i = 0; i < bench.count; i++)
            bench.tally += tac2_mask_overlap(&a, &b, bench.offsets[2 * i], bench.offsets[2 * i + 1],
                                             NULL, &error);
    tac2_shape_release(&a);
    tac2_shape_release(&b);
    if (error.status != TAC_OK) {
        fprintf(stderr, "%s: %s\n", bench.work.name, error.message);
        exit(1);
    }
}

#endif
