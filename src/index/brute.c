#include "index/brute.h"

#include "base/slot_set.h"

typedef struct {
    Structure base;
    SlotSet held;
} Brute;

static const U32Array *slots_of(const Structure *self) {
    return &((const Brute *)self)->held.slots;
}

static void release(Structure *self) { slot_set_free(self->items->memory, &((Brute *)self)->held); }

static bool insert(Structure *self, uint32_t slot) {
    SlotSet *held = &((Brute *)self)->held;
    if (!slot_set_reserve(self->items->memory, held, self->items->boxes.count))
        return false;
    slot_set_add(held, slot);
    return true;
}

static bool build(Structure *self, const uint32_t *slots, uint32_t count) {
    slot_set_clear(&((Brute *)self)->held);
    for (uint32_t i = 0; i < count; i++)
        if (!insert(self, slots[i]))
            return false;
    return true;
}

static void remove_slot(Structure *self, uint32_t slot) {
    slot_set_remove(&((Brute *)self)->held, slot);
}

static void search(const Structure *self, Search *query) {
    search_each(self->items, slots_of(self), query);
}

static void probe(const Structure *self, Probe *query) {
    probe_each(self->items, slots_of(self), query);
}

// It has one cell, around everything.
static void cells(const Structure *self, const Box *region, CellVisitor *visit, void *context) {
    const U32Array *slots = slots_of(self);
    Box all = empty_box();
    for (uint32_t i = 0; i < slots->count; i++)
        all = box_union(all, self->items->boxes.at[slots->at[i]]);
    if (boxes_overlap(&all, region))
        visit(context, all, 0, slots->count);
}

static void pairs(const Structure *self, int task, uint32_t tasks, PairSink *sink) {
    pair_each(self->items, slots_of(self), NULL, task, tasks, sink);
}

const StructureKind brute_kind = {.size = sizeof(Brute),
                                  .release = release,
                                  .build = build,
                                  .insert = insert,
                                  .move = insert,
                                  .remove = remove_slot,
                                  .search = search,
                                  .probe = probe,
                                  .cells = cells,
                                  .pairs = pairs};
