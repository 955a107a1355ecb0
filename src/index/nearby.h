// The pairs of a moving and a resting box. Searching the resting boxes is the dear part, so a mover
// searches once for a roomy box along its way, and keeps what it found until it leaves that box.
#ifndef TACTUS_INDEX_NEARBY_H
#define TACTUS_INDEX_NEARBY_H

#include "index/structure.h"

typedef struct {
    Box room;          // empty if the mover must search again
    float corner[DIM]; // where its box was when it last searched
    uint32_t frame;    // and when
    uint32_t search;   // counts its searches; candidates from earlier ones are dropped
} Lookout;

typedef struct {
    Box box; // the resting one's, which spares looking it up each frame
    uint32_t mover, resting, search;
} Candidate;

typedef struct {
    ARRAY(Lookout) lookouts; // by slot; it grows only once something rests
    ARRAY(Candidate) candidates;
    uint32_t kept[TAC_MAX_THREADS]; // by each task, of its share of the candidates
} Nearby;

static inline void nearby_forget(Nearby *nearby, uint32_t slot) {
    if (slot >= nearby->lookouts.count)
        return;
    nearby->lookouts.at[slot].room = empty_box();
    nearby->lookouts.at[slot].search++;
}

static inline void nearby_forget_all(Nearby *nearby, const U32Array *movers) {
    nearby->candidates.count = 0;
    for (uint32_t i = 0; i < movers->count; i++)
        nearby_forget(nearby, movers->at[i]);
}

static inline void nearby_free(Nearby *nearby, Memory *memory) {
    ARRAY_FREE(memory, nearby->lookouts);
    ARRAY_FREE(memory, nearby->candidates);
}

struct BroadPhase;

// Appends these pairs to broad_pairs(). It fails if even its candidates are past the limit.
#define nearby_pairs INTERNAL(nearby_pairs)
bool nearby_pairs(struct BroadPhase *broad);

#endif
