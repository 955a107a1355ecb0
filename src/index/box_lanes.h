// Boxes in lanes, and rows of boxes laid out to be loaded so.
#ifndef TACTUS_INDEX_BOX_LANES_H
#define TACTUS_INDEX_BOX_LANES_H

#include "index/structure.h"
#include "math/lanes.h"

typedef struct {
    Floats min[DIM], max[DIM];
} Boxes;

ALWAYS_INLINE Boxes boxes_splat(const Box *box) {
    Boxes boxes;
    for (int k = 0; k < DIM; k++) {
        boxes.min[k] = f_splat(box->min[k]);
        boxes.max[k] = f_splat(box->max[k]);
    }
    return boxes;
}

// From records that each start with a Box.
ALWAYS_INLINE Boxes boxes_at(const void *const records[LANES]) {
    Floats fields[2 * DIM];
    f_gather(records, 0, 2 * DIM, fields);
    Boxes boxes;
    for (int k = 0; k < DIM; k++) {
        boxes.min[k] = fields[k];
        boxes.max[k] = fields[DIM + k];
    }
    return boxes;
}

// The boxes of LANES slots. Flags above a slot's bits are ignored.
ALWAYS_INLINE Boxes boxes_gather(const Box *all, const uint32_t *slots) {
    const void *records[LANES];
    for (int lane = 0; lane < LANES; lane++)
        records[lane] = &all[slots[lane] & (MAX_SLOTS - 1)];
    return boxes_at(records);
}

// The same for the first `left` of `slots`. Any lanes past those repeat the last.
ALWAYS_INLINE Boxes boxes_gather_some(const Box *all, const uint32_t *slots, uint32_t left,
                                      Ints *which) {
    uint32_t spare[LANES];
    slots = fill_lanes(slots, left, spare);
    *which = i_load(slots);
    return come_in_a_row(slots, 1) ? boxes_gather(all + slots[0], lane_numbers())
                                   : boxes_gather(all, slots);
}

// Rows are `stride` floats apart: each axis's minimum, and then each one's maximum.
ALWAYS_INLINE Boxes boxes_load(const float *rows, size_t stride) {
    Boxes boxes;
    for (size_t k = 0; k < DIM; k++) {
        boxes.min[k] = f_load(rows + k * stride);
        boxes.max[k] = f_load(rows + (DIM + k) * stride);
    }
    return boxes;
}

ALWAYS_INLINE void boxes_store(float *rows, size_t stride, const Boxes *boxes) {
    for (size_t k = 0; k < DIM; k++) {
        f_store(rows + k * stride, boxes->min[k]);
        f_store(rows + (DIM + k) * stride, boxes->max[k]);
    }
}

// One box of the rows, in every lane.
ALWAYS_INLINE Boxes boxes_splat_from(const float *rows, size_t stride) {
    Box box;
    for (size_t k = 0; k < DIM; k++) {
        box.min[k] = rows[k * stride];
        box.max[k] = rows[(DIM + k) * stride];
    }
    return boxes_splat(&box);
}

// The lanes that strictly overlap.
ALWAYS_INLINE Bools overlap_lanes(const Boxes *a, const Boxes *b) {
    Bools overlap = b_and(f_less(a->min[0], b->max[0]), f_less(b->min[0], a->max[0]));
    for (int k = 1; k < DIM; k++)
        overlap = b_and(overlap, b_and(f_less(a->min[k], b->max[k]), f_less(b->min[k], a->max[k])));
    return overlap;
}

ALWAYS_INLINE unsigned overlap_bits(const Boxes *a, const Boxes *b) {
    return b_bits(overlap_lanes(a, b));
}

#endif
