/// @file
/// Tests of one shape against another, in 2D. None allocates, and any thread may call them.
///
/// Overlap is strict: shapes that only touch do not overlap. Lengths are right to within 1e-4 of
/// the larger shape's size, plus a few float roundings of the coordinates. On bad input a test
/// fills in `error` and returns a zeroed result.
///
/// A result's `part` says which pixel, tile, voxel, side or triangle it is on. Cells are numbered
/// in reading order, and the others as they were given. A convex shape has only part 0.
#ifndef TACTUS_2D_PAIR_H
#define TACTUS_2D_PAIR_H

#include "shape.h"

#define TAC2_MAX_CONTACT_POINTS 2

typedef struct tac2_contact_point {
    tac2_vec position; ///< In both shapes.
    float depth;       ///< Of the overlap here, along the contact's normal.
} tac2_contact_point;

/// How two shapes overlap. It is all zero if they do not.
typedef struct tac2_contact {
    tac2_vec normal; ///< A unit vector, from `a` toward `b`.
    /// For convex shapes, the shortest move of `b`, along `normal`, that ends the overlap. For
    /// others, the deepest overlap through an exposed face.
    float depth;
    int point_count; ///< At least one if the shapes overlap.
    tac2_contact_point points[TAC2_MAX_CONTACT_POINTS];
    uint32_t part_a, part_b; ///< At the deepest point.
} tac2_contact;

/// Where a point is on a shape.
typedef struct tac2_site {
    uint32_t part;
    /// On a segment or a triangle: the numbers of its vertices, and the share that each has in the
    /// point. The weights sum to 1. Elsewhere all are zero.
    uint32_t vertices[TAC2_DIMENSIONS];
    float weights[TAC2_DIMENSIONS];
} tac2_site;

/// How one part of a shape overlaps one part of another.
typedef struct tac2_part_contact {
    tac2_vec point;
    tac2_vec normal; ///< From `a` toward `b`, and never through a seam.
    float depth;
    tac2_site a, b;
} tac2_part_contact;

/// The nearest points of two shapes. If they overlap, both are one point of the overlap.
typedef struct tac2_gap {
    float distance; ///< Infinity if a shape is empty.
    tac2_vec point_a, point_b;
} tac2_gap;

/// Where a ray or a moving shape first meets a shape.
typedef struct tac2_cast {
    bool hit;
    bool back_face; ///< It met a chain, a mesh or a heightfield from behind.
    float distance; ///< Travelled until then.
    float fraction; ///< Of a sweep's motion, or of a ray's `max_distance` (0 if it has none).
    tac2_vec point;
    tac2_vec normal; ///< Out of the shape that was hit; against the motion if it began inside.
    uint32_t part;   ///< Of that shape.
} tac2_cast;

/// Two placed shapes, as an item of a batch.
typedef struct tac2_pair {
    const tac2_shape *a, *b;
    tac2_pose pose_a, pose_b;
} tac2_pair;

/// Whether one shape reaches into the other.
TAC_API bool tac2_overlap(const tac2_shape *a, tac2_pose pose_a, const tac2_shape *b,
                          tac2_pose pose_b, tac_error *error);

/// The normal, depth and points of an overlap. It always agrees with tac2_overlap().
TAC_API tac2_contact tac2_collide(const tac2_shape *a, tac2_pose pose_a, const tac2_shape *b,
                                  tac2_pose pose_b, tac_error *error);

/// Each place where two shapes overlap, as a soft body's solver needs them: one for each segment or
/// triangle, and for each convex piece of any other shape. Returns how many there are, and writes
/// as many as fit. `contacts` may be null if `capacity` is 0.
TAC_API size_t tac2_collide_parts(const tac2_shape *a, tac2_pose pose_a, const tac2_shape *b,
                                  tac2_pose pose_b, tac2_part_contact *contacts, size_t capacity,
                                  tac_error *error);

/// How far apart two shapes are.
TAC_API tac2_gap tac2_distance(const tac2_shape *a, tac2_pose pose_a, const tac2_shape *b,
                               tac2_pose pose_b, tac_error *error);

/// Moves `a` by `motion`, without turning it, and finds where it would first overlap `b`. It can
/// slide along a face that it touches. With no motion this is an overlap test, and has no normal.
TAC_API tac2_cast tac2_sweep(const tac2_shape *a, tac2_pose pose_a, tac2_vec motion,
                             const tac2_shape *b, tac2_pose pose_b, tac_error *error);

/// Finds where `ray` first meets a shape, its boundary included. A ray that starts inside hits at
/// its origin. One that starts on the boundary hits only if it heads inward, or from a
/// corner along a side.
TAC_API tac2_cast tac2_raycast(tac2_ray ray, const tac2_shape *shape, tac2_pose pose,
                               tac_error *error);

/// Whether `point` is in a shape or on its boundary.
TAC_API bool tac2_contains(const tac2_shape *shape, tac2_pose pose, tac2_vec point,
                           tac_error *error);

/// A box around a placed shape, larger than it by a few float roundings.
TAC_API tac2_aabb tac2_bounds(const tac2_shape *shape, tac2_pose pose, tac_error *error);

/// tac2_overlap() for many pairs, several at a time in SIMD lanes. Returns how many overlap, and
/// lists their places in `pairs`, in rising order, in `hits`, which has room for `count`. If a pair
/// is bad it returns 0, and `error` says which.
TAC_API size_t tac2_overlap_batch(const tac2_pair *pairs, size_t count, uint32_t *hits,
                                  tac_error *error);

/// As tac2_overlap_batch(), and sets each `contacts[i]` to what tac2_collide() gives for
/// `pairs[i]`, to the bit.
TAC_API size_t tac2_collide_batch(const tac2_pair *pairs, size_t count, uint32_t *hits,
                                  tac2_contact *contacts, tac_error *error);

/// Sets each `casts[i]` to what tac2_raycast() gives for `rays[i]`, to the bit, and returns how
/// many hit. The shape is checked once, and rays go through a surface several at a time. If a ray
/// is bad it casts none, leaves `casts` alone and returns 0, and `error` says which.
TAC_API size_t tac2_raycast_batch(const tac2_ray *rays, size_t count, const tac2_shape *shape,
                                  tac2_pose pose, tac2_cast *casts, tac_error *error);

#endif
