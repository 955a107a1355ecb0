// Testing the children of one node, in lanes.
#ifndef TACTUS_INDEX_BVH_NODE_LANES_H
#define TACTUS_INDEX_BVH_NODE_LANES_H

#include "index/box_lanes.h"
#include "index/volley.h"

ALWAYS_INLINE unsigned children_overlapping(const BvhNode *node, const Boxes *box) {
    unsigned bits = 0;
    for (int lane = 0; lane < BVH_WIDTH; lane += LANES) {
        Boxes children = boxes_load(&node->rows[0][lane], BVH_WIDTH);
        bits |= overlap_bits(box, &children) << lane;
    }
    return bits;
}

// Starts to fetch all of a node but its layers.
ALWAYS_INLINE void prefetch_rows(const BvhNode *node) {
    prefetch_lines(node, offsetof(BvhNode, layers));
}

// The layers are on a cache line of their own, which is left alone unless it can matter.
ALWAYS_INLINE unsigned keep_layers(const BvhNode *node, unsigned bits, tac_layers layers) {
    if (layers == TAC_ALL_LAYERS)
        return bits;
    unsigned wanted = 0;
    for (int lane = 0; lane < BVH_WIDTH; lane++)
        wanted |= (unsigned)((node->layers[lane] & layers) != 0) << lane;
    return bits & wanted;
}

// How far a shot is past the sides that it meets first and last on an axis. This way round, a row
// needs no instruction to load it.
ALWAYS_INLINE Floats past_first_sides(const BvhNode *node, int lane, const Shot *shot, int axis) {
    return f_sub(f_splat(shot->first_from[axis]),
                 f_load((const float *)node->rows + shot->first_side[axis] + lane));
}

ALWAYS_INLINE Floats past_last_sides(const BvhNode *node, int lane, const Shot *shot, int axis) {
    return f_sub(f_splat(shot->last_from[axis]),
                 f_load((const float *)node->rows + shot->last_side[axis] + lane));
}

// As probe_distance() for a ray, and the children from `lane` on. It lowers `leave`.
ALWAYS_INLINE void cross_children(const BvhNode *node, int lane, const Shot *shot, Floats *enter,
                                  Floats *leave) {
    *enter = f_zero();
    for (int k = 0; k < DIM; k++) {
        *enter = f_max(f_scale(past_first_sides(node, lane, shot, k), shot->backward[k]), *enter);
        *leave = f_min(f_scale(past_last_sides(node, lane, shot, k), shot->backward[k]), *leave);
    }
    *enter = f_scale(*enter, PROBE_SHRINK);
}

#endif
