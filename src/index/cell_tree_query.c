// Queries from the root down. Only cells that are in use exist, so empty space costs nothing.
#include "index/cell_tree.h"

static bool is_wanted(const Search *search, const Cell *cell) {
    return boxes_overlap(&cell->bounds, &search->box) & ((cell->layers & search->layers) != 0);
}

void cell_tree_search_run(const CellTree *tree, const Cell *cell, Search *search) {
    if (!is_wanted(search, cell))
        return;
    Run run = run_of(tree, cell);
    for (const NumberedBox *entry = run.at; entry < run.at + run.count; entry++)
        if (boxes_overlap(&entry->box, &search->box) &&
            (layers_of(tree->base.items, entry->number) & search->layers))
            search->found(search, entry->number);
}

static void search_siblings(const CellTree *tree, uint32_t first, Search *search) {
    for (uint32_t number = first; number != NONE; number = tree->cells.at[number].next_sibling) {
        const Cell *cell = &tree->cells.at[number];
        if (!is_wanted(search, cell))
            continue;
        if (cell->count > 0)
            cell_tree_search_run(tree, cell, search);
        search_siblings(tree, cell->first_child, search);
    }
}

void cell_tree_search(const Structure *self, Search *search) {
    search_siblings((const CellTree *)self, ((const CellTree *)self)->root, search);
}

static void probe_run(const CellTree *tree, const Cell *cell, Probe *probe) {
    Run run = run_of(tree, cell);
    for (const NumberedBox *entry = run.at; entry < run.at + run.count && probe->reach >= 0;
         entry++)
        if (probe_distance(probe, &entry->box) <= probe->reach &&
            (layers_of(tree->base.items, entry->number) & probe->layers))
            probe->found(probe, entry->number);
}

typedef struct {
    const Cell *cell;
    float distance;
} Visit;

// The nearest first, so that what it holds may rule the others out.
static void probe_siblings(const CellTree *tree, uint32_t first, Probe *probe) {
    Visit visits[MAX_CHILD_CELLS];
    uint32_t count = 0;
    for (uint32_t number = first; number != NONE; number = tree->cells.at[number].next_sibling) {
        const Cell *cell = &tree->cells.at[number];
        Visit visit = {cell, probe_distance(probe, &cell->bounds)};
        if (visit.distance > probe->reach || !(cell->layers & probe->layers))
            continue;
        uint32_t at = count++;
        for (; at > 0 && visits[at - 1].distance > visit.distance; at--)
            visits[at] = visits[at - 1];
        visits[at] = visit;
    }
    for (uint32_t i = 0; i < count && visits[i].distance <= probe->reach; i++) {
        probe_run(tree, visits[i].cell, probe);
        probe_siblings(tree, visits[i].cell->first_child, probe);
    }
}

void cell_tree_probe(const Structure *self, Probe *probe) {
    probe_siblings((const CellTree *)self, ((const CellTree *)self)->root, probe);
}
