// The pairs of a moving and a resting box. Searching the resting boxes is the dear part, so a mover
// searches once for a roomy box along its way, and keeps what it found until it leaves that box.
#ifndef TACTUS_INDEX_NEARBY_H
#define TACTUS_INDEX_NEARBY_H

#include "base/cpu.h"
#include "index/structure.h"

typedef struct {
    Box room;          // empty if the mover must search again
    float corner[DIM]; // where its box was when it last searched
    uint32_t frame;    // and when
    uint32_t search;   // counts its searches; candidates from earlier ones are dropped
    uint32_t mover;
} Lookout;

typedef struct {
    Box box; // the resting one's, which spares looking it up each frame
    uint32_t lookout, resting, search;
} Candidate;

typedef struct {
    ARRAY(Lookout) lookouts; // of the slots that have moved since all were last forgotten
    U32Array lookout_of;     // by slot, or NONE; only as long as it has to be
    ARRAY(Candidate) candidates;
    uint32_t kept[TAC_MAX_THREADS]; // by each task, of its share of the candidates
} Nearby;

static inline void nearby_forget(Nearby *nearby, uint32_t slot) {
    if (slot >= nearby->lookout_of.count || nearby->lookout_of.at[slot] == NONE)
        return;
    Lookout *lookout = &nearby->lookouts.at[nearby->lookout_of.at[slot]];
    lookout->room = empty_box();
    lookout->search++;
}

static inline void nearby_forget_all(Nearby *nearby) {
    nearby->candidates.count = 0;
    while (nearby->lookouts.count > 0)
        nearby->lookout_of.at[nearby->lookouts.at[--nearby->lookouts.count].mover] = NONE;
}

static inline void nearby_free(Nearby *nearby, Memory *memory) {
    ARRAY_FREE(memory, nearby->lookouts);
    ARRAY_FREE(memory, nearby->lookout_of);
    ARRAY_FREE(memory, nearby->candidates);
}

struct BroadPhase;

// Appends these pairs to broad_pairs(). It fails if even its candidates are past the limit.
#define nearby_pairs INTERNAL(nearby_pairs)
bool nearby_pairs(struct BroadPhase *broad);

typedef struct {
    // Adds the pairs among a share of the candidates, for which there is room. It moves those that
    // are current to the start of the share, and returns how many they are.
    uint32_t (*test)(struct BroadPhase *broad, Slice share, PairArray *pairs);
} NearbyKernels;

KERNELS_DECLARE(NearbyKernels, INTERNAL(nearby_kernels));

#endif
