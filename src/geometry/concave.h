// What a shape that is not convex answers. Each test follows the rules of its public twin in
// tactus/2d/pair.h, with this shape as `b`. `a` is any shape.
#ifndef TACTUS_GEOMETRY_CONCAVE_H
#define TACTUS_GEOMETRY_CONCAVE_H

#include "geometry/convex.h"

struct ConcaveTests {
    bool (*overlap)(const Placed *a, const Placed *b);
    Contact (*contact)(const Placed *a, const Placed *b);
    Gap (*distance)(const Placed *a, const Placed *b);
    Impact (*sweep)(const Placed *a, Dvec motion, const Placed *b);
    Impact (*raycast)(const Line *ray, const Placed *b);
    bool (*contains)(const Placed *b, Dvec point);
};

#endif
