// A ray's walk through a tree, a step at a time. No step branches on what the ray meets, so the
// processor can run the steps of several rays at once.
#ifndef TACTUS_GEOMETRY_BOX_TREE_TRAIL_LANES_H
#define TACTUS_GEOMETRY_BOX_TREE_TRAIL_LANES_H

#include "geometry/box_tree_lanes.h"

// Above every key.
enum { NO_KEY = INT32_MAX };

// A node with children that are yet to be visited: those with the `left` lowest keys from `first`.
typedef struct {
    uint32_t keys[TREE_WIDTH];
    uint32_t first, left;
    const TreeNode *node;
} Fork;

// The forks that a ray has passed, from the root down.
typedef struct {
    Fork *end;
    Fork forks[TREE_MAX_HEIGHT];
} Trail;

ALWAYS_INLINE void start_trail(Trail *trail) { trail->end = trail->forks; }

ALWAYS_INLINE bool has_forks(const Trail *trail) { return trail->end > trail->forks; }

// Adds a node to the trail, unless none of its children is within `reach`.
ALWAYS_INLINE void enter_node(Trail *trail, const TreeNode *node, const Seeker *seeker,
                              float reach) {
    static const uint32_t flags[TREE_WIDTH] = {1, 2, 4, 8, 16, 32, 64, 128};
    Grid grid = grid_of(node, seeker);
    Fork *fork = trail->end;
    uint32_t left = 0;
    for (int lane = 0; lane < TREE_WIDTH; lane += LANES) {
        Vecs near = sides_of(node, seeker->near_row, lane, grid.step, grid.ahead);
        Vecs far = sides_of(node, seeker->far_row, lane, grid.step, grid.behind);
        Bools is_child = i_less(i_splat(0), i_and(i_splat(node->lanes), i_load(flags + lane)));
        float measures[LANES];
        Bools met = b_and(measure_sides(&near, &far, true, reach, measures), is_child);
        Ints measure = i_and(f_bits(f_load(measures)), i_splat(~(uint32_t)KEY_LANE));
        Floats key = f_from_bits(i_or(measure, i_load(lane_numbers() + lane)));
        i_store(fork->keys + lane, f_bits(f_select(met, key, f_from_bits(i_splat(NO_KEY)))));
        left += lanes_in(b_bits(met));
    }
    fork->node = node;
    fork->first = 0;
    fork->left = left;
    trail->end = fork + (left != 0);
}

// Takes the nearest child that is left at the last fork.
ALWAYS_INLINE uint32_t take_child(Trail *trail) {
    Fork *fork = trail->end - 1;
    uint32_t least = NONE;
    // The keys that have been taken wrap round to the top.
    for (int lane = 0; lane < TREE_WIDTH; lane++)
        least = min_u32(least, fork->keys[lane] - fork->first);
    least += fork->first;
    fork->first = least + 1;
    trail->end = fork + (--fork->left != 0);
    return fork->node->children[least & KEY_LANE];
}

// Forgets the children that are past `reach`.
ALWAYS_INLINE void shorten_trail(Trail *trail, float reach) {
    Ints last = i_or(f_bits(f_abs(f_splat(reach))), i_splat(KEY_LANE));
    Fork *kept = trail->forks;
    for (const Fork *fork = trail->forks; fork < trail->end; fork++) {
        uint32_t left = 0;
        for (int lane = 0; lane < TREE_WIDTH; lane += LANES) {
            Ints keys = i_load(fork->keys + lane);
            Bools gone = b_or(i_less(keys, i_splat(fork->first)), i_less(last, keys));
            left += LANES - lanes_in(b_bits(gone));
        }
        *kept = *fork;
        kept->left = left;
        kept += left != 0;
    }
    trail->end = kept;
}

#endif
