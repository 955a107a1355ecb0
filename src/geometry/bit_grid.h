// A sparse grid of bits, as a tree whose nodes have 64 slots: 8 by 8, or 4 by 4 by 4. At the bottom
// a slot is a word, with a bit for each cell. A cube that is all empty or all solid has no node, so
// memory follows the surface of what is solid. The same bits always make the same tree.
#ifndef TACTUS_GEOMETRY_BIT_GRID_H
#define TACTUS_GEOMETRY_BIT_GRID_H

#include "geometry/lattice.h"

enum { FAN_SHIFT = WORD_SHIFT / DIM, FAN = 1 << FAN_SHIFT };

// Code passes a node's `shift` with it: each of its slots is 1 << shift cells across.
typedef struct GridNode GridNode;
struct GridNode {
    uint64_t any, full; // the slots that have a solid cell, and those that have no other
    uint64_t stale;     // those that an edit has touched, until the grid is settled
    Cells box;          // the smallest around the solid cells
    union {
        uint64_t words[WORD_BITS];     // where `shift` is FAN_SHIFT
        GridNode *children[WORD_BITS]; // null where all cells are alike
    };
};

typedef struct {
    Coords size;
    int shift; // of the root
    GridNode root;
} BitGrid;

// The slot that holds `cell`. With a `shift` of 0, that is its bit in a word.
static inline int slot_of(Coords cell, int shift) {
    int slot = 0;
    for (int k = 0; k < DIM; k++)
        slot |= (cell.at[k] >> shift & (FAN - 1)) << k * FAN_SHIFT;
    return slot;
}

// The slots that `cells` reach. They are within one node.
static inline uint64_t slots_over(Cells cells, int shift) {
    Cells cubes = cubes_over(cells, shift);
    uint64_t slots = 1;
    for (int k = 0; k < DIM; k++) {
        int pitch = 1 << k * FAN_SHIFT;
        uint64_t range = low_bits(cells_side(cubes, k) * pitch) << (cubes.low[k] % FAN * pitch);
        slots *= range & UINT64_MAX / low_bits(pitch);
    }
    return slots;
}

// The smallest box around some slots, of the node that holds the cell `within`.
static inline Cells box_of_slots(uint64_t slots, Coords within, int shift) {
    Cells box = cube_around(within, shift + FAN_SHIFT);
    for (int k = DIM - 1; k >= 0; k--) {
        int pitch_shift = k * FAN_SHIFT, pitch = 1 << pitch_shift;
        box.high[k] = box.low[k] + (((highest_bit(slots) >> pitch_shift) + 1) << shift);
        box.low[k] += lowest_bit(slots) >> pitch_shift << shift;
        for (int half = pitch * FAN / 2; half >= pitch; half /= 2)
            slots |= slots >> half;
        slots &= low_bits(pitch);
    }
    return box;
}

// The cells of one slot, of the node that holds the cell `within`.
static inline Cells slot_cells(int slot, Coords within, int shift) {
    for (int k = 0; k < DIM; k++)
        within.at[k] = (within.at[k] & -(FAN << shift)) + ((slot >> k * FAN_SHIFT) % FAN << shift);
    return cube_around(within, shift);
}

#define grid_lattice INTERNAL(grid_lattice)
Lattice grid_lattice(const BitGrid *grid, Dvec cell, const Frame *frame);

// `cell` is within the grid.
#define grid_solid INTERNAL(grid_solid)
bool grid_solid(const BitGrid *grid, Coords cell);

// Makes a zeroed grid an empty one of this size.
#define grid_init INTERNAL(grid_init)
void grid_init(BitGrid *grid, Coords size);

#define grid_free INTERNAL(grid_free)
void grid_free(BitGrid *grid, Memory *memory);

// `copy` is zeroed. If memory runs out, it still has to be freed.
#define grid_copy INTERNAL(grid_copy)
bool grid_copy(BitGrid *copy, Memory *memory, const BitGrid *grid);

// An edit takes three steps, so that it can fail and change nothing. It opens each of its blocks,
// which makes the nodes that it will need. If it could, it writes them, all with the same value.
// Either way it then settles the grid, which renews the summaries and frees needless nodes.

#define grid_open INTERNAL(grid_open)
bool grid_open(BitGrid *grid, Memory *memory, Cells block, bool solid);

// Returns whether any cell changed.
#define grid_write INTERNAL(grid_write)
bool grid_write(BitGrid *grid, Memory *memory, Cells block, bool solid);

#define grid_settle INTERNAL(grid_settle)
void grid_settle(BitGrid *grid, Memory *memory);

// For building: sets the word that holds `cell`, in a grid that is yet to be settled.
#define grid_set_word INTERNAL(grid_set_word)
bool grid_set_word(BitGrid *grid, Memory *memory, Coords cell, uint64_t word);

// Checks the `width`, `height` and any `depth` of the argument "desc".
#define check_grid_size INTERNAL(check_grid_size)
bool check_grid_size(Coords size, tac_error *error);

#endif
