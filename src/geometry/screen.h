// A first look at many pairs of shapes, where they are kept. It settles most of those that the
// broad phase finds, for much less than gathering them into a batch would cost.
#ifndef TACTUS_GEOMETRY_SCREEN_H
#define TACTUS_GEOMETRY_SCREEN_H

#include "geometry/batch.h"

// An array of records that each start with a checked Shape, and then its Pose. Rotations are of
// unit length, a ball's `from` and `to` are zero, and a built shape's are from fit_corners().
typedef struct {
    const char *first;
    size_t size;
} PosedShapes;

static inline const void *shape_in(PosedShapes shapes, uint32_t number) {
    return shapes.first + number * shapes.size;
}

typedef struct {
    void (*screen)(PosedShapes shapes, const tac_id_pair *pairs, uint32_t count, uint32_t listed,
                   uint8_t *verdicts);
} ScreenKernels;

KERNELS_DECLARE(ScreenKernels, INTERNAL(screen_kernels));

// Says APART, OVERLAPPING or UNSURE of `count` pairs, and brings their records into the cache. It
// may fetch ahead for the rest of those that are `listed`.
static inline void screen_pairs(tac_simd simd, PosedShapes shapes, const tac_id_pair *pairs,
                                uint32_t count, uint32_t listed, uint8_t *verdicts) {
    KERNELS_FOR(INTERNAL(screen_kernels), simd)->screen(shapes, pairs, count, listed, verdicts);
}

#endif
