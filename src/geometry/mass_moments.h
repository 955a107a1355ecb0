// Integrals over a region, which add up. Each is about the origin, so keep that near.
#ifndef TACTUS_GEOMETRY_MASS_MOMENTS_H
#define TACTUS_GEOMETRY_MASS_MOMENTS_H

#include "base/trig.h"
#include "geometry/convex.h"

// Of 1, of p, and of p p^T.
typedef struct {
    double mass;
    Dvec first;
    Dvec second[DIM];
} Moments;

// Adds `factor` times a b^T to a matrix.
static inline void add_outer(Dvec matrix[DIM], Dvec a, Dvec b, double factor) {
    for (int k = 0; k < DIM; k++)
        matrix[k] = advance(matrix[k], b, a.at[k] * factor);
}

// Adds a part that has this mass and this first moment about `at`, but not its second about `at`.
static inline void add_lump(Moments *sum, Dvec at, double mass, Dvec first) {
    sum->mass += mass;
    sum->first = add(sum->first, advance(first, at, mass));
    add_outer(sum->second, at, advance(first, at, mass), 1);
    add_outer(sum->second, first, at, 1);
}

// A segment, a triangle or a tetrahedron, with `mass` spread evenly over it.
static inline void add_simplex(Moments *sum, const Dvec *corners, int count, double mass) {
    Dvec total = zero_vector();
    double share = mass / (count * (count + 1));
    for (int i = 0; i < count; i++) {
        total = add(total, corners[i]);
        add_outer(sum->second, corners[i], corners[i], share);
    }
    add_outer(sum->second, total, total, share);
    sum->first = advance(sum->first, total, mass / count);
    sum->mass += mass;
}

// These take the corners of a facet, its unit normal, and its length or area.

// What lies between a facet and the origin. It is negative if the facet faces the origin.
static inline void add_cone(Moments *sum, const Dvec corners[DIM], Dvec normal, double area) {
    Dvec cone[DIM + 1] = {{{0}}};
    memcpy(cone, corners, DIM * sizeof *cone);
    add_simplex(sum, cone, DIM + 1, area * dot(normal, corners[0]) / DIM);
}

// What a facet passes through from `low` to `high` along its normal.
static inline void add_slab(Moments *sum, const Dvec corners[DIM], Dvec normal, double area,
                            double low, double high) {
    Dvec middle[DIM];
    for (int i = 0; i < DIM; i++)
        middle[i] = advance(corners[i], normal, (low + high) / 2);
    double thickness = high - low, mass = area * thickness;
    add_simplex(sum, middle, DIM, mass);
    add_outer(sum->second, normal, normal, mass * thickness * thickness / 12);
}

static inline double ball_volume(double radius) {
    return PI * radius * radius * (DIM == 2 ? 1 : radius * 4 / 3);
}

// The second moment of a ball about its centre. The round corners of a grown core, each taken about
// its own vertex, come to just that.
static inline void add_ball_spread(Moments *sum, double radius) {
    for (int k = 0; k < DIM; k++)
        sum->second[k].at[k] += ball_volume(radius) * radius * radius / (DIM + 2);
}

// Of a hull with faces, grown by its radius, about `origin` in its frame. Each dimension has its
// own.
#define hull_moments INTERNAL(hull_moments)
Moments hull_moments(const Convex *shape, Dvec origin);

// The same for a flat one, as a plate.
#define plate_moments INTERNAL(plate_moments)
Moments plate_moments(const Convex *shape, Dvec origin, double thickness);

#endif
