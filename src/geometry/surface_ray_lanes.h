// One ray over a surface. Lanes only rule facets out, with room for their roundings,
// and the few that are left are settled in double precision.
#ifndef TACTUS_GEOMETRY_SURFACE_RAY_LANES_H
#define TACTUS_GEOMETRY_SURFACE_RAY_LANES_H

#include "geometry/box_tree_lanes.h"
#include "geometry/surface.h"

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

// A ray on its way.
typedef struct {
    Seeker seeker;
    FacetRay ray;
    Approach approach;
    Shear shear;
    double speed; // along the axis on which it is fastest
    float reach;  // as the walk measures it
} Tracer;

ALWAYS_INLINE void set_reach(Tracer *tracer, double reach) {
    tracer->ray.reach = reach;
    tracer->reach = (float)(reach - tracer->approach.skipped);
}

// Takes a ray into the surface's own coordinates.
ALWAYS_INLINE void place_tracer(Tracer *tracer, const Line *line, const Placed *placed,
                                Dvec scale) {
    FacetRay *ray = &tracer->ray;
    ray->origin = over_each(point_to_local(&placed->frame, line->origin), scale);
    ray->direction = over_each(direction_to_local(&placed->frame, line->direction), scale);
    ray->one_sided = placed->one_sided;
    ray->starts_edge_on = false;
    tracer->speed = magnitude(ray->direction);
}

// Readies a placed ray for its walk. Returns false if it passes too far off to need one.
ALWAYS_INLINE bool start_tracer(Tracer *tracer, const BoxTree *tree, double reach) {
    FacetRay *ray = &tracer->ray;
    Approach *approach = &tracer->approach;
    double away = magnitude(ray->origin);
    ray->hair = 4e-15 * (tree->size + away);
    ray->passes_edge_on = ray->starts_edge_on;
    ray->hit = false;
    *approach = (Approach){ray->origin, 0, walk_slack(tree, away)};
    if (away > 64 * tree->size) {
        *approach = approach_from_afar(tree, ray);
        if (magnitude(approach->start) + approach->slack > WALK_RANGE)
            return false;
    }
    Dvec half = all_of(approach->slack);
    aim_moving(&tracer->seeker, &approach->start, &half, &ray->direction);
    set_reach(tracer, reach * tracer->speed);
    return true;
}

ALWAYS_INLINE Items items_of(const Surface *surface) {
    return (Items){(const char *)surface->rows, LEAF_ROWS * sizeof(float)};
}

// The walk does not need this, so it is left until the first leaf is being fetched.
ALWAYS_INLINE void aim_at_facets(Tracer *tracer) {
    tracer->shear = aim_shear(&tracer->ray, &tracer->approach, tracer->speed);
}

// Tries those facets of a leaf that are in `bits`.
ALWAYS_INLINE void try_facets(Tracer *tracer, const Leaf *leaf, unsigned bits) {
    do {
        uint32_t lane = (uint32_t)lowest_bit(bits);
        Facet facet = facet_in(leaf, lane);
        try_facet(&tracer->ray, &facet, part_in(leaf, lane));
    } while (bits &= bits - 1);
    set_reach(tracer, tracer->ray.reach);
}

// A ray that starts on a surface and runs along it must not stop at each seam, so it goes again.
ALWAYS_INLINE bool must_go_again(const FacetRay *ray) {
    return ray->starts_edge_on && ray->hit && magnitude(ray->front) == 0;
}

// For a ray that has hit.
ALWAYS_INLINE Impact impact_of(const Tracer *tracer, const Line *line, const Placed *placed,
                               Dvec scale) {
    const FacetRay *ray = &tracer->ray;
    double distance = ray->reach / tracer->speed, facing = dot(ray->front, ray->direction);
    Dvec front = direction_to_world(&placed->frame, over_each(ray->front, scale));
    Dvec normal =
        facing == 0 ? negated(line->direction) : times(normalized(front), -copysign(1, facing));
    return (Impact){true,   distance,  advance(line->origin, line->direction, distance),
                    normal, ray->part, facing > 0};
}

ALWAYS_INLINE void trace(Tracer *tracer, const Surface *surface) {
    const BoxTree *tree = &surface->tree;
    Items items = items_of(surface);
    Backlog backlog;
    Visit *top = start_walk(&backlog);
    uint32_t next = next_leaf(tree, items, &tracer->seeker, true, tracer->reach, &backlog, &top);
    if (!next)
        return;
    aim_at_facets(tracer);
    do {
        LeafRoom room;
        Leaf leaf = open_leaf(surface, next, &room);
        unsigned bits = facets_in_line(&leaf, &tracer->shear);
        if (bits)
            try_facets(tracer, &leaf, bits);
    } while ((next = next_leaf(tree, items, &tracer->seeker, true, tracer->reach, &backlog, &top)));
}

static Impact cast_ray(const Line *line, const Placed *placed) {
    const Surface *surface = surface_of(placed);
    Dvec scale = surface_scale(placed);
    Tracer tracer;
    place_tracer(&tracer, line, placed, scale);
    do {
        if (start_tracer(&tracer, &surface->tree, line->reach))
            trace(&tracer, surface);
    } while (must_go_again(&tracer.ray));
    return tracer.ray.hit ? impact_of(&tracer, line, placed, scale) : (Impact){0};
}

#endif
