// Blocks of pixels, tiles or voxels.
#ifndef TACTUS_GEOMETRY_CELLS_H
#define TACTUS_GEOMETRY_CELLS_H

#include "geometry/concave.h"

enum { WORD_SHIFT = 6, WORD_BITS = 1 << WORD_SHIFT, MAX_CELLS_ACROSS = 1 << 20 };

// The cells from `low` up to, not including, `high`.
typedef struct {
    int low[DIM], high[DIM];
} Cells;

// The solid cells of some region. Zeroed, there are none.
typedef struct {
    Cells box;     // around them
    uint32_t sure; // at least this many; if that is all the cells of `box`, they fill it
} Patch;

static inline int min_int(int a, int b) { return a < b ? a : b; }
static inline int max_int(int a, int b) { return a > b ? a : b; }

// The lowest `count` bits, for any positive count.
static inline uint64_t low_bits(int count) {
    return UINT64_MAX >> (WORD_BITS - min_int(count, WORD_BITS));
}

// The cell that holds a coordinate, which is in cells. One far outside any shape is brought near.
static inline int cell_at(double coordinate) {
    int toward_zero = (int)clamped(coordinate, -MAX_CELLS_ACROSS - 2, MAX_CELLS_ACROSS + 2);
    return toward_zero - (coordinate < toward_zero);
}

static inline int cells_side(Cells cells, int axis) { return cells.high[axis] - cells.low[axis]; }

static inline bool cells_empty(Cells cells) {
    int least = cells_side(cells, 0);
    for (int k = 1; k < DIM; k++)
        least = min_int(least, cells_side(cells, k));
    return least <= 0;
}

// `cells` must lie within a shape.
static inline uint32_t cells_count(Cells cells) {
    uint32_t count = 1;
    for (int k = 0; k < DIM; k++)
        count *= (uint32_t)cells_side(cells, k);
    return count;
}

static inline bool cells_equal(Cells a, Cells b) { return memcmp(&a, &b, sizeof a) == 0; }

static inline Cells cells_shared(Cells a, Cells b) {
    for (int k = 0; k < DIM; k++) {
        a.low[k] = max_int(a.low[k], b.low[k]);
        a.high[k] = min_int(a.high[k], b.high[k]);
    }
    return a;
}

// The smallest block around both. Either may be empty.
static inline Cells cells_joined(Cells a, Cells b) {
    if (cells_empty(a) || cells_empty(b))
        return cells_empty(b) ? a : b;
    for (int k = 0; k < DIM; k++) {
        a.low[k] = min_int(a.low[k], b.low[k]);
        a.high[k] = max_int(a.high[k], b.high[k]);
    }
    return a;
}

static inline Cells cells_grown(Cells cells, int by) {
    for (int k = 0; k < DIM; k++) {
        cells.low[k] -= by;
        cells.high[k] += by;
    }
    return cells;
}

static inline bool cells_hold(Cells cells, Coords cell) {
    bool holds = true;
    for (int k = 0; k < DIM; k++)
        holds &= (cell.at[k] >= cells.low[k]) & (cell.at[k] < cells.high[k]);
    return holds;
}

static inline Cells all_cells(Coords size) {
    Cells cells = {{0}, {0}};
    memcpy(cells.high, size.at, sizeof cells.high);
    return cells;
}

// The cube of side 1 << `shift` that holds `cell`, among those that tile space from the origin.
static inline Cells cube_around(Coords cell, int shift) {
    Cells cube;
    for (int k = 0; k < DIM; k++) {
        cube.low[k] = cell.at[k] & -(1 << shift);
        cube.high[k] = cube.low[k] + (1 << shift);
    }
    return cube;
}

// In units of cubes of side 1 << `shift`: those that `cells` reach. They must be within a shape.
static inline Cells cubes_over(Cells cells, int shift) {
    for (int k = 0; k < DIM; k++) {
        cells.low[k] >>= shift;
        cells.high[k] = ((cells.high[k] - 1) >> shift) + 1;
    }
    return cells;
}

static inline Coords cube_corner(Coords cube, int shift) {
    for (int k = 0; k < DIM; k++)
        cube.at[k] <<= shift;
    return cube;
}

static inline Coords first_cell(Cells cells) {
    Coords first;
    memcpy(first.at, cells.low, sizeof first.at);
    return first;
}

// Steps through `cells` in reading order, and returns false after the last.
static inline bool next_cell(Cells cells, Coords *cell) {
    for (int k = 0; k < DIM; k++) {
        if (++cell->at[k] < cells.high[k])
            return true;
        cell->at[k] = cells.low[k];
    }
    return false;
}

// The same for the first cell of each row.
static inline bool next_row(Cells cells, Coords *start) {
    for (int k = 1; k < DIM; k++) {
        if (++start->at[k] < cells.high[k])
            return true;
        start->at[k] = cells.low[k];
    }
    return false;
}

static inline uint32_t row_count(Cells cells) {
    cells.high[0] = cells.low[0] + 1;
    return cells_count(cells);
}

// Which row of `cells` holds `cell`, in reading order.
static inline int row_number(Cells cells, Coords cell) {
    int row = 0;
    for (int k = DIM - 1; k > 0; k--)
        row = row * cells_side(cells, k) + cell.at[k] - cells.low[k];
    return row;
}

// A cell's place in reading order.
static inline uint32_t cell_number(Coords size, Coords cell) {
    uint32_t number = 0;
    for (int k = DIM - 1; k >= 0; k--)
        number = number * (uint32_t)size.at[k] + (uint32_t)cell.at[k];
    return number;
}

static inline Coords numbered_cell(Coords size, uint32_t number) {
    Coords cell;
    for (int k = 0; k < DIM; k++) {
        cell.at[k] = (int)(number % (uint32_t)size.at[k]);
        number /= (uint32_t)size.at[k];
    }
    return cell;
}

static inline int longest_side(Cells cells) {
    int longest = 0;
    for (int k = 1; k < DIM; k++)
        longest = cells_side(cells, k) > cells_side(cells, longest) ? k : longest;
    return longest;
}

// Cuts the longest side at its roundest number, which is where the cubes of a summary meet.
static inline void split_cells(Cells cells, Cells parts[2]) {
    int axis = longest_side(cells), last = cells.high[axis] - 1;
    int shift = highest_bit((uint64_t)(cells.low[axis] ^ last));
    parts[0] = parts[1] = cells;
    parts[0].high[axis] = parts[1].low[axis] = last >> shift << shift;
}

// The part of `around` that is on the same side of `box` as `cell`, which is outside `box`.
static inline Cells cells_beside(Cells around, Cells box, Coords cell) {
    int axis = 0, farthest = -1;
    for (int k = 0; k < DIM; k++) {
        int gap = max_int(box.low[k] - 1 - cell.at[k], cell.at[k] - box.high[k]);
        axis = gap > farthest ? k : axis;
        farthest = max_int(gap, farthest);
    }
    if (cell.at[axis] < box.low[axis])
        around.high[axis] = min_int(around.high[axis], box.low[axis]);
    else
        around.low[axis] = max_int(around.low[axis], box.high[axis]);
    return around;
}

// `cell` is the size of each, and is negative on an axis that is mirrored.
static inline Convex box_of_cells(const Frame *frame, Cells cells, Dvec cell) {
    Dvec low, high;
    for (int k = 0; k < DIM; k++) {
        low.at[k] = cells.low[k] * cell.at[k];
        high.at[k] = cells.high[k] * cell.at[k];
    }
    sort_corners(&low, &high);
    return convex_box(frame, low, high);
}

static inline Aabb bounds_of_cells(Cells cells) {
    Dvec low, high;
    for (int k = 0; k < DIM; k++) {
        low.at[k] = cells.low[k];
        high.at[k] = cells.high[k];
    }
    return (Aabb){narrow(low), narrow(high)};
}

static inline bool patch_empty(Patch patch) { return patch.box.high[0] == 0; }
static inline bool patch_filled(Patch patch) { return patch.sure == cells_count(patch.box); }

#endif
