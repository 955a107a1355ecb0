/// @file
/// Voxels: a grid of cubes, each solid or empty, as one shape with no seams.
#ifndef TACTUS_3D_VOXELS_H
#define TACTUS_3D_VOXELS_H

#include "shape.h"

typedef struct tac3_voxels_desc {
    int width, height, depth;
    /// Voxel (x, y, z) is solid if `cells[(z * height + y) * width + x]` is not 0, and is the cube
    /// from there to (x + 1, y + 1, z + 1), times the cell size. All are empty by default.
    const uint8_t *cells;
    float cell_size; ///< 1 by default.
    tac_allocator allocator;
    TAC_RESERVED(8);
} tac3_voxels_desc;

/// Builds voxels. Give them back with tac3_shape_release().
TAC_API tac3_shape tac3_voxels(const tac3_voxels_desc *desc, tac_error *error);

#endif
