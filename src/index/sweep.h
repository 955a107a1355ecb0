// The pairs among moving boxes, found from nothing each frame. That is far cheaper than keeping a
// tree up to date when most things move.
//
// Space is cut into strips along x (columns, in 3D) a few boxes thick, and the strips into cells. A
// box has an entry in each strip that it crosses. The entries are counting-sorted by cell, and each
// is tested against those that follow it up to its last cell, with an entry in each lane.
//
// The strips are laid end to end around a ring of about as many cells as there are boxes. A compact
// scene fits the ring as a plain grid would. A sparse or endless one wraps around, which costs some
// tests that fail, but needs no bounds. The ring is cut into buckets that are sorted and swept one
// by one, in the cache and on any thread.
#ifndef TACTUS_INDEX_SWEEP_H
#define TACTUS_INDEX_SWEEP_H

#include "base/cpu.h"
#include "index/structure.h"

enum {
    BUCKET_BITS = 11,
    BUCKET_CELLS = 1 << BUCKET_BITS,
    MAX_RING_BITS = 22,
    MAX_WIDTH = 254,      // in cells after a box's first
    MAX_BOX_ENTRIES = 64, // a box that needs more is outsized
    BLOCK_ENTRIES = 64,
    // Boxes are binned this many at a time. Tasks take whole chunks, so that the order of the
    // entries does not depend on how many tasks there are.
    SWEEP_CHUNK = 256
};

// Cell coordinates are clamped to this, so that they fit an integer.
#define FARTHEST_CELL 1e9f

typedef struct {
    float cells_per_length[DIM]; // 0 on an axis that is not cut at all
    uint32_t strides[DIM];       // around the ring, for one cell along each axis
    // How many cells past its first a box may reach. Within these, two boxes that overlap can meet
    // on the ring only in a strip that they really share, so no pair is found twice.
    uint32_t max_spans[DIM];
    uint32_t ring_cells; // a power of two
} SweepLayout;

// Measures a sample of the boxes. `size`, unless it is 0, stands for that of a typical box.
#define sweep_layout INTERNAL(sweep_layout)
SweepLayout sweep_layout(const Items *items, const U32Array *slots, float size);

typedef struct {
    // The slot, and above it a bit for each axis that says the box began in an earlier strip, or
    // on x in an earlier bucket. Two entries that share such a bit have met before.
    uint32_t who;
    // From the top: its first cell on the ring, a bit for each axis after x on which it goes on
    // into a second strip, and its width. So entries compare as their first cells do.
    uint32_t where;
} SweepEntry;

enum {
    WIDTH_BITS = 8,
    WIDTH_MASK = (1 << WIDTH_BITS) - 1,
    CELL_SHIFT = 32 - MAX_RING_BITS,
    BUCKET_SHIFT = CELL_SHIFT + BUCKET_BITS,
    CELL_END = (1 << CELL_SHIFT) - 1, // above the low bits of any `where`
    BUCKET_END = (1 << BUCKET_SHIFT) - 1
};

static inline uint32_t cell_in_bucket(uint32_t where) { return (where & BUCKET_END) >> CELL_SHIFT; }

// A bucket's entries from one task, as a chain of blocks.
typedef struct {
    uint32_t first_block, blocks;
    uint32_t next_entry; // at a block's start if the last block is full
} SweepChain;

static inline uint32_t chain_size(const SweepChain *chain) {
    return chain->blocks * BLOCK_ENTRIES - (0 - chain->next_entry) % BLOCK_ENTRIES;
}

// One task's memory.
typedef struct {
    _Alignas(CACHE_LINE) ARRAY(SweepEntry) entries; // in blocks
    U32Array next_blocks;
    ARRAY(SweepChain) chains;
    U32Array outsized;
    U32Array sorted; // the bucket in hand
    bool failed, gave_up;
} SweepTask;

typedef struct {
    const Items *items;
    SweepTask *tasks; // one for each thread
    uint32_t task_count;
    SweepLayout layout;
    uint32_t layout_count,
        layout_frames; // the boxes it was measured for, and the frames it has left
    const U32Array *slots;
    PairSink *sinks;
    bool any_order; // whether the order of the pairs may depend on the threads
    Shares *buckets;
    U32Array outsized; // the slots that were left out
} Sweep;

typedef enum { SWEEP_DONE, SWEEP_GAVE_UP, SWEEP_FAILED } SweepOutcome;

// Adds the pairs among `slots`, but for those of outsized ones, to the first `task_count` sinks. It
// gives up on a scene where nearly all of many tests fail, and leaves some pairs behind.
#define sweep_pairs INTERNAL(sweep_pairs)
SweepOutcome sweep_pairs(Sweep *sweep, const U32Array *slots, float size, PairSink *sinks);

// Lists the strips that `slots` would lie in. Returns false if there is no memory.
#define sweep_strips INTERNAL(sweep_strips)
bool sweep_strips(const Items *items, const U32Array *slots, float size, CellVisitor *visit,
                  void *context);

// It may be used again.
#define sweep_free INTERNAL(sweep_free)
void sweep_free(Sweep *sweep);

typedef struct {
    void (*bin)(const Sweep *sweep, SweepTask *task, Slice chunks);
} SweepBinKernels;

typedef struct {
    void (*scan)(const Sweep *sweep, SweepTask *task, uint32_t bucket, PairSink *sink);
} SweepScanKernels;

KERNELS_DECLARE(SweepBinKernels, INTERNAL(sweep_bin_kernels));
KERNELS_DECLARE(SweepScanKernels, INTERNAL(sweep_scan_kernels));

static inline uint32_t bucket_count(const Sweep *sweep) {
    return sweep->layout.ring_cells / BUCKET_CELLS;
}

static inline uint32_t bucket_size(const Sweep *sweep, uint32_t bucket) {
    uint32_t size = 0;
    for (uint32_t i = 0; i < sweep->task_count; i++)
        size += chain_size(&sweep->tasks[i].chains.at[bucket]);
    return size;
}

#endif
