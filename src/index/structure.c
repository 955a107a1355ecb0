// Queries that work on any structure, or on none, and where their pairs go.
#include "index/structure.h"

void search_each(const Items *items, const U32Array *slots, Search *search) {
    for (uint32_t i = 0; i < slots->count; i++) {
        uint32_t slot = slots->at[i];
        if (boxes_overlap(&items->boxes.at[slot], &search->box) &&
            (layers_of(items, slot) & search->layers))
            search->found(search, slot);
    }
}

void probe_each(const Items *items, const U32Array *slots, Probe *probe) {
    for (uint32_t i = 0; i < slots->count && probe->reach >= 0; i++) {
        uint32_t slot = slots->at[i];
        if ((layers_of(items, slot) & probe->layers) &&
            probe_distance(probe, &items->boxes.at[slot]) <= probe->reach)
            probe->found(probe, slot);
    }
}

// Some searches find a pair twice, and a box with itself, before they sift what they have found. So
// this only stops those that are sure to end past the limit.
void sink_grow(const Items *items, PairSink *sink, size_t more) {
    if (sink->failed)
        return;
    uint32_t fresh = sink->pairs.count - sink->tallied;
    uint64_t all = (uint64_t)atomic_add(sink->tally, fresh) + fresh;
    sink->tallied = sink->pairs.count;
    sink->overflowed = all > 2 * (uint64_t)items->max_pairs + items->boxes.count;
    sink->failed = sink->overflowed || !ARRAY_ROOM(items->memory, sink->pairs, more);
}

typedef struct {
    Search search;
    const Items *items;
    uint32_t seeker;
    PairSink *sink;
} PartnerSearch;

static void offer_partner(Search *search, uint32_t slot) {
    const PartnerSearch *self = (const PartnerSearch *)search;
    sink_offer(self->items, self->sink, self->seeker, slot);
}

void search_for_partners(const Structure *structure, uint32_t slot, Box box, PairSink *sink) {
    const Items *items = structure->items;
    if (sink->failed)
        return;
    tac_layers layers = items->filtered ? items->layerings.at[slot].collides_with : TAC_ALL_LAYERS;
    PartnerSearch self = {{box, layers, offer_partner}, items, slot, sink};
    structure->kind->search(structure, &self.search);
}
