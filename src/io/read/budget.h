// What one load has cost so far. A small file can name a large one many times over, so each limit
// holds for a file together with all that it names.
#ifndef TACTUS_IO_READ_BUDGET_H
#define TACTUS_IO_READ_BUDGET_H

#include "field.h"

typedef enum {
    COST_TEXT_BYTES,
    COST_BINARY_BYTES,
    COST_PARSED_BYTES,
    COST_IMAGE_PIXELS,
    COST_MASK_PIXELS,
    COST_MAP_BYTES,
    COST_MAP_CELLS,
    COST_BUILT_CELLS,
    COST_MAP_POINTS,
    COST_TRIANGLES,
    COST_VERTICES,
    COST_MESH_PARTS,
    COST_CLIPPING,
    COST_ORDERS,
    COST_COUNT
} Cost;

// Zeroed, nothing is spent.
typedef struct {
    uint64_t spent[COST_COUNT];
} Budget;

// Pays for work before it is done. If that would pass the limit, it names the limit at `place` and
// returns false.
bool tac_spend(Budget *budget, Cost cost, uint64_t amount, Field place);

// Cells are stored and scanned in blocks, so a thin strip costs as much as a wider one.
static inline uint64_t in_whole_blocks(int cells, uint64_t block) {
    return ((uint64_t)cells + block - 1) / block * block;
}

#endif
