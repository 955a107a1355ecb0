#include "index/sweep.h"

enum { LEAST_BOXES_PER_TASK = 1024, LAYOUT_FRAMES = 7 };

static void bin_task(int number, void *work) {
    const Sweep *sweep = work;
    SweepTask *task = &sweep->tasks[number];
    task->entries.count = task->next_blocks.count = task->outsized.count = 0;
    task->gave_up = false;
    // Growing bit by bit would leave a trail of freed blocks, so entries and pairs start from a
    // guess.
    uint32_t boxes = sweep->slots->count / sweep->task_count;
    task->failed = !ARRAY_RESERVE(sweep->items->memory, task->chains, bucket_count(sweep)) ||
                   !ARRAY_RESERVE(sweep->items->memory, task->entries, boxes + boxes / 4) ||
                   !ARRAY_RESERVE(sweep->items->memory, sweep->sinks[number].pairs, boxes / 2);
    if (task->failed)
        return;
    memset(task->chains.at, 0, bucket_count(sweep) * sizeof(SweepChain));
    uint32_t chunks = (sweep->slots->count + SWEEP_CHUNK - 1) / SWEEP_CHUNK;
    SweepTask old = *task;
    KERNELS_FOR(INTERNAL(sweep_bin_kernels), sweep->items->simd)
        ->bin(sweep, task, slice_of(chunks, number, sweep->task_count));
    ARRAY_OUTGROW(sweep->items->memory, task->entries, old.entries.capacity);
    ARRAY_OUTGROW(sweep->items->memory, task->next_blocks, old.next_blocks.capacity);
    ARRAY_OUTGROW(sweep->items->memory, task->outsized, old.outsized.capacity);
}

static void scan_bucket(const Sweep *sweep, int number, uint32_t bucket) {
    SweepTask *task = &sweep->tasks[number];
    if (bucket_size(sweep, bucket) > 1 && !task->gave_up && !sweep->sinks[number].failed)
        KERNELS_FOR(INTERNAL(sweep_scan_kernels), sweep->items->simd)
            ->scan(sweep, task, bucket, &sweep->sinks[number]);
}

// A task takes the buckets whose middles fall in its share of the entries.
static void scan_in_order(const Sweep *sweep, int number) {
    uint64_t total = 0, before = 0;
    for (uint32_t bucket = 0; bucket < bucket_count(sweep); bucket++)
        total += bucket_size(sweep, bucket);
    for (uint32_t bucket = 0; total > 0 && bucket < bucket_count(sweep); bucket++) {
        uint32_t size = bucket_size(sweep, bucket);
        if ((before + size / 2) * sweep->task_count / total == (uint64_t)number)
            scan_bucket(sweep, number, bucket);
        before += size;
    }
}

static void scan_task(int number, void *work) {
    Sweep *sweep = work;
    SweepTask *task = &sweep->tasks[number];
    uint32_t old_capacity = task->sorted.capacity;
    if (!sweep->any_order)
        scan_in_order(sweep, number);
    for (Slice bite; sweep->any_order && tac_take_share(sweep->buckets, number, &bite);)
        scan_bucket(sweep, number, bite.first);
    ARRAY_OUTGROW(sweep->items->memory, task->sorted, old_capacity);
}

static bool collect_outsized(Sweep *sweep) {
    sweep->outsized.count = 0;
    for (uint32_t i = 0; i < sweep->task_count; i++) {
        const SweepTask *task = &sweep->tasks[i];
        if (task->failed ||
            !ARRAY_ROOM(sweep->items->memory, sweep->outsized, task->outsized.count))
            return false;
        for (uint32_t k = 0; k < task->outsized.count; k++)
            ARRAY_PUSH(sweep->outsized, task->outsized.at[k]);
    }
    return true;
}

// Any layout is right, and a scene changes slowly, so measuring it each frame is not worth the
// time.
static void refresh_layout(Sweep *sweep, float size) {
    uint32_t count = sweep->slots->count, measured = sweep->layout_count;
    if (sweep->layout_frames-- > 0 &&
        max_u32(count, measured) - min_u32(count, measured) <= measured / 8)
        return;
    sweep->layout = sweep_layout(sweep->items, sweep->slots, size);
    sweep->layout_count = count;
    sweep->layout_frames = LAYOUT_FRAMES;
}

SweepOutcome sweep_pairs(Sweep *sweep, const U32Array *slots, float size, PairSink *sinks) {
    const Items *items = sweep->items;
    size_t threads = (size_t)items->jobs->threads.count;
    if (!sweep->tasks &&
        !(sweep->tasks = tac_allocate_zeroed(items->memory, threads * sizeof(SweepTask))))
        return SWEEP_FAILED;
    sweep->slots = slots;
    sweep->sinks = sinks;
    refresh_layout(sweep, size);
    sweep->task_count = tasks_for(items->jobs, slots->count, LEAST_BOXES_PER_TASK);
    tac_jobs_run(items->jobs, sweep->task_count, bin_task, sweep);
    if (!collect_outsized(sweep))
        return SWEEP_FAILED;
    Shares buckets;
    tac_share_out(&buckets, bucket_count(sweep), sweep->task_count, 1);
    sweep->buckets = &buckets;
    tac_jobs_run(items->jobs, sweep->task_count, scan_task, sweep);
    sweep->buckets = NULL;
    for (uint32_t i = 0; i < sweep->task_count; i++)
        if (sweep->tasks[i].gave_up) {
            sweep->layout_frames = 0;
            return SWEEP_GAVE_UP;
        }
    return SWEEP_DONE;
}

void sweep_free(Sweep *sweep) {
    Memory *memory = sweep->items->memory;
    for (int i = 0; sweep->tasks && i < sweep->items->jobs->threads.count; i++) {
        SweepTask *task = &sweep->tasks[i];
        ARRAY_FREE(memory, task->entries);
        ARRAY_FREE(memory, task->next_blocks);
        ARRAY_FREE(memory, task->chains);
        ARRAY_FREE(memory, task->outsized);
        ARRAY_FREE(memory, task->sorted);
    }
    tac_release(memory, sweep->tasks);
    sweep->tasks = NULL;
    ARRAY_FREE(memory, sweep->outsized);
}
