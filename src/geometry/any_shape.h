// The pair tests for shapes of any kind that have been checked: what the public functions and the
// world both call.
#ifndef TACTUS_GEOMETRY_ANY_SHAPE_H
#define TACTUS_GEOMETRY_ANY_SHAPE_H

#include "geometry/convex.h"

static inline Cast cast_of(Impact impact, double distance, double fraction) {
    if (!impact.hit)
        return (Cast){0};
    return (Cast){true,
                  impact.back_face,
                  (float)distance,
                  (float)fraction,
                  narrow(impact.point),
                  narrow(impact.normal),
                  impact.part};
}

static inline Cast cast_of_ray(Impact impact, const Line *ray) {
    return cast_of(impact, impact.at, impact.at / ray->reach);
}

#define shapes_overlap INTERNAL(shapes_overlap)
bool shapes_overlap(const Placed *a, const Placed *b);

#define shapes_contact INTERNAL(shapes_contact)
Contact shapes_contact(const Placed *a, const Placed *b);

#define shapes_distance INTERNAL(shapes_distance)
Gap shapes_distance(const Placed *a, const Placed *b);

#define shapes_sweep INTERNAL(shapes_sweep)
Cast shapes_sweep(const Placed *a, Dvec motion, const Placed *b);

// It is in raycast.c, where a convex shape need not be copied.
#define shape_raycast INTERNAL(shape_raycast)
Cast shape_raycast(const Line *ray, const Placed *placed);

#define shape_contains INTERNAL(shape_contains)
bool shape_contains(const Placed *placed, Dvec point);

// Strictly around the shape, so that whatever touches the shape overlaps the box.
#define shape_bounds INTERNAL(shape_bounds)
Aabb shape_bounds(const Placed *placed);

#endif
