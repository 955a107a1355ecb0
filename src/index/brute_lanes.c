#include "index/box_lanes.h"
#include "index/brute.h"

// A block of boxes, as rows.
typedef struct {
    float rows[2 * DIM * BRUTE_BLOCK];
    const uint32_t *slots;
} Block;

// Tests `slot` against the first `count` boxes of the block.
ALWAYS_INLINE void pair_with_block(const Items *items, const Block *block, uint32_t count,
                                   uint32_t slot, PairSink *sink) {
    Boxes box = boxes_splat(&items->boxes.at[slot]);
    uint64_t hits = 0;
    for (uint32_t i = 0; i < count; i += LANES) {
        Boxes others = boxes_load(block->rows + i, BRUTE_BLOCK);
        hits |= (uint64_t)overlap_bits(&box, &others) << i;
    }
    for (hits &= UINT64_MAX >> (BRUTE_BLOCK - count); hits; hits &= hits - 1)
        sink_offer(items, sink, block->slots[lowest_bit(hits)], slot);
}

static void pairs(const Items *items, const U32Array *slots, Slice blocks, const U32Array *others,
                  PairSink *sink) {
    for (uint32_t number = blocks.first; number < blocks.end; number++) {
        uint32_t first = number * BRUTE_BLOCK, size = min_u32(slots->count - first, BRUTE_BLOCK);
        Block block;
        block.slots = slots->at + first;
        for (uint32_t i = 0; i < size; i += LANES) {
            Ints which;
            Boxes boxes = boxes_gather_some(items->boxes.at, block.slots + i, size - i, &which);
            boxes_store(block.rows + i, BRUTE_BLOCK, &boxes);
        }
        for (uint32_t i = 0; others && i < others->count; i++)
            pair_with_block(items, &block, size, others->at[i], sink);
        for (uint32_t i = first + 1; !others && i < slots->count; i++)
            pair_with_block(items, &block, min_u32(i - first, size), slots->at[i], sink);
    }
}

const BruteKernels KERNELS_NAME(INTERNAL(brute_kernels)) = {pairs};
