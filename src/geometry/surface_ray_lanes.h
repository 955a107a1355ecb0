// One ray over a surface. Lanes tell which facets it plainly misses or pierces, with room for their
// roundings. The few that it does not miss are settled in double precision.
#ifndef TACTUS_GEOMETRY_SURFACE_RAY_LANES_H
#define TACTUS_GEOMETRY_SURFACE_RAY_LANES_H

#include "geometry/any_shape.h"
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

// One coordinate of one corner of the facets from `lane` on.
ALWAYS_INLINE Floats corners_of(const Leaf *leaf, int corner, int axis, uint32_t lane) {
    return f_look_up(leaf_row(leaf, axis), leaf->vertex_count, &leaf->corners->at[corner][lane]);
}

// Bits for the facets of a leaf.
typedef struct {
    unsigned near;    // the ray's line may meet them: their corners' shares are not plainly mixed
    unsigned pierced; // it does, as they are plainly of one sign
} Sighting;

ALWAYS_INLINE Sighting sight_facets(const Leaf *leaf, const Shear *shear) {
    unsigned missed = 0, pierced = 0;
    for (uint32_t lane = 0; lane < (LANES < TREE_WIDTH ? leaf->count : 1); lane += LANES) {
        Floats seen[DIM][DIM - 1], sizes[DIM], slack = f_splat(shear->slack);
        for (int i = 0; i < DIM; i++) {
            Floats along = corners_of(leaf, i, shear->axes[DIM - 1], lane);
            for (int k = 0; k < DIM - 1; k++) {
                Floats line =
                    f_mul_add(along, f_splat(shear->slopes[k]), f_splat(shear->offsets[k]));
                seen[i][k] = f_sub(corners_of(leaf, i, shear->axes[k], lane), line);
            }
            sizes[i] = sum_of_magnitudes(seen[i], DIM - 1);
        }
        Floats shares[DIM], size = slack;
        for (int i = 0; i < DIM; i++) {
            shares[i] = share_of(i, seen[(i + 1) % DIM], seen[(i + 2) % DIM]);
            size = f_add(size, sizes[i]);
        }
        Floats doubt = DIM == 2 ? slack : f_mul_add(slack, size, f_splat(1e-36f));
        Floats most = f_max(f_max(shares[0], shares[1]), shares[DIM - 1]);
        Floats least = f_min(f_min(shares[0], shares[1]), shares[DIM - 1]);
        Floats mixture = f_min(most, f_negate(least));
        missed |= b_bits(f_less(doubt, mixture)) << lane;
        pierced |= b_bits(f_less(mixture, f_negate(doubt))) << lane;
    }
    return (Sighting){~missed & ((1u << leaf->count) - 1), pierced};
}

// What a ray is in floats, which would blur one from afar. That starts some way along.
typedef struct {
    Dvec start;
    double skipped, slack;
} Approach;

NEVER_INLINE Approach approach_from_afar(const BoxTree *tree, const FacetRay *ray) {
    Dvec pace = times(ray->direction, 1 / ray->speed);
    double nearest = -dot(ray->origin, pace) / dot(pace, pace);
    double skipped = greater(nearest - 2 * tree->size - 64 * ray->hair, 0);
    Dvec start = advance(ray->origin, pace, skipped);
    return (Approach){start, skipped, walk_slack(tree, magnitude(start)) + 32 * ray->hair};
}

// Fills in the rest of `ray`, and the same in floats.
ALWAYS_INLINE Shear aim_shear(FacetRay *ray, const Approach *approach) {
    static const int cycles[2 * 3] = {0, 1, 2 % DIM, 3 % DIM, 4 % DIM, 5 % DIM};
    unsigned fastest = 0;
    for (int k = 0; k < DIM; k++)
        fastest |= (unsigned)(fabs(ray->direction.at[k]) >= ray->speed) << k;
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
    float reach; // as the walk measures it
} Tracer;

ALWAYS_INLINE void set_reach(Tracer *tracer, double reach) {
    tracer->ray.reach = reach;
    tracer->reach = (float)(reach - tracer->approach.skipped);
}

// Where a surface is.
typedef struct {
    const Surface *surface;
    Frame frame;
    Dvec scale;
    bool is_plain; // neither turned nor scaled, as most levels are
    bool one_sided;
} Siting;

ALWAYS_INLINE void site_surface(Siting *siting, const Shape *shape, const Pose *pose) {
    siting->surface = (const Surface *)shape->geometry;
    siting->scale = times_each(widen(shape->scale), siting->surface->unit);
    siting->is_plain =
        is_unturned(&pose->rotation) && magnitude(subtract(siting->scale, all_of(1))) <= 0;
    siting->frame = siting->is_plain ? frame_at(widen(pose->position)) : frame_of(*pose);
    siting->one_sided = false;
}

ALWAYS_INLINE Dvec direction_to_surface(const Siting *siting, Dvec direction) {
    return siting->is_plain
               ? direction
               : over_each(direction_to_local(&siting->frame, direction), siting->scale);
}

ALWAYS_INLINE Dvec normal_to_world(const Siting *siting, Dvec normal) {
    return siting->is_plain ? normal
                            : direction_to_world(&siting->frame, over_each(normal, siting->scale));
}

// A Line whose direction has any length, so that the walk need not wait for a square root.
typedef struct {
    Dvec origin, heading;
    double length, reach;
} Heading;

ALWAYS_INLINE Heading heading_of(const Ray *ray) {
    return (Heading){widen(ray->origin), widen(ray->direction), length_of(widen(ray->direction)),
                     reach_of_ray(ray)};
}

// Takes a ray into the surface's own coordinates.
ALWAYS_INLINE void place_tracer(Tracer *tracer, const Heading *line, const Siting *siting) {
    FacetRay *ray = &tracer->ray;
    ray->origin = direction_to_surface(siting, subtract(line->origin, siting->frame.origin));
    ray->direction = direction_to_surface(siting, line->heading);
    ray->speed = magnitude(ray->direction);
    ray->one_sided = siting->one_sided;
    ray->starts_edge_on = false;
}

// Readies a placed ray for its walk. Returns false if it passes too far off to need one.
ALWAYS_INLINE bool start_tracer(Tracer *tracer, const BoxTree *tree, const Heading *line) {
    FacetRay *ray = &tracer->ray;
    Approach *approach = &tracer->approach;
    double away = magnitude(ray->origin);
    ray->hair = HAIR_SHARE * (tree->size + away);
    ray->passes_edge_on = ray->starts_edge_on;
    ray->hit = false;
    *approach = (Approach){ray->origin, 0, walk_slack(tree, away)};
    if (away > 64 * tree->size) {
        *approach = approach_from_afar(tree, ray);
        if (magnitude(approach->start) + approach->slack > WALK_RANGE)
            return false;
    }
    aim_moving(&tracer->seeker, approach->start, all_of(approach->slack), ray->direction);
    set_reach(tracer, line->reach * ray->speed / line->length);
    return true;
}

ALWAYS_INLINE Store store_of(const Surface *surface) {
    return (Store){surface->store, LEAF_UNIT, surface->leaf_size / 4};
}

// Only a leaf needs this.
ALWAYS_INLINE void aim_at_facets(Tracer *tracer) {
    tracer->shear = aim_shear(&tracer->ray, &tracer->approach);
}

// Some facet must be near.
ALWAYS_INLINE void try_facets(Tracer *tracer, const Leaf *leaf, Sighting sighting) {
    unsigned bits = sighting.near;
    do {
        uint32_t lane = (uint32_t)lowest_bit(bits);
        if (sighting.pierced >> lane & 1) {
            Facet facet = facet_in(leaf, lane);
            try_pierced_facet(&tracer->ray, &facet, leaf->parts[lane]);
        } else {
            Facet facet = facet_in(leaf, lane);
            try_facet(&tracer->ray, &facet, leaf->parts[lane]);
        }
    } while (bits &= bits - 1);
    set_reach(tracer, tracer->ray.reach);
}

// A ray that starts on a surface and runs along it must not stop at each seam, so it goes again.
ALWAYS_INLINE bool must_go_again(const FacetRay *ray) {
    return ray->starts_edge_on && ray->hit && magnitude(ray->front) == 0;
}

// For a ray that has hit.
ALWAYS_INLINE Impact impact_of(const FacetRay *ray, const Heading *line, const Siting *siting) {
    double share = ray->reach / ray->speed, facing = dot(ray->front, ray->direction);
    Dvec outward = facing == 0 ? line->heading : normal_to_world(siting, ray->front);
    return (Impact){true,
                    share * line->length,
                    advance(line->origin, line->heading, share),
                    times(normalized(outward), facing < 0 ? 1 : -1),
                    ray->part,
                    facing > 0};
}

ALWAYS_INLINE void trace(Tracer *tracer, const Surface *surface) {
    const BoxTree *tree = &surface->tree;
    Backlog backlog;
    Visit *top = start_walk(&backlog);
    aim_at_facets(tracer);
    for (uint32_t next; (next = next_leaf(tree, store_of(surface), &tracer->seeker, true,
                                          tracer->reach, &backlog, &top));) {
        LeafRoom room;
        Leaf leaf = open_leaf(surface, next, &room);
        Sighting sighting = sight_facets(&leaf, &tracer->shear);
        if (sighting.near)
            try_facets(tracer, &leaf, sighting);
    }
}

ALWAYS_INLINE Impact follow_heading(const Heading *line, const Siting *siting) {
    Tracer tracer;
    place_tracer(&tracer, line, siting);
    do {
        if (start_tracer(&tracer, &siting->surface->tree, line))
            trace(&tracer, siting->surface);
    } while (must_go_again(&tracer.ray));
    return tracer.ray.hit ? impact_of(&tracer.ray, line, siting) : (Impact){0};
}

static Impact cast_line(const Line *line, const Placed *placed) {
    Siting siting = {surface_of(placed), placed->frame, surface_scale(placed), false,
                     placed->one_sided};
    return follow_heading(&(Heading){line->origin, line->direction, 1, line->reach}, &siting);
}

ALWAYS_INLINE Cast cast_along(Impact impact, const Heading *line) {
    return cast_of(impact, impact.at, impact.at / line->reach);
}

static Cast cast_ray(const Ray *ray, const Shape *shape, const Pose *pose) {
    Siting siting;
    site_surface(&siting, shape, pose);
    Heading line = heading_of(ray);
    return cast_along(follow_heading(&line, &siting), &line);
}

#endif
