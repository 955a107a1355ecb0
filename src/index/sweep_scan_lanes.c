// The second half of the sweep: sorting one bucket's entries, and testing each against its
// followers.
#include "index/box_lanes.h"
#include "index/sweep.h"

enum {
    // Entries go this many at a time, against this many followers each, whatever the lanes.
    GROUP = 8,
    ROUND_TESTS = GROUP * GROUP,
    PADDING = 3 * GROUP,
    // With fewer entries of a group left, each goes on alone.
    LEAST_TOGETHER = 3,
    // The sweep gives up on a bucket that takes more tests than this for each entry and each pair.
    PATIENCE = 24 * GROUP,
    SPARE_PATIENCE = 1024 * PATIENCE
};

// A bucket's entries in the order of their first cells, and then padding that no entry reaches.
typedef struct {
    uint32_t count;
    size_t stride;
    uint32_t *who, *where;
    float *rows;
} Sorted;

// Walks the blocks of one bucket, over all the tasks that filled it.
typedef struct {
    const SweepTask *task, *end;
    uint32_t bucket, block, left;
} BlockWalk;

static BlockWalk walk_blocks(const Sweep *sweep, uint32_t bucket) {
    const SweepChain *chain = &sweep->tasks->chains.at[bucket];
    return (BlockWalk){sweep->tasks, sweep->tasks + sweep->task_count, bucket, chain->first_block,
                       chain_size(chain)};
}

// Returns how many entries the next block has, or 0 after the last.
static inline uint32_t next_block(BlockWalk *walk, const SweepEntry **entries) {
    while (walk->left == 0) {
        if (walk->task + 1 >= walk->end)
            return 0;
        const SweepChain *chain = &(++walk->task)->chains.at[walk->bucket];
        walk->block = chain->first_block;
        walk->left = chain_size(chain);
    }
    uint32_t count = min_u32(walk->left, BLOCK_ENTRIES);
    *entries = &walk->task->entries.at[(size_t)walk->block * BLOCK_ENTRIES];
    walk->left -= count;
    if (walk->left > 0) {
        walk->block = walk->task->next_blocks.at[walk->block];
        const SweepEntry *later = &walk->task->entries.at[(size_t)walk->block * BLOCK_ENTRIES];
        prefetch_lines(later, BLOCK_ENTRIES * sizeof *later);
    }
    return count;
}

// Counts an entry by its cell, or with `placing`, puts it where those counts say.
ALWAYS_INLINE void sort_entry(SweepEntry entry, bool placing, uint32_t *counts, const Box *all,
                              Sorted sorted) {
    uint32_t at = counts[cell_in_bucket(entry.where)]++;
    if (!placing)
        return;
    PREFETCH(&all[entry.who % MAX_SLOTS]); // for when they are gathered
    sorted.who[at] = entry.who;
    sorted.where[at] = entry.where;
}

ALWAYS_INLINE void pass_over_entries(const Sweep *sweep, uint32_t bucket, bool placing,
                                     uint32_t *counts, Sorted sorted) {
    BlockWalk walk = walk_blocks(sweep, bucket);
    const Box *all = sweep->items->boxes.at;
    const SweepEntry *entries;
    for (size_t count; (count = next_block(&walk, &entries)) > 0;) {
        size_t i = 0;
        for (; i + GROUP <= count; i += GROUP)
            for (size_t k = 0; k < GROUP; k++)
                sort_entry(entries[i + k], placing, counts, all, sorted);
        for (; i < count; i++)
            sort_entry(entries[i], placing, counts, all, sorted);
    }
}

static void sort_bucket(const Sweep *sweep, uint32_t bucket, Sorted sorted) {
    uint32_t counts[BUCKET_CELLS] = {0};
    pass_over_entries(sweep, bucket, false, counts, sorted);
    UNROLLED
    for (uint32_t cell = 0, total = 0; cell < BUCKET_CELLS; cell++) {
        uint32_t count = counts[cell];
        counts[cell] = total;
        total += count;
    }
    pass_over_entries(sweep, bucket, true, counts, sorted);
    for (size_t i = sorted.count; i < sorted.stride; i++) {
        sorted.who[i] = sorted.who[0];
        sorted.where[i] = sorted.where[0] | BUCKET_END;
    }
    const Box *all = sweep->items->boxes.at;
    for (size_t i = 0; i < sorted.stride; i += LANES) {
        Boxes boxes = boxes_gather(all, sorted.who + i);
        boxes_store(sorted.rows + i, sorted.stride, &boxes);
    }
}

// A `where` that is past all those in the last cell of these entries. The width of padding wraps
// round, so that it has no cell.
ALWAYS_INLINE Ints limits_of(Ints where) {
    Ints cells = i_and(i_add(where, i_splat(1)), i_splat(WIDTH_MASK));
    return i_add(i_or(where, i_splat(CELL_END)),
                 i_shift_left(i_sub(cells, i_splat(1)), CELL_SHIFT));
}

// The lanes whose box overlaps the one from `others` on, and reaches its first cell.
ALWAYS_INLINE unsigned meet(Sorted sorted, const Boxes *own, Ints limits, size_t others) {
    Boxes boxes = boxes_load(sorted.rows + others, sorted.stride);
    return b_bits(b_and(overlap_lanes(own, &boxes), i_less(i_load(sorted.where + others), limits)));
}

// Tests a group of entries against the followers that are `lead` and more places on. Bit
// GROUP * k + i of the result says whether entry i meets the one that is lead + k places on.
// `going` gets a bit for each that has more followers.
ALWAYS_INLINE uint64_t test_round(Sorted sorted, size_t first, size_t lead, unsigned *going) {
    uint64_t hits = 0;
    *going = 0;
    for (size_t lane = 0; lane < GROUP; lane += LANES) {
        size_t at = first + lane;
        Boxes own = boxes_load(sorted.rows + at, sorted.stride);
        Ints limits = limits_of(i_load(sorted.where + at));
        for (size_t k = 0; k < GROUP; k++)
            hits |= (uint64_t)meet(sorted, &own, limits, at + lead + k) << (GROUP * k + lane);
        *going |= b_bits(i_less(i_load(sorted.where + at + lead + GROUP), limits)) << lane;
    }
    return hits;
}

// The same for one entry, with up to ROUND_TESTS followers from `*next` on, in the order of the
// bits. That becomes 0 after the last.
ALWAYS_INLINE uint64_t test_alone(Sorted sorted, size_t at, size_t *next) {
    Boxes own = boxes_splat_from(sorted.rows + at, sorted.stride);
    Ints limits = limits_of(i_splat(sorted.where[at]));
    uint64_t hits = 0;
    for (size_t k = 0; k < ROUND_TESTS && *next != 0; k += GROUP) {
        for (size_t lane = 0; lane < GROUP; lane += LANES)
            hits |= (uint64_t)meet(sorted, &own, limits, *next + lane) << (k + lane);
        *next += GROUP;
        *next = sorted.where[*next] < i_first_lane(limits) ? *next : 0;
    }
    return hits;
}

// Writes a pair at `end`, and returns the new end. Boxes that have met in an earlier strip are left
// out.
ALWAYS_INLINE tac_id_pair *add_pair(tac_id_pair *end, uint32_t own, uint32_t other) {
    *end = (tac_id_pair){own % MAX_SLOTS, other % MAX_SLOTS};
    return end + ((own & other) < MAX_SLOTS);
}

// Takes the pairs that have been written up to `end`, if their layers collide.
ALWAYS_INLINE void take_pairs(const Items *items, const tac_id_pair *end, PairArray *pairs) {
    if (!items->filtered) {
        pairs->count = (uint32_t)(end - pairs->at);
        return;
    }
    for (const tac_id_pair *next = pairs->at + pairs->count; next < end; next++) {
        tac_id_pair pair = pairs->at[pairs->count] = *next;
        pairs->count += layers_collide(items, pair.a, pair.b);
    }
}

// Returns about how many tests it made.
static size_t scan_alone(const Items *items, const Sorted *sorted, size_t at, size_t lead,
                         PairSink *sink) {
    size_t tests = 0;
    for (size_t next = at + lead; next != 0 && sink_room(items, sink, ROUND_TESTS);) {
        const uint32_t *others = sorted->who + next;
        tac_id_pair *end = sink->pairs.at + sink->pairs.count;
        for (uint64_t hits = test_alone(*sorted, at, &next); hits; hits &= hits - 1)
            end = add_pair(end, sorted->who[at], others[lowest_bit(hits)]);
        take_pairs(items, end, &sink->pairs);
        tests += next != 0 ? ROUND_TESTS : GROUP;
    }
    return tests;
}

// Writes the pairs of one round at `end`, and returns the new end.
ALWAYS_INLINE tac_id_pair *scan_round(Sorted sorted, size_t first, size_t lead, tac_id_pair *end,
                                      unsigned *going) {
    const uint32_t *who = sorted.who + first;
    for (uint64_t hits = test_round(sorted, first, lead, going); hits; hits &= hits - 1) {
        size_t bit = (unsigned)lowest_bit(hits), own = bit % GROUP;
        end = add_pair(end, who[own], who[own + lead + bit / GROUP]);
    }
    return end;
}

// The later rounds of a group. Returns about how many tests it made.
NEVER_INLINE size_t scan_on(const Items *items, const Sorted *sorted, size_t first, unsigned going,
                            PairSink *sink) {
    size_t lead = 1 + GROUP, tests = 0;
    for (; count_bits(going) >= LEAST_TOGETHER && sink_room(items, sink, ROUND_TESTS);
         lead += GROUP) {
        take_pairs(items,
                   scan_round(*sorted, first, lead, sink->pairs.at + sink->pairs.count, &going),
                   &sink->pairs);
        tests += ROUND_TESTS;
    }
    for (; going; going &= going - 1)
        tests += scan_alone(items, sorted, first + (unsigned)lowest_bit(going), lead, sink);
    return tests;
}

// The first rounds of the groups from `*next` on, up to one that needs more, or the end of the room
// or of a block's worth. Returns the `going` of the last.
ALWAYS_INLINE unsigned scan_groups(const Items *items, Sorted sorted, size_t *next,
                                   PairArray *pairs) {
    tac_id_pair *end = pairs->at + pairs->count, *last = pairs->at + pairs->capacity - ROUND_TESTS;
    size_t first = *next;
    unsigned going;
    do {
        end = scan_round(sorted, first, 1, end, &going);
        first += GROUP;
    } while (!going && first < sorted.count && first % BLOCK_ENTRIES != 0 && end <= last);
    take_pairs(items, end, pairs);
    *next = first;
    return going;
}

// Meanwhile it fetches the entries `ahead`. Returns false if it gave up.
static bool scan_sorted(const Items *items, const Sorted *sorted, BlockWalk ahead, PairSink *sink) {
    uint64_t tests = 0, pairs_before = sink->pairs.count;
    for (size_t next = 0; next < sorted->count && sink_room(items, sink, ROUND_TESTS);) {
        const SweepEntry *fetched;
        if (next % BLOCK_ENTRIES == 0)
            next_block(&ahead, &fetched);
        unsigned going = scan_groups(items, *sorted, &next, &sink->pairs);
        tests += going ? scan_on(items, sorted, next - GROUP, going, sink) : 0;
        if (tests >
            PATIENCE * (sorted->count + (sink->pairs.count - pairs_before)) + SPARE_PATIENCE)
            return false;
    }
    return true;
}

static void scan(const Sweep *sweep, SweepTask *task, uint32_t bucket, PairSink *sink) {
    Sorted sorted = {.count = bucket_size(sweep, bucket)};
    sorted.stride = (size_t)sorted.count / GROUP * GROUP + PADDING;
    if (!ARRAY_RESERVE(sweep->items->memory, task->sorted, (2 + 2 * DIM) * sorted.stride)) {
        sink->failed = true;
        return;
    }
    sorted.who = task->sorted.at;
    sorted.where = sorted.who + sorted.stride;
    sorted.rows = (void *)(sorted.where + sorted.stride);
    sort_bucket(sweep, bucket, sorted);
    BlockWalk ahead = walk_blocks(sweep, (bucket + 1) & (bucket_count(sweep) - 1));
    task->gave_up = !scan_sorted(sweep->items, &sorted, ahead, sink);
}

const SweepScanKernels KERNELS_NAME(INTERNAL(sweep_scan_kernels)) = {scan};
