// Searches and rays over a surface. Lanes only rule facets out, with room for their roundings, and
// the few that are left are settled in double precision.
#include "geometry/box_tree_lanes.h"
#include "geometry/surface.h"

// As measure_children(), for the boxes of a leaf's facets.
static unsigned measure_facets(const Leaf *leaf, const Seeker *seeker, float reach,
                               float measures[TREE_WIDTH]) {
    unsigned bits = 0;
    for (uint32_t lane = 0; lane < leaf->count; lane += LANES) {
        Vecs near, far;
        for (int k = 0; k < DIM; k++) {
            Floats low = f_load(leaf_row(leaf, 0, k) + lane), high = low;
            for (int i = 1; i < DIM; i++) {
                low = f_min(low, f_load(leaf_row(leaf, i, k) + lane));
                high = f_max(high, f_load(leaf_row(leaf, i, k) + lane));
            }
            bool backward = seeker->near_row[k] >= DIM;
            near.at[k] = f_sub(backward ? high : low, seeker->front.at[k]);
            far.at[k] = f_sub(backward ? low : high, seeker->back.at[k]);
        }
        near = v_times_each(near, seeker->factor);
        far = v_times_each(far, seeker->factor);
        bits |= measure_sides(&near, &far, seeker->speed > 0, reach, measures + lane) << lane;
    }
    return bits & ((1u << leaf->count) - 1);
}

static void search_leaf(const Placed *placed, const Leaf *leaf, const Seeker *seeker,
                        PieceSearch *search) {
    float measures[TREE_WIDTH];
    Visit visits[TREE_WIDTH];
    int count = 0;
    unsigned bits = measure_facets(leaf, seeker, reach_of(seeker, search), measures);
    for (; bits; bits &= bits - 1)
        sink_visit(visits, visits + count++,
                   visit_of(measures[lowest_bit(bits)], (uint32_t)lowest_bit(bits)));
    while (count-- > 0 && measure_of(visits[count]) <= reach_of(seeker, search))
        offer_facet(placed, leaf, (uint32_t)visits[count], search);
}

static void search_surface(const Placed *placed, PieceSearch *search) {
    const Surface *surface = surface_of(placed);
    Seeker seeker;
    aim_seeker(&seeker, &surface->tree, surface_scale(placed), search);
    Backlog backlog;
    Visit *top = start_walk(&backlog);
    uint32_t next;
    while ((next = next_leaf(&surface->tree, &seeker, seeker.speed > 0, reach_of(&seeker, search),
                             &backlog, &top))) {
        LeafRoom room;
        Leaf leaf = open_leaf(surface, next, &room);
        search_leaf(placed, &leaf, &seeker, search);
    }
}

// A FacetRay in floats.
typedef struct {
    float slopes[DIM - 1], offsets[DIM - 1], slack;
    const int *axes;
} Shear;

// As corner_share(), from where the ray sees the corners after that one.
ALWAYS_INLINE Floats share_of(int corner, const Floats *from, const Floats *to) {
    if (DIM == 2)
        return corner == 0 ? from[0] : f_negate(from[0]);
    return f_sub(f_mul(from[0], to[DIM - 2]), f_mul(from[DIM - 2], to[0]));
}

// The bits of the facets that the ray's line may meet: those whose corners' shares are not plainly
// of both signs.
ALWAYS_INLINE unsigned facets_in_line(const Leaf *leaf, const Shear *shear) {
    unsigned missed = 0;
    for (uint32_t lane = 0; lane < leaf->count; lane += LANES) {
        Floats seen[DIM][DIM - 1], slack = f_splat(shear->slack), size = slack;
        for (int i = 0; i < DIM; i++) {
            Floats along = f_load(leaf_row(leaf, i, shear->axes[DIM - 1]) + lane);
            for (int k = 0; k < DIM - 1; k++) {
                Floats line =
                    f_mul_add(along, f_splat(shear->slopes[k]), f_splat(shear->offsets[k]));
                seen[i][k] = f_sub(f_load(leaf_row(leaf, i, shear->axes[k]) + lane), line);
                size = f_add(size, f_abs(seen[i][k]));
            }
        }
        Floats shares[DIM];
        for (int i = 0; i < DIM; i++)
            shares[i] = share_of(i, seen[(i + 1) % DIM], seen[(i + 2) % DIM]);
        Floats doubt = DIM == 2 ? slack : f_mul_add(slack, size, f_splat(1e-36f));
        Floats most = f_max(f_max(shares[0], shares[1]), shares[DIM - 1]);
        Floats least = f_min(f_min(shares[0], shares[1]), shares[DIM - 1]);
        missed |= b_bits(f_less(doubt, f_min(most, f_negate(least)))) << lane;
    }
    return ~missed & ((1u << leaf->count) - 1);
}

// What a ray is in floats, which would blur one from afar. That starts some way along.
typedef struct {
    Dvec start;
    double skipped, slack;
} Approach;

NEVER_INLINE Approach approach_from_afar(const BoxTree *tree, const FacetRay *ray) {
    Dvec pace = times(ray->direction, 1 / magnitude(ray->direction));
    double nearest = -dot(ray->origin, pace) / dot(pace, pace);
    double skipped = greater(nearest - 2 * tree->size - 64 * ray->hair, 0);
    Dvec start = advance(ray->origin, pace, skipped);
    return (Approach){start, skipped, walk_slack(tree, magnitude(start)) + 32 * ray->hair};
}

// Fills in the rest of `ray`, and the same in floats.
ALWAYS_INLINE Shear aim_shear(FacetRay *ray, const Approach *approach, double speed) {
    static const int cycles[2 * 3] = {0, 1, 2 % DIM, 3 % DIM, 4 % DIM, 5 % DIM};
    unsigned fastest = 0;
    for (int k = 0; k < DIM; k++)
        fastest |= (unsigned)(fabs(ray->direction.at[k]) >= speed) << k;
    int last = lowest_bit(fastest);
    ray->axes = cycles + last + 1;
    ray->sense = copysign(1, ray->direction.at[last]);
    Shear shear = {.slack = (float)approach->slack, .axes = ray->axes};
    for (int k = 0; k < DIM - 1; k++) {
        double slope = ray->direction.at[ray->axes[k]] / ray->direction.at[last];
        ray->slopes[k] = slope;
        shear.slopes[k] = (float)slope;
        shear.offsets[k] =
            (float)(approach->start.at[ray->axes[k]] - slope * approach->start.at[last]);
    }
    return shear;
}

ALWAYS_INLINE float reach_of_ray(const FacetRay *ray, const Approach *approach) {
    return (float)(ray->reach - approach->skipped);
}

ALWAYS_INLINE void prefetch_leaf(const Surface *surface, uint32_t leaf) {
    if (!surface->rows)
        return;
    Leaf stored = stored_leaf(surface, leaf);
    for (size_t fifth = 0; fifth < 5; fifth++)
        PREFETCH(stored.rows + fifth * stored.count * LEAF_ROWS / 5);
    PREFETCH(stored.rows + (size_t)stored.count * LEAF_ROWS - 1);
}

// Only what the walk needs comes before it. The rest is worked out while the first leaf is fetched.
ALWAYS_INLINE void trace(const Surface *surface, FacetRay *ray, double speed) {
    const BoxTree *tree = &surface->tree;
    double away = magnitude(ray->origin);
    ray->hair = 4e-15 * (tree->size + away);
    Approach approach = {ray->origin, 0, walk_slack(tree, away)};
    if (away > 64 * tree->size) {
        approach = approach_from_afar(tree, ray);
        if (magnitude(approach.start) + approach.slack > WALK_RANGE)
            return;
    }
    Seeker seeker;
    Dvec half = all_of(approach.slack);
    aim_moving(&seeker, &approach.start, &half, &ray->direction);
    Backlog backlog;
    Visit *top = start_walk(&backlog);
    uint32_t next = next_leaf(tree, &seeker, true, reach_of_ray(ray, &approach), &backlog, &top);
    if (!next)
        return;
    prefetch_leaf(surface, next);
    Shear shear = aim_shear(ray, &approach, speed);
    do {
        LeafRoom room;
        Leaf leaf = open_leaf(surface, next, &room);
        for (unsigned bits = facets_in_line(&leaf, &shear); bits; bits &= bits - 1) {
            uint32_t lane = (uint32_t)lowest_bit(bits);
            Facet facet = facet_in(&leaf, lane);
            try_facet(ray, &facet, part_in(&leaf, lane));
        }
    } while ((next = next_leaf(tree, &seeker, true, reach_of_ray(ray, &approach), &backlog, &top)));
}

// A ray that starts on a surface and runs along it must not stop at each seam, so it goes again.
static Impact cast_ray(const Line *line, const Placed *placed) {
    Dvec scale = surface_scale(placed);
    FacetRay ray;
    ray.origin = over_each(point_to_local(&placed->frame, line->origin), scale);
    ray.direction = over_each(direction_to_local(&placed->frame, line->direction), scale);
    ray.one_sided = placed->one_sided;
    ray.starts_edge_on = false;
    double speed = magnitude(ray.direction);
    do {
        ray.passes_edge_on = ray.starts_edge_on;
        ray.reach = line->reach * speed;
        ray.hit = false;
        trace(surface_of(placed), &ray, speed);
        if (!ray.hit)
            return (Impact){0};
    } while (ray.starts_edge_on && magnitude(ray.front) == 0);
    double distance = ray.reach / speed, facing = dot(ray.front, ray.direction);
    Dvec front = direction_to_world(&placed->frame, over_each(ray.front, scale));
    Dvec normal =
        facing == 0 ? negated(line->direction) : times(normalized(front), -copysign(1, facing));
    return (Impact){true,   distance, advance(line->origin, line->direction, distance),
                    normal, ray.part, facing > 0};
}

const SurfaceKernels KERNELS_NAME(INTERNAL(surface_kernels)) = {search_surface, cast_ray};
