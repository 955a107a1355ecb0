// Vectors and frames with a different one in each lane.
#ifndef TACTUS_MATH_VECTOR_LANES_H
#define TACTUS_MATH_VECTOR_LANES_H

#include "math/dim.h"
#include "math/lanes.h"

typedef struct {
    Floats at[DIM];
} Vecs;

// The members of a Rotation, in their order.
typedef struct {
    Floats at[ROTATION_FLOATS];
} Rotations;

typedef struct {
    Vecs position;
    Rotations rotation;
} Poses;

// Where a rotation takes each axis.
typedef struct {
    Vecs axis[DIM];
} Bases;

ALWAYS_INLINE Vecs v_of(const Floats *fields) {
    Vecs v;
    for (int k = 0; k < DIM; k++)
        v.at[k] = fields[k];
    return v;
}

// The same vector in every lane.
ALWAYS_INLINE Vecs v_splat(const float *coordinates) {
    Vecs v;
    for (int k = 0; k < DIM; k++)
        v.at[k] = f_splat(coordinates[k]);
    return v;
}

ALWAYS_INLINE Vecs v_along(int axis, Floats size) {
    Vecs v;
    for (int k = 0; k < DIM; k++)
        v.at[k] = k == axis ? size : f_zero();
    return v;
}

ALWAYS_INLINE Vecs v_zero(void) { return v_along(0, f_zero()); }

ALWAYS_INLINE Vecs v_add(Vecs a, Vecs b) {
    for (int k = 0; k < DIM; k++)
        a.at[k] = f_add(a.at[k], b.at[k]);
    return a;
}

ALWAYS_INLINE Vecs v_sub(Vecs a, Vecs b) {
    for (int k = 0; k < DIM; k++)
        a.at[k] = f_sub(a.at[k], b.at[k]);
    return a;
}

ALWAYS_INLINE Vecs v_times(Vecs v, Floats factor) {
    for (int k = 0; k < DIM; k++)
        v.at[k] = f_mul(v.at[k], factor);
    return v;
}

ALWAYS_INLINE Vecs v_times_each(Vecs a, Vecs b) {
    for (int k = 0; k < DIM; k++)
        a.at[k] = f_mul(a.at[k], b.at[k]);
    return a;
}

ALWAYS_INLINE Vecs v_abs(Vecs v) {
    for (int k = 0; k < DIM; k++)
        v.at[k] = f_abs(v.at[k]);
    return v;
}

ALWAYS_INLINE Vecs v_flip(Vecs v, Floats sign) {
    for (int k = 0; k < DIM; k++)
        v.at[k] = f_flip(v.at[k], sign);
    return v;
}

ALWAYS_INLINE Vecs v_select(Bools which, Vecs yes, Vecs no) {
    for (int k = 0; k < DIM; k++)
        yes.at[k] = f_select(which, yes.at[k], no.at[k]);
    return yes;
}

// The nearest point of the box from -half to half.
ALWAYS_INLINE Vecs v_clamp(Vecs v, Vecs half) {
    for (int k = 0; k < DIM; k++)
        v.at[k] = f_clamp(v.at[k], f_negate(half.at[k]), half.at[k]);
    return v;
}

// from + direction * amount
ALWAYS_INLINE Vecs v_advance(Vecs from, Vecs direction, Floats amount) {
    return v_add(from, v_times(direction, amount));
}

ALWAYS_INLINE Floats v_dot(Vecs a, Vecs b) {
    Floats sum = f_mul(a.at[0], b.at[0]);
    for (int k = 1; k < DIM; k++)
        sum = f_mul_add(a.at[k], b.at[k], sum);
    return sum;
}

ALWAYS_INLINE Floats v_length(Vecs v) { return f_sqrt(v_dot(v, v)); }

// Zero becomes NaN.
ALWAYS_INLINE Vecs v_normalized(Vecs v) { return v_times(v, f_div(f_splat(1), v_length(v))); }

// A cheap measure of size, which a NaN anywhere makes NaN.
ALWAYS_INLINE Floats sum_of_magnitudes(const Floats *fields, int count) {
    Floats sum = f_abs(fields[0]);
    for (int k = 1; k < count; k++)
        sum = f_add(sum, f_abs(fields[k]));
    return sum;
}

ALWAYS_INLINE Floats v_size(Vecs v) { return sum_of_magnitudes(v.at, DIM); }

ALWAYS_INLINE Vecs v_to_world(const Bases *basis, Vecs local) {
    Vecs sum = v_times(basis->axis[0], local.at[0]);
    for (int k = 1; k < DIM; k++)
        sum = v_advance(sum, basis->axis[k], local.at[k]);
    return sum;
}

ALWAYS_INLINE Vecs v_to_local(const Bases *basis, Vecs world) {
    Vecs local;
    for (int k = 0; k < DIM; k++)
        local.at[k] = v_dot(basis->axis[k], world);
    return local;
}

ALWAYS_INLINE Poses poses_of(const Floats fields[POSE_FLOATS]) {
    Poses poses;
    poses.position = v_of(fields);
    for (int k = 0; k < ROTATION_FLOATS; k++)
        poses.rotation.at[k] = fields[DIM + k];
    return poses;
}

ALWAYS_INLINE Poses gather_poses(const void *const records[LANES], size_t offset) {
    Floats fields[POSE_FLOATS];
    f_gather(records, offset, POSE_FLOATS, fields);
    return poses_of(fields);
}

ALWAYS_INLINE Poses splat_pose(const Pose *pose) {
    Floats fields[POSE_FLOATS];
    f_splat_each(pose, POSE_FLOATS, fields);
    return poses_of(fields);
}

ALWAYS_INLINE void scatter_poses(void *const records[LANES], size_t offset, const Poses *poses) {
    Floats fields[POSE_FLOATS];
    for (int k = 0; k < DIM; k++)
        fields[k] = poses->position.at[k];
    for (int k = 0; k < ROTATION_FLOATS; k++)
        fields[DIM + k] = poses->rotation.at[k];
    f_scatter(records, offset, POSE_FLOATS, fields);
}

// Gives bases_of() and rotations_product(), and the axes across pairs of edges: CROSS_AXES of
// cross_axis().
#include DIM_HEADER(math, basis_lanes.h)

#endif
