// The broad phase, on slots: what both the public index and the world are built on.
//
// Boxes are in one of two groups. Those that changed lately are `moving`, and their pairs are found
// each frame. The rest are `resting`, and cost nothing until something moves near them.
#ifndef TACTUS_INDEX_BROAD_PHASE_H
#define TACTUS_INDEX_BROAD_PHASE_H

#include "index/group.h"
#include "index/nearby.h"
#include "index/sweep.h"
#include "index/volley.h"
#include "math/check.h"

// What the public descs of an index and of a world share.
typedef struct {
    tac_index_kind kind;
    float cell_size;
    tac_threads threads;
    tac_simd simd;
    int max_pairs;
    const char *kind_field; // what the desc calls `kind`
} BroadSettings;

// Frames count in twos, so that this is never one.
enum { FRAME_STEP = 2, ALWAYS_MOVING = 1 };

typedef struct BroadPhase {
    BroadSettings settings;
    Jobs jobs;
    Items items;
    Group moving, resting;

    uint32_t frame;
    U32Array last_moves;      // by slot: a frame, or ALWAYS_MOVING
    uint32_t moves, restless; // how many slots have this frame, and how many ALWAYS_MOVING
    uint64_t idle_visits;     // to boxes that had not moved, since some last came to rest
    // How many idle boxes for each active one are left to the sweep, rather than put to rest. It
    // stays 0 where the owner has work of its own for each box that is not resting.
    uint32_t idle_allowance;
    SlotSet *rest_changes; // if not null, gets each slot that starts or stops resting

    PairSink *sinks; // one for each thread; the first ends up with all the pairs
    Atomic tally;
    bool is_past_limit; // rather than out of memory, if this frame has failed
    Sweep sweep;
    uint32_t sweep_pause; // frames for which the BVH stands in for the sweep
    U32Array outside_crowd;
    Group outsiders; // the few movers that are paired with each of the rest, this frame
    Nearby nearby;
} BroadPhase;

// `broad` must be zeroed, and stay where it is. After a failure it still needs to be freed.
#define broad_init INTERNAL(broad_init)
bool broad_init(BroadPhase *broad, BroadSettings settings, Memory *memory, tac_error *error);

#define broad_free INTERNAL(broad_free)
void broad_free(BroadPhase *broad);

// Makes room for each slot below `slot_count`, after which no change to one can fail.
#define broad_reserve INTERNAL(broad_reserve)
bool broad_reserve(BroadPhase *broad, uint32_t slot_count);

static inline bool broad_has(const BroadPhase *broad, uint32_t slot) {
    return group_has(&broad->moving, slot) || group_has(&broad->resting, slot);
}

// Whether a slot is restless, or has been set in this frame.
static inline bool broad_has_changed(const BroadPhase *broad, uint32_t slot) {
    return broad->last_moves.at[slot] == ALWAYS_MOVING ||
           broad->last_moves.at[slot] == broad->frame;
}

#define broad_start_moving INTERNAL(broad_start_moving)
void broad_start_moving(BroadPhase *broad, uint32_t slot);

// Adds a slot if it is new, and has its pairs found again.
static inline void broad_set(BroadPhase *broad, uint32_t slot, Box box) {
    broad->items.boxes.at[slot] = box;
    if (group_has(&broad->moving, slot))
        group_note_move(&broad->moving, slot);
    else
        broad_start_moving(broad, slot);
    uint32_t *last = &broad->last_moves.at[slot];
    broad->moves += *last != broad->frame && *last != ALWAYS_MOVING;
    *last = *last == ALWAYS_MOVING ? ALWAYS_MOVING : broad->frame;
}

// The slot need not be there.
#define broad_remove INTERNAL(broad_remove)
void broad_remove(BroadPhase *broad, uint32_t slot);

// A slot keeps its layering while it is out.
#define broad_set_layering INTERNAL(broad_set_layering)
void broad_set_layering(BroadPhase *broad, uint32_t slot, Layering layering);

// A restless slot never rests. Its owner may write its box directly, from any thread, and then call
// group_note_move() on `moving`.
#define broad_set_restless INTERNAL(broad_set_restless)
void broad_set_restless(BroadPhase *broad, uint32_t slot, bool restless);

static inline PairArray *broad_pairs(BroadPhase *broad) { return &broad->sinks[0].pairs; }

// A frame is these three calls. If the second runs out of memory, or the caller does, leaving out
// the third keeps this frame's changes for the next.
#define broad_begin_frame INTERNAL(broad_begin_frame)
void broad_begin_frame(BroadPhase *broad);

// Appends to broad_pairs() each overlapping pair with a moving slot in it. It also fails if the
// list would then be longer than the limit, and does so alike with any kind and any number of
// threads.
#define broad_find_pairs INTERNAL(broad_find_pairs)
bool broad_find_pairs(BroadPhase *broad);

#define broad_end_frame INTERNAL(broad_end_frame)
void broad_end_frame(BroadPhase *broad);

// Whether so many pairs are within the limit. If not, the frame has failed.
static inline bool broad_allows(BroadPhase *broad, size_t pairs) {
    broad->is_past_limit = pairs > broad->items.max_pairs;
    return !broad->is_past_limit;
}

// Logs why a frame of the public `function` failed.
#define broad_log_failure INTERNAL(broad_log_failure)
tac_status broad_log_failure(BroadPhase *broad, ErrorLog *log, const char *function);

// The kind that the pairs among the moving boxes will next be found by. It is never `auto`.
#define broad_way INTERNAL(broad_way)
tac_index_kind broad_way(const BroadPhase *broad);

// Moves the other sinks' pairs, in order, into the first. Returns false if any had failed.
#define broad_join_sinks INTERNAL(broad_join_sinks)
bool broad_join_sinks(BroadPhase *broad);

// Runs tasks that each fill the sink of their own number.
static inline bool broad_run(BroadPhase *broad, uint32_t tasks, tac_task_fn *run, void *work) {
    tac_jobs_run(&broad->jobs, tasks, run, work);
    return broad_join_sinks(broad);
}

// Updates the structures now, so that tasks which query need not wait for one another.
static inline void broad_prepare_queries(const BroadPhase *broad) {
    if (group_size(&broad->resting) > 0)
        group_structure((Group *)&broad->resting);
    if (group_size(&broad->moving) > 0)
        group_structure((Group *)&broad->moving);
}

// Queries are const to their callers, though the first after a change updates a structure.
static inline void broad_search(const BroadPhase *broad, Search *search) {
    group_search((Group *)&broad->resting, search);
    group_search((Group *)&broad->moving, search);
}

static inline void broad_probe(const BroadPhase *broad, Probe *probe) {
    group_probe((Group *)&broad->resting, probe);
    group_probe((Group *)&broad->moving, probe);
}

// Replaces `leads`. After false, the rays have to go one by one.
static inline bool broad_volley(const BroadPhase *broad, const Volley *volley, Leads *leads) {
    leads->count = 0;
    return group_volley((Group *)&broad->resting, volley, leads) &&
           group_volley((Group *)&broad->moving, volley, leads);
}

typedef void CellHearer(void *context, const TAC(cell) *cell);

// Tells of each cell that overlaps `region`. Returns false if memory runs out.
#define broad_visit_cells INTERNAL(broad_visit_cells)
bool broad_visit_cells(const BroadPhase *broad, Box region, CellHearer *hear, void *context);

// All of the public `function` that lists cells.
#define broad_cells INTERNAL(broad_cells)
size_t broad_cells(const BroadPhase *broad, TAC(cell) *cells, size_t capacity, ErrorLog *log,
                   const char *function);

// Farther than any two things can be apart, yet finite.
#define ENDLESS_REACH 1e30f

static inline float reach_of(double distance) {
    return (float)lesser(distance, (double)ENDLESS_REACH);
}

// See ray_probe().
#define START_ROUNDING 2e-7f
#define SLIGHT_RATE 1e-36f
#define SLIGHT_WAY 1e-20f
#define LEAST_WIDENING 1e-30f

// A probe that moves `start` along a unit `direction`. The start is widened by a rounding, so that
// a ray in the plane of a box's face still meets it. A rate too slight to invert becomes zero, and
// the start is widened by all that it could add up to.
static inline Probe ray_probe(Box start, Dvec direction, double reach, tac_layers layers) {
    Probe probe = {true, .reach = reach_of(reach), .layers = layers};
    for (int k = 0; k < DIM; k++) {
        bool slight = fabs(direction.at[k]) < (double)SLIGHT_RATE;
        float least = slight ? SLIGHT_WAY : LEAST_WIDENING;
        probe.start.min[k] = start.min[k] - (fabsf(start.min[k]) * START_ROUNDING + least);
        probe.start.max[k] = start.max[k] + (fabsf(start.max[k]) * START_ROUNDING + least);
        probe.inverse[k] = slight ? INFINITY : 1 / (float)direction.at[k];
    }
    return probe;
}

static inline Box point_box(Vec point) { return box_of((Aabb){point, point}); }

static inline tac_layers all_if_zero(tac_layers layers) { return layers ? layers : TAC_ALL_LAYERS; }

#endif
