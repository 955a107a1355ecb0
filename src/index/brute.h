// Every box against every other: the reference, and the fastest way for a few.
#ifndef TACTUS_INDEX_BRUTE_H
#define TACTUS_INDEX_BRUTE_H

#include "base/cpu.h"
#include "index/run.h"

// The first boxes of the pairs are taken this many at a time. The blocks are the same however they
// are shared out, which keeps the order of the pairs the same too.
enum { BRUTE_BLOCK = 64 };

typedef struct {
    // Pairs each slot in `blocks` with `others`, or if that is null, with the slots after it.
    void (*pairs)(const Items *items, const U32Array *slots, Slice blocks, const U32Array *others,
                  PairSink *sink);
    // Pairs `seekers` with each of `others`. One of those may be the seekers themselves.
    void (*run_pairs)(const Items *items, Run seekers, const Run *others, uint32_t count,
                      PairSink *sink);
} BruteKernels;

KERNELS_DECLARE(BruteKernels, INTERNAL(brute_kernels));

// As a structure's `pairs`: among `slots`, or if `others` is not null, between the two lists.
static inline void pair_each(const Items *items, const U32Array *slots, const U32Array *others,
                             int task, uint32_t tasks, PairSink *sink) {
    Slice blocks = slice_of((slots->count + BRUTE_BLOCK - 1) / BRUTE_BLOCK, task, tasks);
    KERNELS_FOR(INTERNAL(brute_kernels), items->simd)->pairs(items, slots, blocks, others, sink);
}

#endif
