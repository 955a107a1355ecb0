// The distance between two cores, by Gilbert, Johnson and Keerthi's method (1988), and their depth
// where they meet.
//
// Both work on the difference B - A, the set of all b - a. It holds the origin if the cores meet,
// and otherwise its point nearest the origin is the shortest vector from A to B.
#ifndef TACTUS_GEOMETRY_GJK_H
#define TACTUS_GEOMETRY_GJK_H

#include "geometry/convex.h"

// All is measured from the origin of `a`, so that precision is the same anywhere in the world.
typedef struct {
    const Convex *a, *b;
    Dvec offset;      // the origin of `b`
    double tolerance; // a length
} Difference;

typedef struct {
    Dvec at;   // in the difference
    Dvec on_a; // the point of A that it came from
} Corner;

typedef struct {
    Corner corners[DIM + 1];
    double weights[DIM + 1]; // of the corners, in `nearest`
    int count;
    Dvec nearest; // to the origin
} Simplex;

static inline Difference difference_of(const Convex *a, const Convex *b) {
    return (Difference){a, b, subtract(b->frame.origin, a->frame.origin),
                        TOUCH_TOLERANCE * (convex_size(a) + convex_size(b))};
}

#define difference_support INTERNAL(difference_support)
Corner difference_support(const Difference *difference, Dvec direction);

// Leaves in `simplex` the point of the difference that is nearest the origin. Returns false, and
// stops early, as soon as that is known to be farther than `give_up`.
#define gjk_nearest INTERNAL(gjk_nearest)
bool gjk_nearest(const Difference *difference, double give_up, Simplex *simplex);

// Whether the origin is inside `simplex` by more than `margin`.
#define simplex_surrounds_origin INTERNAL(simplex_surrounds_origin)
bool simplex_surrounds_origin(const Simplex *simplex, double margin);

// For three corners or more: sets `nearest` to the origin's projection on the space that they span,
// and `weights` to match, in any proportion. A flat simplex gets weights that sum to zero.
#define simplex_project INTERNAL(simplex_project)
void simplex_project(Simplex *simplex);

typedef struct {
    Dvec normal;     // from A toward B
    double depth;    // along `normal`
    double at_least; // the true depth lies between this and `depth`
} Penetration;

// For cores that meet or touch, as `simplex` shows.
#define core_penetration INTERNAL(core_penetration)
Penetration core_penetration(const Difference *difference, const Simplex *simplex);

#endif
