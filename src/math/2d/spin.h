// The 2D part of math/spin.h, which includes it.
#ifndef TACTUS_MATH_2D_SPIN_H
#define TACTUS_MATH_2D_SPIN_H

#include "base/trig.h"

// Of a force at the end of `arm`.
static inline Dspin moment_of(Dvec arm, Dvec force) { return (Dspin){{cross(arm, force)}}; }

// The velocity of the end of `arm`.
static inline Dvec swirl(Dspin spin, Dvec arm) { return times(perpendicular(arm), spin.at[0]); }

// How fast `spin` twists about a normal, which in a plane it cannot.
static inline double spin_about_normal(Dspin spin, Dvec normal) {
    (void)spin, (void)normal;
    return 0;
}

static inline Tensor tensor_to_world(const Frame *frame, const Tensor *local) {
    (void)frame;
    return *local;
}

// Zero, unless `tensor` is positive definite.
static inline Tensor tensor_inverse(const Tensor *tensor) {
    double inertia = tensor->row[0].at[0];
    return (Tensor){{{{inertia > 0 ? 1 / inertia : 0}}}};
}

// `spread` holds the second moments of a mass about its centre.
static inline Tensor inertia_of_spread(const Dvec spread[2]) {
    return (Tensor){{{{spread[0].at[0] + spread[1].at[1]}}}};
}

// The shortest turn from one unit rotation to another, in radians.
static inline Dspin turn_between(Rotation from, Rotation to) {
    Dvec a = {{(double)from.c, (double)from.s}}, b = {{(double)to.c, (double)to.s}};
    return (Dspin){{tac_arctangent(cross(a, b), dot(a, b))}};
}

// The spin that a free body has after `seconds`, which in a plane is the one that it had.
static inline Dspin tumbled(Dspin spin, Pose before, Pose after, const Inertia *inertia,
                            const Inertia *inverse, double seconds) {
    (void)before, (void)after, (void)inertia, (void)inverse, (void)seconds;
    return spin;
}

#endif
