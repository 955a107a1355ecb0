// The interface that each kind of spatial structure has. A structure holds slots; their boxes and
// layers are in the Items that it was made with, and it is told when they change.
#ifndef TACTUS_INDEX_STRUCTURE_H
#define TACTUS_INDEX_STRUCTURE_H

#include "base/jobs.h"
#include "math/box.h"

// A slot shares 32 bits with up to four flags.
enum { SLOT_BITS = 28, MAX_SLOTS = 1 << SLOT_BITS };

// So many boxes come to rest at once only as a level is loaded, and not in a steady frame. What
// they needed on the way there is given back.
enum { LANDSLIDE = 1 << 15 };

typedef struct {
    tac_layers layers, collides_with; // `layers` is never zero
} Layering;

// By slot. The arrays move when they grow, but this struct does not.
typedef struct {
    ARRAY(Box) boxes;
    ARRAY(Layering) layerings; // it has room for all, but is empty until one is set
    tac_layers usual_layers;
    bool layered;  // false while every item is on just those
    bool filtered; // false while every item collides with all layers
    uint32_t max_pairs;
    Memory *memory;
    const Jobs *jobs;
    tac_simd simd;
} Items;

static inline Layering usual_layering(const Items *items) {
    return (Layering){items->usual_layers, TAC_ALL_LAYERS};
}

static inline Layering layering_of(const Items *items, uint32_t slot) {
    return slot < items->layerings.count ? items->layerings.at[slot] : usual_layering(items);
}

static inline bool layerings_equal(Layering a, Layering b) {
    return a.layers == b.layers && a.collides_with == b.collides_with;
}

static inline bool layerings_collide(Layering a, Layering b) {
    return ((a.layers & b.collides_with) != 0) & ((b.layers & a.collides_with) != 0);
}

static inline bool layers_collide(const Items *items, uint32_t a, uint32_t b) {
    return layerings_collide(items->layerings.at[a], items->layerings.at[b]);
}

// Spares a cache miss where nobody uses layers.
static inline tac_layers layers_of(const Items *items, uint32_t slot) {
    return items->layered ? items->layerings.at[slot].layers : items->usual_layers;
}

// Finds each item on `layers` that strictly overlaps `box`, once.
typedef struct Search Search;
struct Search {
    Box box;
    tac_layers layers;
    void (*found)(Search *search, uint32_t slot); // a Search is the first member of its context
};

// Finds, once each and roughly from near to far, the items on `layers` that are within `reach`:
// along a ray, or in any direction. It may also find some that are a few roundings beyond.
typedef struct Probe Probe;
struct Probe {
    bool is_ray;
    Box start;          // what moves along the ray, or where distances are measured from
    float inverse[DIM]; // 1 over the ray's unit direction; infinite where that is zero
    float reach;        // finite; `found` may lower it, or make it negative to stop
    tac_layers layers;
    void (*found)(Probe *probe, uint32_t slot);
    // What `found` will read, by slot, for a structure to fetch ahead. It may be null.
    const void *records;
    size_t record_size;
};

// Float distances are multiplied by this before they are compared with a reach, so that rounding
// never hides an item.
#define PROBE_SHRINK (1 - 1e-6f)

// The squares of shorter distances underflow, and may round far up. A probe that is not a ray
// needs at least this reach.
#define LEAST_REACH 1e-18f

// A distance at which a probe may first meet `box`, never too far. It is infinite if a ray misses.
static inline float probe_distance(const Probe *probe, const Box *box) {
    float enter = 0, leave = INFINITY, square = 0;
    for (int k = 0; k < DIM; k++) {
        float below = box->min[k] - probe->start.max[k], above = box->max[k] - probe->start.min[k];
        bool backward = probe->inverse[k] < 0;
        enter = max_float((backward ? above : below) * probe->inverse[k], enter);
        leave = min_float((backward ? below : above) * probe->inverse[k], leave);
        float gap = max_float(max_float(below, -above), 0);
        square += gap * gap;
    }
    if (!probe->is_ray)
        return sqrtf(square) * PROBE_SHRINK;
    return enter * PROBE_SHRINK <= leave ? enter * PROBE_SHRINK : INFINITY;
}

// Where one task puts the pairs that it finds.
typedef struct {
    _Alignas(CACHE_LINE) PairArray pairs;
    uint32_t old_capacity; // at the end of the last frame
    // Sinks add up their pairs in `tally` only when they grow, so the limit costs the search
    // nothing.
    Atomic *tally;
    uint32_t tallied;
    bool failed, overflowed; // the first for want of memory too; a search then stops early
} PairSink;

#define sink_grow INTERNAL(sink_grow)
void sink_grow(const Items *items, PairSink *sink, size_t more);

static inline bool sink_room(const Items *items, PairSink *sink, size_t more) {
    if (sink->pairs.count + more > sink->pairs.capacity)
        sink_grow(items, sink, more);
    return !sink->failed;
}

// Adds two slots whose boxes overlap, if their layers collide.
static inline void sink_offer(const Items *items, PairSink *sink, uint32_t a, uint32_t b) {
    if ((!items->filtered || layers_collide(items, a, b)) && sink_room(items, sink, 1))
        ARRAY_PUSH(sink->pairs, (tac_id_pair){a, b});
}

typedef struct StructureKind StructureKind;
typedef struct Volley Volley; // see volley.h
typedef struct Leads Leads;

// The first member of each kind's own struct, the rest of which starts zeroed.
typedef struct {
    const StructureKind *kind;
    const Items *items;
    float cell_size; // as the user gave it, or 0
    bool holds_resting;
} Structure;

// Hears of a cell or a node, for drawing. Depth is 0 at the root or at the coarsest level.
typedef void CellVisitor(void *context, Box box, int depth, uint32_t item_count);

// A call that returns false has run out of memory, or would rather start afresh. The structure then
// gets no call but `build` or `release`.
struct StructureKind {
    size_t size;
    void (*release)(Structure *self);

    // Replaces what it holds. Building about as much again allocates nothing.
    bool (*build)(Structure *self, const uint32_t *slots, uint32_t count);
    // It holds just these slots, but any of their boxes and layers may have changed. It is null
    // for a kind that is as quick to build.
    bool (*refit)(Structure *self, const uint32_t *slots, uint32_t count);

    // Changes come late and in bulk: by the time of one of these calls, the box of this slot and of
    // others may have changed, and each of those gets its own call before the next query.
    bool (*insert)(Structure *self, uint32_t slot);
    bool (*move)(Structure *self, uint32_t slot);
    void (*remove)(Structure *self, uint32_t slot);

    // These change nothing, so many threads may call them at once.
    void (*search)(const Structure *self, Search *search);
    void (*probe)(const Structure *self, Probe *probe);
    // Adds to `leads` each item that a ray first meets past `near`, and within both `far` and its
    // reach. Returns false if there is too much to list. It is null for a kind that has no such
    // walk.
    bool (*volley)(const Structure *self, const Volley *volley, Leads *leads);
    // Visits at least the cells that overlap `region`.
    void (*cells)(const Structure *self, const Box *region, CellVisitor *visit, void *context);
    // One share of the pairs that overlap and whose layers collide. The shares, joined in order,
    // are the same list however many there are.
    void (*pairs)(const Structure *self, int task, uint32_t tasks, PairSink *sink);
};

#define bvh_kind INTERNAL(bvh_kind)
#define brute_kind INTERNAL(brute_kind)
#define grid_kind INTERNAL(grid_kind)
#define tree_kind INTERNAL(tree_kind)
extern const StructureKind bvh_kind, brute_kind, grid_kind, tree_kind;

// Null if there is no memory.
static inline Structure *structure_create(const StructureKind *kind, const Items *items,
                                          float cell_size) {
    Structure *structure = tac_allocate_zeroed(items->memory, kind->size);
    if (structure)
        *structure = (Structure){kind, items, cell_size};
    return structure;
}

static inline void structure_destroy(Structure *structure) {
    if (!structure)
        return;
    structure->kind->release(structure);
    tac_release(structure->items->memory, structure);
}

// Offers `sink` a pair of `slot`, first, with each item that overlaps `box`.
#define search_for_partners INTERNAL(search_for_partners)
void search_for_partners(const Structure *structure, uint32_t slot, Box box, PairSink *sink);

// Every slot in turn: all that `brute` does, and what a query falls back on without memory.
#define search_each INTERNAL(search_each)
void search_each(const Items *items, const U32Array *slots, Search *search);

#define probe_each INTERNAL(probe_each)
void probe_each(const Items *items, const U32Array *slots, Probe *probe);

#endif
