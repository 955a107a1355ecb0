// The tiles of a map, as convex pieces. Each piece is unrotated in its tile, so that any flip and
// any scale leave it a shape of its kind.
#ifndef TACTUS_GEOMETRY_2D_TILE_SET_H
#define TACTUS_GEOMETRY_2D_TILE_SET_H

#include "geometry/cells.h"

// A cell's flips are its top three bits.
enum { FLIP_SHIFT = 29, FLIP_COUNT = 8 };

// All lengths are from the low corner of the box around a cell.
typedef struct {
    Piece piece;
    Dvec low, high; // around it
    Shape hull;     // holds a reference to that of `piece`
} TilePiece;

typedef struct {
    uint32_t first, count; // among the set's pieces
    Dvec low, high;        // around them
    Dvec frame_low, frame_high;
    bool plain;          // it has no shapes of its own, and flips do nothing
    uint8_t whole_flips; // a bit for each of the flips with which it is exactly an upright cell
} Tile;

typedef struct {
    ARRAY(Tile) tiles; // the first is the plain one, and the rest have shapes
    U32Array places;   // in `tiles`, by number; any later number is plain
    ARRAY(TilePiece) pieces;
} TileSet;

static inline const Tile *tile_of(const TileSet *set, uint32_t value) {
    uint32_t number = value & TAC_TILE_NUMBER;
    return &set->tiles.at[number < set->places.count ? set->places.at[number] : 0];
}

// Takes a point of a tile to where it is in a map: swaps its coordinates or not, multiplies them
// and adds the offset.
typedef struct {
    bool swapped;
    Dvec factors, offset;
} TilePlace;

// Only flips, as `value` says.
#define flipped_tile INTERNAL(flipped_tile)
TilePlace flipped_tile(const Tile *tile, uint32_t value);

#define place_tile_box INTERNAL(place_tile_box)
void place_tile_box(const TilePlace *place, Dvec *low, Dvec *high);

// `frame` is the map's.
#define place_tile_piece INTERNAL(place_tile_piece)
Piece place_tile_piece(const TilePlace *place, const Piece *piece, const Frame *frame);

// Checks the `tiles` of the argument "desc".
#define check_tiles INTERNAL(check_tiles)
bool check_tiles(const tac2_tilemap_desc *desc, tac_error *error);

// These two fill a zeroed set. If memory runs out, it still has to be freed.

#define tile_set_build INTERNAL(tile_set_build)
bool tile_set_build(TileSet *set, Memory *memory, const tac2_tilemap_desc *desc);

#define tile_set_copy INTERNAL(tile_set_copy)
bool tile_set_copy(TileSet *copy, Memory *memory, const TileSet *set);

#define tile_set_free INTERNAL(tile_set_free)
void tile_set_free(TileSet *set, Memory *memory);

#endif
