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
            bool backward = seeker->near_row[k] != k;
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

// The bits of the facets that the ray's line may meet: those whose corners' shares, as
// corner_share() has them, are not plainly of both signs.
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
        for (int i = 0; i < DIM; i++) {
            const Floats *from = seen[(i + 1) % DIM], *to = seen[(i + 2) % DIM];
            shares[i] = DIM == 2 ? f_scale(from[0], i == 0 ? 1.0f : -1.0f)
                                 : f_sub(f_mul(from[0], to[DIM - 2]), f_mul(from[DIM - 2], to[0]));
        }
        Floats doubt = DIM == 2 ? slack : f_mul_add(slack, size, f_splat(1e-36f));
        Floats most = f_max(f_max(shares[0], shares[1]), shares[DIM - 1]);
        Floats least = f_min(f_min(shares[0], shares[1]), shares[DIM - 1]);
        missed |= b_bits(f_less(doubt, f_min(most, f_negate(least)))) << lane;
    }
    return ~missed & ((1u << leaf->count) - 1);
}

// Floats would blur a ray from afar, so their walk starts `skipped` along it, near the surface.
ALWAYS_INLINE void trace(const Surface *surface, FacetRay *ray) {
    const BoxTree *tree = &surface->tree;
    int last = ray->axes[DIM - 1];
    double skipped = -ray->origin.at[last] * ray->sense - 2 * tree->size - 64 * ray->hair;
    Dvec start = ray->origin;
    if (skipped > 0)
        start = advance(start, ray->direction, skipped / magnitude(ray->direction));
    skipped = greater(skipped, 0);
    double slack = walk_slack(tree, magnitude(start)) + 32 * ray->hair;
    if (magnitude(start) + slack > WALK_RANGE)
        return;
    Seeker seeker;
    aim_moving(&seeker, start, start, ray->direction, slack);
    Shear shear = {.slack = (float)slack, .axes = ray->axes};
    for (int k = 0; k < DIM - 1; k++) {
        shear.slopes[k] = (float)ray->slopes.at[k];
        shear.offsets[k] = (float)(start.at[ray->axes[k]] - ray->slopes.at[k] * start.at[last]);
    }
    Backlog backlog;
    Visit *top = start_walk(&backlog);
    uint32_t next;
    while ((next = next_leaf(tree, &seeker, true, (float)clamped(ray->reach - skipped, -1, 1e30),
                             &backlog, &top))) {
        LeafRoom room;
        Leaf leaf = open_leaf(surface, next, &room);
        for (unsigned bits = facets_in_line(&leaf, &shear); bits; bits &= bits - 1) {
            Facet facet = facet_in(&leaf, (uint32_t)lowest_bit(bits));
            try_facet(ray, &facet, leaf.parts[lowest_bit(bits)]);
        }
    }
}

ALWAYS_INLINE void aim_ray(FacetRay *ray, const Line *line, const Placed *placed, Dvec scale) {
    Dvec origin = over_each(point_to_local(&placed->frame, line->origin), scale);
    Dvec direction = over_each(direction_to_local(&placed->frame, line->direction), scale);
    double speed = magnitude(direction);
    int last = 0;
    for (int k = 1; k < DIM; k++)
        last = fabs(direction.at[k]) == speed ? k : last;
    ray->origin = origin;
    ray->direction = direction;
    ray->sense = copysign(1, direction.at[last]);
    for (int k = 0; k < DIM; k++) {
        ray->axes[k] = (last + 1 + k) % DIM;
        ray->slopes.at[k] = direction.at[ray->axes[k]] / direction.at[last];
    }
    ray->hair = 4e-15 * (surface_of(placed)->tree.size + magnitude(origin));
    ray->one_sided = placed->one_sided;
    ray->passes_edge_on = ray->starts_edge_on = false;
}

// A ray that starts on a surface and runs along it must not stop at each seam, so it goes again.
static Impact cast_ray(const Line *line, const Placed *placed) {
    Dvec scale = surface_scale(placed);
    FacetRay ray;
    aim_ray(&ray, line, placed, scale);
    double speed = magnitude(ray.direction);
    do {
        ray.passes_edge_on = ray.starts_edge_on;
        ray.reach = line->reach * speed;
        ray.hit = false;
        trace(surface_of(placed), &ray);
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
