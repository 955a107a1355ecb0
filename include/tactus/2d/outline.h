/// @file
/// Shapes made from a list of points: solid outlines, and chains of segments. Give each back with
/// tac2_shape_release(). The `part` of a hit or a contact is the side that starts at that point.
#ifndef TACTUS_2D_OUTLINE_H
#define TACTUS_2D_OUTLINE_H

#include "shape.h"

typedef struct tac2_polygon_desc {
    /// In either winding, convex or not. Repeated and collinear points are fine, and the outline
    /// may touch itself, but it must have an area and must not cross itself. They are copied.
    const tac2_vec *points;
    size_t count;
    tac_allocator allocator;
    TAC_RESERVED(4);
} tac2_polygon_desc;

/// Builds the solid inside of an outline.
TAC_API tac2_shape tac2_polygon(const tac2_polygon_desc *desc, tac_error *error);

typedef struct tac2_chain_desc {
    const tac2_vec *points; ///< They are copied.
    size_t count;           ///< At least two.
    bool loop;              ///< Joins the last point to the first.
    tac_allocator allocator;
    TAC_RESERVED(4);
} tac2_chain_desc;

/// Builds a surface of two-sided segments, with no inside. With y up, a segment's front is on its
/// right, so a counter-clockwise loop faces outward.
TAC_API tac2_shape tac2_chain(const tac2_chain_desc *desc, tac_error *error);

#endif
