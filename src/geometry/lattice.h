// What masks, tile maps and voxels share: solid cells on a lattice, however they are stored.
#ifndef TACTUS_GEOMETRY_LATTICE_H
#define TACTUS_GEOMETRY_LATTICE_H

#include "geometry/cells.h"

// How a store of cells is read. Each function is given cells within the lattice's `box`.
typedef struct {
    // Whether `cell` is solid. `alike` gets a block around it whose cells are all the same.
    bool (*probe)(const void *store, Coords cell, Cells *alike);
    Patch (*patch)(const void *store, Cells region);
    // Writes a word for each row of `region`, in reading order, with its first cell in bit 0.
    void (*read_rows)(const void *store, Cells region, uint64_t *rows);
} CellReader;

typedef struct {
    const CellReader *reader;
    const void *store;
    Coords size;
    Cells box; // the smallest around the solid cells
    Dvec cell; // its size, negative on an axis that is mirrored
    const Frame *frame;
} Lattice;

// Takes any cell.
static inline bool lattice_solid(const Lattice *lattice, Coords cell) {
    Cells alike;
    return cells_hold(lattice->box, cell) && lattice->reader->probe(lattice->store, cell, &alike);
}

// How far from a line of the lattice a point still counts as on it.
#define lattice_slack INTERNAL(lattice_slack)
double lattice_slack(const Lattice *lattice);

// The cells that a point touches: two across on each axis where it is within `slack` of a line.
#define cells_touching INTERNAL(cells_touching)
Cells cells_touching(const Lattice *lattice, Dvec local, double slack);

#define count_solid INTERNAL(count_solid)
uint32_t count_solid(const Lattice *lattice, Cells cells);

// A side of a solid cell that an empty one adjoins.
typedef struct {
    bool found;
    bool flat; // it carries on all round the point, which is then on no outer edge or corner
    Coords cell;
    Dvec normal; // in the lattice's frame
} CellFace;

// Among the cells that touch a point, the face that `local_motion` meets most squarely. A flat one
// comes before any other.
#define exposed_cell_face INTERNAL(exposed_cell_face)
CellFace exposed_cell_face(const Lattice *lattice, Cells touching, Dvec local_motion);

// Follows the rules in tactus/2d/pair.h.
#define lattice_raycast INTERNAL(lattice_raycast)
Impact lattice_raycast(const Lattice *lattice, const Line *ray);

// The pieces are boxes, each of as many solid cells as it can take.
#define lattice_pieces INTERNAL(lattice_pieces)
void lattice_pieces(const Lattice *lattice, PieceSearch *search);

// The number of the solid cell that is nearest to `point`, or `otherwise` if none is within a cell.
#define lattice_part INTERNAL(lattice_part)
uint32_t lattice_part(const Lattice *lattice, Dvec point, uint32_t otherwise);

// Where the contents of cells lie, which may be on a slanting lattice and reach out of them.
typedef struct {
    Dvec step[DIM];   // from a cell to the next, on each axis
    Dvec across[DIM]; // the inverse: steps on each axis, as a dot product with a move
    Dvec centre;      // of cell 0
    Dvec low, high;   // a box around what cell 0 may hold
} Spread;

// For cells that hold upright boxes of their own size.
static inline Spread spread_of_boxes(Dvec cell) {
    Spread spread = {.centre = times(cell, 0.5), .high = cell};
    for (int k = 0; k < DIM; k++) {
        spread.step[k].at[k] = cell.at[k];
        spread.across[k].at[k] = 1 / cell.at[k];
    }
    sort_corners(&spread.low, &spread.high);
    return spread;
}

static inline Spread spread_scaled(Spread spread, Dvec scale) {
    for (int k = 0; k < DIM; k++) {
        spread.step[k] = times_each(spread.step[k], scale);
        spread.across[k] = over_each(spread.across[k], scale);
    }
    spread.centre = times_each(spread.centre, scale);
    spread.low = times_each(spread.low, scale);
    spread.high = times_each(spread.high, scale);
    sort_corners(&spread.low, &spread.high);
    return spread;
}

// The corners of a box around what `cells` may hold.
ALWAYS_INLINE void spread_over(const Spread *spread, Cells cells, Dvec *low, Dvec *high) {
    *low = spread->low;
    *high = spread->high;
    for (int k = 0; k < DIM; k++) {
        Dvec first = times(spread->step[k], cells.low[k]);
        Dvec last = times(spread->step[k], cells.high[k] - 1);
        sort_corners(&first, &last);
        *low = add(*low, first);
        *high = add(*high, last);
    }
}

// A search among cells. It is the first member of its context.
typedef struct CellSearch CellSearch;
struct CellSearch {
    const Lattice *lattice;
    PieceSearch *pieces;
    Spread spread;
    // Gets blocks of solid cells that the search reaches. No two have a cell in common.
    void (*found)(CellSearch *search, Cells block);
    bool singly; // each block is to be one cell, or else as large as can be
};

#define search_cells INTERNAL(search_cells)
void search_cells(CellSearch *search);

// Whether a search, as it now stands, reaches the box between two corners.
#define search_reaches_box INTERNAL(search_reaches_box)
bool search_reaches_box(const PieceSearch *search, Dvec low, Dvec high);

#endif
