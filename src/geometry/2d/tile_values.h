// What each cell of a tile map holds, in pages of 8 by 8. There is no page of only zeros.
#ifndef TACTUS_GEOMETRY_2D_TILE_VALUES_H
#define TACTUS_GEOMETRY_2D_TILE_VALUES_H

#include "base/map.h"
#include "geometry/bit_grid.h"

typedef struct {
    Coords corner;
    uint32_t values[WORD_BITS]; // in the order of a word's bits
} TilePage;

// Zeroed, all cells are empty.
typedef struct {
    ARRAY(TilePage) pages;
    Map places; // of the pages
} TileValues;

#define tile_value INTERNAL(tile_value)
uint32_t tile_value(const TileValues *values, Coords cell);

#define tile_values_room INTERNAL(tile_values_room)
bool tile_values_room(TileValues *values, Memory *memory, size_t pages);

// Makes room for the pages that are missing under `blocks`.
#define tile_values_room_to_fill INTERNAL(tile_values_room_to_fill)
bool tile_values_room_to_fill(TileValues *values, Memory *memory, const Cells *blocks,
                              uint32_t count);

// Needs room, as does the next.
#define tile_values_add INTERNAL(tile_values_add)
void tile_values_add(TileValues *values, const TilePage *page);

// Returns whether any cell changed.
#define tile_values_fill INTERNAL(tile_values_fill)
bool tile_values_fill(TileValues *values, Cells block, uint32_t value);

#define tile_values_free INTERNAL(tile_values_free)
void tile_values_free(TileValues *values, Memory *memory);

#endif
