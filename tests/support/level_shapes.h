// A small shape of each concave kind, two units wide, from a given allocator.
#ifndef TACTUS_TESTS_LEVEL_SHAPES_H
#define TACTUS_TESTS_LEVEL_SHAPES_H

#include "support/shapes.h"

// The first has cells, and the last has vertices to set.
enum { LEVEL_KINDS = DIM == 2 ? 4 : 3 };

#if DIM == 2
static inline Shape level_shape(int kind, tac_allocator allocator, tac_error *error) {
    static const uint8_t alpha[] = {255, 255, 255, 255, 255, 0, 0, 255};
    static const uint32_t cells[] = {2, 2, 2, 2, 1, 0, 0, 1 | TAC_TILE_FLIP_X};
    static const Vec points[] = {{0, 0}, {2, 0}, {2, 1}, {1, 0.5f}, {0, 1}};
    tac2_tile_shape pebble = {ball_of(0.25f), {{0.2f, 0.25f}}};
    tac2_tile tile = {&pebble, 1};
    if (kind == 0)
        return tac2_mask(&(tac_image){alpha, 4, 2, TAC_PIXELS_ALPHA},
                         &(tac_mask_options){.cell_size = 0.5f, .allocator = allocator}, error);
    if (kind == 1)
        return tac2_tilemap(
            &(tac2_tilemap_desc){4, 2, cells, {0.5f, 0.5f}, &tile, 1, .allocator = allocator},
            error);
    return kind == 2 ? tac2_polygon(&(tac2_polygon_desc){points, 5, allocator}, error)
                     : tac2_chain(&(tac2_chain_desc){points, 5, true, allocator}, error);
}
#else
static inline Shape level_shape(int kind, tac_allocator allocator, tac_error *error) {
    static const uint8_t cells[] = {1, 1, 0, 1, 1, 1, 0, 0};
    static const float heights[] = {1, 1, 1, 1, 0.5f, 1, 0.5f, 0.5f, 1};
    static const Vec points[] = {{0, 0, 0}, {0, 0, 2}, {2, 0, 2}, {2, 0, 0}, {1, 1, 1}};
    static const uint32_t pyramid[] = {0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4};
    if (kind == 0)
        return tac3_voxels(&(tac3_voxels_desc){2, 2, 2, cells, 1, allocator}, error);
    return kind == 1
               ? tac3_heightfield(&(tac3_heightfield_desc){heights, 3, 3, 1, allocator}, error)
               : tac3_mesh(&(tac3_mesh_desc){points, 5, pyramid, 4, allocator}, error);
}
#endif

#endif
