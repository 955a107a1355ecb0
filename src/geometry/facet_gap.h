// Closed forms for a facet against a ball, a capsule or a box, which is most of what moving through
// a level comes to. Each answers only with a proof, and leaves the rest to GJK.
#ifndef TACTUS_GEOMETRY_FACET_GAP_H
#define TACTUS_GEOMETRY_FACET_GAP_H

#include "geometry/convex.h"

// How two cores lie.
typedef struct {
    double gap;  // minus their depth, if they overlap
    Dvec normal; // a unit vector from the first toward the second
    Dvec point;  // of the first, nearest to the second; in an overlap, of both
} CoreGap;

static inline bool is_facet(const Convex *shape) {
    return shape->radius == 0 && shape->kind == (DIM == 2 ? TAC_SHAPE_CAPSULE : CORE_TRIANGLE);
}

// Returns false if it cannot answer to within `tolerance`, as it never can for a round shape whose
// core meets the facet.
#define gap_to_facet INTERNAL(gap_to_facet)
bool gap_to_facet(const Convex *shape, const Convex *facet, double tolerance, CoreGap *found);

// Whether they reach into each other by more than `tolerance`.
#define box_overlaps_facet INTERNAL(box_overlaps_facet)
bool box_overlaps_facet(const Convex *box, const Convex *facet, double tolerance);

#endif
