// The predicates of geometry/exact.h that need three dimensions. The coordinates must be floats.
#ifndef TACTUS_GEOMETRY_3D_EXACT_VOLUME_H
#define TACTUS_GEOMETRY_3D_EXACT_VOLUME_H

#include "geometry/exact.h"

// cross(b - a, c - a), good to double rounding however thin the triangle is.
static inline Dvec exact_normal(Dvec a, Dvec b, Dvec c) {
    return (Dvec){
        {exact_area(a, b, c, 1, 2), exact_area(a, b, c, 2, 0), exact_area(a, b, c, 0, 1)}};
}

// About dot(exact_normal(a, b, c), point - a), and exactly of its sign.
#define signed_volume INTERNAL(signed_volume)
double signed_volume(Dvec a, Dvec b, Dvec c, Dvec point);

#endif
