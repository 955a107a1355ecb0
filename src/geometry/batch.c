#include "geometry/batch.h"

#include "geometry/any_shape.h"
#include "geometry/manifold.h"

enum { CHUNK = BATCH_CHUNK, MAX_WIDTH = 8 };

typedef enum {
    NO_KERNEL,
    BALLS,
    CAPSULES,
    BOX_AND_BALL,
    BOX_AND_CAPSULE,
    BOXES,
    POLYTOPES,
    ROUTE_COUNT
} Route;

static bool fits_polytope_kernel(const Shape *shape) {
    if (shape->kind == TAC_SHAPE_BOX)
        return true;
    return shape->radius == 0 && shape->geometry && shape->geometry->kind == TAC_SHAPE_HULL &&
           hull_of(shape)->rank == DIM && hull_of(shape)->vertex_count <= MAX_KERNEL_VERTICES;
}

static inline Route route_of(const Pair *pair, bool contacts) {
    static const uint8_t routes[8][8] = {
        [TAC_SHAPE_BALL] = {NO_KERNEL, BALLS, CAPSULES, BOX_AND_BALL},
        [TAC_SHAPE_CAPSULE] = {NO_KERNEL, CAPSULES, CAPSULES, BOX_AND_CAPSULE},
        [TAC_SHAPE_BOX] = {NO_KERNEL, BOX_AND_BALL, BOX_AND_CAPSULE, BOXES, POLYTOPES},
        [TAC_SHAPE_HULL] = {NO_KERNEL, NO_KERNEL, NO_KERNEL, POLYTOPES, POLYTOPES}};
    if (!pair->a || !pair->b || ((unsigned)pair->a->kind | (unsigned)pair->b->kind) >= 8)
        return NO_KERNEL;
    Route route = routes[pair->a->kind][pair->b->kind];
    if (route == POLYTOPES && !(fits_polytope_kernel(pair->a) && fits_polytope_kernel(pair->b)))
        return NO_KERNEL;
    // In 3D, GJK says yes or no sooner than trying the edges does.
    return route == POLYTOPES && DIM == 3 && !contacts ? NO_KERNEL : route;
}

static Job job_of(const Pair *pair, size_t place, Route route) {
    return (Job)(2 * place + (route != NO_KERNEL && pair->a->kind < pair->b->kind));
}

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
    PairKernel *const by_route[] = {
        answer_unsure,         kernels->balls,           kernels->capsules,
        kernels->box_and_ball, kernels->box_and_capsule, kernels->boxes};
    return (Kernel){by_route[route], route == NO_KERNEL ? 1 : kernels->width};
}

bool check_pair(const Pair *pair, tac_error *error) {
    return check_shape(pair->a, "a", error) && check_pose(&pair->pose_a, "pose_a", error) &&
           check_shape(pair->b, "b", error) && check_pose(&pair->pose_b, "pose_b", error);
}

// Finishes what a kernel left open. It stays UNSURE only if the pair is bad.
static Verdict settle(const Pair *pair, Verdict verdict, Contact *contact, tac_error *error) {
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
    Job jobs[ROUTE_COUNT][CHUNK + MAX_WIDTH];
    uint32_t counts[ROUTE_COUNT];
} Queues;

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
        uint32_t queued = queues->counts[route];
        do {
            queue[queued++] = job;
            job += 2;
        } while (++i < count && (pairs[i].a == first->a) & (pairs[i].b == first->b));
        queues->counts[route] = queued;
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
        batch->verdicts[i] = (uint8_t)settle(&batch->pairs[i], batch->verdicts[i], contact, error);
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
        for (size_t i = 0; i < size; i++) {
            hits[found] = (uint32_t)(first + i);
            found += verdicts[i];
        }
    }
    return found;
}

bool test_pair(const Pair *pair, Contact *contact, tac_error *error) {
    Route route = route_of(pair, contact != NULL);
    Job job = job_of(pair, 0, route);
    uint8_t verdict = UNSURE;
    // The kernel for polyhedra spreads one pair's faces over its lanes, so it gains from them.
    tac_simd simd = DIM == 3 && route == POLYTOPES ? best_simd() : TAC_SIMD_SCALAR;
    kernel_of(route, simd).run(&(Batch){pair, &verdict, contact}, &job);
    if (verdict >= UNSURE)
        verdict = (uint8_t)settle(pair, verdict, contact, error);
    if (verdict == UNSURE && contact)
        *contact = (Contact){0};
    return verdict == OVERLAPPING;
}
