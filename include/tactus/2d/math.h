/// @file
/// Vectors, rotations and boxes in 2D, and the two tests that need nothing else.
#ifndef TACTUS_2D_MATH_H
#define TACTUS_2D_MATH_H

#include "../common.h"

#define TAC2_DIMENSIONS 2

typedef struct tac2_vec {
    float x, y;
} tac2_vec;

/// A rotation, as the cosine and sine of its angle, or any positive multiple of them. Zeroed, it is
/// no rotation.
typedef struct tac2_rotation {
    float c, s;
} tac2_rotation;

/// An angular velocity, in radians a second.
typedef float tac2_spin;

/// A moment of inertia.
typedef float tac2_inertia;

/// Where a shape is: turned about its own origin, then moved to `position`.
typedef struct tac2_pose {
    tac2_vec position;
    tac2_rotation rotation;
} tac2_pose;

/// An axis-aligned box.
typedef struct tac2_aabb {
    tac2_vec min, max;
} tac2_aabb;

typedef struct tac2_ray {
    tac2_vec origin;
    tac2_vec direction; ///< Any length but zero.
    float max_distance; ///< Zero or infinity means no limit.
} tac2_ray;

/// The rotation by `radians`, which turns +x toward +y. It is the same on every machine, and exact
/// for the floats nearest to the quarter turns.
TAC_API tac2_rotation tac2_rotation_of(float radians);

/// The angle of `rotation`, from -pi to pi.
TAC_API float tac2_angle_of(tac2_rotation rotation);

/// Whether two boxes overlap. Boxes that only touch do not.
TAC_INLINE bool tac2_aabbs_overlap(tac2_aabb a, tac2_aabb b);

/// Whether two circles overlap. Circles that only touch do not.
TAC_INLINE bool tac2_circles_overlap(tac2_vec a, float radius_a, tac2_vec b, float radius_b);

#ifndef TAC_NO_INLINE
TAC_INLINE bool tac2_aabbs_overlap(tac2_aabb a, tac2_aabb b) {
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

TAC_INLINE bool tac2_circles_overlap(tac2_vec a, float radius_a, tac2_vec b, float radius_b) {
    double x = (double)b.x - (double)a.x, y = (double)b.y - (double)a.y;
    double reach = (double)radius_a + (double)radius_b;
    return x * x + y * y < reach * reach;
}
#endif

#endif
