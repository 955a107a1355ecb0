// The 3D part of math/spin.h, which includes it.
#ifndef TACTUS_MATH_3D_SPIN_H
#define TACTUS_MATH_3D_SPIN_H

#include "base/trig.h"

static inline Dvec axis_of(Dspin spin) { return (Dvec){{spin.at[0], spin.at[1], spin.at[2]}}; }
static inline Dspin spin_about(Dvec axis) { return (Dspin){{axis.at[0], axis.at[1], axis.at[2]}}; }

// Of a force at the end of `arm`.
static inline Dspin moment_of(Dvec arm, Dvec force) { return spin_about(cross(arm, force)); }

// The velocity of the end of `arm`.
static inline Dvec swirl(Dspin spin, Dvec arm) { return cross(axis_of(spin), arm); }

// How fast `spin` twists about a normal.
static inline double spin_about_normal(Dspin spin, Dvec normal) {
    return dot(axis_of(spin), normal);
}

static inline Tensor tensor_to_world(const Frame *frame, const Tensor *local) {
    Tensor world;
    for (int k = 0; k < 3; k++) {
        Dspin axis = {{frame->axis[0].at[k], frame->axis[1].at[k], frame->axis[2].at[k]}};
        world.row[k] = spin_about(direction_to_world(frame, axis_of(tensor_apply(local, axis))));
    }
    return world;
}

// Zero, unless `tensor` is positive definite.
static inline Tensor tensor_inverse(const Tensor *tensor) {
    Tensor minors;
    for (int k = 0; k < 3; k++)
        minors.row[k] =
            moment_of(axis_of(tensor->row[(k + 1) % 3]), axis_of(tensor->row[(k + 2) % 3]));
    double determinant = spin_dot(tensor->row[0], minors.row[0]);
    bool definite = tensor->row[0].at[0] > 0 && minors.row[2].at[2] > 0 && determinant > 0;
    return tensor_times(minors, definite ? 1 / determinant : 0);
}

// `spread` holds the second moments of a mass about its centre.
static inline Tensor inertia_of_spread(const Dvec spread[3]) {
    Tensor inertia;
    for (int k = 0; k < 3; k++) {
        int u = (k + 1) % 3, v = (k + 2) % 3;
        inertia.row[k] = spin_about(negated(spread[k]));
        inertia.row[k].at[k] = spread[u].at[u] + spread[v].at[v];
    }
    return inertia;
}

// The shortest turn from one unit rotation to another, in radians about its axis.
static inline Dspin turn_between(Rotation from, Rotation to) {
    Dvec a = widen((Vec){from.x, from.y, from.z}), b = widen((Vec){to.x, to.y, to.z});
    Dvec axis = add(subtract(times(b, (double)from.w), times(a, (double)to.w)), cross(a, b));
    double cosine = (double)from.w * (double)to.w + dot(a, b);
    double angle = 2 * tac_arctangent(length_of(axis), fabs(cosine));
    return spin_about(times(normalized(axis), cosine < 0 ? -angle : angle));
}

// The spin that a free body has after it has turned for `seconds`: Euler's equations by the
// implicit midpoint rule, which keeps both energy and the size of the momentum. Where a turn is too
// quick for that to settle, the energy is still kept.
static inline Dspin tumbled(Dspin spin, Pose before, Pose after, const Inertia *inertia,
                            const Inertia *inverse, double seconds) {
    Tensor to_momentum = widen_tensor(inertia), to_spin = widen_tensor(inverse);
    Frame from = frame_of(before), to = frame_of(after);
    Dspin local = spin_about(direction_to_local(&from, axis_of(spin)));
    Dspin start = tensor_apply(&to_momentum, local), end = start;
    double energy = spin_dot(start, local);
    for (int round = 0; round < 3; round++) {
        Dspin middle = spin_times(spin_advance(start, end, 1), 0.5);
        Dspin change = moment_of(axis_of(middle), axis_of(tensor_apply(&to_spin, middle)));
        end = spin_advance(start, change, seconds);
    }
    local = tensor_apply(&to_spin, end);
    double share = energy / spin_dot(end, local);
    if (!(share > 0.5 && share < 2))
        return spin;
    return spin_about(direction_to_world(&to, times(axis_of(local), sqrt(share))));
}

#endif
