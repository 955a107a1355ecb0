// What the grid and the loose tree share: nested cells, each with a run of boxes. Those two decide
// which cell a box belongs in. A query trusts only the bounds of what a cell really holds, so no
// rounding in that decision can hide a box.
#ifndef TACTUS_INDEX_CELL_TREE_H
#define TACTUS_INDEX_CELL_TREE_H

#include "index/run.h"

enum { MAX_CHILD_CELLS = 1 << DIM };

typedef struct {
    Box bounds; // of everything in it and under it; these two shrink only as a cell is split
    tac_layers layers;
    uint32_t parent, first_child, next_sibling; // or NONE
    uint32_t first, count, capacity;            // of its own entries
} Cell;

typedef struct {
    uint32_t cell, entry;
} CellPlace;

// The first member of a grid and of a tree.
typedef struct {
    Structure base;
    ARRAY(Cell) cells;
    ARRAY(NumberedBox) entries; // a run that outgrows its place moves to the end, and leaves a gap
    ARRAY(CellPlace) places; // by slot; filled in by the first edit, as most builds never see one
    uint32_t root;           // NONE if it was built empty
    uint32_t edits_left;     // before it is worth building afresh
    uint32_t old_capacity;   // of `cells`, before the build
    bool edited, roomy;      // since the build: whether `places` is filled in, and room reserved
} CellTree;

static inline double longest_side(const Box *box) {
    float longest = box_size(box, 0);
    for (int k = 1; k < DIM; k++)
        longest = max_float(longest, box_size(box, k));
    return (double)longest;
}

static inline Run run_of(const CellTree *tree, const Cell *cell) {
    return (Run){tree->entries.at + cell->first, cell->count};
}

// Starts a build, with no cells, and `count` entries that are yet to be written.
#define cell_tree_reset INTERNAL(cell_tree_reset)
bool cell_tree_reset(CellTree *tree, uint32_t count);

// An empty cell under `parent`, or if that is NONE, a new root over the old one. Returns NONE if
// there is no memory, or if edits have used up their room.
#define cell_tree_add INTERNAL(cell_tree_add)
uint32_t cell_tree_add(CellTree *tree, uint32_t parent);

// Works out the bounds and layers of a cell and those under it, once their runs are in place.
#define cell_tree_summarise INTERNAL(cell_tree_summarise)
void cell_tree_summarise(CellTree *tree, uint32_t number);

#define cell_tree_end_build INTERNAL(cell_tree_end_build)
void cell_tree_end_build(CellTree *tree);

// Comes before each insertion or move. Returns false if it is time to build afresh.
#define cell_tree_begin_edit INTERNAL(cell_tree_begin_edit)
bool cell_tree_begin_edit(CellTree *tree);

#define cell_tree_insert INTERNAL(cell_tree_insert)
bool cell_tree_insert(CellTree *tree, uint32_t number, uint32_t slot);

// Takes up the new box and layers of a slot that stays in its cell.
#define cell_tree_update INTERNAL(cell_tree_update)
void cell_tree_update(CellTree *tree, uint32_t slot);

// Searches one cell's own run.
#define cell_tree_search_run INTERNAL(cell_tree_search_run)
void cell_tree_search_run(const CellTree *tree, const Cell *cell, Search *search);

// These are as in a StructureKind.
#define cell_tree_release INTERNAL(cell_tree_release)
void cell_tree_release(Structure *self);

#define cell_tree_remove INTERNAL(cell_tree_remove)
void cell_tree_remove(Structure *self, uint32_t slot);

#define cell_tree_search INTERNAL(cell_tree_search)
void cell_tree_search(const Structure *self, Search *search);

#define cell_tree_probe INTERNAL(cell_tree_probe)
void cell_tree_probe(const Structure *self, Probe *probe);

#endif
