#include "index/intake.h"

#include "index/box_lanes.h"

// Lanes past the last of `left` boxes repeat it.
ALWAYS_INLINE Boxes boxes_in_a_row(const void *boxes, uint32_t left) {
    uint32_t places[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++)
        places[lane] = min_u32(lane, left - 1);
    return boxes_gather(boxes, places);
}

ALWAYS_INLINE Bools sound_lanes(Boxes boxes, Bools sound) {
    for (int k = 0; k < DIM; k++) {
        sound = b_and(sound, f_at_most(f_splat(-TAC_MAX_COORDINATE), boxes.min[k]));
        sound = b_and(sound, f_at_most(boxes.min[k], boxes.max[k]));
        sound = b_and(sound, f_at_most(boxes.max[k], f_splat(TAC_MAX_COORDINATE)));
    }
    return sound;
}

static bool are_sound(const Aabb *boxes, uint32_t count) {
    Bools sound = b_splat(true);
    uint32_t i = 0;
    for (; i + LANES <= count; i += LANES)
        sound = sound_lanes(boxes_in_a_row(boxes + i, LANES), sound);
    return b_all(i < count ? sound_lanes(boxes_in_a_row(boxes + i, count - i), sound) : sound);
}

// The usual case: each of some slots is moving already, and this is its first change in the frame.
ALWAYS_INLINE bool all_move_on(const BroadPhase *broad, const Aabb *boxes, uint32_t first) {
    Boxes now = boxes_in_a_row(boxes + first, LANES);
    Boxes before = boxes_in_a_row(broad->items.boxes.at + first, LANES);
    Floats change = f_zero();
    for (int k = 0; k < DIM; k++)
        change = f_add(change, f_add(f_abs(f_sub(now.min[k], before.min[k])),
                                     f_abs(f_sub(now.max[k], before.max[k]))));
    Bools moves = i_less(i_splat(NONE), i_load(broad->moving.members.places.at + first));
    Ints idle_frames = i_sub(i_splat(broad->frame), i_load(broad->last_moves.at + first));
    return b_all(b_and(b_and(moves, i_less(i_splat(0), idle_frames)), f_greater(change, f_zero())));
}

static void move_all(BroadPhase *broad, const Aabb *boxes, uint32_t count) {
    for (uint32_t i = 0; i < count; i += LANES) {
        bool needs_notes =
            !(broad->moving.all_moved || broad->moving.needs_build) || broad->restless > 0;
        if (count - i < LANES || needs_notes || !all_move_on(broad, boxes, i)) {
            for (uint32_t slot = i; slot < min_u32(i + LANES, count); slot++)
                broad_move(broad, slot, box_of(boxes[slot]));
            continue;
        }
        memcpy(broad->items.boxes.at + i, boxes + i, LANES * sizeof *boxes);
        i_store(broad->last_moves.at + i, i_splat(broad->frame));
        broad->moves += LANES;
    }
}

const IntakeKernels KERNELS_NAME(INTERNAL(intake_kernels)) = {are_sound, move_all};
