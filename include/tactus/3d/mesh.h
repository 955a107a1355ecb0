/// @file
/// Surfaces of triangles: meshes and heightfields. They are two-sided and have no inside, so a
/// shape overlaps one by crossing it. Give each back with tac3_shape_release().
#ifndef TACTUS_3D_MESH_H
#define TACTUS_3D_MESH_H

#include "shape.h"

typedef struct tac3_mesh_desc {
    const tac3_vec *vertices; ///< They are copied, as are the indices.
    size_t vertex_count;
    /// Three for each triangle, counter-clockwise as seen from its front. One with no area is kept
    /// in the numbering, and meets nothing.
    const uint32_t *indices;
    size_t triangle_count;
    tac_allocator allocator;
    TAC_RESERVED(8);
} tac3_mesh_desc;

/// Builds a mesh. The `part` of a hit or a contact is the triangle's number.
TAC_API tac3_shape tac3_mesh(const tac3_mesh_desc *desc, tac_error *error);

typedef struct tac3_heightfield_desc {
    /// Sample (x, z) is `heights[z * width + x]`, and is at that y. They are copied.
    const float *heights;
    int width, depth; ///< In samples: at least two each.
    float cell_size;  ///< From one sample to the next; 1 by default.
    tac_allocator allocator;
    TAC_RESERVED(8);
} tac3_heightfield_desc;

/// Builds a heightfield, whose front faces +y. Cell (x, z) is split from sample (x + 1, z) to
/// (x, z + 1), and its triangles are parts `2 * (z * (width - 1) + x)` and the next.
TAC_API tac3_shape tac3_heightfield(const tac3_heightfield_desc *desc, tac_error *error);

#endif
