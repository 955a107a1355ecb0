// Taking in a whole array of boxes, as a game does each frame.
#ifndef TACTUS_INDEX_INTAKE_H
#define TACTUS_INDEX_INTAKE_H

#include "index/broad_phase.h"

typedef struct {
    // Whether every box is within range, and none is inside out.
    bool (*are_sound)(const Aabb *boxes, uint32_t count);
    // As broad_move() for each of the first `count` slots.
    void (*move_all)(BroadPhase *broad, const Aabb *boxes, uint32_t count);
} IntakeKernels;

KERNELS_DECLARE(IntakeKernels, INTERNAL(intake_kernels));

static inline const IntakeKernels *intake_of(const BroadPhase *broad) {
    return KERNELS_FOR(INTERNAL(intake_kernels), broad->items.simd);
}

// For a slot that is there. A box that has not changed does not count as moving.
static inline void broad_move(BroadPhase *broad, uint32_t slot, Box box) {
    if (!boxes_equal(&box, &broad->items.boxes.at[slot]))
        broad_set(broad, slot, box);
}

#endif
