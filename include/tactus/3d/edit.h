/// @file
/// Changing a built shape in 3D: ground that is dug or built up, and surfaces that deform.
///
/// An edit is made in place, at a cost that follows what it changes. If the geometry is shared, the
/// shape first gets a copy of its own, so nothing else that holds a reference sees the change.
#ifndef TACTUS_3D_EDIT_H
#define TACTUS_3D_EDIT_H

#include "world.h"

/// @name Cells
/// The cells of a shape are its pixels, tiles or voxels. A cell holds 0 if it is empty. Any other
/// value makes a pixel or a voxel solid, and chooses a tile.
/// @{

/// A cell, or a number of cells on each axis: x is the column, y the row, and any z the slice.
typedef struct tac3_coords {
    int at[TAC3_DIMENSIONS];
} tac3_coords;

/// How many cells a shape has on each axis.
TAC_API tac3_coords tac3_shape_cells(const tac3_shape *shape, tac_error *error);

/// What a cell holds. Those outside the shape are empty.
TAC_API uint32_t tac3_shape_cell(const tac3_shape *shape, tac3_coords cell, tac_error *error);

/// The cell that a hit or a contact names as its `part`.
TAC_API tac3_coords tac3_shape_cell_of(const tac3_shape *shape, uint32_t part, tac_error *error);

/// Sets the block of `size` cells from `first` on to `value`. What lies outside is left out.
TAC_API tac_status tac3_shape_fill(tac3_shape *shape, tac3_coords first, tac3_coords size,
                                   uint32_t value, tac_error *error);

/// Sets to `value` each cell whose centre is in `brush`, which `pose` places in the shape's frame.
TAC_API tac_status tac3_shape_paint(tac3_shape *shape, const tac3_shape *brush, tac3_pose pose,
                                    uint32_t value, tac_error *error);

/// As tac3_shape_fill(), for a collider's shape. The next step reports what starts and stops
/// touching, and wakes what lay there.
TAC_API tac_status tac3_collider_fill(tac3_world *world, tac3_collider collider, tac3_coords first,
                                      tac3_coords size, uint32_t value);

/// As tac3_shape_paint(), for a collider's shape. `pose` places `brush` in the world.
TAC_API tac_status tac3_collider_paint(tac3_world *world, tac3_collider collider,
                                       const tac3_shape *brush, tac3_pose pose, uint32_t value);

/// @}
/// @name Vertices
/// @{

/// Moves the `count` vertices of a chain or a mesh from number `first` on, and refits it. What is
/// joined to what stays as it was.
TAC_API tac_status tac3_shape_set_vertices(tac3_shape *shape, size_t first,
                                           const tac3_vec *vertices, size_t count,
                                           tac_error *error);

/// As tac3_shape_set_vertices(), for a collider's shape. The vertices are in the shape's frame.
TAC_API tac_status tac3_collider_set_vertices(tac3_world *world, tac3_collider collider,
                                              size_t first, const tac3_vec *vertices, size_t count);

/// @}

#endif
