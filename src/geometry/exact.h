// Geometric predicates whose signs are never wrong, after Shewchuk, "Adaptive Precision
// Floating-Point Arithmetic and Fast Robust Geometric Predicates" (1997). Our inputs are floats,
// which makes it short: the product of two is exact in a double, and that of three in two doubles.
#ifndef TACTUS_GEOMETRY_EXACT_H
#define TACTUS_GEOMETRY_EXACT_H

#include "math/vector.h"

// The sum of some terms, which it overwrites. Its sign is exact, and it is rounded only at the end.
#define exact_sum INTERNAL(exact_sum)
double exact_sum(double *terms, int count);

// Twice the area of a triangle's shadow on the axes `x` and `y`, positive if it runs
// counter-clockwise there. It is as good as exact_sum(), if the coordinates are floats.
#define exact_area INTERNAL(exact_area)
double exact_area(Dvec a, Dvec b, Dvec c, int x, int y);

#endif
