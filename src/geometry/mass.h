// The mass of a shape, and how it is spread.
#ifndef TACTUS_GEOMETRY_MASS_H
#define TACTUS_GEOMETRY_MASS_H

#include "geometry/shape.h"

typedef struct {
    double mass;
    Dvec centre;
    // The integral of (p - centre)(p - centre)^T. The inertia in 2D is its trace, and in 3D that
    // times the identity, less the matrix itself.
    Dvec spread[DIM];
} MassData;

// At a density of 1, in the frame that `placed` is placed in. A closed chain or mesh that is wound
// one way throughout is the solid that it encloses. Anything else with no inside is a shell, a
// hundredth of its size thick. Only an empty shape has no mass. The cost follows the shape's
// pieces.
#define shape_mass INTERNAL(shape_mass)
MassData shape_mass(const Placed *placed);

// Of the two together. Either may be zeroed.
#define mass_sum INTERNAL(mass_sum)
MassData mass_sum(MassData a, double density_a, MassData b, double density_b);

#endif
