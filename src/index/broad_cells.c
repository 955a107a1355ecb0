// Listing cells, strips and nodes, for drawing.
#include "index/broad_phase.h"

typedef struct {
    Box region;
    CellHearer *hear;
    void *context;
    bool resting;
} CellTour;

static void visit_cell(void *context, Box box, int depth, uint32_t item_count) {
    const CellTour *tour = context;
    if (boxes_overlap(&box, &tour->region))
        tour->hear(tour->context, &(TAC(cell)){aabb_of(box), depth, item_count, tour->resting});
}

static bool visit_structure(const Group *group, CellTour *tour) {
    if (group_size(group) == 0)
        return true;
    const Structure *structure = group_structure((Group *)group);
    if (structure)
        structure->kind->cells(structure, &tour->region, visit_cell, tour);
    return structure != NULL;
}

bool broad_visit_cells(const BroadPhase *broad, Box region, CellHearer *hear, void *context) {
    CellTour tour = {region, hear, context, false};
    bool whole = broad_way(broad) == TAC_INDEX_SWEEP
                     ? sweep_strips(&broad->items, &broad->moving.members.slots,
                                    broad->settings.cell_size, visit_cell, &tour)
                     : visit_structure(&broad->moving, &tour);
    tour.resting = true;
    return whole && visit_structure(&broad->resting, &tour);
}

typedef struct {
    TAC(cell) *cells;
    size_t capacity, count;
} CellList;

static void list_cell(void *context, const TAC(cell) *cell) {
    CellList *list = context;
    if (list->count < list->capacity)
        list->cells[list->count] = *cell;
    list->count++;
}

size_t broad_cells(const BroadPhase *broad, TAC(cell) *cells, size_t capacity, ErrorLog *log,
                   const char *function) {
    tac_error error;
    if (!check_array(cells, capacity, "cells", &error))
        return tac_log_error(log, function, &error), 0;
    CellList list = {cells, capacity, 0};
    if (!broad_visit_cells(broad, endless_box(), list_cell, &list))
        return tac_log_out_of_memory(log, function), 0;
    return list.count;
}
