// The 3D part of geometry/screen.h, which includes it. 2d/screen.h says what it does.
#ifndef TACTUS_GEOMETRY_3D_SCREEN_H
#define TACTUS_GEOMETRY_3D_SCREEN_H

// In space no one test of several kinds is as quick as each kind's own, so this settles nothing.
static inline void screen_pairs(tac_simd simd, PosedShapes shapes, const tac_id_pair *pairs,
                                uint32_t count, uint32_t listed, uint8_t *verdicts) {
    (void)simd, (void)listed;
    for (uint32_t i = 0; i < count; i++) {
        for (size_t offset = 0; offset < shapes.size; offset += CACHE_LINE) {
            PREFETCH((const char *)shape_in(shapes, pairs[i].a) + offset);
            PREFETCH((const char *)shape_in(shapes, pairs[i].b) + offset);
        }
        verdicts[i] = UNSURE;
    }
}

#endif
