#include "index/box_lanes.h"
#include "index/brute.h"

// A block of boxes, as rows.
typedef struct {
    float rows[2 * DIM * BRUTE_BLOCK];
    uint32_t slots[BRUTE_BLOCK];
} Block;

// Tests a box against the first `count` of the block.
ALWAYS_INLINE void pair_with_block(const Items *items, const Block *block, uint32_t count,
                                   const Box *box, uint32_t slot, PairSink *sink) {
    if (count == 0)
        return;
    Boxes own = boxes_splat(box);
    uint64_t hits = 0;
    for (uint32_t i = 0; i < count; i += LANES) {
        Boxes others = boxes_load(block->rows + i, BRUTE_BLOCK);
        hits |= (uint64_t)overlap_bits(&own, &others) << i;
    }
    for (hits &= UINT64_MAX >> (BRUTE_BLOCK - count); hits; hits &= hits - 1)
        sink_offer(items, sink, block->slots[lowest_bit(hits)], slot);
}

static void pairs(const Items *items, const U32Array *slots, Slice blocks, const U32Array *others,
                  PairSink *sink) {
    const Box *all = items->boxes.at;
    for (uint32_t number = blocks.first; number < blocks.end && !sink->failed; number++) {
        uint32_t first = number * BRUTE_BLOCK, size = min_u32(slots->count - first, BRUTE_BLOCK);
        Block block;
        for (uint32_t i = 0; i < size; i += LANES) {
            Ints which;
            Boxes boxes = boxes_gather_some(all, slots->at + first + i, size - i, &which);
            boxes_store(block.rows + i, BRUTE_BLOCK, &boxes);
            i_store(block.slots + i, which);
        }
        for (uint32_t i = 0; others && i < others->count; i++)
            pair_with_block(items, &block, size, &all[others->at[i]], others->at[i], sink);
        for (uint32_t i = first + 1; !others && i < slots->count; i++)
            pair_with_block(items, &block, min_u32(i - first, size), &all[slots->at[i]],
                            slots->at[i], sink);
    }
}

// Any lanes past the last entry repeat it.
ALWAYS_INLINE void load_entries(Block *block, const NumberedBox *entries, uint32_t count) {
    for (uint32_t i = 0; i < count; i += LANES) {
        const void *records[LANES];
        for (uint32_t lane = 0; lane < LANES; lane++) {
            const NumberedBox *entry = &entries[min_u32(i + lane, count - 1)];
            records[lane] = &entry->box;
            block->slots[i + lane] = entry->number;
        }
        Floats fields[2 * DIM];
        f_gather(records, 0, 2 * DIM, fields);
        for (int row = 0; row < 2 * DIM; row++)
            f_store(&block->rows[row * BRUTE_BLOCK] + i, fields[row]);
    }
}

static void run_pairs(const Items *items, Run seekers, const Run *others, uint32_t count,
                      PairSink *sink) {
    for (uint32_t first = 0; first < seekers.count && !sink->failed; first += BRUTE_BLOCK) {
        uint32_t size = min_u32(seekers.count - first, BRUTE_BLOCK);
        Block block;
        load_entries(&block, seekers.at + first, size);
        for (const Run *run = others; run < others + count; run++) {
            const NumberedBox *at = run->at;
            for (uint32_t i = 0; at != seekers.at && i < run->count; i++)
                pair_with_block(items, &block, size, &at[i].box, at[i].number, sink);
            for (uint32_t i = first + 1; at == seekers.at && i < run->count; i++)
                pair_with_block(items, &block, min_u32(i - first, size), &at[i].box, at[i].number,
                                sink);
        }
    }
}

const BruteKernels KERNELS_NAME(INTERNAL(brute_kernels)) = {pairs, run_pairs};
