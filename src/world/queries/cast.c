// The queries that go by distance: rays, sweeps and the nearest colliders. Each collider is tested
// as if it were alone, and ties go by slot, so the order in which the index offers them is no
// matter.
#include "base/best.h"
#include "geometry/near.h"
#include "world/queries/query.h"

typedef struct Query Query;
struct Query {
    Probe probe;
    Sieve sieve;
    Cast (*test)(const Query *query, const Placed *collider);
    Line ray;
    Placed shape;
    Dvec motion;
    // One of these gathers the results: the nearest alone, or a list.
    NearestCast nearest;
    Best list;
};

static Cast test_ray(const Query *query, const Placed *collider) {
    return shape_raycast(&query->ray, collider);
}

static Cast test_sweep(const Query *query, const Placed *collider) {
    return shapes_sweep(&query->shape, query->motion, collider);
}

static uint32_t nearest_part(const Placed *point, const Placed *collider, Gap gap) {
    if (is_convex(collider->shape) || !isfinite(gap.distance))
        return 0;
    double margin =
        (double)gap.distance * (1 + 1e-6) + 1e-6 * magnitude(point->frame.origin) + 1e-30;
    return find_nearest_pieces(point, collider, margin, -(double)INFINITY).parts[1];
}

static Cast test_distance(const Query *query, const Placed *collider) {
    Gap gap = shapes_distance(&query->shape, collider);
    Dvec outward =
        gap.distance > 0 ? subtract(query->shape.frame.origin, widen(gap.point_b)) : zero_vector();
    return (Cast){.hit = isfinite(gap.distance),
                  .distance = gap.distance,
                  .point = gap.point_b,
                  .normal = narrow(normalized(outward)),
                  .part = nearest_part(&query->shape, collider, gap)};
}

static Cast cast_at(const Query *query, uint32_t slot) {
    if (!sieve_passes(&query->sieve, slot))
        return (Cast){0};
    Placed collider = sieved_solid(&query->sieve, slot);
    return query->test(query, &collider);
}

static void keep_nearest(Probe *probe, uint32_t slot) {
    Query *query = (Query *)probe;
    Cast cast = cast_at(query, slot);
    if (!offer_cast(&query->nearest, &cast, slot))
        return;
    prefetch_party(query->sieve.world, slot);
    probe->reach = cast.distance;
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
    Hit hit = hit_of(query->sieve.world, &cast, slot);
    tac_best_offer(&query->list, &hit);
}

static void list_nearest(Probe *probe, uint32_t slot) {
    list_all(probe, slot);
    const Hit *worst = best_worst(&((Query *)probe)->list);
    probe->reach = worst ? max_float(worst->distance, LEAST_REACH) : probe->reach;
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
    query->nearest.cast.hit = false;
    run(query, keep_nearest);
    return hit_of_nearest(query->sieve.world, &query->nearest);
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

Hit cast_alone(const Sieve *sieve, const Ray *ray) {
    Query query;
    query.sieve = *sieve;
    return aim_ray(&query, ray, NULL) ? find_nearest(&query) : (Hit){0};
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
