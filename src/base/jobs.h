// Running tasks on the threads that the user asked for.
//
// Where the order of results matters, work is cut into contiguous slices, one to a task, and their
// results are joined in order. That is why nothing depends on the number of threads.
#ifndef TACTUS_BASE_JOBS_H
#define TACTUS_BASE_JOBS_H

#include "base/memory.h"

typedef struct Pool Pool;

typedef struct {
    tac_threads threads; // `count` is at least 1
    Pool *pool;          // null unless the threads are our own
} Jobs;

bool tac_jobs_start(Jobs *jobs, tac_threads threads, Memory *memory, tac_error *error);
void tac_jobs_stop(Jobs *jobs, Memory *memory);

// Returns when all are done. If our own threads are busy with another caller's tasks, these run on
// the calling thread.
void tac_jobs_run(const Jobs *jobs, uint32_t tasks, tac_task_fn *run, void *work);

// How many tasks to make of `items`, so that each is worth waking a thread for.
static inline uint32_t tasks_for(const Jobs *jobs, size_t items, size_t least_each) {
    size_t worthwhile = items / least_each, threads = (size_t)jobs->threads.count;
    return (uint32_t)(worthwhile < 1 ? 1 : worthwhile < threads ? worthwhile : threads);
}

typedef struct {
    uint32_t first, end;
} Slice;

static inline Slice slice_of(uint32_t items, int task, uint32_t tasks) {
    return (Slice){(uint32_t)((uint64_t)items * (uint32_t)task / tasks),
                   (uint32_t)((uint64_t)items * ((uint32_t)task + 1) / tasks)};
}

// For work whose order is no matter. Each task takes its own slice a bite at a time, and then bites
// of the others', so that a core that is slow or late holds nobody up.
typedef struct {
    uint32_t tasks, bite;
    struct {
        _Alignas(CACHE_LINE) Atomic next;
        uint32_t end;
    } slices[TAC_MAX_THREADS];
} Shares;

void tac_share_out(Shares *shares, uint32_t items, uint32_t tasks, uint32_t bite);

// Returns false when nothing is left.
bool tac_take_share(Shares *shares, int task, Slice *taken);

#endif
