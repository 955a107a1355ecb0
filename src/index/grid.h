// Uniform cells, found by hashing, so that only those in use exist and the world has no bounds.
//
// A box is in one cell: the one that holds its low corner. A box that is larger than a cell goes to
// a coarser level, where cells are twice as large as on the one before (Mirtich, 1997). Each cell
// is also a child of the one around it on the next level, which lets a long query skip empty space.
#ifndef TACTUS_INDEX_GRID_H
#define TACTUS_INDEX_GRID_H

#include "index/cell_tree.h"
#include "index/sample.h"

enum { GRID_LEVELS = 63 }; // one cell of the last holds all space

// The coordinate of the cell at the origin. Its alternating bits keep the origin, which most scenes
// lie around, off the borders of coarse cells.
#define GRID_ORIGIN UINT64_C(0x5555555555555555)

typedef struct {
    uint64_t at[DIM]; // one level up, these are halved
    uint32_t level;   // 0 is the finest
} GridAddress;

typedef struct {
    CellTree tree;
    ARRAY(GridAddress) addresses; // of each cell
    U32Array table;               // cells or NONE, with linear probing; its count is a power of two
    U32Array order;               // the cells, with neighbours mostly near each other
    double cells_per_length;      // on the finest level
    uint64_t levels;              // a bit for each that holds boxes
    float largest[GRID_LEVELS][DIM]; // size of a box on each
} Grid;

static inline uint64_t grid_coordinate(const Grid *grid, double x, uint32_t level) {
    return ((uint64_t)whole_part(x * grid->cells_per_length) + GRID_ORIGIN) >> level;
}

static inline bool same_address(const GridAddress *a, const GridAddress *b) {
    uint64_t differ = a->level ^ b->level;
    for (int k = 0; k < DIM; k++)
        differ |= a->at[k] ^ b->at[k];
    return differ == 0;
}

// Where in the table a lookup starts.
static inline uint32_t grid_home(const Grid *grid, const GridAddress *address) {
    uint64_t hash = address->level;
    for (int k = 0; k < DIM; k++)
        hash = hash_with(hash, address->at[k]);
    return (uint32_t)((hash >> 32) * grid->table.count >> 32);
}

// The entry of the table that holds this cell, or the one with NONE where it belongs.
static inline uint32_t *grid_entry(const Grid *grid, const GridAddress *address) {
    uint32_t mask = grid->table.count - 1, at = grid_home(grid, address);
    while (grid->table.at[at] != NONE &&
           !same_address(&grid->addresses.at[grid->table.at[at]], address))
        at = (at + 1) & mask;
    return &grid->table.at[at];
}

#define grid_search INTERNAL(grid_search)
void grid_search(const Structure *self, Search *search);

#define grid_pairs INTERNAL(grid_pairs)
void grid_pairs(const Structure *self, int task, uint32_t tasks, PairSink *sink);

#define grid_cells INTERNAL(grid_cells)
void grid_cells(const Structure *self, const Box *region, CellVisitor *visit, void *context);

#endif
