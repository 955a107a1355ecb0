// A batch of rays. They go through the index in volleys, floats rule out most of what they meet,
// and the rest gets the same test as a lone ray's, so the hits are the same to the bit.
#include "world/queries/rays.h"

#include "world/queries/query.h"

enum {
    LEAST_PER_TASK = 128,
    // So many go alone at first, to learn how far rays get. Fewer than this always do.
    SCOUTS = 16,
    // So many go alone after a volley has met too much.
    PAUSE = 16 * VOLLEY_RAYS
};

// Where the stretches end, in mean distances of a hit. Most rays stop in the first.
static const float stretch_ends[] = {1.3f, 3, 7, 20, INFINITY};

typedef struct {
    Volley volley;
    const Sieve *sieve;
    Line lines[VOLLEY_RAYS];
    RoughRay rough[VOLLEY_RAYS];
    NearestCast nearest[VOLLEY_RAYS];
    Leads leads;
    uint32_t distances[MAX_LEADS + LEAD_PADDING]; // by lead
} Flight;

static const RayKernels *kernels(const World *world) {
    return KERNELS_FOR(INTERNAL(ray_kernels), world->broad.items.simd);
}

static void take_off(Flight *flight, const Ray *rays, uint32_t count) {
    Volley *volley = &flight->volley;
    volley->layers = flight->sieve->filter.layers;
    volley->count = count;
    kernels(flight->sieve->world)->aim(rays, count, volley->shots, flight->rough);
    for (uint32_t i = 0; i < count; i++) {
        volley->rays[i] = i;
        flight->lines[i] = line_of(&rays[i]);
        flight->nearest[i].cast.hit = false;
    }
}

static bool may_be_nearer(const Flight *flight, uint32_t lead) {
    float distance;
    memcpy(&distance, &flight->distances[lead], sizeof distance);
    return distance <= flight->volley.shots[flight->leads.rays[lead]].reach;
}

ALWAYS_INLINE void offer_to_ray(Flight *flight, uint32_t lead, const Cast *cast) {
    uint32_t ray = flight->leads.rays[lead];
    if (offer_cast(&flight->nearest[ray], cast, flight->leads.targets[lead]))
        flight->volley.shots[ray].reach = cast->distance;
}

// Leads to convex colliders, which are tested together.
typedef struct {
    uint32_t count, leads[MAX_RAYCASTS];
    const Line *lines[MAX_RAYCASTS];
    Convex shapes[MAX_RAYCASTS];
} Queue;

static void test_queue(Flight *flight, Queue *queue) {
    Impact impacts[MAX_RAYCASTS];
    convex_raycast_each(queue->lines, queue->shapes, queue->count, impacts);
    for (uint32_t i = 0; i < queue->count; i++) {
        Cast cast = cast_of_ray(impacts[i], queue->lines[i]);
        offer_to_ray(flight, queue->leads[i], &cast);
    }
    queue->count = 0;
}

ALWAYS_INLINE void follow_lead(Flight *flight, uint32_t lead, Queue *queue) {
    uint32_t slot = flight->leads.targets[lead];
    if (!sieve_passes(flight->sieve, slot))
        return;
    prefetch_party(flight->sieve->world, slot);
    const Line *line = queue->lines[queue->count] = &flight->lines[flight->leads.rays[lead]];
    // Each way places the collider itself: one that both shared would be kept in memory.
    if (!is_convex(&flight->sieve->world->solids.at[slot].shape)) {
        Placed collider = sieved_solid(flight->sieve, slot);
        Cast cast = shape_raycast(line, &collider);
        offer_to_ray(flight, lead, &cast);
        return;
    }
    Placed collider = placed_solid(flight->sieve->world, slot);
    queue->shapes[queue->count] = convex_in_line(&collider);
    queue->leads[queue->count++] = lead;
    if (queue->count == MAX_RAYCASTS)
        test_queue(flight, queue);
}

// Each ray's nearest lead is mostly its hit, and rules out the others. Out of line, its queue
// shares the stack that the walk has used.
NEVER_INLINE void follow_leads(Flight *flight) {
    const Leads *leads = &flight->leads;
    uint64_t nearest[VOLLEY_RAYS], led = 0; // a distance above a lead, and a bit for each ray
    memset(nearest, 0xFF, sizeof nearest);
    for (uint32_t i = 0; i < leads->count; i++) {
        uint64_t key = (uint64_t)flight->distances[i] << 32 | i, *least = &nearest[leads->rays[i]];
        *least = key < *least ? key : *least;
        led |= (uint64_t)1 << leads->rays[i];
    }
    Queue queue; // not zeroed: it is large
    queue.count = 0;
    for (; led; led &= led - 1) {
        uint32_t lead = (uint32_t)nearest[lowest_bit(led)];
        if (may_be_nearer(flight, lead))
            follow_lead(flight, lead, &queue);
        flight->distances[lead] = NONE; // a NaN, which is never nearer
    }
    test_queue(flight, &queue);
    for (uint32_t i = 0; i < leads->count; i++)
        if (may_be_nearer(flight, i))
            follow_lead(flight, i, &queue);
    test_queue(flight, &queue);
}

static void drop_the_spent(Volley *volley) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < volley->count; i++) {
        uint32_t ray = volley->rays[kept] = volley->rays[i];
        kept += volley->shots[ray].reach > volley->far;
    }
    volley->count = kept;
}

// Going by a set of those that hit spares a branch that cannot be predicted.
static void write_hits(const Flight *flight, uint32_t count, Hit *hits) {
    uint64_t met = 0;
    for (uint32_t i = 0; i < count; i++)
        met |= (uint64_t)flight->nearest[i].cast.hit << i;
    memset(hits, 0, count * sizeof *hits);
    for (; met; met &= met - 1) {
        const NearestCast *nearest = &flight->nearest[lowest_bit(met)];
        hits[lowest_bit(met)] = hit_of(flight->sieve->world, &nearest->cast, nearest->slot);
    }
}

// Returns false, with no hit written, if the index cannot take the rays together.
static bool cast_together(const Sieve *sieve, const Ray *rays, uint32_t count, float usual_distance,
                          Hit *hits) {
    const World *world = sieve->world;
    Flight flight; // not zeroed: it is large
    Volley *volley = &flight.volley;
    flight.sieve = sieve;
    take_off(&flight, rays, count);
    volley->far = -1;
    for (size_t i = 0; i < COUNT_OF(stretch_ends) && volley->count > 0; i++) {
        volley->near = volley->far;
        volley->far = stretch_ends[i] * usual_distance;
        if (!broad_volley(&world->broad, volley, &flight.leads))
            return false;
        kernels(world)->screen(world, flight.rough, &flight.leads, flight.distances);
        follow_leads(&flight);
        drop_the_spent(volley);
    }
    write_hits(&flight, count, hits);
    return true;
}

// It is never zero. With nothing to hit, there is no point in stopping early.
static float mean_distance(const Hit *hits, uint32_t count) {
    float sum = 0, apart = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += hits[i].distance;
        apart += (float)(hits[i].distance > 0);
    }
    return sum > 0 ? max_float(sum / apart, LEAST_REACH) : INFINITY;
}

typedef struct {
    Sieve sieve;
    const Ray *rays;
    Hit *hits;
    uint32_t count, tasks;
} RayBatch;

static void ray_task(int task, void *context) {
    const RayBatch *batch = context;
    Slice share = slice_of(batch->count, task, batch->tasks);
    uint32_t alone = SCOUTS;
    for (uint32_t next = share.first; next < share.end;) {
        uint32_t count = min_u32(share.end - next, alone > 0 ? alone : VOLLEY_RAYS);
        uint32_t recent = min_u32(next - share.first, VOLLEY_RAYS);
        const Ray *rays = batch->rays + next;
        Hit *hits = batch->hits + next;
        if (alone > 0 || count < SCOUTS) {
            for (uint32_t i = 0; i < count; i++)
                hits[i] = cast_alone(&batch->sieve, &rays[i]);
            alone = 0;
        } else if (!cast_together(&batch->sieve, rays, count, mean_distance(hits - recent, recent),
                                  hits)) {
            alone = PAUSE;
            continue;
        }
        next += count;
    }
}

tac_status TAC(world_raycast_batch)(const World *world, const Ray *rays, size_t count,
                                    Filter filter, Hit *hits) {
    tac_error error;
    RayBatch batch = {.rays = rays, .hits = hits, .count = (uint32_t)count};
    if (!make_sieve(world, filter, TAC_TRIGGERS_SKIP, &batch.sieve, &error) ||
        !check_array(rays, count, "rays", &error) || !check_array(hits, count, "hits", &error) ||
        !check_batch_size(count, &error) || !check_each_ray(rays, count, &error))
        return refuse(world, __func__, &error);
    broad_prepare_queries(&world->broad);
    batch.tasks = tasks_for(&world->broad.jobs, count, LEAST_PER_TASK);
    if (count > 0)
        tac_jobs_run(&world->broad.jobs, batch.tasks, ray_task, &batch);
    return TAC_OK;
}
