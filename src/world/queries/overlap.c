// The queries of a region: what a shape overlaps, and what holds a point.
#include "base/best.h"
#include "geometry/any_shape.h"
#include "world/queries/query.h"

typedef struct {
    Search search;
    Sieve sieve;
    const Shape *shape; // null for a point
    Pose pose;
    Best list;
} Query;

static bool meets(const Query *query, uint32_t slot) {
    const Solid *solid = &query->sieve.world->solids.at[slot];
    if (query->shape)
        return TAC(overlap)(query->shape, query->pose, &solid->shape, solid->pose, NULL);
    Placed placed = placed_solid(query->sieve.world, slot);
    return shape_contains(&placed, widen(query->pose.position));
}

static void offer(Search *search, uint32_t slot) {
    Query *query = (Query *)search;
    if (!sieve_passes(&query->sieve, slot) || !meets(query, slot))
        return;
    Party party = party_of(query->sieve.world, slot);
    tac_best_offer(&query->list, &party);
}

static bool is_earlier(const void *a, const void *b) { return slot_of_party(a) < slot_of_party(b); }

static size_t run(Query *query, Box box, Party *found, size_t capacity) {
    query->search = (Search){box, query->sieve.filter.layers, offer};
    query->list = (Best){found, sizeof *found, capacity, is_earlier, 0};
    broad_search(&query->sieve.world->broad, &query->search);
    tac_best_sort(&query->list);
    return query->list.offered;
}

size_t TAC(world_overlap)(const World *world, const Shape *shape, Pose pose, Filter filter,
                          Party *found, size_t capacity) {
    tac_error error;
    Query query = {.shape = shape, .pose = pose};
    if (!make_sieve(world, filter, TAC_TRIGGERS_INCLUDE, &query.sieve, &error) ||
        !check_placement(shape, &pose, &error) || !check_array(found, capacity, "found", &error))
        return refuse(world, __func__, &error), 0;
    Placed placed = place(shape, pose);
    return run(&query, box_of(shape_bounds(&placed)), found, capacity);
}

size_t TAC(world_point)(const World *world, Vec point, Filter filter, Party *found,
                        size_t capacity) {
    tac_error error;
    Query query = {.pose.position = point};
    if (!make_sieve(world, filter, TAC_TRIGGERS_INCLUDE, &query.sieve, &error) ||
        !check_vec(point, "point", &error) || !check_array(found, capacity, "found", &error))
        return refuse(world, __func__, &error), 0;
    return run(&query, point_box(point), found, capacity);
}
