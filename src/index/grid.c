// Building and editing the grid.
#include "index/grid.h"

// A measured cell is at least this many typical boxes wide, and wide enough for a box to share it
// with this many others. Lookups are dearer than tests, which go in lanes.
#define LEAST_CELL_SIZE 3.0f
#define COMPANY (DIM == 2 ? 12.0f : 6.0f)

enum { LEAST_TABLE = 64, BATCH = 32 };

static void fill_table(Grid *grid, uint32_t size) {
    grid->table.count = size;
    memset(grid->table.at, 0xFF, size * sizeof *grid->table.at);
    for (uint32_t cell = 0; cell < grid->addresses.count; cell++)
        *grid_entry(grid, &grid->addresses.at[cell]) = cell;
}

static uint64_t table_size_for(uint64_t cells, uint64_t least) {
    while (least / 2 < cells)
        least *= 2;
    return least;
}

// Keeps what is known of each cell as roomy as the cells are, and the table under half full. Each
// build clears the table, so a few boxes use little of the room that many once needed.
static bool match_room(Grid *grid) {
    const CellTree *tree = &grid->tree;
    Memory *memory = tree->base.items->memory;
    uint32_t capacity = tree->cells.capacity;
    uint64_t least = max_u32(grid->table.count, LEAST_TABLE);
    // The cells are in memory already and far larger than their entries, so this fits a size_t.
    size_t most = (size_t)table_size_for(capacity, least);
    if (!ARRAY_RESERVE(memory, grid->addresses, capacity) ||
        !ARRAY_RESERVE(memory, grid->order, capacity) || !ARRAY_RESERVE(memory, grid->table, most))
        return false;
    uint32_t likely = max_u32(tree->cells.count, min_u32(capacity, tree->entries.count));
    uint32_t size = (uint32_t)table_size_for(likely, least);
    if (size != grid->table.count)
        fill_table(grid, size);
    return true;
}

static uint32_t add_cell(Grid *grid, uint32_t parent, GridAddress address) {
    uint32_t cell = cell_tree_add(&grid->tree, parent);
    if (cell == NONE || !match_room(grid))
        return NONE;
    ARRAY_PUSH(grid->addresses, address);
    ARRAY_PUSH(grid->order, cell);
    return *grid_entry(grid, &address) = cell;
}

static GridAddress raised(GridAddress address, uint32_t levels) {
    for (int k = 0; k < DIM; k++)
        address.at[k] >>= levels;
    address.level += levels;
    return address;
}

static bool is_within(GridAddress inner, const GridAddress *outer) {
    inner = raised(inner, outer->level - min_u32(inner.level, outer->level));
    return same_address(&inner, outer);
}

// Makes the cell, and those above it, if they are missing. Returns NONE if it cannot.
static uint32_t cell_at(Grid *grid, const GridAddress *address) {
    uint32_t cell = *grid_entry(grid, address);
    if (cell != NONE)
        return cell;
    if (grid->tree.root == NONE)
        return add_cell(grid, NONE, *address);
    while (!is_within(*address, &grid->addresses.at[grid->tree.root]))
        if (add_cell(grid, NONE, raised(grid->addresses.at[grid->tree.root], 1)) == NONE)
            return NONE;
    if (address->level == grid->addresses.at[grid->tree.root].level)
        return grid->tree.root;
    GridAddress above = raised(*address, 1);
    uint32_t parent = cell_at(grid, &above);
    return parent == NONE ? NONE : add_cell(grid, parent, *address);
}

// Where a box belongs. Its size is noted on that level.
static inline GridAddress admit(Grid *grid, const Box *box) {
    GridAddress address = {.level = 0};
    uint64_t whole_cells =
        (uint64_t)whole_part(longest_side(box) * grid->cells_per_length * 0.9999);
    if (whole_cells > 0)
        address.level = (uint32_t)highest_bit(whole_cells) + 1;
    for (int k = 0; k < DIM; k++) {
        float *largest = &grid->largest[address.level][k];
        *largest = max_float(*largest, box_size(box, k));
        address.at[k] = grid_coordinate(grid, (double)box->min[k], address.level);
    }
    grid->levels |= (uint64_t)1 << address.level;
    return address;
}

static float measure_cell_size(const Items *items, const uint32_t *slots, uint32_t count) {
    Sample sample = sample_of(items, slots, count);
    float size = 0, cell[DIM];
    for (int k = 0; k < DIM; k++)
        size = max_float(size, LEAST_CELL_SIZE * sample.typical[k]);
    for (int k = 0; k < DIM; k++)
        cell[k] = size;
    return size * widening_for(items, slots, count, cell, COMPANY);
}

// Gives out the runs depth first, which keeps neighbours near in memory. Returns the next entry.
static uint32_t lay_out(Grid *grid, uint32_t number, uint32_t first) {
    Cell *cells = grid->tree.cells.at;
    ARRAY_PUSH(grid->order, number);
    cells[number].first = first;
    first += cells[number].capacity;
    for (uint32_t cell = cells[number].first_child; cell != NONE; cell = cells[cell].next_sibling)
        first = lay_out(grid, cell, first);
    return first;
}

// In a large grid each step of a lookup misses the cache, so a batch takes each step together.
static bool count_batch(Grid *grid, const uint32_t *slots, uint32_t count) {
    CellTree *tree = &grid->tree;
    GridAddress addresses[BATCH];
    uint32_t homes[BATCH];
    for (uint32_t i = 0; i < count; i++) {
        addresses[i] = admit(grid, &tree->base.items->boxes.at[slots[i]]);
        PREFETCH(&grid->table.at[homes[i] = grid_home(grid, &addresses[i])]);
    }
    for (uint32_t i = 0; i < count && tree->root != NONE; i++) {
        uint32_t likely = min_u32(grid->table.at[homes[i]], tree->cells.count - 1);
        PREFETCH(&grid->addresses.at[likely]);
        PREFETCH(&tree->cells.at[likely].capacity);
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t cell = tree->places.at[slots[i]].cell = cell_at(grid, &addresses[i]);
        if (cell == NONE)
            return false;
        tree->cells.at[cell].capacity++;
    }
    return true;
}

// A counting sort by cell.
static bool sort_into_cells(Grid *grid, const uint32_t *slots, uint32_t count) {
    CellTree *tree = &grid->tree;
    const Box *boxes = tree->base.items->boxes.at;
    for (uint32_t i = 0; i < count; i += BATCH)
        if (!count_batch(grid, slots + i, min_u32(count - i, BATCH)))
            return false;
    grid->order.count = 0;
    lay_out(grid, tree->root, 0);
    for (uint32_t i = 0; i < count; i++) {
        PREFETCH(&tree->cells.at[tree->places.at[slots[min_u32(i + BATCH, count - 1)]].cell].count);
        Cell *cell = &tree->cells.at[tree->places.at[slots[i]].cell];
        tree->entries.at[cell->first + cell->count++] = (NumberedBox){boxes[slots[i]], slots[i]};
    }
    return true;
}

static bool build(Structure *self, const uint32_t *slots, uint32_t count) {
    Grid *grid = (Grid *)self;
    grid->addresses.count = grid->order.count = grid->table.count = 0;
    grid->levels = 0;
    memset(grid->largest, 0, sizeof grid->largest);
    if (!cell_tree_reset(&grid->tree, count) || !match_room(grid))
        return false;
    if (count == 0)
        return true;
    float size =
        self->cell_size > 0 ? self->cell_size : measure_cell_size(self->items, slots, count);
    grid->cells_per_length = 1 / (double)size;
    if (!sort_into_cells(grid, slots, count))
        return false;
    cell_tree_end_build(&grid->tree);
    return match_room(grid);
}

// NONE if it is time to build afresh.
static uint32_t begin_edit(Grid *grid, uint32_t slot) {
    if (!cell_tree_begin_edit(&grid->tree) || !match_room(grid))
        return NONE;
    GridAddress address = admit(grid, &grid->tree.base.items->boxes.at[slot]);
    return cell_at(grid, &address);
}

static bool insert(Structure *self, uint32_t slot) {
    uint32_t cell = begin_edit((Grid *)self, slot);
    return cell != NONE && cell_tree_insert((CellTree *)self, cell, slot);
}

static bool move(Structure *self, uint32_t slot) {
    CellTree *tree = (CellTree *)self;
    uint32_t cell = begin_edit((Grid *)self, slot);
    if (cell == NONE)
        return false;
    if (cell == tree->places.at[slot].cell) {
        cell_tree_update(tree, slot);
        return true;
    }
    cell_tree_remove(self, slot);
    return cell_tree_insert(tree, cell, slot);
}

static void release(Structure *self) {
    Grid *grid = (Grid *)self;
    cell_tree_release(self);
    ARRAY_FREE(self->items->memory, grid->addresses);
    ARRAY_FREE(self->items->memory, grid->table);
    ARRAY_FREE(self->items->memory, grid->order);
}

const StructureKind grid_kind = {.size = sizeof(Grid),
                                 .release = release,
                                 .build = build,
                                 .insert = insert,
                                 .move = move,
                                 .remove = cell_tree_remove,
                                 .search = grid_search,
                                 .probe = cell_tree_probe,
                                 .cells = grid_cells,
                                 .pairs = grid_pairs};
