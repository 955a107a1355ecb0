// An Aabb whose axes can be indexed.
#ifndef TACTUS_MATH_BOX_H
#define TACTUS_MATH_BOX_H

#include "math/dim.h"

#include <math.h>
#include <string.h>

typedef struct {
    float min[DIM], max[DIM];
} Box;

// Unlike fminf and fmaxf, these are one instruction.
static inline float min_float(float a, float b) { return a < b ? a : b; }
static inline float max_float(float a, float b) { return a > b ? a : b; }

static inline Box box_of(Aabb aabb) {
    Box box;
    memcpy(&box, &aabb, sizeof box);
    return box;
}

static inline Aabb aabb_of(Box box) {
    Aabb aabb;
    memcpy(&aabb, &box, sizeof aabb);
    return aabb;
}

// It overlaps nothing, and adds nothing to a union.
static inline Box empty_box(void) {
    Box box;
    for (int k = 0; k < DIM; k++) {
        box.min[k] = INFINITY;
        box.max[k] = -INFINITY;
    }
    return box;
}

// It overlaps any finite box.
static inline Box endless_box(void) {
    Box box;
    for (int k = 0; k < DIM; k++) {
        box.min[k] = -INFINITY;
        box.max[k] = INFINITY;
    }
    return box;
}

static inline Box box_union(Box a, Box b) {
    for (int k = 0; k < DIM; k++) {
        a.min[k] = min_float(a.min[k], b.min[k]);
        a.max[k] = max_float(a.max[k], b.max[k]);
    }
    return a;
}

static inline Box box_grown(Box box, float margin) {
    for (int k = 0; k < DIM; k++) {
        box.min[k] -= margin;
        box.max[k] += margin;
    }
    return box;
}

// Strictly. These three have no branches, as their answers are hard to predict.
static inline bool boxes_overlap(const Box *a, const Box *b) {
    int overlap = 1;
    for (int k = 0; k < DIM; k++)
        overlap &= (a->min[k] < b->max[k]) & (b->min[k] < a->max[k]);
    return overlap;
}

static inline bool box_holds(const Box *outer, const Box *inner) {
    int holds = 1;
    for (int k = 0; k < DIM; k++)
        holds &= (outer->min[k] <= inner->min[k]) & (inner->max[k] <= outer->max[k]);
    return holds;
}

static inline bool boxes_equal(const Box *a, const Box *b) {
    uint64_t first[DIM], second[DIM], differ = 0;
    memcpy(first, a, sizeof first);
    memcpy(second, b, sizeof second);
    for (int k = 0; k < DIM; k++)
        differ |= first[k] ^ second[k];
    return differ == 0;
}

static inline float box_size(const Box *box, int axis) { return box->max[axis] - box->min[axis]; }

// Twice the centre, which orders boxes just as well.
static inline float box_centre2(const Box *box, int axis) {
    return box->min[axis] + box->max[axis];
}

static inline int longest_axis(const Box *box) {
    int longest = 0;
    for (int k = 1; k < DIM; k++)
        longest = box_size(box, k) > box_size(box, longest) ? k : longest;
    return longest;
}

// In proportion to the chance that a random ray meets the box: half its perimeter or its surface.
static inline float box_exposure(const Box *box) {
    float x = box_size(box, 0), y = box_size(box, 1);
    return DIM == 2 ? x + y : x * y + box_size(box, DIM - 1) * (x + y);
}

// A box and what it is of, such as a slot or a node, as trees sort them.
typedef struct {
    Box box;
    uint32_t number;
} NumberedBox;

// One step of putting some entries before the rest: `first` of them are there, and it returns how
// many are then. Swapping every entry spares a branch that cannot be predicted.
static inline uint32_t partition_step(NumberedBox *entries, uint32_t i, uint32_t first,
                                      bool goes_first) {
    NumberedBox entry = entries[i];
    entries[i] = entries[first];
    entries[first] = entry;
    return first + goes_first;
}

#endif
