// Keeping cells and their runs.
#include "index/cell_tree.h"

enum { SPARE = 64 }; // cells and entries for edits, however small the build

bool cell_tree_reset(CellTree *tree, uint32_t count) {
    const Items *items = tree->base.items;
    tree->cells.count = tree->entries.count = tree->places.count = 0;
    tree->root = NONE;
    tree->edits_left = 2 * count;
    tree->old_capacity = tree->cells.capacity;
    tree->edited = tree->roomy = false;
    if (!ARRAY_RESERVE(items->memory, tree->entries, count) ||
        !ARRAY_RESERVE(items->memory, tree->places, items->boxes.count))
        return false;
    tree->entries.count = count;
    tree->places.count = items->boxes.count;
    return true;
}

void cell_tree_release(Structure *self) {
    CellTree *tree = (CellTree *)self;
    ARRAY_FREE(self->items->memory, tree->cells);
    ARRAY_FREE(self->items->memory, tree->entries);
    ARRAY_FREE(self->items->memory, tree->places);
}

uint32_t cell_tree_add(CellTree *tree, uint32_t parent) {
    if (tree->cells.count == tree->cells.capacity &&
        (tree->edited || !ARRAY_ROOM(tree->base.items->memory, tree->cells, 1)))
        return NONE;
    uint32_t number = tree->cells.count++;
    Cell *cells = tree->cells.at, *cell = &cells[number];
    *cell = (Cell){empty_box(), 0, parent, .first_child = NONE, .next_sibling = NONE};
    if (parent != NONE) {
        cell->next_sibling = cells[parent].first_child;
        cells[parent].first_child = number;
        return number;
    }
    if (tree->root != NONE) {
        cell->bounds = cells[tree->root].bounds;
        cell->layers = cells[tree->root].layers;
        cell->first_child = tree->root;
        cells[tree->root].parent = number;
    }
    return tree->root = number;
}

static void note_places(CellTree *tree, uint32_t number) {
    const Cell *cell = &tree->cells.at[number];
    for (uint32_t entry = cell->first; entry < cell->first + cell->count; entry++)
        tree->places.at[tree->entries.at[entry].number] = (CellPlace){number, entry};
}

void cell_tree_summarise(CellTree *tree, uint32_t number) {
    const Items *items = tree->base.items;
    Cell *cells = tree->cells.at, *cell = &cells[number];
    Run run = run_of(tree, cell);
    Box bounds = empty_box();
    tac_layers layers = 0;
    for (uint32_t i = 0; i < run.count; i++) {
        bounds = box_union(bounds, run.at[i].box);
        layers |= layers_of(items, run.at[i].number);
    }
    for (uint32_t child = cell->first_child; child != NONE; child = cells[child].next_sibling) {
        cell_tree_summarise(tree, child);
        bounds = box_union(bounds, cells[child].bounds);
        layers |= cells[child].layers;
    }
    cell->bounds = bounds;
    cell->layers = layers;
    if (tree->edited)
        note_places(tree, number);
}

void cell_tree_end_build(CellTree *tree) {
    cell_tree_summarise(tree, tree->root);
    ARRAY_OUTGROW(tree->base.items->memory, tree->cells, tree->old_capacity);
}

static void note_all_places(CellTree *tree) {
    for (uint32_t number = 0; number < tree->cells.count; number++)
        note_places(tree, number);
    tree->edited = true;
}

// All the memory that edits get is reserved here: enough for each run to move once. When it is used
// up, a new build clears the gaps away.
bool cell_tree_begin_edit(CellTree *tree) {
    const Items *items = tree->base.items;
    if (tree->edits_left == 0 || !ARRAY_RESERVE(items->memory, tree->places, items->boxes.count))
        return false;
    tree->places.count = items->boxes.count;
    tree->edits_left--;
    if (!tree->edited)
        note_all_places(tree);
    if (tree->roomy)
        return true;
    return tree->roomy = ARRAY_ROOM(items->memory, tree->cells, tree->cells.count / 4 + SPARE) &&
                         ARRAY_ROOM(items->memory, tree->entries, 2 * tree->entries.count + SPARE);
}

static bool enlarge_run(CellTree *tree, uint32_t number) {
    Cell *cell = &tree->cells.at[number];
    uint32_t capacity = cell->count + cell->count / 2 + 2;
    if (capacity > tree->entries.capacity - tree->entries.count)
        return false;
    memcpy(tree->entries.at + tree->entries.count, tree->entries.at + cell->first,
           cell->count * sizeof(NumberedBox));
    cell->first = tree->entries.count;
    cell->capacity = capacity;
    tree->entries.count += capacity;
    note_places(tree, number);
    return true;
}

bool cell_tree_insert(CellTree *tree, uint32_t number, uint32_t slot) {
    Cell *cell = &tree->cells.at[number];
    if (cell->count == cell->capacity && !enlarge_run(tree, number))
        return false;
    tree->places.at[slot] = (CellPlace){number, cell->first + cell->count++};
    cell_tree_update(tree, slot);
    return true;
}

void cell_tree_update(CellTree *tree, uint32_t slot) {
    CellPlace place = tree->places.at[slot];
    Box box = tree->base.items->boxes.at[slot];
    tac_layers layers = layers_of(tree->base.items, slot);
    tree->entries.at[place.entry] = (NumberedBox){box, slot};
    for (uint32_t number = place.cell; number != NONE; number = tree->cells.at[number].parent) {
        Cell *cell = &tree->cells.at[number];
        if (box_holds(&cell->bounds, &box) && (layers & ~cell->layers) == 0)
            break;
        cell->bounds = box_union(cell->bounds, box);
        cell->layers |= layers;
    }
}

void cell_tree_remove(Structure *self, uint32_t slot) {
    CellTree *tree = (CellTree *)self;
    if (!tree->edited)
        note_all_places(tree);
    CellPlace place = tree->places.at[slot];
    Cell *cell = &tree->cells.at[place.cell];
    NumberedBox last = tree->entries.at[cell->first + --cell->count];
    tree->entries.at[place.entry] = last;
    tree->places.at[last.number] = place;
    tree->edits_left -= tree->edits_left > 0;
}
