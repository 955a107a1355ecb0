/// @file
/// Shapes in 3D. A bad size is reported where the shape is used, or by tac3_shape_check().
#ifndef TACTUS_3D_SHAPE_H
#define TACTUS_3D_SHAPE_H

#include "math.h"

/// The part of a built shape that is too large to copy. Shapes, colliders and worlds share it.
typedef struct tac3_geometry tac3_geometry;

/// A shape in its own frame. It is a small value: make it with the functions below, and copy it.
typedef struct tac3_shape {
    tac_shape_kind kind;
    float radius;
    tac3_vec from, to;       ///< The ends of its axis, or a box's lowest and highest corners.
    tac3_vec scale;          ///< Of `geometry`, on each axis.
    tac3_geometry *geometry; ///< Null unless the shape is a built one.
} tac3_shape;

/// A sphere about the origin.
TAC_API tac3_shape tac3_sphere(float radius);

/// A cylinder about the origin, along y. It is truly round.
TAC_API tac3_shape tac3_cylinder(float radius, float height);

/// A box about the origin, with sides of these full lengths.
TAC_API tac3_shape tac3_box(tac3_vec size);

/// A box between two corners. With no rotation in its pose, it is an AABB.
TAC_API tac3_shape tac3_box_between(tac3_vec min, tac3_vec max);

/// All points within `radius` of the segment. Its ends may coincide.
TAC_API tac3_shape tac3_capsule(tac3_vec from, tac3_vec to, float radius);

typedef struct tac3_hull_desc {
    const tac3_vec *points; ///< Any order; duplicates and inner points are fine. They are copied.
    size_t count;           ///< At least one. A flat hull is a surface, with no inside.
    float radius;           ///< Rounds the hull, by growing it this much.
    tac_allocator allocator;
    TAC_RESERVED(4);
} tac3_hull_desc;

/// Builds the convex hull of some points. Give it back with tac3_shape_release().
TAC_API tac3_shape tac3_hull(const tac3_hull_desc *desc, tac_error *error);

/// `shape`, stretched about its origin. A negative factor mirrors it, and zero means 1. What is
/// round stays round: a radius grows by the largest factor across it. The result shares the
/// geometry of `shape`, and takes no reference of its own.
TAC_API tac3_shape tac3_shape_scaled(tac3_shape shape, tac3_vec scale);

/// Whether `shape` is usable, and if not, why.
TAC_API bool tac3_shape_check(const tac3_shape *shape, tac_error *error);

/// Takes one more reference to a built shape's geometry. Any thread may. Other shapes ignore it.
TAC_API void tac3_shape_retain(const tac3_shape *shape);

/// Gives back a reference, and zeroes `shape`. A collider holds its own, so a shape can be released
/// as soon as its colliders are made. Null is allowed, as is a shape that was not built.
TAC_API void tac3_shape_release(tac3_shape *shape);

#endif
