// The second half of the sweep: sorting one bucket's entries, and testing each against its
// followers.
#include "index/box_lanes.h"
#include "index/sweep.h"

enum {
    GROUP = 8, // followers are tested this many at a time, whatever the lanes
    MAX_HITS = 1024,
    MOST_CACHED_BOXES = 1 << 18, // up to here, a bucket can fetch its own as it is sorted
    // The sweep gives up on a bucket that takes more groups than this for each entry and each pair.
    PATIENCE = 24
};

// A bucket's entries in the order of their first cells, with a group of padding.
typedef struct {
    uint32_t count;
    size_t stride;
    uint32_t *who, *last_cells;
    float *rows;
    uint32_t ends[BUCKET_CELLS]; // of each cell's entries
} Sorted;

typedef struct {
    uint32_t own[MAX_HITS + GROUP], other[MAX_HITS + GROUP];
} Hits;

// Walks the blocks of one bucket, over all the tasks that filled it.
typedef struct {
    const SweepTask *task, *end;
    uint32_t bucket, block, left;
} BlockWalk;

static BlockWalk walk_blocks(const Sweep *sweep, uint32_t bucket) {
    const SweepChain *chain = &sweep->tasks->chains.at[bucket];
    return (BlockWalk){sweep->tasks, sweep->tasks + sweep->task_count, bucket, chain->first_block,
                       chain->count};
}

// Returns how many entries the next block has, or 0 after the last.
static inline uint32_t next_block(BlockWalk *walk, const SweepEntry **entries) {
    while (walk->left == 0) {
        if (walk->task + 1 >= walk->end)
            return 0;
        const SweepChain *chain = &(++walk->task)->chains.at[walk->bucket];
        walk->block = chain->first_block;
        walk->left = chain->count;
    }
    uint32_t count = min_u32(walk->left, BLOCK_ENTRIES);
    *entries = &walk->task->entries.at[(size_t)walk->block * BLOCK_ENTRIES];
    walk->left -= count;
    if (walk->left > 0) {
        walk->block = walk->task->next_blocks.at[walk->block];
        const SweepEntry *later = &walk->task->entries.at[(size_t)walk->block * BLOCK_ENTRIES];
        for (size_t i = 0; i < BLOCK_ENTRIES; i += CACHE_LINE / sizeof *later)
            PREFETCH(later + i);
    }
    return count;
}

static inline bool looks_ahead(const Items *items) {
    return items->boxes.count > MOST_CACHED_BOXES;
}

// Counts the entries by cell, or with `placing`, puts them where those counts say.
ALWAYS_INLINE void pass_over_entries(const Sweep *sweep, uint32_t bucket, bool placing,
                                     Sorted *sorted) {
    uint32_t *who = sorted->who, *last_cells = sorted->last_cells;
    BlockWalk walk = walk_blocks(sweep, bucket);
    const SweepEntry *entries;
    for (uint32_t count; (count = next_block(&walk, &entries)) > 0;) {
        for (uint32_t i = 0; i < count; i++) {
            SweepEntry entry = entries[i];
            uint32_t at = sorted->ends[entry.first_cell]++;
            if (placing) {
                who[at] = entry.who;
                last_cells[at] = entry.last_cell;
            } else if (!looks_ahead(sweep->items)) {
                PREFETCH(&sweep->items->boxes.at[entry.who % MAX_SLOTS]);
            }
        }
    }
}

// A bucket's boxes are all over memory. Fetching the next one's while this one is scanned, a box
// for each entry, hides the wait for them behind the tests.
typedef struct {
    BlockWalk walk;
    const SweepEntry *entries;
    uint32_t left;
} Lookahead;

ALWAYS_INLINE void look_ahead(Lookahead *ahead, const Box *boxes) {
    if (ahead->left == 0 && (ahead->left = next_block(&ahead->walk, &ahead->entries)) == 0)
        return;
    const Box *box = &boxes[ahead->entries[--ahead->left].who % MAX_SLOTS];
    PREFETCH(box);
    if (CACHE_LINE % sizeof *box != 0)
        PREFETCH(&box->max[DIM - 1]);
}

static void sort_bucket(const Sweep *sweep, uint32_t bucket, Sorted *sorted) {
    memset(sorted->ends, 0, sizeof sorted->ends);
    pass_over_entries(sweep, bucket, false, sorted);
    for (uint32_t cell = 0, total = 0; cell < BUCKET_CELLS; cell++) {
        uint32_t count = sorted->ends[cell];
        sorted->ends[cell] = total;
        total += count;
    }
    pass_over_entries(sweep, bucket, true, sorted);
    for (uint32_t i = sorted->count; i < sorted->count + 2 * GROUP; i++)
        sorted->who[i] = sorted->who[0];
    for (uint32_t i = 0; i < sorted->count + GROUP; i += LANES) {
        Boxes boxes = boxes_gather(sweep->items->boxes.at, sorted->who + i);
        boxes_store(sorted->rows + i, sorted->stride, &boxes);
    }
}

// Passes on the hits whose boxes have not met in an earlier strip, and whose layers collide.
static void flush(const Items *items, const Hits *hits, uint32_t count, PairSink *sink) {
    if (count == 0 || !sink_room(items, sink, count))
        return;
    tac_id_pair *first = sink->pairs.at + sink->pairs.count, *end = first;
    for (uint32_t i = 0; i < count; i++) {
        *end = (tac_id_pair){hits->own[i] % MAX_SLOTS, hits->other[i] % MAX_SLOTS};
        end += (hits->own[i] & hits->other[i]) < MAX_SLOTS;
    }
    if (items->filtered) {
        const tac_id_pair *unfiltered = end;
        end = first;
        for (const tac_id_pair *pair = first; pair < unfiltered; pair++) {
            *end = *pair;
            end += layers_collide(items, end->a, end->b);
        }
    }
    sink->pairs.count += (uint32_t)(end - first);
}

// Returns false if it gave up.
static bool scan_sorted(const Items *items, const Sorted *sorted, Lookahead ahead, PairSink *sink) {
    const float *rows = sorted->rows;
    const uint32_t *who = sorted->who, *last_cells = sorted->last_cells;
    size_t stride = sorted->stride;
    Hits hits;
    uint32_t hit_count = 0, count = sorted->count, pairs_before = sink->pairs.count;
    uint64_t extra_groups = 0;
    bool looking = looks_ahead(items);
    for (uint32_t i = 0; i < count; i++) {
        if (looking)
            look_ahead(&ahead, items->boxes.at);
        Boxes box = boxes_splat_from(rows + i, stride);
        uint32_t end = sorted->ends[last_cells[i]];
        for (uint32_t next = i + 1;; next += GROUP) {
            unsigned live = (1u << min_u32(end - next, GROUP)) - 1;
            for (uint32_t lane = 0; lane < GROUP; lane += LANES) {
                Boxes others = boxes_load(rows + next + lane, stride);
                unsigned bits = overlap_bits(&box, &others) & live >> lane;
                i_store(hits.own + hit_count, i_splat(who[i]));
                i_pack(hits.other + hit_count, i_load(who + next + lane), bits);
                hit_count += lanes_in(bits);
            }
            if (hit_count > MAX_HITS - GROUP) {
                flush(items, &hits, hit_count, sink);
                hit_count = 0;
                if (sink->failed)
                    return true;
            }
            if (next + GROUP >= end)
                break;
            uint64_t results = (uint64_t)count + MAX_HITS + (sink->pairs.count - pairs_before);
            if (++extra_groups > PATIENCE * results)
                return false;
        }
    }
    flush(items, &hits, hit_count, sink);
    return true;
}

static void scan(const Sweep *sweep, SweepTask *task, uint32_t bucket, PairSink *sink) {
    Sorted sorted;
    sorted.count = bucket_size(sweep, bucket);
    sorted.stride = (size_t)sorted.count / GROUP * GROUP + 3 * (size_t)GROUP;
    if (!ARRAY_RESERVE(sweep->items->memory, task->sorted, (2 + 2 * DIM) * sorted.stride)) {
        sink->failed = true;
        return;
    }
    sorted.who = task->sorted.at;
    sorted.last_cells = sorted.who + sorted.stride;
    sorted.rows = (void *)(sorted.last_cells + sorted.stride);
    sort_bucket(sweep, bucket, &sorted);
    uint32_t next = (bucket + 1) % (sweep->layout.ring_cells / BUCKET_CELLS);
    task->gave_up =
        !scan_sorted(sweep->items, &sorted, (Lookahead){.walk = walk_blocks(sweep, next)}, sink);
}

const SweepScanKernels KERNELS_NAME(INTERNAL(sweep_scan_kernels)) = {scan};
