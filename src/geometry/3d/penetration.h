// What the two ways of finding depth in 3D share.
#ifndef TACTUS_GEOMETRY_3D_PENETRATION_H
#define TACTUS_GEOMETRY_3D_PENETRATION_H

#include "geometry/gjk.h"

// Keeps the way out of the difference along the unit vector `outward`, if it is the shortest yet.
// Returns the farthest point that way.
static inline Dvec try_way_out(const Difference *difference, Dvec outward, Penetration *best) {
    Dvec farthest = difference_support(difference, outward).at;
    if (dot(farthest, outward) < best->depth) {
        best->depth = dot(farthest, outward);
        best->normal = negated(outward);
    }
    return farthest;
}

// Tries every face of each core, a cylinder's round side too, and its edges against those of the
// other. It is quadratic, but needs no memory.
#define try_every_axis INTERNAL(try_every_axis)
void try_every_axis(const Difference *difference, Penetration *best);

#endif
