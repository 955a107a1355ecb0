/// @file
/// Shapes in 2D. A bad size is reported where the shape is used, or by tac2_shape_check().
#ifndef TACTUS_2D_SHAPE_H
#define TACTUS_2D_SHAPE_H

#include "math.h"

/// The part of a built shape that is too large to copy. Shapes, colliders and worlds share it.
typedef struct tac2_geometry tac2_geometry;

/// A shape in its own frame. It is a small value: make it with the functions below, and copy it.
typedef struct tac2_shape {
    tac_shape_kind kind;
    float radius;
    tac2_vec from, to;       ///< The ends of its axis, or a box's lowest and highest corners.
    tac2_vec scale;          ///< Of `geometry`, on each axis.
    tac2_geometry *geometry; ///< Null unless the shape is a built one.
} tac2_shape;

/// A circle about the origin.
TAC_API tac2_shape tac2_circle(float radius);

/// A box about the origin, with sides of these full lengths.
TAC_API tac2_shape tac2_box(tac2_vec size);

/// A box between two corners. With no rotation in its pose, it is an AABB.
TAC_API tac2_shape tac2_box_between(tac2_vec min, tac2_vec max);

/// All points within `radius` of the segment. Its ends may coincide.
TAC_API tac2_shape tac2_capsule(tac2_vec from, tac2_vec to, float radius);

typedef struct tac2_hull_desc {
    const tac2_vec *points; ///< Any order; duplicates and inner points are fine. They are copied.
    size_t count;           ///< At least one. A flat hull is a surface, with no inside.
    float radius;           ///< Rounds the hull, by growing it this much.
    tac_allocator allocator;
    TAC_RESERVED(4);
} tac2_hull_desc;

/// Builds the convex hull of some points. Give it back with tac2_shape_release().
TAC_API tac2_shape tac2_hull(const tac2_hull_desc *desc, tac_error *error);

/// `shape`, stretched about its origin. A negative factor mirrors it, and zero means 1. What is
/// round stays round: a radius grows by the largest factor across it. The result shares the
/// geometry of `shape`, and takes no reference of its own.
TAC_API tac2_shape tac2_shape_scaled(tac2_shape shape, tac2_vec scale);

/// Whether `shape` is usable, and if not, why.
TAC_API bool tac2_shape_check(const tac2_shape *shape, tac_error *error);

/// Takes one more reference to a built shape's geometry. Any thread may. Other shapes ignore it.
TAC_API void tac2_shape_retain(const tac2_shape *shape);

/// Gives back a reference, and zeroes `shape`. A collider holds its own, so a shape can be released
/// as soon as its colliders are made. Null is allowed, as is a shape that was not built.
TAC_API void tac2_shape_release(tac2_shape *shape);

#endif
