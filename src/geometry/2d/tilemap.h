// A built tile map. Tiles that fill an upright cell are bits in one grid, and merge into large
// boxes. The other tiles are marked in a second grid, and give their own pieces.
#ifndef TACTUS_GEOMETRY_2D_TILEMAP_H
#define TACTUS_GEOMETRY_2D_TILEMAP_H

#include "geometry/2d/tile_set.h"
#include "geometry/2d/tile_values.h"
#include "geometry/cell_grid.h"

typedef enum { WHOLE_TILES, SHAPED_TILES, TILE_GRIDS } TileGrid;

typedef struct {
    Geometry geometry;
    Dvec cell;
    Dvec corner;   // the low one of the box around cell (0, 0)
    Spread spread; // has room for each shaped tile that any cell has held
    TileSet set;
    TileValues values;
    BitGrid grids[TILE_GRIDS];
} Tilemap;

static inline const Tilemap *tilemap_of(const Geometry *geometry) {
    return (const Tilemap *)geometry;
}

#define tilemap_grid INTERNAL(tilemap_grid)
extern const CellGrid tilemap_grid;

#define tilemap_release INTERNAL(tilemap_release)
void tilemap_release(Geometry *geometry);

#define tilemap_concave_tests INTERNAL(tilemap_concave_tests)
extern const ConcaveTests tilemap_concave_tests;

#endif
