// The 2D part of geometry/screen.h, which includes it.
#ifndef TACTUS_GEOMETRY_2D_SCREEN_H
#define TACTUS_GEOMETRY_2D_SCREEN_H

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
