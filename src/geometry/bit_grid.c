// Reading a grid of bits.
#include "geometry/bit_grid.h"

// The lowest node that holds `cell`, and its shift.
ALWAYS_INLINE const GridNode *node_at(const BitGrid *grid, Coords cell, int *shift) {
    const GridNode *node = &grid->root;
    for (*shift = grid->shift; *shift > FAN_SHIFT; *shift -= FAN_SHIFT) {
        const GridNode *child = node->children[slot_of(cell, *shift)];
        if (!child)
            break;
        node = child;
    }
    return node;
}

// `node` is the lowest that holds `cell`.
ALWAYS_INLINE uint64_t word_in(const GridNode *node, int shift, Coords cell) {
    return shift == FAN_SHIFT ? node->words[slot_of(cell, FAN_SHIFT)]
                              : 0 - (node->full >> slot_of(cell, shift) & 1);
}

bool grid_solid(const BitGrid *grid, Coords cell) {
    int shift;
    const GridNode *node = node_at(grid, cell, &shift);
    return word_in(node, shift, cell) >> slot_of(cell, 0) & 1;
}

static bool probe_word(uint64_t word, Coords cell, Cells *alike) {
    Cells box = box_of_slots(word, cell, 0);
    *alike = cells_hold(box, cell) ? cube_around(cell, 0)
                                   : cells_beside(cube_around(cell, FAN_SHIFT), box, cell);
    return word >> slot_of(cell, 0) & 1;
}

// The higher the node whose box `cell` is outside, the more is known to be empty.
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
    Cells slices = cells_shared(cube, region);
    int height = cells_side(slices, 1), left = slices.low[0] - region.low[0];
    uint64_t wanted = low_bits(cells_side(slices, 0));
    slices.high[1] = slices.low[1] + 1;
    Coords start = first_cell(slices);
    do {
        uint64_t *row = rows + row_number(region, start), bits = word >> slot_of(start, 0);
        for (int y = 0; y < height; y++, bits >>= FAN)
            row[y] |= (bits & wanted) << left;
    } while (next_row(slices, &start));
}

static void read_rows(const void *grid, Cells region, uint64_t *rows) {
    memset(rows, 0, row_count(region) * sizeof *rows);
    // Most regions are within one node at the bottom.
    bool in_one_node = cells_count(cubes_over(region, 2 * FAN_SHIFT)) == 1;
    Cells cubes = cubes_over(region, FAN_SHIFT);
    Coords cube = first_cell(cubes);
    const GridNode *node = NULL;
    int shift = 0;
    do {
        Coords corner = cube_corner(cube, FAN_SHIFT);
        node = node && in_one_node ? node : node_at(grid, corner, &shift);
        uint64_t word = word_in(node, shift, corner);
        if (word)
            spread_word(word, cube_around(corner, FAN_SHIFT), region, rows);
    } while (next_cell(cubes, &cube));
}

Lattice grid_lattice(const BitGrid *grid, Dvec cell, const Frame *frame) {
    static const CellReader reader = {probe, patch_of, read_rows};
    return (Lattice){&reader, grid, grid->size, grid->root.box, cell, frame};
}
