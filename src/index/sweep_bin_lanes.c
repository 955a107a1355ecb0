// The first half of the sweep: turning boxes into entries, and dealing those to the buckets.
#include "index/box_lanes.h"
#include "index/sweep.h"

enum {
    MAX_DRAFTS = (SWEEP_CHUNK << (DIM - 1)) + LANES,
    // A draft's `where` is its first cell on the ring, its width, and a bit for each axis after x
    // on which it goes on into a second strip.
    WIDTH_SHIFT = MAX_RING_BITS,
    SPILL_SHIFT = WIDTH_SHIFT + 8 - 1
};

// The entries of a chunk of boxes, before they are dealt.
typedef struct {
    uint32_t who[MAX_DRAFTS], where[MAX_DRAFTS];
    uint32_t count;
    uint32_t large[SWEEP_CHUNK + LANES]; // the slots that cross more than two strips
    uint32_t large_count;
} Drafts;

static void add_block(SweepTask *task, SweepChain *chain) {
    uint32_t block = task->next_blocks.count++;
    if (chain->count == 0)
        chain->first_block = block;
    else
        task->next_blocks.at[chain->next_entry / BLOCK_ENTRIES - 1] = block;
    chain->next_entry = block * BLOCK_ENTRIES;
    task->entries.count += BLOCK_ENTRIES;
}

ALWAYS_INLINE void append(SweepTask *task, uint32_t bucket, SweepEntry entry) {
    SweepChain *chain = &task->chains.at[bucket];
    if (chain->next_entry % BLOCK_ENTRIES == 0)
        add_block(task, chain);
    task->entries.at[chain->next_entry++] = entry;
    chain->count++;
}

ALWAYS_INLINE void deal(SweepTask *task, uint32_t ring_mask, uint32_t who, uint32_t cell,
                        uint32_t width) {
    uint32_t first = cell % BUCKET_CELLS, last = first + width;
    append(task, cell / BUCKET_CELLS,
           (SweepEntry){who, (uint16_t)first, (uint16_t)min_u32(last, BUCKET_CELLS - 1)});
    if (last >= BUCKET_CELLS)
        append(task, ((cell + width) & ring_mask) / BUCKET_CELLS,
               (SweepEntry){who | MAX_SLOTS, 0, (uint16_t)(last - BUCKET_CELLS)});
}

// Each draft makes at most two entries, and each bucket leaves at most one block unfilled.
static bool make_room(const Sweep *sweep, SweepTask *task, uint32_t drafts) {
    uint32_t buckets = min_u32(sweep->layout.ring_cells / BUCKET_CELLS, 2 * drafts);
    size_t blocks = 2 * drafts / BLOCK_ENTRIES + buckets + 1;
    task->failed = task->failed || !ARRAY_ROOM(sweep->items->memory, task->next_blocks, blocks) ||
                   !ARRAY_ROOM(sweep->items->memory, task->entries, blocks * BLOCK_ENTRIES);
    return !task->failed;
}

ALWAYS_INLINE Ints cell_of(const SweepLayout *layout, Floats x, int axis) {
    return i_floor(f_clamp(f_scale(x, layout->cells_per_length[axis]), f_splat(-FARTHEST_CELL),
                           f_splat(FARTHEST_CELL)));
}

// Gives the ring cell of each box's low corner, and how many cells it spans past that on each axis.
ALWAYS_INLINE Ints locate(const SweepLayout *layout, const Boxes *boxes, Ints spans[DIM]) {
    Ints cell = i_splat(0);
    for (int k = 0; k < DIM; k++) {
        Ints first = cell_of(layout, boxes->min[k], k);
        spans[k] = i_sub(cell_of(layout, boxes->max[k], k), first);
        cell = i_add(cell, k == 0 ? first : i_mul(first, i_splat(layout->strides[k])));
    }
    return i_and(cell, i_splat(layout->ring_cells - 1));
}

static void draft_first_strips(const Sweep *sweep, const uint32_t *slots, uint32_t count,
                               Drafts *drafts) {
    const SweepLayout layout = sweep->layout;
    uint32_t made = 0, large = 0;
    for (uint32_t i = 0; i < count; i += LANES) {
        Ints who, spans[DIM];
        Boxes boxes = boxes_gather_some(sweep->items->boxes.at, slots + i, count - i, &who);
        Ints where = locate(&layout, &boxes, spans);
        where = i_or(where, i_shift_left(spans[0], WIDTH_SHIFT));
        Bools too_large = i_less(i_splat(layout.max_spans[0]), spans[0]);
        for (int k = 1; k < DIM; k++) {
            too_large = b_or(too_large, i_less(i_splat(1), spans[k]));
            where = i_or(where, i_shift_left(spans[k], SPILL_SHIFT + k));
        }
        unsigned live = live_lanes(count - i), apart = b_bits(too_large) & live;
        i_pack(drafts->who + made, who, live & ~apart);
        i_pack(drafts->where + made, where, live & ~apart);
        i_pack(drafts->large + large, who, apart);
        made += lanes_in(live & ~apart);
        large += lanes_in(apart);
    }
    drafts->count = made;
    drafts->large_count = large;
}

static void draft_second_strips(const SweepLayout *layout, int axis, Drafts *drafts) {
    Ints ring = i_splat(layout->ring_cells - 1), stride = i_splat(layout->strides[axis]);
    uint32_t count = drafts->count, made = count;
    for (uint32_t i = 0; i < count; i += LANES) {
        Ints where = i_load(drafts->where + i), cell = i_and(where, ring);
        Bools spills = i_less(i_shift_left(where, 31 - SPILL_SHIFT - axis), i_splat(0));
        unsigned bits = b_bits(spills) & live_lanes(count - i);
        Ints who = i_or(i_load(drafts->who + i), i_splat((uint32_t)MAX_SLOTS << axis));
        i_pack(drafts->who + made, who, bits);
        i_pack(drafts->where + made, i_add(i_sub(where, cell), i_and(i_add(cell, stride), ring)),
               bits);
        made += lanes_in(bits);
    }
    drafts->count = made;
}

// Returns false if the box is outsized.
static bool deal_large(const Sweep *sweep, SweepTask *task, uint32_t slot) {
    const SweepLayout *layout = &sweep->layout;
    Boxes box = boxes_splat(&sweep->items->boxes.at[slot]);
    Ints span_lanes[DIM];
    uint32_t corner = i_first_lane(locate(layout, &box, span_lanes)), spans[DIM], strips = 1;
    for (int k = 0; k < DIM; k++) {
        if ((spans[k] = i_first_lane(span_lanes[k])) > layout->max_spans[k])
            return false;
        strips *= k == 0 ? 1 : spans[k] + 1;
    }
    if (strips > MAX_BOX_ENTRIES || !make_room(sweep, task, strips))
        return false;
    for (uint32_t strip = 0; strip < strips; strip++) {
        uint32_t who = slot, cell = corner;
        for (uint32_t k = 1, rest = strip; k < DIM; rest /= spans[k++] + 1) {
            who |= rest % (spans[k] + 1) > 0 ? (uint32_t)MAX_SLOTS << k : 0;
            cell += rest % (spans[k] + 1) * layout->strides[k];
        }
        deal(task, layout->ring_cells - 1, who, cell & (layout->ring_cells - 1), spans[0]);
    }
    return true;
}

static void deal_drafts(const Sweep *sweep, SweepTask *task, const Drafts *drafts) {
    uint32_t ring_mask = sweep->layout.ring_cells - 1;
    if (!make_room(sweep, task, drafts->count))
        return;
    for (uint32_t i = 0, count = drafts->count; i < count; i++)
        deal(task, ring_mask, drafts->who[i], drafts->where[i] & ring_mask,
             drafts->where[i] >> WIDTH_SHIFT & MAX_WIDTH);
    for (uint32_t i = 0; i < drafts->large_count; i++) {
        if (deal_large(sweep, task, drafts->large[i]))
            continue;
        task->failed = task->failed || !ARRAY_ROOM(sweep->items->memory, task->outsized, 1);
        if (!task->failed)
            ARRAY_PUSH(task->outsized, drafts->large[i]);
    }
}

static void bin(const Sweep *sweep, SweepTask *task, Slice chunks) {
    Drafts drafts;
    for (uint32_t first = chunks.first * SWEEP_CHUNK; first < chunks.end * SWEEP_CHUNK;
         first += SWEEP_CHUNK) {
        uint32_t count = min_u32(sweep->slots->count - first, SWEEP_CHUNK);
        draft_first_strips(sweep, sweep->slots->at + first, count, &drafts);
        for (int axis = 1; axis < DIM; axis++)
            draft_second_strips(&sweep->layout, axis, &drafts);
        deal_drafts(sweep, task, &drafts);
    }
}

const SweepBinKernels KERNELS_NAME(INTERNAL(sweep_bin_kernels)) = {bin};
