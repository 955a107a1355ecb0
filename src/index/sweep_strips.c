// The sweep's strips, for drawing. Each is cut down to the stretch of x that its boxes cover.
#include "base/map.h"
#include "index/sweep.h"

typedef struct {
    Box box;
    uint32_t count;
} Strip;

typedef struct {
    ARRAY(Strip) strips;
    Map places;
} Strips;

static bool add_to_strip(Memory *memory, Strips *all, const SweepLayout *layout, Box box) {
    uint64_t key = 0;
    for (int k = 1; k < DIM; k++) {
        float cell = floorf(box.min[k] * layout->cells_per_length[k]);
        key = key << 32 |
              (uint32_t)(int32_t)min_float(max_float(cell, -FARTHEST_CELL), FARTHEST_CELL);
        if (layout->cells_per_length[k] == 0)
            continue;
        box.min[k] = cell / layout->cells_per_length[k];
        box.max[k] = (cell + 1) / layout->cells_per_length[k];
    }
    if (!ARRAY_ROOM(memory, all->strips, 1) || !tac_map_room(memory, &all->places, 1))
        return false;
    if (map_get(&all->places, key) == NONE) {
        map_put(&all->places, key, all->strips.count);
        ARRAY_PUSH(all->strips, (Strip){box, 0});
    }
    Strip *strip = &all->strips.at[map_get(&all->places, key)];
    *strip = (Strip){box_union(strip->box, box), strip->count + 1};
    return true;
}

bool sweep_strips(const Items *items, const U32Array *slots, float size, CellVisitor *visit,
                  void *context) {
    if (slots->count == 0)
        return true;
    SweepLayout layout = sweep_layout(items, slots, size);
    Strips all = {0};
    bool whole = true;
    for (uint32_t i = 0; whole && i < slots->count; i++)
        whole = add_to_strip(items->memory, &all, &layout, items->boxes.at[slots->at[i]]);
    for (uint32_t i = 0; whole && i < all.strips.count; i++)
        visit(context, all.strips.at[i].box, 0, all.strips.at[i].count);
    ARRAY_FREE(items->memory, all.strips);
    tac_map_free(items->memory, &all.places);
    return whole;
}
