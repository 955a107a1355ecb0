/// @file
/// Tests of one shape against another, in 3D. None allocates, and any thread may call them.
///
/// Overlap is strict: shapes that only touch do not overlap. Lengths are right to within 1e-4 of
/// the larger shape's size, plus a few float roundings of the coordinates. On bad input a test
/// fills in `error` and returns a zeroed result.
///
/// A result's `part` says which pixel, tile, voxel, side or triangle it is on. Cells are numbered
/// in reading order, and the others as they were given. A convex shape has only part 0.
#ifndef TACTUS_3D_PAIR_H
#define TACTUS_3D_PAIR_H

#include "shape.h"

#define TAC3_MAX_CONTACT_POINTS 4

typedef struct tac3_contact_point {
    tac3_vec position; ///< In both shapes.
    float depth;       ///< Of the overlap here, along the contact's normal.
} tac3_contact_point;

/// How two shapes overlap. It is all zero if they do not.
typedef struct tac3_contact {
    tac3_vec normal; ///< A unit vector, from `a` toward `b`.
    /// For convex shapes, the shortest move of `b`, along `normal`, that ends the overlap. For
    /// others, the deepest overlap through an exposed face.
    float depth;
    int point_count; ///< At least one if the shapes overlap.
    tac3_contact_point points[TAC3_MAX_CONTACT_POINTS];
    uint32_t part_a, part_b; ///< At the deepest point.
} tac3_contact;

/// Where a point is on a shape.
typedef struct tac3_site {
    uint32_t part;
    /// On a segment or a triangle: the numbers of its vertices, and the share that each has in the
    /// point. The weights sum to 1. Elsewhere all are zero.
    uint32_t vertices[TAC3_DIMENSIONS];
    float weights[TAC3_DIMENSIONS];
} tac3_site;

/// How one part of a shape overlaps one part of another.
typedef struct tac3_part_contact {
    tac3_vec point;
    tac3_vec normal; ///< From `a` toward `b`, and never through a seam.
    float depth;
    tac3_site a, b;
} tac3_part_contact;

/// The nearest points of two shapes. If they overlap, both are one point of the overlap.
typedef struct tac3_gap {
    float distance; ///< Infinity if a shape is empty.
    tac3_vec point_a, point_b;
} tac3_gap;

/// Where a ray or a moving shape first meets a shape.
typedef struct tac3_cast {
    bool hit;
    bool back_face; ///< It met a chain, a mesh or a heightfield from behind.
    float distance; ///< Travelled until then.
    float fraction; ///< Of a sweep's motion, or of a ray's `max_distance` (0 if it has none).
    tac3_vec point;
    tac3_vec normal; ///< Out of the shape that was hit; against the motion if it began inside.
    uint32_t part;   ///< Of that shape.
} tac3_cast;

/// Two placed shapes, as an item of a batch.
typedef struct tac3_pair {
    const tac3_shape *a, *b;
    tac3_pose pose_a, pose_b;
} tac3_pair;

/// Whether one shape reaches into the other.
TAC_API bool tac3_overlap(const tac3_shape *a, tac3_pose pose_a, const tac3_shape *b,
                          tac3_pose pose_b, tac_error *error);

/// The normal, depth and points of an overlap. It always agrees with tac3_overlap().
TAC_API tac3_contact tac3_collide(const tac3_shape *a, tac3_pose pose_a, const tac3_shape *b,
                                  tac3_pose pose_b, tac_error *error);

/// Each place where two shapes overlap, as a soft body's solver needs them: one for each segment or
/// triangle, and for each convex piece of any other shape. Returns how many there are, and writes
/// as many as fit. `contacts` may be null if `capacity` is 0.
TAC_API size_t tac3_collide_parts(const tac3_shape *a, tac3_pose pose_a, const tac3_shape *b,
                                  tac3_pose pose_b, tac3_part_contact *contacts, size_t capacity,
                                  tac_error *error);

/// How far apart two shapes are.
TAC_API tac3_gap tac3_distance(const tac3_shape *a, tac3_pose pose_a, const tac3_shape *b,
                               tac3_pose pose_b, tac_error *error);

/// Moves `a` by `motion`, without turning it, and finds where it would first overlap `b`. It can
/// slide along a face that it touches. With no motion this is an overlap test, and has no normal.
TAC_API tac3_cast tac3_sweep(const tac3_shape *a, tac3_pose pose_a, tac3_vec motion,
                             const tac3_shape *b, tac3_pose pose_b, tac_error *error);

/// Finds where `ray` first meets a shape, its boundary included. A ray that starts inside hits at
/// its origin. One that starts on the boundary hits only if it heads inward, or from a
/// corner along a side.
TAC_API tac3_cast tac3_raycast(tac3_ray ray, const tac3_shape *shape, tac3_pose pose,
                               tac_error *error);

/// Whether `point` is in a shape or on its boundary.
TAC_API bool tac3_contains(const tac3_shape *shape, tac3_pose pose, tac3_vec point,
                           tac_error *error);

/// A box around a placed shape, larger than it by a few float roundings.
TAC_API tac3_aabb tac3_bounds(const tac3_shape *shape, tac3_pose pose, tac_error *error);

/// tac3_overlap() for many pairs, several at a time in SIMD lanes. Returns how many overlap, and
/// lists their places in `pairs`, in rising order, in `hits`, which has room for `count`. If a pair
/// is bad it returns 0, and `error` says which.
TAC_API size_t tac3_overlap_batch(const tac3_pair *pairs, size_t count, uint32_t *hits,
                                  tac_error *error);

/// As tac3_overlap_batch(), and sets each `contacts[i]` to what tac3_collide() gives for
/// `pairs[i]`, to the bit.
TAC_API size_t tac3_collide_batch(const tac3_pair *pairs, size_t count, uint32_t *hits,
                                  tac3_contact *contacts, tac_error *error);

/// Sets each `casts[i]` to what tac3_raycast() gives for `rays[i]`, to the bit, and returns how
/// many hit. The shape is checked once, and rays go through a surface several at a time. If a ray
/// is bad it casts none, leaves `casts` alone and returns 0, and `error` says which.
TAC_API size_t tac3_raycast_batch(const tac3_ray *rays, size_t count, const tac3_shape *shape,
                                  tac3_pose pose, tac3_cast *casts, tac_error *error);

#endif
