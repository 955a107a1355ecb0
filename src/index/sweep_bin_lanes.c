// The first half of the sweep: turning boxes into entries, and dealing those to the buckets.
#include "index/box_lanes.h"
#include "index/sweep.h"

enum { MAX_DRAFTS = (SWEEP_CHUNK << (DIM - 1)) + LANES };

// The entries of a chunk of boxes, before they are dealt.
typedef struct {
    uint32_t who[MAX_DRAFTS], where[MAX_DRAFTS];
    uint32_t count;
    uint32_t large[SWEEP_CHUNK + LANES]; // the slots that cross more than two strips
    uint32_t large_count;
} Drafts;

NEVER_INLINE uint32_t add_block(SweepTask *task, SweepChain *chain) {
    uint32_t block = task->next_blocks.count++;
    if (chain->blocks++ == 0)
        chain->first_block = block;
    else
        task->next_blocks.at[chain->next_entry / BLOCK_ENTRIES - 1] = block;
    task->entries.count += BLOCK_ENTRIES;
    // Writes to so many places at once would each wait for their line, so a later block is fetched.
    if (task->entries.count + 2 * BLOCK_ENTRIES <= task->entries.capacity)
        prefetch_lines_to_write(task->entries.at + task->entries.count + BLOCK_ENTRIES,
                                BLOCK_ENTRIES * sizeof(SweepEntry));
    return block * BLOCK_ENTRIES;
}

// The task's arrays come as arguments, so that a loop can keep them in registers.
ALWAYS_INLINE void append(SweepTask *task, SweepChain *chains, SweepEntry *entries,
                          SweepEntry entry) {
    SweepChain *chain = &chains[entry.where >> BUCKET_SHIFT];
    uint32_t at = chain->next_entry;
    if (at % BLOCK_ENTRIES == 0)
        at = add_block(task, chain);
    chain->next_entry = at + 1;
    entries[at] = entry;
}

static inline uint32_t ring_mask_of(const SweepLayout *layout) {
    return (layout->ring_cells << CELL_SHIFT) - 1;
}

// If an entry runs on past its bucket, this deals the rest of it to the next. It returns the
// `where` of what is left.
static uint32_t cut_at_bucket(const Sweep *sweep, SweepTask *task, SweepEntry entry) {
    uint32_t last = cell_in_bucket(entry.where) + (entry.where & WIDTH_MASK);
    if (last < BUCKET_CELLS)
        return entry.where;
    uint32_t next = ((entry.where | BUCKET_END) + 1) & ring_mask_of(&sweep->layout);
    append(task, task->chains.at, task->entries.at,
           (SweepEntry){entry.who | MAX_SLOTS, next + (last - BUCKET_CELLS)});
    return entry.where - (last - (BUCKET_CELLS - 1));
}

// Each draft makes at most two entries, and each bucket leaves at most one block unfilled.
static bool make_room(const Sweep *sweep, SweepTask *task, uint32_t drafts) {
    uint32_t buckets = min_u32(bucket_count(sweep), 2 * drafts);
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

ALWAYS_INLINE void draft_first_strips(const Sweep *sweep, const uint32_t *slots, uint32_t count,
                                      Drafts *drafts) {
    const SweepLayout layout = sweep->layout;
    uint32_t made = 0, large = 0;
    const Box *all = sweep->items->boxes.at;
    for (uint32_t i = 0; i < count; i += LANES) {
        uint32_t left = count % LANES == 0 ? LANES : count - i;
        Ints who, spans[DIM];
        Boxes boxes = boxes_gather_some(all, slots + i, left, &who);
        Ints where = i_shift_left(locate(&layout, &boxes, spans), CELL_SHIFT);
        where = i_or(where, spans[0]);
        Bools too_large = i_less(i_splat(layout.max_spans[0]), spans[0]);
        for (int k = 1; k < DIM; k++) {
            too_large = b_or(too_large, i_less(i_splat(1), spans[k]));
            where = i_or(where, i_shift_left(spans[k], WIDTH_BITS + k - 1));
        }
        unsigned live = live_lanes(left), apart = b_bits(too_large) & live;
        if (live - apart == ALL_LANES) {
            i_store(drafts->who + made, who);
            i_store(drafts->where + made, where);
            made += LANES;
            continue;
        }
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
    Ints ring = i_splat(ring_mask_of(layout)),
         stride = i_splat(layout->strides[axis] << CELL_SHIFT);
    uint32_t count = drafts->count, made = count;
    for (uint32_t i = 0; i < count; i += LANES) {
        Ints where = i_load(drafts->where + i);
        Bools spills = i_less(i_shift_left(where, 32 - WIDTH_BITS - axis), i_splat(0));
        unsigned bits = b_bits(spills) & live_lanes(count - i);
        Ints who = i_or(i_load(drafts->who + i), i_splat((uint32_t)MAX_SLOTS << axis));
        i_pack(drafts->who + made, who, bits);
        i_pack(drafts->where + made, i_and(i_add(where, stride), ring), bits);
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
        SweepEntry entry = {who, (cell << CELL_SHIFT & ring_mask_of(layout)) | spans[0]};
        entry.where = cut_at_bucket(sweep, task, entry);
        append(task, task->chains.at, task->entries.at, entry);
    }
    return true;
}

static void cut_at_buckets(const Sweep *sweep, SweepTask *task, Drafts *drafts) {
    for (uint32_t i = 0, count = drafts->count; i < count; i += LANES) {
        Ints where = i_load(drafts->where + i);
        Ints width = i_shift_left(i_and(where, i_splat(WIDTH_MASK)), CELL_SHIFT);
        Bools crosses =
            i_less(i_splat(BUCKET_END), i_add(i_and(where, i_splat(BUCKET_END)), width));
        for (unsigned bits = b_bits(crosses) & live_lanes(count - i); bits; bits &= bits - 1) {
            uint32_t at = i + (uint32_t)lowest_bit(bits);
            drafts->where[at] =
                cut_at_bucket(sweep, task, (SweepEntry){drafts->who[at], drafts->where[at]});
        }
    }
}

static void deal_drafts(const Sweep *sweep, SweepTask *task, Drafts *drafts) {
    if (!make_room(sweep, task, drafts->count))
        return;
    cut_at_buckets(sweep, task, drafts);
    SweepChain *chains = task->chains.at;
    SweepEntry *entries = task->entries.at;
    size_t dealt = 0, count = drafts->count;
    for (; dealt + 4 <= count; dealt += 4)
        for (size_t i = dealt; i < dealt + 4; i++)
            append(task, chains, entries, (SweepEntry){drafts->who[i], drafts->where[i]});
    for (; dealt < count; dealt++)
        append(task, chains, entries, (SweepEntry){drafts->who[dealt], drafts->where[dealt]});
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
        if (count == SWEEP_CHUNK) // as a constant, it leaves no spare lanes to look out for
            draft_first_strips(sweep, sweep->slots->at + first, SWEEP_CHUNK, &drafts);
        else
            draft_first_strips(sweep, sweep->slots->at + first, count, &drafts);
        for (int axis = 1; axis < DIM; axis++)
            draft_second_strips(&sweep->layout, axis, &drafts);
        deal_drafts(sweep, task, &drafts);
    }
}

const SweepBinKernels KERNELS_NAME(INTERNAL(sweep_bin_kernels)) = {bin};
