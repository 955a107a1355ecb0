// Reading a grid of bits.
#include "geometry/bit_grid.h"

ALWAYS_INLINE uint64_t word_at(const BitGrid *grid, Coords cell) {
    const GridNode *node = &grid->root;
    for (int shift = grid->shift; shift > FAN_SHIFT; shift -= FAN_SHIFT) {
        int slot = slot_of(cell, shift);
        if (!node->children[slot])
            return 0 - (node->full >> slot & 1);
        node = node->children[slot];
    }
    return node->words[slot_of(cell, FAN_SHIFT)];
}

bool grid_solid(const BitGrid *grid, Coords cell) {
    return word_at(grid, cell) >> slot_of(cell, 0) & 1;
}

static bool probe_word(uint64_t word, Coords cell, Cells *alike) {
    Cells box = box_of_slots(word, cell, 0);
    *alike = cells_hold(box, cell) ? cube_around(cell, 0)
                                   : cells_beside(cube_around(cell, FAN_SHIFT), box, cell);
    return word >> slot_of(cell, 0) & 1;
}

static bool probe(const void *store, Coords cell, Cells *alike) {
    const BitGrid *grid = store;
    const GridNode *node = &grid->root;
    for (int shift = grid->shift;; shift -= FAN_SHIFT) {
        if (!cells_hold(node->box, cell)) {
            *alike = cells_beside(cube_around(cell, shift + FAN_SHIFT), node->box, cell);
            return false;
        }
        int slot = slot_of(cell, shift);
        if (!((node->any ^ node->full) >> slot & 1)) {
            *alike = cube_around(cell, shift);
            return node->full >> slot & 1;
        }
        if (shift == FAN_SHIFT)
            return probe_word(node->words[slot], cell, alike);
        node = node->children[slot];
    }
}

// Shrinks `region` to the slots of a node, or the bits of a word, that have something in it.
static Patch patch_of_slots(uint64_t any, uint64_t full, Cells region, int shift) {
    uint64_t slots = any & slots_over(region, shift);
    if (!slots)
        return (Patch){0};
    region = cells_shared(region, box_of_slots(slots, first_cell(region), shift));
    return (Patch){region, slots_over(region, shift) & ~full ? 0 : cells_count(region)};
}

// Goes down for as long as the region is in one slot, so the box need not be the smallest.
static Patch patch_of(const void *store, Cells region) {
    const BitGrid *grid = store;
    const GridNode *node = &grid->root;
    for (int shift = grid->shift;; shift -= FAN_SHIFT) {
        region = cells_shared(region, node->box);
        if (cells_empty(region))
            return (Patch){0};
        Patch patch = patch_of_slots(node->any, node->full, region, shift);
        if (patch_empty(patch) || patch.sure > 0 || cells_count(cubes_over(patch.box, shift)) > 1)
            return patch;
        region = patch.box;
        int slot = slot_of(first_cell(region), shift);
        if (shift == FAN_SHIFT)
            return patch_of_slots(node->words[slot], node->words[slot], region, 0);
        node = node->children[slot];
    }
}

// Adds the rows of a word that are in `region` to those of that region.
ALWAYS_INLINE void spread_word(uint64_t word, Cells cube, Cells region, uint64_t *rows) {
    Cells part = cells_shared(cube, region);
    uint64_t wanted = low_bits(cells_side(part, 0));
    Coords start = first_cell(part);
    do {
        int row = 0;
        for (int k = DIM - 1; k > 0; k--)
            row = row * cells_side(region, k) + start.at[k] - region.low[k];
        rows[row] |= (word >> slot_of(start, 0) & wanted) << (part.low[0] - region.low[0]);
    } while (next_row(part, &start));
}

static void read_rows(const void *grid, Cells region, uint64_t *rows) {
    memset(rows, 0, row_count(region) * sizeof *rows);
    Cells cubes = cubes_over(region, FAN_SHIFT);
    Coords cube = first_cell(cubes);
    do {
        Coords corner = cube_corner(cube, FAN_SHIFT);
        uint64_t word = word_at(grid, corner);
        if (word)
            spread_word(word, cube_around(corner, FAN_SHIFT), region, rows);
    } while (next_cell(cubes, &cube));
}

Lattice grid_lattice(const BitGrid *grid, Dvec cell, const Frame *frame) {
    static const CellReader reader = {probe, patch_of, read_rows};
    return (Lattice){&reader, grid, grid->size, grid->root.box, cell, frame};
}
