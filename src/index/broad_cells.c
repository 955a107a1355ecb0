// Listing cells, strips and nodes, for drawing.
#include "index/broad_phase.h"

typedef struct {
    TAC(cell) *cells;
    size_t capacity, count;
    bool resting;
} CellList;

static void list_cell(void *context, Box box, int depth, uint32_t item_count) {
    CellList *list = context;
    if (list->count < list->capacity)
        list->cells[list->count] = (TAC(cell)){aabb_of(box), depth, item_count, list->resting};
    list->count++;
}

static bool list_structure(const Group *group, CellList *list) {
    if (group_size(group) == 0)
        return true;
    const Structure *structure = group_structure((Group *)group);
    if (structure)
        structure->kind->cells(structure, list_cell, list);
    return structure != NULL;
}

size_t broad_cells(const BroadPhase *broad, TAC(cell) *cells, size_t capacity, ErrorLog *log,
                   const char *function) {
    tac_error error;
    if (!check_array(cells, capacity, "cells", &error))
        return tac_log_error(log, function, &error), 0;
    CellList list = {cells, capacity, 0, false};
    bool listed = broad_way(broad) == TAC_INDEX_SWEEP
                      ? sweep_strips(&broad->items, &broad->moving.members.slots,
                                     broad->settings.cell_size, list_cell, &list)
                      : list_structure(&broad->moving, &list);
    list.resting = true;
    if (!listed || !list_structure(&broad->resting, &list))
        return tac_log_out_of_memory(log, function), 0;
    return list.count;
}
