// The edits of tactus/2d/edit.h, as both the public calls on shapes and the world make them.
//
// Each checks its arguments. `changed` gets a box around all that may be different, in the frame of
// the geometry, before the shape's scale. It is inside out if nothing is.
#ifndef TACTUS_GEOMETRY_EDIT_H
#define TACTUS_GEOMETRY_EDIT_H

#include "geometry/concave.h"

#define fill_cells INTERNAL(fill_cells)
bool fill_cells(Shape *shape, Coords first, Coords size, uint32_t value, Aabb *changed,
                tac_error *error);

// `brush` has been checked, and is in the frame of the shape, with its scale applied.
#define paint_cells INTERNAL(paint_cells)
bool paint_cells(Shape *shape, const Placed *brush, uint32_t value, Aabb *changed,
                 tac_error *error);

#define move_vertices INTERNAL(move_vertices)
bool move_vertices(Shape *shape, size_t first, const Vec *vertices, size_t count, Aabb *changed,
                   tac_error *error);

#endif
