// The 2D part of geometry/facet.h, which includes it.
#ifndef TACTUS_GEOMETRY_2D_FACET_H
#define TACTUS_GEOMETRY_2D_FACET_H

// Out of the front, and as long as the segment.
static inline Dvec facet_front(const Facet *facet) {
    return perpendicular(subtract(facet->corners[0], facet->corners[1]));
}

// Whether `point` is straight in front of the facet, or behind it.
static inline bool is_over_facet(const Facet *facet, Dvec front, Dvec point) {
    return cross(front, subtract(point, facet->corners[0])) > 0 &&
           cross(front, subtract(point, facet->corners[1])) < 0;
}

// A corner's share in the origin, where the facet is seen along the last axis: the size of what
// lies across from that corner. `doubt` gets its change if the origin moves by 1.
static inline double corner_share(const Facet *seen, int corner, double *doubt) {
    *doubt = 1;
    return corner == 0 ? seen->corners[1].at[0] : -seen->corners[0].at[0];
}

#endif
