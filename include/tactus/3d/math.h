/// @file
/// Vectors, rotations and boxes in 3D, and the two tests that need nothing else.
#ifndef TACTUS_3D_MATH_H
#define TACTUS_3D_MATH_H

#include "../common.h"

#define TAC3_DIMENSIONS 3

typedef struct tac3_vec {
    float x, y, z;
} tac3_vec;

/// A rotation, as a quaternion of any length. Zeroed, it is no rotation.
typedef struct tac3_rotation {
    float x, y, z, w;
} tac3_rotation;

/// An angular velocity, in radians a second about the world's axes.
typedef tac3_vec tac3_spin;

/// An inertia tensor: the rows of a symmetric matrix.
typedef struct tac3_inertia {
    tac3_vec x, y, z;
} tac3_inertia;

/// Where a shape is: turned about its own origin, then moved to `position`.
typedef struct tac3_pose {
    tac3_vec position;
    tac3_rotation rotation;
} tac3_pose;

/// An axis-aligned box.
typedef struct tac3_aabb {
    tac3_vec min, max;
} tac3_aabb;

typedef struct tac3_ray {
    tac3_vec origin;
    tac3_vec direction; ///< Any length but zero.
    float max_distance; ///< Zero or infinity means no limit.
} tac3_ray;

/// The rotation by `radians` about `axis`, by the right-hand rule; none if `axis` is zero. It is
/// the same on every machine.
TAC_API tac3_rotation tac3_rotation_of(tac3_vec axis, float radians);

/// Whether two boxes overlap. Boxes that only touch do not.
TAC_INLINE bool tac3_aabbs_overlap(tac3_aabb a, tac3_aabb b);

/// Whether two spheres overlap. Spheres that only touch do not.
TAC_INLINE bool tac3_spheres_overlap(tac3_vec a, float radius_a, tac3_vec b, float radius_b);

#ifndef TAC_NO_INLINE
TAC_INLINE bool tac3_aabbs_overlap(tac3_aabb a, tac3_aabb b) {
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y &&
           a.min.z < b.max.z && b.min.z < a.max.z;
}

TAC_INLINE bool tac3_spheres_overlap(tac3_vec a, float radius_a, tac3_vec b, float radius_b) {
    double x = (double)b.x - (double)a.x, y = (double)b.y - (double)a.y;
    double z = (double)b.z - (double)a.z, reach = (double)radius_a + (double)radius_b;
    return x * x + y * y + z * z < reach * reach;
}
#endif

#endif
