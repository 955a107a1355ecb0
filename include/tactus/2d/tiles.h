/// @file
/// Tile maps: a grid of cells, each empty or holding a tile, as one shape with no seams.
#ifndef TACTUS_2D_TILES_H
#define TACTUS_2D_TILES_H

#include "shape.h"

/// A cell holds 0, or a tile's number and any of these, which are Tiled's. The diagonal flip swaps
/// x and y, and comes before the others.
#define TAC_TILE_FLIP_X 0x80000000u
#define TAC_TILE_FLIP_Y 0x40000000u
#define TAC_TILE_FLIP_DIAGONAL 0x20000000u
#define TAC_TILE_NUMBER 0x0FFFFFFFu ///< The bits that are the number.

/// One of a tile's collision shapes.
typedef struct tac2_tile_shape {
    tac2_shape shape; ///< Convex, a polygon, a chain or a mask. It is copied.
    tac2_pose offset; ///< Places it from the low corner of the box around its cell.
} tac2_tile_shape;

typedef struct tac2_tile {
    const tac2_tile_shape *shapes; ///< They may reach out of the cell.
    size_t shape_count;            ///< With none, the tile is its whole cell.
    /// What a flip mirrors the shapes within, such as the tile's image; the cell's box by default.
    /// After a diagonal flip it keeps its low x and its high y, as in Tiled.
    tac2_aabb frame;
    TAC_RESERVED(4);
} tac2_tile;

typedef struct tac2_tilemap_desc {
    int width, height;
    const uint32_t *cells;  ///< Row by row; all are empty by default. They are copied.
    tac2_vec cell_size;     ///< 1 by 1 by default.
    const tac2_tile *tiles; ///< Tile number n is `tiles[n - 1]`. Any later one is its whole cell.
    size_t tile_count;
    /// Cells are diamonds as wide and high as `cell_size`. That of cell (0, 0) has its corner of
    /// least y at the origin, columns go toward +x and +y, and rows toward -x and +y.
    bool isometric;
    tac_allocator allocator;
    TAC_RESERVED(8);
} tac2_tilemap_desc;

/// Builds a tile map, with row 0 at y = 0. Give it back with tac2_shape_release().
TAC_API tac2_shape tac2_tilemap(const tac2_tilemap_desc *desc, tac_error *error);

#endif
