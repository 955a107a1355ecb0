#include "base/jobs.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/thread.h"

// Waking a sleeper can take as long as a phase of a step, so an idle thread watches for a while
// before it sleeps: briefly, which spans the phases, or longer while steps come in quick
// succession, as in a rollback or on a server. Between the frames of a game it sleeps.
#define BRIEF_WATCH 200e-6
#define LONG_WATCH 3e-3

// What the caller writes and what the workers write are on different cache lines.
struct Pool {
    _Alignas(CACHE_LINE) Atomic round; // changes when there are new tasks
    Atomic in_use, stopping;
    uint32_t thread_count;
    Crew *crew;
    tac_task_fn *run; // read only by a thread that holds an unfinished task
    void *work;
    Atomic unclaimed[TAC_MAX_THREADS];
    _Alignas(CACHE_LINE) Atomic unfinished;
};

// A thread starts with the task of its own number, whose data is likely to be in its cache.
static void claim_tasks(Pool *pool, uint32_t thread) {
    for (uint32_t i = 0; i < pool->thread_count; i++) {
        uint32_t task = (thread + i) % pool->thread_count;
        if (atomic_get(&pool->unclaimed[task]) && atomic_replace(&pool->unclaimed[task], 1, 0)) {
            pool->run((int)task, pool->work);
            atomic_add(&pool->unfinished, (uint32_t)-1);
        }
    }
}

// Says whether `value` left `seen` by the time `until`. Yielding lets the other threads on with too
// few cores.
static bool watch(Atomic *value, uint32_t seen, double until) {
    do {
        for (int i = 0; i < 4096; i++)
            if (atomic_get(value) != seen)
                return true;
        tac_yield();
    } while (tac_clock() < until);
    return false;
}

static void serve(int thread, void *context) {
    Pool *pool = context;
    for (double patience = BRIEF_WATCH;;) {
        uint32_t round = atomic_get(&pool->round);
        if (atomic_get(&pool->stopping))
            return;
        claim_tasks(pool, (uint32_t)thread);
        double idle_since = tac_clock();
        if (!watch(&pool->round, round, idle_since + patience))
            tac_crew_sleep(pool->crew, &pool->round, round);
        double waited = tac_clock() - idle_since;
        if (waited > BRIEF_WATCH)
            patience = waited < LONG_WATCH ? LONG_WATCH : BRIEF_WATCH;
    }
}

static void announce(Pool *pool) {
    atomic_add(&pool->round, 1);
    tac_crew_wake(pool->crew);
}

static bool start_pool(Jobs *jobs, Memory *memory, tac_error *error) {
    Pool *pool = jobs->pool = tac_allocate_zeroed(memory, sizeof *pool);
    if (!pool || !(pool->crew = tac_crew_create(memory, serve, pool)))
        return tac_fail(error, TAC_ERROR_MEMORY, "out of memory");
    pool->thread_count = (uint32_t)jobs->threads.count;
    for (int i = 1; i < jobs->threads.count; i++)
        if (!tac_crew_grow(pool->crew))
            return tac_fail(error, TAC_ERROR_LIMIT, "the system would start only %d threads of %d",
                            i, jobs->threads.count);
    return true;
}

bool tac_jobs_start(Jobs *jobs, tac_threads threads, Memory *memory, tac_error *error) {
    *jobs = (Jobs){threads, NULL};
    if (threads.count < 0 || threads.count > TAC_MAX_THREADS)
        return tac_fail(error, TAC_ERROR_ARGUMENT, "desc.threads.count is %d, not 0 to %d",
                        threads.count, TAC_MAX_THREADS);
    if (threads.parallel_for && threads.count == 0)
        return tac_fail(error, TAC_ERROR_ARGUMENT, "desc.threads.parallel_for needs a count");
    jobs->threads.count += threads.count == 0;
    if (threads.parallel_for || jobs->threads.count == 1 || start_pool(jobs, memory, error))
        return true;
    tac_jobs_stop(jobs, memory);
    return false;
}

void tac_jobs_stop(Jobs *jobs, Memory *memory) {
    Pool *pool = jobs->pool;
    if (pool && pool->crew) {
        atomic_set(&pool->stopping, 1);
        announce(pool);
        tac_crew_destroy(memory, pool->crew);
    }
    tac_release(memory, pool);
    jobs->pool = NULL;
}

static void run_on_pool(Pool *pool, uint32_t tasks, tac_task_fn *run, void *work) {
    pool->run = run;
    pool->work = work;
    atomic_set(&pool->unfinished, tasks - 1);
    for (uint32_t task = 1; task < tasks; task++)
        atomic_set(&pool->unclaimed[task], 1);
    announce(pool);
    run(0, work);
    claim_tasks(pool, 0);
    for (uint32_t left; (left = atomic_get(&pool->unfinished)) != 0;)
        watch(&pool->unfinished, left, 0);
}

// Work whose tasks round as the thread that asked for it does, whichever threads they run on.
typedef struct {
    tac_task_fn *run;
    void *work;
    FloatMode mode;
} Errand;

static void run_errand(int task, void *work) {
    const Errand *errand = work;
    FloatMode own = tac_swap_float_mode(errand->mode);
    errand->run(task, errand->work);
    tac_swap_float_mode(own);
}

void tac_jobs_run(const Jobs *jobs, uint32_t tasks, tac_task_fn *run, void *work) {
    if (tasks > 1 && jobs->threads.parallel_for) {
        Errand errand = {run, work, tac_float_mode()};
        jobs->threads.parallel_for((int)tasks, run_errand, &errand, jobs->threads.context);
    } else if (tasks > 1 && atomic_replace(&jobs->pool->in_use, 0, 1)) {
        run_on_pool(jobs->pool, tasks, run_errand, &(Errand){run, work, tac_float_mode()});
        atomic_set(&jobs->pool->in_use, 0);
    } else {
        for (uint32_t task = 0; task < tasks; task++)
            run((int)task, work);
    }
}

void tac_share_out(Shares *shares, uint32_t items, uint32_t tasks, uint32_t bite) {
    shares->tasks = tasks;
    shares->bite = bite;
    for (uint32_t task = 0; task < tasks; task++) {
        Slice own = slice_of(items, (int)task, tasks);
        atomic_set(&shares->slices[task].next, own.first);
        shares->slices[task].end = own.end;
    }
}

bool tac_take_share(Shares *shares, int task, Slice *taken) {
    for (uint32_t i = 0, from = (uint32_t)task; i < shares->tasks; i++, from++) {
        from = from == shares->tasks ? 0 : from;
        Atomic *next = &shares->slices[from].next;
        uint32_t end = shares->slices[from].end;
        for (uint32_t first; (first = atomic_get(next)) < end;) {
            *taken = (Slice){first, first + min_u32(end - first, shares->bite)};
            if (atomic_replace(next, first, taken->end))
                return true;
        }
    }
    return false;
}
