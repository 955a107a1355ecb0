// An index's queries. A structure only proposes boxes; the tests here decide, so that every kind
// gives the same answers.
#include "base/best.h"
#include "index/index.h"

typedef struct {
    Search search;
    const Index *index;
    uint32_t *ids;
    size_t capacity, count;
} RegionQuery;

static void list_id(Search *search, uint32_t slot) {
    RegionQuery *query = (RegionQuery *)search;
    if (query->count < query->capacity)
        query->ids[query->count] = query->index->ids.at[slot];
    query->count++;
}

size_t TAC(index_overlap)(const Index *index, Aabb region, tac_layers layers, uint32_t *ids,
                          size_t capacity) {
    tac_error error;
    if (!index)
        return 0;
    if (!check_aabb(&region, "region", &error) || !check_array(ids, capacity, "ids", &error))
        return tac_log_error(index_log(index), __func__, &error), 0;
    RegionQuery query = {{box_of(region), all_if_zero(layers), list_id}, index, NULL, capacity, 0};
    query.ids = ids;
    broad_search(&index->broad, &query.search);
    return query.count;
}

typedef struct {
    Probe probe;
    const Index *index;
    Line ray;
    tac_ray_fn *visit;
    void *context;
} RayQuery;

// Infinite if the ray misses.
static double distance_along(const Line *ray, const Box *box) {
    double enter = 0, leave = (double)INFINITY;
    for (int k = 0; k < DIM; k++) {
        double low = (double)box->min[k] - ray->origin.at[k], rate = ray->direction.at[k];
        double high = (double)box->max[k] - ray->origin.at[k];
        if (rate == 0 && (low > 0 || high < 0))
            return (double)INFINITY;
        if (rate != 0) {
            enter = greater(enter, (rate < 0 ? high : low) / rate);
            leave = lesser(leave, (rate < 0 ? low : high) / rate);
        }
    }
    return enter <= leave * (1 + 1e-14) ? enter : (double)INFINITY;
}

static void visit_on_ray(Probe *probe, uint32_t slot) {
    const RayQuery *query = (const RayQuery *)probe;
    float distance = (float)distance_along(&query->ray, &query->index->broad.items.boxes.at[slot]);
    if (distance <= probe->reach)
        probe->reach = min_float(
            query->visit(query->index->ids.at[slot], distance, probe->reach, query->context),
            probe->reach);
}

tac_status TAC(index_raycast)(const Index *index, Ray ray, tac_layers layers, tac_ray_fn *visit,
                              void *context) {
    tac_error error;
    Line line;
    if (!index)
        return TAC_ERROR_ARGUMENT;
    if (!check_ray(&ray, &line, &error))
        return tac_log_error(index_log(index), __func__, &error);
    if (!visit)
        return tac_log_fail(index_log(index), __func__, TAC_ERROR_ARGUMENT, "visit is null");
    RayQuery query = {
        ray_probe(point_box(ray.origin), line.direction, line.reach, all_if_zero(layers)), index,
        line, visit, context};
    query.probe.found = visit_on_ray;
    broad_probe(&index->broad, &query.probe);
    return TAC_OK;
}

typedef struct {
    Probe probe;
    const Index *index;
    Best best;
} NearestQuery;

static bool is_nearer(const void *first, const void *second) {
    const tac_neighbour *a = first, *b = second;
    return a->distance < b->distance || (a->distance == b->distance && a->id < b->id);
}

static void offer_neighbour(Probe *probe, uint32_t slot) {
    NearestQuery *query = (NearestQuery *)probe;
    const Box *box = &query->index->broad.items.boxes.at[slot];
    Dvec gap;
    for (int k = 0; k < DIM; k++) {
        double at = (double)probe->start.min[k];
        gap.at[k] = at - clamped(at, (double)box->min[k], (double)box->max[k]);
    }
    tac_best_offer(&query->best,
                   &(tac_neighbour){query->index->ids.at[slot], (float)length_of(gap)});
    const tac_neighbour *worst = best_worst(&query->best);
    probe->reach = worst ? max_float(worst->distance, LEAST_REACH) : probe->reach;
}

size_t TAC(index_nearest)(const Index *index, Vec point, tac_layers layers,
                          tac_neighbour *neighbours, size_t count) {
    tac_error error;
    if (!index)
        return 0;
    if (!check_vec(point, "point", &error) || !check_array(neighbours, count, "neighbours", &error))
        return tac_log_error(index_log(index), __func__, &error), 0;
    NearestQuery query = {{.start = point_box(point),
                           .reach = ENDLESS_REACH,
                           .layers = all_if_zero(layers),
                           .found = offer_neighbour},
                          index,
                          {neighbours, sizeof *neighbours, count, is_nearer, 0}};
    if (count > 0)
        broad_probe(&index->broad, &query.probe);
    tac_best_sort(&query.best);
    return best_count(&query.best);
}

size_t TAC(index_cells)(const Index *index, TAC(cell) *cells, size_t capacity) {
    return index ? broad_cells(&index->broad, cells, capacity, index_log(index), __func__) : 0;
}
