#include "geometry/batch.h"

#include "geometry/any_shape.h"
#include "geometry/manifold.h"
#include "geometry/route.h"

enum { CHUNK = BATCH_CHUNK };

typedef struct {
    PairKernel *run;
    uint32_t width;
} Kernel;

static void answer_unsure(const Batch *batch, const Job *jobs) {
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): only queued jobs are run
    batch->verdicts[jobs[0] / 2] = UNSURE;
}

static inline Kernel kernel_of(Route route, tac_simd simd) {
    if (route == POLYTOPES) {
        const PolytopeKernels *kernels = KERNELS_FOR(INTERNAL(polytope_kernels), simd);
        return (Kernel){kernels->polytopes, kernels->width};
    }
    const ClosedFormKernels *kernels = KERNELS_FOR(INTERNAL(closed_form_kernels), simd);
    return route == NO_KERNEL ? (Kernel){answer_unsure, 1}
                              : (Kernel){closed_form_kernel(kernels, route), kernels->width};
}

bool check_pair(const Pair *pair, tac_error *error) {
    return check_shape(pair->a, "a", error) && check_pose(&pair->pose_a, "pose_a", error) &&
           check_shape(pair->b, "b", error) && check_pose(&pair->pose_b, "pose_b", error);
}

Verdict settle_pair(const Pair *pair, Verdict verdict, Contact *contact, tac_error *error) {
    if (verdict == UNSURE && !check_pair(pair, error))
        return UNSURE;
    Placed a = place(pair->a, pair->pose_a), b = place(pair->b, pair->pose_b);
    if (!contact)
        return shapes_overlap(&a, &b) ? OVERLAPPING : APART;
    if (verdict == NEEDS_POINTS) {
        Convex first = convex_of(&a), second = convex_of(&b);
        if (find_contact_points(&first, &second, contact) || contact->point_count > 0)
            return OVERLAPPING;
    }
    *contact = shapes_contact(&a, &b);
    return contact->point_count > 0 ? OVERLAPPING : APART;
}

typedef struct {
    Job jobs[ROUTE_COUNT][CHUNK + MAX_LANES];
    uint32_t counts[ROUTE_COUNT];
} Queues;

// With one branch, where two would each be hard to predict.
static inline bool same_shapes(const Pair *p, const Pair *q) {
    return (((uintptr_t)p->a ^ (uintptr_t)q->a) | ((uintptr_t)p->b ^ (uintptr_t)q->b)) == 0;
}

// Queues `pair`, and those after it that have its shapes, behind `last`. Returns how many.
static uint32_t queue_rest_of_run(const Pair *pair, const Pair *end, Job *last) {
    const Pair *next = pair + 1;
    while (next < end && next->a == pair->a && next->b == pair->b)
        next++;
    Job job = *last;
    for (ptrdiff_t i = 0; i < next - pair; i++)
        last[i + 1] = job += 2;
    return (uint32_t)(next - pair);
}

// Pairs of the same two shapes often come in a row, and need only one look at those.
static void queue_jobs(const Batch *batch, size_t count, Queues *queues) {
    const Pair *pairs = batch->pairs;
    bool contacts = batch->contacts != NULL, near = batch->margins != NULL;
    memset(queues->counts, 0, sizeof queues->counts);
    for (size_t i = 0; i < count;) {
        const Pair *first = &pairs[i];
        Route route = route_of(first, contacts);
        route = route == POLYTOPES && near ? NO_KERNEL : route;
        Job job = job_of(first, i, route), *queue = queues->jobs[route];
        Job *next = queue + queues->counts[route]++;
        *next = job;
        if (++i == count || !same_shapes(&pairs[i], first))
            continue;
        uint32_t more = queue_rest_of_run(&pairs[i], pairs + count, next);
        queues->counts[route] += more;
        i += more;
    }
}

static void run_kernels(tac_simd simd, const Batch *batch, size_t count) {
    Queues queues;
    queue_jobs(batch, count, &queues);
    for (int route = 0; route < ROUTE_COUNT; route++) {
        Kernel kernel = kernel_of((Route)route, simd);
        Job *jobs = queues.jobs[route];
        uint32_t queued = queues.counts[route];
        for (uint32_t i = queued; i % kernel.width != 0; i++)
            jobs[i] = jobs[i - 1]; // spare lanes repeat the last job
        for (uint32_t i = 0; i < queued; i += kernel.width)
            kernel.run(batch, &jobs[i]);
    }
}

void test_near_pairs(tac_simd simd, const Batch *batch, size_t count) {
    run_kernels(simd, batch, count);
}

// Returns the place of a bad pair, or `count`.
static size_t settle_chunk(const Batch *batch, size_t count, tac_error *error) {
    uint8_t all = 0;
    for (size_t i = 0; i < count; i++)
        all |= batch->verdicts[i];
    if (all < UNSURE)
        return count;
    uint16_t open[CHUNK];
    size_t open_count = 0;
    for (size_t i = 0; i < count; i++) {
        open[open_count] = (uint16_t)i;
        open_count += batch->verdicts[i] >= UNSURE;
    }
    for (size_t k = 0; k < open_count; k++) {
        size_t i = open[k];
        Contact *contact = batch->contacts ? &batch->contacts[i] : NULL;
        batch->verdicts[i] =
            (uint8_t)settle_pair(&batch->pairs[i], batch->verdicts[i], contact, error);
        if (batch->verdicts[i] == UNSURE)
            return i;
    }
    return count;
}

size_t test_pairs(tac_simd simd, const Pair *pairs, size_t count, uint32_t *hits, Contact *contacts,
                  tac_error *error) {
    size_t found = 0;
    for (size_t first = 0; first < count; first += CHUNK) {
        size_t size = count - first < CHUNK ? count - first : CHUNK;
        uint8_t verdicts[CHUNK];
        Batch batch = {pairs + first, verdicts, contacts ? contacts + first : NULL};
        run_kernels(simd, &batch, size);
        tac_error cause;
        size_t bad = settle_chunk(&batch, size, &cause);
        if (bad < size)
            return tac_fail(error, cause.status, "pairs[%zu].%s", first + bad, cause.message);
        UNROLLED
        for (size_t i = 0; i < size; i++) {
            hits[found] = (uint32_t)(first + i);
            found += verdicts[i];
        }
    }
    return found;
}
