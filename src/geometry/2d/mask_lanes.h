// Tests of two masks that are whole cells apart. Pixel (0, 0) of `b` is on pixel (x, y) of `a`, and
// any x and y will do.
#ifndef TACTUS_GEOMETRY_2D_MASK_LANES_H
#define TACTUS_GEOMETRY_2D_MASK_LANES_H

#include "base/cpu.h"
#include "geometry/2d/mask.h"

struct MaskKernels {
    bool (*overlap)(const Mask *a, const Mask *b, int x, int y);
    // Lists the places in `corners` at which they overlap, and returns how many there are.
    uint32_t (*overlap_each)(const Mask *a, const Mask *b, const tac_pixel *corners, uint32_t count,
                             uint32_t *hits);
    // If they overlap, sets `first` to the first shared pixel of `a` in reading order.
    bool (*first)(const Mask *a, const Mask *b, int x, int y, tac_pixel *first);
    size_t (*area)(const Mask *a, const Mask *b, int x, int y);
};

KERNELS_DECLARE(MaskKernels, INTERNAL(mask_kernels));

static inline const MaskKernels *mask_kernels_for(tac_simd simd) {
    return KERNELS_FOR(INTERNAL(mask_kernels), simd);
}

#endif
