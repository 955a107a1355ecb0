// What a shape of pixels, tiles or voxels supplies, so that its cells can be read and changed.
#ifndef TACTUS_GEOMETRY_CELL_GRID_H
#define TACTUS_GEOMETRY_CELL_GRID_H

#include "geometry/lattice.h"

// Blocks within a shape, none of them empty, that are all to get one value. They may overlap.
typedef struct {
    const Cells *blocks;
    uint32_t count, value;
} CellEdit;

struct CellGrid {
    Lattice (*lattice)(const Placed *placed); // of the cells that are solid boxes
    Coords (*size)(const Geometry *geometry);
    uint32_t (*get)(const Geometry *geometry, Coords cell); // `cell` is inside
    // Before the shape's scale. It has room for what any cell holds now, and for `value`.
    Spread (*spread)(const Geometry *geometry, uint32_t value);
    // With one reference, or null if memory runs out.
    Geometry *(*copy)(const Geometry *geometry);
    // Joins each block that was different to `changed`. If memory runs out it changes nothing, and
    // returns false.
    bool (*write)(Geometry *geometry, CellEdit edit, Cells *changed);
};

// Members of ConcaveTests that answer from the `lattice` of a shape's CellGrid.

#define cells_find_pieces INTERNAL(cells_find_pieces)
void cells_find_pieces(const Placed *placed, PieceSearch *search);

#define cells_raycast INTERNAL(cells_raycast)
Impact cells_raycast(const Line *ray, const Placed *placed);

#define cells_contain INTERNAL(cells_contain)
bool cells_contain(const Placed *placed, Dvec point);

#define cells_locate INTERNAL(cells_locate)
void cells_locate(const Placed *placed, Dvec point, Site *site);

// Checks the size of each of `count` cells in a line. It may be zero, for the default.
#define check_cell_size INTERNAL(check_cell_size)
bool check_cell_size(float size, int count, const char *name, tac_error *error);

// The `spread` of pixels and voxels.
#define spread_of_cubes INTERNAL(spread_of_cubes)
Spread spread_of_cubes(const Geometry *geometry, uint32_t value);

// A box around what `cells` may hold, rounded outward.
#define spread_bounds INTERNAL(spread_bounds)
Aabb spread_bounds(const Spread *spread, Cells cells);

// For geometry whose building or copying failed halfway.
static inline void *abandon_geometry(Geometry *geometry) {
    TAC(shape_release)(&(Shape){.geometry = geometry});
    return NULL;
}

typedef ARRAY(Cells) CellsArray;

// Adds to `runs` those of the cells in `all` whose centres are in `brush`. Returns false if memory
// runs out.
#define find_brushed_cells INTERNAL(find_brushed_cells)
bool find_brushed_cells(const Spread *spread, Cells all, const Placed *brush, Memory *memory,
                        CellsArray *runs);

#endif
