// The public index: a broad phase, the user's ids for its slots, and the pairs that rest.
#ifndef TACTUS_INDEX_INDEX_H
#define TACTUS_INDEX_INDEX_H

#include "base/pair_table.h"
#include "index/broad_phase.h"

typedef struct TAC(index) {
    Memory memory;
    ErrorLog log;
    BroadPhase broad;

    U32Array ids; // by slot; a free slot has ~ its place in `free_slots`, never its own number
    Map strays;   // the slot of each id that is not the number of its slot
    U32Array free_slots;
    // The slots of the ids that were last set, in order. A game mostly sets the same ones again,
    // which then need no hashing.
    U32Array hints;

    // The front of broad_pairs() mirrors this table, in ids.
    PairTable resting_pairs;
    SlotSet rest_changes;
    uint32_t unchanged; // how much of that front the user has seen as it is
} Index;

// Errors are logged from const calls too.
static inline ErrorLog *index_log(const Index *index) { return (ErrorLog *)&index->log; }

#endif
