// The queries that go by distance: rays, sweeps and the nearest colliders. Each collider is tested
// as if it were alone, and ties go by slot, so the order in which the index offers them is no
// matter.
#include "base/best.h"
#include "geometry/any_shape.h"
#include "world/query.h"
#include "world/ray_order.h"

enum { LEAST_RAYS_PER_TASK = 128 };

typedef struct Query Query;
struct Query {
    Probe probe;
    Sieve sieve;
    Cast (*test)(const Query *query, const Placed *collider);
    Line ray;
    Placed shape;
    Dvec motion;
    // One of these gathers the results: the nearest alone, or a list.
    Cast nearest;
    uint32_t nearest_slot;
    Best list;
};

static Cast test_ray(const Query *query, const Placed *collider) {
    return shape_raycast(&query->ray, collider);
}

static Cast test_sweep(const Query *query, const Placed *collider) {
    return shapes_sweep(&query->shape, query->motion, collider);
}

static Cast test_distance(const Query *query, const Placed *collider) {
    Gap gap = shapes_distance(&query->shape, collider);
    Dvec outward =
        gap.distance > 0 ? subtract(query->shape.frame.origin, widen(gap.point_b)) : zero_vector();
    return (Cast){.hit = isfinite(gap.distance),
                  .distance = gap.distance,
                  .point = gap.point_b,
                  .normal = narrow(normalized(outward))};
}

static Cast cast_at(const Query *query, uint32_t slot) {
    if (!sieve_passes(&query->sieve, slot))
        return (Cast){0};
    Placed collider = placed_solid(query->sieve.world, slot);
    collider.one_sided = query->sieve.filter.skip_back_faces;
    return query->test(query, &collider);
}

static Hit hit_of(const World *world, Cast cast, uint32_t slot) {
    Hit hit = {true,       cast.back_face, cast.distance,        cast.fraction,
               cast.point, cast.normal,    party_of(world, slot)};
    hit.other.part = cast.part;
    return hit;
}

static void keep_nearest(Probe *probe, uint32_t slot) {
    Query *query = (Query *)probe;
    Cast cast = cast_at(query, slot);
    if (cast.hit && (!query->nearest.hit || cast.distance < query->nearest.distance ||
                     (cast.distance == query->nearest.distance && slot < query->nearest_slot))) {
        prefetch_party(query->sieve.world, slot);
        query->nearest = cast;
        query->nearest_slot = slot;
        probe->reach = cast.distance;
    }
}

static void stop_at_any(Probe *probe, uint32_t slot) {
    if (cast_at((const Query *)probe, slot).hit)
        probe->reach = -1;
}

static void list_all(Probe *probe, uint32_t slot) {
    Query *query = (Query *)probe;
    Cast cast = cast_at(query, slot);
    if (!cast.hit)
        return;
    Hit hit = hit_of(query->sieve.world, cast, slot);
    tac_best_offer(&query->list, &hit);
}

static void list_nearest(Probe *probe, uint32_t slot) {
    list_all(probe, slot);
    const Hit *worst = best_worst(&((Query *)probe)->list);
    probe->reach = worst ? worst->distance : probe->reach;
}

static bool is_nearer(const void *first, const void *second) {
    const Hit *a = first, *b = second;
    return a->distance < b->distance ||
           (a->distance == b->distance && slot_of_party(&a->other) < slot_of_party(&b->other));
}

static void run(Query *query, void (*found)(Probe *, uint32_t)) {
    query->probe.found = found;
    query->probe.records = query->sieve.world->solids.at;
    query->probe.record_size = sizeof(Solid);
    broad_probe(&query->sieve.world->broad, &query->probe);
}

static Hit find_nearest(Query *query) {
    query->nearest.hit = false;
    run(query, keep_nearest);
    return query->nearest.hit ? hit_of(query->sieve.world, query->nearest, query->nearest_slot)
                              : (Hit){0};
}

static void find_list(Query *query, void (*found)(Probe *, uint32_t), Hit *hits, size_t capacity) {
    query->list = (Best){hits, sizeof *hits, capacity, is_nearer, 0};
    run(query, found);
    tac_best_sort(&query->list);
}

static bool aim_ray(Query *query, const Ray *ray, tac_error *error) {
    if (!check_ray(ray, &query->ray, error))
        return false;
    query->probe = ray_probe(point_box(ray->origin), query->ray.direction, query->ray.reach,
                             query->sieve.filter.layers);
    query->test = test_ray;
    return true;
}

static bool start_ray(Query *query, const World *world, const Ray *ray, Filter filter,
                      tac_error *error) {
    return make_sieve(world, filter, TAC_TRIGGERS_SKIP, &query->sieve, error) &&
           aim_ray(query, ray, error);
}

Hit TAC(world_raycast)(const World *world, Ray ray, Filter filter) {
    tac_error error;
    Query query;
    if (!start_ray(&query, world, &ray, filter, &error))
        return refuse(world, __func__, &error), (Hit){0};
    return find_nearest(&query);
}

bool TAC(world_raycast_any)(const World *world, Ray ray, Filter filter) {
    tac_error error;
    Query query;
    if (!start_ray(&query, world, &ray, filter, &error))
        return refuse(world, __func__, &error), false;
    run(&query, stop_at_any);
    return query.probe.reach < 0;
}

size_t TAC(world_raycast_all)(const World *world, Ray ray, Filter filter, Hit *hits,
                              size_t capacity) {
    tac_error error;
    Query query;
    if (!start_ray(&query, world, &ray, filter, &error) ||
        !check_array(hits, capacity, "hits", &error))
        return refuse(world, __func__, &error), 0;
    find_list(&query, list_all, hits, capacity);
    return query.list.offered;
}

typedef struct {
    Sieve sieve;
    const Ray *rays;
    Hit *hits;
    uint32_t count, tasks;
} RayBatch;

static void ray_task(int task, void *context) {
    const RayBatch *batch = context;
    Query query;
    query.sieve = batch->sieve;
    Slice share = slice_of(batch->count, task, batch->tasks);
    const Ray *rays = batch->rays + share.first;
    Hit *hits = batch->hits + share.first;
    for (uint32_t i = chain_rays(rays, hits, share.end - share.first), next; i != NONE; i = next) {
        if ((next = next_ray(hits, i)) != NONE) {
            PREFETCH(&rays[next]);
            PREFETCH(&hits[next]);
            PREFETCH(&hits[next].other.layer);
            PREFETCH(&hits[next].other);
        }
        if (aim_ray(&query, &rays[i], NULL))
            hits[i] = find_nearest(&query);
    }
}

static bool check_rays(const Ray *rays, size_t count, tac_error *error) {
    tac_error cause;
    if (count >= NONE)
        return tac_fail(error, TAC_ERROR_LIMIT, "count is %zu, past the limit of %u", count,
                        NONE - 1);
    for (size_t i = 0; i < count; i++)
        if (!ray_is_sound(&rays[i]) && !check_ray(&rays[i], &(Line){0}, &cause))
            return tac_fail(error, cause.status, "rays[%zu]%s", i, cause.message + strlen("ray"));
    return true;
}

tac_status TAC(world_raycast_batch)(const World *world, const Ray *rays, size_t count,
                                    Filter filter, Hit *hits) {
    tac_error error;
    RayBatch batch = {.rays = rays, .hits = hits, .count = (uint32_t)count};
    if (!make_sieve(world, filter, TAC_TRIGGERS_SKIP, &batch.sieve, &error) ||
        !check_array(rays, count, "rays", &error) || !check_array(hits, count, "hits", &error) ||
        !check_rays(rays, count, &error))
        return refuse(world, __func__, &error);
    broad_prepare_queries(&world->broad);
    batch.tasks = tasks_for(&world->broad.jobs, count, LEAST_RAYS_PER_TASK);
    if (count > 0)
        tac_jobs_run(&world->broad.jobs, batch.tasks, ray_task, &batch);
    return TAC_OK;
}

Hit TAC(world_sweep)(const World *world, const Shape *shape, Pose pose, Vec motion, Filter filter) {
    tac_error error;
    Query query = {.test = test_sweep, .motion = widen(motion)};
    if (!make_sieve(world, filter, TAC_TRIGGERS_SKIP, &query.sieve, &error) ||
        !check_placement(shape, &pose, &error) || !check_vec(motion, "motion", &error))
        return refuse(world, __func__, &error), (Hit){0};
    query.shape = place(shape, pose);
    query.probe = ray_probe(box_of(shape_bounds(&query.shape)), normalized(query.motion),
                            length_of(query.motion), query.sieve.filter.layers);
    return find_nearest(&query);
}

size_t TAC(world_nearest)(const World *world, Vec point, Filter filter, Hit *hits, size_t count) {
    tac_error error;
    const Shape speck = {.kind = TAC_SHAPE_BALL};
    Query query = {.test = test_distance, .shape = {&speck, frame_at(widen(point))}};
    if (!make_sieve(world, filter, TAC_TRIGGERS_INCLUDE, &query.sieve, &error) ||
        !check_vec(point, "point", &error) || !check_array(hits, count, "hits", &error))
        return refuse(world, __func__, &error), 0;
    query.probe = (Probe){.start = point_box(point),
                          .reach = count > 0 ? ENDLESS_REACH : -1,
                          .layers = query.sieve.filter.layers};
    find_list(&query, list_nearest, hits, count);
    return best_count(&query.list);
}
