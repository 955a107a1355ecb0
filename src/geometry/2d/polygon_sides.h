// The sides of an outline that a sweep line cuts, from the lowest up, as a treap (Seidel and
// Aragon, "Randomized Search Trees", 1996). A set of sides is its root, or NONE.
#ifndef TACTUS_GEOMETRY_2D_POLYGON_SIDES_H
#define TACTUS_GEOMETRY_2D_POLYGON_SIDES_H

#include "geometry/2d/polygon_build.h"

// A side has the number of the point that it starts at.
typedef struct {
    uint32_t from, to;     // the vertices of what is left of it, in the sweep's order
    int weight;            // how often the outline runs that way along it, less the other way
    uint32_t next_waiting; // at the same vertex
    uint32_t children[2];
    int winding; // of the outline about what lies just above
    Front front; // of that, if it is inside
} Side;

typedef struct {
    uint32_t below, through, above;
} SidesAround;

static inline uint64_t side_priority(uint32_t side) {
    uint64_t bits = (side + 1ULL) * 0x9E3779B97F4A7C15u;
    return (bits ^ bits >> 29) * 0xBF58476D1CE4E5B9u;
}

static inline uint32_t sides_joined(Side *sides, uint32_t lower, uint32_t upper) {
    uint32_t root, *slot = &root;
    while (lower != NONE && upper != NONE) {
        bool take_lower = side_priority(lower) > side_priority(upper);
        uint32_t *taken = take_lower ? &lower : &upper;
        *slot = *taken;
        slot = &sides[*taken].children[take_lower];
        *taken = *slot;
    }
    *slot = lower == NONE ? upper : lower;
    return root;
}

// Takes out of `*set` those sides that pass below `vertex`, and if asked those through it.
static inline uint32_t take_sides_below(const Cutting *cutting, Side *sides, uint32_t *set,
                                        uint32_t vertex, bool or_through) {
    uint32_t taken = NONE, *slots[2] = {set, &taken};
    for (uint32_t side = *set; side != NONE;) {
        double turn = turn_of(cutting, sides[side].from, sides[side].to, vertex);
        bool below = turn > 0 || (or_through && turn == 0);
        *slots[below] = side;
        slots[below] = &sides[side].children[below];
        side = *slots[below];
    }
    *slots[0] = *slots[1] = NONE;
    return taken;
}

static inline SidesAround sides_around(const Cutting *cutting, Side *sides, uint32_t set,
                                       uint32_t vertex) {
    uint32_t below = take_sides_below(cutting, sides, &set, vertex, false);
    uint32_t through = take_sides_below(cutting, sides, &set, vertex, true);
    return (SidesAround){below, through, set};
}

static inline uint32_t outermost_side(const Side *sides, uint32_t set, bool upper) {
    while (set != NONE && sides[set].children[upper] != NONE)
        set = sides[set].children[upper];
    return set;
}

// `*set` is not empty.
static inline uint32_t take_lowest_side(Side *sides, uint32_t *set) {
    while (sides[*set].children[0] != NONE)
        set = &sides[*set].children[0];
    uint32_t lowest = *set;
    *set = sides[lowest].children[1];
    sides[lowest].children[1] = NONE;
    return lowest;
}

#endif
