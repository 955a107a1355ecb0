// Walking a tree's leaves, nearest first, with a node's children in lanes.
#ifndef TACTUS_GEOMETRY_BOX_TREE_LANES_H
#define TACTUS_GEOMETRY_BOX_TREE_LANES_H

#include "geometry/box_tree.h"
#include "math/vector_lanes.h"

// A walk is in floats. What looks is grown by this share of its coordinates and the tree's, which
// is more than all of their roundings come to.
#define WALK_SLACK 1.5e-6

// No product in a walk overflows while its coordinates are below this.
#define WALK_RANGE 1e18

// A box that looks for others, in the tree's own coordinates. A moving one measures how far it goes
// until it meets them, along the axis on which it is fastest. A still one measures the square of
// the gap, with the shape's scale applied.
typedef struct {
    Vecs front, back; // its sides: for a still one, the high and the low
    Vecs factor;      // 1 over the direction, or else the scale
    size_t near_row[DIM], far_row[DIM];
    double speed; // turns a share of the motion into a measure; 0 for a still one
} Seeker;

ALWAYS_INLINE double walk_slack(const BoxTree *tree, double size) {
    return WALK_SLACK * (tree->size + size) + 1e-30;
}

// `half` includes the slack, and `motion` is not zero.
ALWAYS_INLINE void aim_moving(Seeker *seeker, Dvec centre, Dvec half, Dvec motion) {
    double speed = seeker->speed = magnitude(motion);
    for (int k = 0; k < DIM; k++) {
        size_t backward = signbit(motion.at[k]) != 0;
        Floats factor = f_splat((float)(speed / motion.at[k]));
        Floats middle = f_splat((float)centre.at[k]),
               lead = f_flip(f_splat((float)half.at[k]), factor);
        seeker->front.at[k] = f_add(middle, lead);
        seeker->back.at[k] = f_sub(middle, lead);
        seeker->factor.at[k] = f_clamp(factor, f_splat(-1e9f), f_splat(1e9f));
        seeker->near_row[k] = (size_t)k + DIM * backward;
        seeker->far_row[k] = (size_t)k + DIM * (1 - backward);
    }
}

ALWAYS_INLINE void aim_still(Seeker *seeker, const BoxTree *tree, Dvec low, Dvec high, Dvec scale) {
    seeker->speed = 0;
    for (int k = 0; k < DIM; k++) {
        double from = clamped(low.at[k], -WALK_RANGE, WALK_RANGE);
        double to = clamped(high.at[k], -WALK_RANGE, WALK_RANGE);
        seeker->front.at[k] = f_splat((float)(to + walk_slack(tree, fabs(to))));
        seeker->back.at[k] = f_splat((float)(from - walk_slack(tree, fabs(from))));
        seeker->factor.at[k] = f_splat((float)fabs(scale.at[k]));
        seeker->near_row[k] = (size_t)k;
        seeker->far_row[k] = (size_t)k + DIM;
    }
}

// Sorts a box's sides after dividing them by `scale`, and grows it by `margin`.
ALWAYS_INLINE void unscale_box(Dvec *low, Dvec *high, Dvec scale, double margin) {
    for (int k = 0; k < DIM; k++) {
        double one = (low->at[k] - margin) / scale.at[k];
        double other = (high->at[k] + margin) / scale.at[k];
        low->at[k] = lesser(one, other);
        high->at[k] = greater(one, other);
    }
}

// A moving box that is too large for floats is stood in for by a still one around its whole way.
ALWAYS_INLINE void aim_seeker(Seeker *seeker, const BoxTree *tree, Dvec scale,
                              const PieceSearch *search) {
    Dvec low = search->low, high = search->high;
    if (magnitude(search->motion) > 0) {
        unscale_box(&low, &high, scale, greater(search->margin, 0));
        double size = greater(magnitude(low), magnitude(high));
        if (size < WALK_RANGE) {
            Dvec centre = between(low, high, 0.5), motion = over_each(search->motion, scale);
            Dvec half = add(subtract(high, centre), all_of(walk_slack(tree, size)));
            aim_moving(seeker, centre, half, motion);
            return;
        }
        for (int k = 0; k < DIM; k++) {
            low.at[k] = search->low.at[k] + lesser(search->motion.at[k] * search->limit, 0);
            high.at[k] = search->high.at[k] + greater(search->motion.at[k] * search->limit, 0);
        }
    }
    unscale_box(&low, &high, scale, 0);
    aim_still(seeker, tree, low, high, scale);
}

// The greatest measure that `search` still wants, which is negative once it has stopped.
ALWAYS_INLINE float reach_of(const Seeker *seeker, const PieceSearch *search) {
    double margin = greater(search->margin, 0);
    double reach = seeker->speed > 0 ? search->limit * seeker->speed : margin * margin;
    if (search->limit < 0)
        return -1;
    return reach < 1e38 ? (float)(reach * (1 + WALK_SLACK) + 1e-37) : INFINITY;
}

// Measures boxes, given how far ahead of the seeker's front their near sides are, and how far ahead
// of its back their far ones, each times `factor`. Says which are within `reach`.
ALWAYS_INLINE Bools measure_sides(const Vecs *near, const Vecs *far, bool moving, float reach,
                                  float *measures) {
    Floats enter = f_zero(), leave = f_splat(reach);
    if (moving) { // in pairs, which do not wait for each other
        enter = f_max(f_max(near->at[1], near->at[DIM - 1]), f_max(near->at[0], enter));
        leave = f_min(f_min(far->at[1], far->at[DIM - 1]), f_min(far->at[0], leave));
    }
    for (int k = 0; k < DIM && !moving; k++)
        enter = f_add(enter, f_square(f_max(f_max(near->at[k], f_negate(far->at[k])), f_zero())));
    f_store(measures, enter);
    return f_at_most(enter, leave);
}

// A node's grid, as measure_sides() wants it.
typedef struct {
    Vecs step, ahead, behind;
} Grid;

ALWAYS_INLINE Grid grid_of(const TreeNode *node, const Seeker *seeker) {
    Vecs corner = v_splat(node->cover.box.min);
    return (Grid){v_times_each(v_splat(node->step), seeker->factor),
                  v_times_each(v_sub(corner, seeker->front), seeker->factor),
                  v_times_each(v_sub(corner, seeker->back), seeker->factor)};
}

// The sides in one row of each axis, for the children from `lane` on.
ALWAYS_INLINE Vecs sides_of(const TreeNode *node, const size_t *rows, int lane, Vecs step,
                            Vecs start) {
    for (int k = 0; k < DIM; k++)
        start.at[k] = f_mul_add(f_load_bytes(&node->rows[rows[k]][lane]), step.at[k], start.at[k]);
    return start;
}

// Returns the bits of the children that are within `reach`.
ALWAYS_INLINE unsigned measure_children(const TreeNode *node, const Seeker *seeker, bool moving,
                                        float reach, float measures[TREE_WIDTH]) {
    Grid grid = grid_of(node, seeker);
    unsigned bits = 0;
    for (int lane = 0; lane < TREE_WIDTH; lane += LANES) {
        Vecs near = sides_of(node, seeker->near_row, lane, grid.step, grid.ahead);
        Vecs far = sides_of(node, seeker->far_row, lane, grid.step, grid.behind);
        bits |= b_bits(measure_sides(&near, &far, moving, reach, measures + lane)) << lane;
    }
    return bits & node->lanes;
}

// A child's key is its measure, with its lane in place of the lowest bits. Measures are not
// negative, so their bits order as they do. Every walk takes a node's children by rising key.
enum { KEY_LANE = TREE_WIDTH - 1 };

// A key above a number.
typedef uint64_t Visit;

ALWAYS_INLINE Visit visit_of(const float *measures, int lane, uint32_t number) {
    uint32_t bits;
    memcpy(&bits, &measures[lane], sizeof bits);
    return (Visit)((bits & ~(uint32_t)KEY_LANE) | (uint32_t)lane) << 32 | number;
}

// Rounded down.
ALWAYS_INLINE float measure_of(Visit visit) {
    uint32_t bits = (uint32_t)(visit >> 32) & ~(uint32_t)KEY_LANE;
    float measure;
    memcpy(&measure, &bits, sizeof measure);
    return measure;
}

// Adds to the visits from `first` up to `top`, which keep the nearest on top. It has no branch on
// their order.
ALWAYS_INLINE void sink_visit(Visit *first, Visit *top, Visit visit) {
    for (; first < top; first++) {
        Visit there = *first;
        *first = there > visit ? there : visit;
        visit = there > visit ? visit : there;
    }
    *top = visit;
}

// What is left to look at.
typedef struct {
    Visit visits[TREE_MAX_HEIGHT * TREE_WIDTH];
} Backlog;

// Starts a walk at the root, and returns the top of the backlog.
ALWAYS_INLINE Visit *start_walk(Backlog *backlog) {
    backlog->visits[0] = 0;
    return backlog->visits + 1;
}

// Where the owner of a tree keeps its leaves, whose numbers count in `unit` bytes. It is zero if it
// does not.
typedef struct {
    const char *first;
    size_t unit;
    size_t quarter; // of what a query reads of a usual leaf; so much can be read of any
} Store;

ALWAYS_INLINE void prefetch_node(const TreeNode *node) {
    PREFETCH(node);
    PREFETCH(&node->children[TREE_WIDTH - 1]);
}

ALWAYS_INLINE void prefetch_leaf(Store store, uint32_t leaf) {
    for (size_t i = 0; i <= 4 && store.first; i++)
        PREFETCH(store.first + (leaf - TREE_LEAF) * store.unit + i * store.quarter);
}

// A child comes sooner if it is sent for before the walk has chosen among them.
ALWAYS_INLINE uint32_t send_for_child(const BoxTree *tree, Store store, const TreeNode *node,
                                      int lane) {
    uint32_t child = node->children[lane];
    if (child & TREE_LEAF)
        prefetch_leaf(store, child);
    else
        prefetch_node(&tree->nodes[child]);
    return child;
}

// Returns the nearest of the children in `bits`, and puts off the others.
ALWAYS_INLINE uint32_t nearest_child(const BoxTree *tree, Store store, const TreeNode *node,
                                     const float *measures, unsigned bits, Visit **top) {
    int lane = lowest_bit(bits);
    uint32_t child = send_for_child(tree, store, node, lane);
    if ((bits &= bits - 1) == 0)
        return child;
    Visit nearest = visit_of(measures, lane, child), *first = *top;
    do {
        lane = lowest_bit(bits);
        Visit visit = visit_of(measures, lane, send_for_child(tree, store, node, lane));
        sink_visit(first, (*top)++, visit > nearest ? visit : nearest);
        nearest = visit > nearest ? nearest : visit;
    } while (bits &= bits - 1);
    return (uint32_t)nearest;
}

// The next leaf within `reach`, or 0 if there is none.
ALWAYS_INLINE uint32_t next_leaf(const BoxTree *tree, Store store, const Seeker *seeker,
                                 bool moving, float reach, const Backlog *backlog, Visit **top) {
    while (*top > backlog->visits) {
        Visit visit = *--*top;
        if (measure_of(visit) > reach)
            continue;
        uint32_t child = (uint32_t)visit;
        while (!(child & TREE_LEAF)) {
            float measures[TREE_WIDTH];
            const TreeNode *node = &tree->nodes[child];
            unsigned bits = measure_children(node, seeker, moving, reach, measures);
            if (bits == 0)
                break;
            child = nearest_child(tree, store, node, measures, bits, top);
        }
        if (child & TREE_LEAF)
            return child;
    }
    return 0;
}

#endif
