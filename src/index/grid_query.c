// What the grid answers by looking cells up: small regions, and pairs.
#include "index/grid.h"

// A region that takes more lookups than this is searched from the root.
enum { MOST_LOOKUPS = 8 << DIM };

// A block of one level's cells.
typedef struct {
    GridAddress low, high;
} CellRange;

// The cells whose boxes may overlap `box`. They stick out only upward, as a cell holds low corners.
static CellRange range_near(const Grid *grid, const Box *box, uint32_t level) {
    CellRange range = {.low.level = level, .high.level = level};
    for (int k = 0; k < DIM; k++) {
        double overhang = (double)grid->largest[level][k] * (1 + 1e-6); // sizes were rounded
        range.low.at[k] = grid_coordinate(grid, (double)box->min[k] - overhang, level);
        range.high.at[k] = grid_coordinate(grid, (double)box->max[k], level);
    }
    return range;
}

// Steps through a range, x fastest. Returns false after its last cell.
static inline bool next_in(const CellRange *range, GridAddress *address) {
    for (int k = 0; k < DIM; k++) {
        if (address->at[k]++ < range->high.at[k])
            return true;
        address->at[k] = range->low.at[k];
    }
    return false;
}

static double lookups_for(const Grid *grid, const Box *box) {
    double total = 0;
    for (uint64_t levels = grid->levels; levels && total <= MOST_LOOKUPS; levels &= levels - 1) {
        CellRange range = range_near(grid, box, (uint32_t)lowest_bit(levels));
        double cells = 1;
        for (int k = 0; k < DIM; k++)
            cells *= (double)(int64_t)(range.high.at[k] - range.low.at[k] + 1);
        total += cells;
    }
    return total;
}

void grid_search(const Structure *self, Search *search) {
    const Grid *grid = (const Grid *)self;
    if (lookups_for(grid, &search->box) > MOST_LOOKUPS) {
        cell_tree_search(self, search);
        return;
    }
    for (uint64_t levels = grid->levels; levels; levels &= levels - 1) {
        CellRange range = range_near(grid, &search->box, (uint32_t)lowest_bit(levels));
        GridAddress address = range.low;
        do {
            uint32_t cell = *grid_entry(grid, &address);
            if (cell != NONE)
                cell_tree_search_run(&grid->tree, &grid->tree.cells.at[cell], search);
        } while (next_in(&range, &address));
    }
}

static void meet_cell(const Grid *grid, const GridAddress *address, Meeting *meeting) {
    uint32_t number = *grid_entry(grid, address);
    const Cell *cell = number == NONE ? NULL : &grid->tree.cells.at[number];
    if (cell && meeting_wants(meeting, &cell->bounds, cell->layers))
        meeting_add(meeting, run_of(&grid->tree, cell));
}

// So that two cells meet once, a cell looks only at coarser ones, and at later ones on its level.
static void meet_neighbours(const Grid *grid, GridAddress own, Meeting *meeting) {
    CellRange range = range_near(grid, &meeting->summary.bounds, own.level);
    for (GridAddress address = own; next_in(&range, &address);)
        meet_cell(grid, &address, meeting);
    uint64_t coarser = grid->levels >> own.level >> 1 << 1 << own.level;
    for (; coarser; coarser &= coarser - 1) {
        range = range_near(grid, &meeting->summary.bounds, (uint32_t)lowest_bit(coarser));
        GridAddress address = range.low;
        do
            meet_cell(grid, &address, meeting);
        while (next_in(&range, &address));
    }
}

void grid_pairs(const Structure *self, int task, uint32_t tasks, PairSink *sink) {
    const Grid *grid = (const Grid *)self;
    Slice share = slice_of(grid->order.count, task, tasks);
    for (uint32_t i = share.first; i < share.end && !sink->failed; i++) {
        uint32_t number = grid->order.at[i];
        Run run = run_of(&grid->tree, &grid->tree.cells.at[number]);
        if (run.count == 0)
            continue;
        Meeting meeting;
        meeting_begin(&meeting, self->items, run, sink);
        meet_neighbours(grid, grid->addresses.at[number], &meeting);
        meeting_end(&meeting);
    }
}

static Box box_of_address(const Grid *grid, const GridAddress *address) {
    Box box;
    for (int k = 0; k < DIM; k++) {
        int64_t low = (int64_t)((address->at[k] << address->level) - GRID_ORIGIN);
        double high = (double)low + (double)((uint64_t)1 << address->level);
        box.min[k] = (float)((double)low / grid->cells_per_length);
        box.max[k] = (float)(high / grid->cells_per_length);
    }
    return box;
}

static void visit_siblings(const Grid *grid, uint32_t first, const Box *region, CellVisitor *visit,
                           void *context) {
    for (uint32_t number = first; number != NONE;
         number = grid->tree.cells.at[number].next_sibling) {
        const Cell *cell = &grid->tree.cells.at[number];
        const GridAddress *address = &grid->addresses.at[number];
        Box box = box_of_address(grid, address);
        if (!boxes_overlap(&box, region))
            continue;
        if (cell->count > 0)
            visit(context, box, highest_bit(grid->levels) - (int)address->level, cell->count);
        visit_siblings(grid, cell->first_child, region, visit, context);
    }
}

// Only the cells that hold boxes themselves.
void grid_cells(const Structure *self, const Box *region, CellVisitor *visit, void *context) {
    visit_siblings((const Grid *)self, ((const Grid *)self)->tree.root, region, visit, context);
}
