// A Tiled map as it is kept, whichever format it came in. It lives in blocks that are freed
// together.
#ifndef TACTUS_IO_TILED_MODEL_H
#define TACTUS_IO_TILED_MODEL_H

#include "affine.h"
#include "io/read/message.h"

#define TILE_FLIPS (TAC_TILE_FLIP_X | TAC_TILE_FLIP_Y | TAC_TILE_FLIP_DIAGONAL)

typedef struct Tileset Tileset;

// An object as its file has it, over its template.
typedef struct {
    int id;
    const char *name, *class_name;
    tac_tiled_form form;
    Point position, size;
    double degrees;
    const Point *points; // from `position`
    size_t point_count;
    const Tileset *tileset; // this and the next three are for a tile object
    uint32_t tile_id, flips;
    uint32_t number; // in the map, or 0 if the map does not list the tileset
    tac_tiled_properties properties;
    tac_tiled_properties lists; // the names of those that were lists
} Object;

typedef struct {
    uint32_t id;
    const char *class_name;
    Point size; // of its image
    const Object *shapes;
    size_t shape_count;
    tac_tiled_properties properties;
} Tile;

// Where objects lie: a map's cells, or those that a tileset's collision shapes were drawn on.
typedef struct {
    bool isometric;
    Point cell_size;
    double origin_x; // of the top corner of cell (0, 0), if it is isometric
} Grid;

struct Tileset {
    const char *name;
    uint32_t first_in_map; // or 0, if only a template names it
    Tile plain;            // any tile that the file says nothing of
    uint32_t id_count;     // every id below this is a tile
    const Tile *tiles;     // those that the file describes, by rising id
    size_t tile_count;
    Grid grid;
    Point offset;
    bool aligned;
    Point alignment; // where a tile object's position is in its box, from 0 to 1 on each axis
    bool fills_cell, keeps_aspect;
};

typedef struct {
    uint32_t first; // the number of its tile 0
    Tileset *tileset;
} Numbering;

// How one file numbers its tiles, by rising `first`.
typedef struct {
    Numbering *at;
    size_t count;
} Numberings;

typedef tac_tiled_chunk Chunk;

// What a tac_tiled_layer does not show.
typedef struct {
    Point offset; // with those of its groups
    Chunk *chunks;
    size_t chunk_count;
    Object *objects;
} LayerContent;

typedef union Block {
    union Block *next;
    double alignment;
} Block;

struct tac_tiled {
    tac_tiled_info info;
    const char *path;
    Grid grid;
    Numberings numberings;
    LayerContent *contents; // one for each of `info.layers`
    Block *blocks;
};

// The tileset that a cell's tile is numbered in, or null.
const Numbering *tac_tiled_numbering_of(Numberings numberings, uint32_t cell);

// Null if the tileset has no such tile.
const Tile *tac_tiled_tile_in(const Tileset *tileset, uint32_t id);

// Reads a decimal number, in any locale. Returns its end, or null if `text` starts with none.
const char *tac_tiled_scan_number(const char *text, double *number);

// Whether all of `text` is one number.
bool tac_tiled_parse_number(const char *text, double *number);

// Whether each of `wanted` is among `properties`.
bool tac_tiled_has_all(tac_tiled_properties properties, tac_tiled_properties wanted);

#endif
