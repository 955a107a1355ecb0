// Finding a frame's pairs, and choosing how.
#include "index/broad_phase.h"
#include "index/brute.h"
#include "index/crowd.h"

enum {
    // Up to this many moving boxes, testing all pairs beats sorting them.
    MOST_FOR_BRUTE = DIM == 2 ? 150 : 200,
    // Up to this many, testing each against every moving box beats searching a structure of them.
    FEW = 48,
    // After a scene has defeated the sweep, it is tried again this many frames later.
    SWEEP_PAUSE = 64,
    LEAST_PER_TASK = 1024
};

typedef struct {
    BroadPhase *broad;
    const Structure *structure;
    const U32Array *others;
    uint32_t tasks;
} Work;

static bool take_pairs(Memory *memory, PairArray *all, const PairArray *more) {
    if (!ARRAY_ROOM(memory, *all, more->count))
        return false;
    if (more->count > 0)
        memcpy(all->at + all->count, more->at, more->count * sizeof *more->at);
    all->count += more->count;
    return true;
}

bool broad_join_sinks(BroadPhase *broad) {
    Memory *memory = broad->items.memory;
    PairSink *first = broad->sinks, *end = first + broad->jobs.threads.count;
    bool joined = true;
    for (PairSink *sink = first; sink < end; sink++) {
        joined &= !sink->failed;
        broad->is_past_limit |= sink->overflowed;
        sink->failed = sink->overflowed = false;
        sink->tallied = 0;
    }
    atomic_clear(&broad->tally);
    for (PairSink *sink = first + 1; sink < end; sink++) {
        joined = joined && take_pairs(memory, &first->pairs, &sink->pairs);
        sink->pairs.count = 0;
        // It is not tallied until it is full, so each failure would let it grow by the limit.
        if (broad->is_past_limit)
            ARRAY_FREE(memory, sink->pairs);
    }
    return joined;
}

static bool run_over_movers(BroadPhase *broad, tac_task_fn *run, const Structure *structure,
                            const U32Array *others) {
    Work work = {broad, structure, others,
                 tasks_for(&broad->jobs, group_size(&broad->moving), LEAST_PER_TASK)};
    return broad_run(broad, work.tasks, run, &work);
}

static void brute_task(int task, void *context) {
    const Work *work = context;
    BroadPhase *broad = work->broad;
    pair_each(&broad->items, &broad->moving.members.slots, work->others, task, work->tasks,
              &broad->sinks[task]);
}

static void structure_task(int task, void *context) {
    const Work *work = context;
    work->structure->kind->pairs(work->structure, task, work->tasks, &work->broad->sinks[task]);
}

static void search_task(int task, void *context) {
    const Work *work = context;
    BroadPhase *broad = work->broad;
    const U32Array *movers = &broad->moving.members.slots;
    Slice share = slice_of(movers->count, task, work->tasks);
    for (uint32_t i = share.first; i < share.end; i++)
        search_for_partners(work->structure, movers->at[i], broad->items.boxes.at[movers->at[i]],
                            &broad->sinks[task]);
}

static bool pairs_by_structure(BroadPhase *broad) {
    const Structure *structure = group_structure(&broad->moving);
    return structure && run_over_movers(broad, structure_task, structure, NULL);
}

// The pairs that have one of a few movers in them.
static bool pairs_with_outsiders(BroadPhase *broad, const U32Array *slots) {
    Group *outsiders = &broad->outsiders;
    PairArray *pairs = broad_pairs(broad);
    uint32_t first = pairs->count, kept = first;
    if (slots->count == 0)
        return true;
    if (!group_replace(outsiders, slots))
        return false;
    const Structure *tree = slots->count > FEW ? group_structure(outsiders) : NULL;
    if (!run_over_movers(broad, tree ? search_task : brute_task, tree, slots))
        return false;
    // The outsiders are among the movers too, so each has met itself, and the others twice.
    for (uint32_t i = first; i < pairs->count; i++) {
        tac_id_pair pair = pairs->at[kept] = pairs->at[i];
        kept += pair.a < pair.b || !group_has(outsiders, pair.a);
    }
    pairs->count = kept;
    return true;
}

static bool pairs_by_sweep(BroadPhase *broad) {
    uint32_t first = broad_pairs(broad)->count;
    const U32Array *movers = &broad->moving.members.slots;
    SweepOutcome outcome =
        sweep_pairs(&broad->sweep, movers, broad->settings.cell_size, broad->sinks);
    if (!broad_join_sinks(broad) || outcome == SWEEP_FAILED)
        return false;
    if (outcome == SWEEP_GAVE_UP || broad->sweep.outsized.count > movers->count / 2)
        broad->sweep_pause = SWEEP_PAUSE;
    if (outcome == SWEEP_DONE)
        return pairs_with_outsiders(broad, &broad->sweep.outsized);
    broad_pairs(broad)->count = first;
    return pairs_by_structure(broad);
}

tac_index_kind broad_way(const BroadPhase *broad) {
    tac_index_kind kind = broad->settings.kind;
    if (kind == TAC_INDEX_AUTO && group_size(&broad->moving) <= MOST_FOR_BRUTE)
        return TAC_INDEX_BRUTE;
    if (kind != TAC_INDEX_AUTO && kind != TAC_INDEX_SWEEP)
        return kind;
    return broad->sweep_pause > 0 ? TAC_INDEX_BVH : TAC_INDEX_SWEEP;
}

// Whether so few movers are outside a crowd that `auto` need only pair those. The sweep is the
// better way for more than a few, unless the crowd is a heap that defeats it.
static bool has_crowd(BroadPhase *broad, tac_index_kind way) {
    const U32Array *movers = &broad->moving.members.slots;
    uint32_t most = min_u32(movers->count / 4, way == TAC_INDEX_BVH ? NONE : FEW);
    return broad->settings.kind == TAC_INDEX_AUTO && broad->items.filtered &&
           list_outside_crowd(&broad->items, movers, most, &broad->outside_crowd);
}

static bool pairs_among_moving(BroadPhase *broad) {
    tac_index_kind way = broad_way(broad);
    broad->sweep_pause -= broad->sweep_pause > 0;
    if (has_crowd(broad, way))
        return pairs_with_outsiders(broad, &broad->outside_crowd);
    if (way == TAC_INDEX_BRUTE)
        return run_over_movers(broad, brute_task, NULL, NULL);
    return way == TAC_INDEX_SWEEP ? pairs_by_sweep(broad) : pairs_by_structure(broad);
}

static bool pairs_with_resting(BroadPhase *broad) {
    const U32Array *resting = &broad->resting.members.slots;
    if (resting->count <= FEW)
        return resting->count == 0 || run_over_movers(broad, brute_task, NULL, resting);
    uint32_t first = broad_pairs(broad)->count;
    if (nearby_pairs(broad))
        return true;
    if (!broad->is_past_limit)
        return false;
    // Too many are near one another, but those that overlap may yet be few enough.
    broad->is_past_limit = false;
    broad_pairs(broad)->count = first;
    return run_over_movers(broad, search_task, broad->resting.structure, NULL);
}

bool broad_find_pairs(BroadPhase *broad) {
    if (group_size(&broad->moving) > 0 && !(pairs_among_moving(broad) && pairs_with_resting(broad)))
        return false;
    if (!broad_allows(broad, broad_pairs(broad)->count))
        return false;
    for (PairSink *sink = broad->sinks; sink < broad->sinks + broad->jobs.threads.count; sink++) {
        ARRAY_OUTGROW(broad->items.memory, sink->pairs, sink->old_capacity);
        sink->old_capacity = sink->pairs.capacity;
    }
    return true;
}
