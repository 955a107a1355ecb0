// What the world's queries share: the filter, and keeping the nearest hit.
#ifndef TACTUS_WORLD_QUERIES_QUERY_H
#define TACTUS_WORLD_QUERIES_QUERY_H

#include "geometry/any_shape.h"
#include "world/world.h"

// A filter with its defaults filled in.
typedef struct {
    const World *world;
    Filter filter;
} Sieve;

static inline bool make_sieve(const World *world, Filter filter, tac_triggers by_default,
                              Sieve *sieve, tac_error *error) {
    *sieve = (Sieve){world, filter};
    sieve->filter.layers = all_if_zero(filter.layers);
    sieve->filter.triggers = filter.triggers == TAC_TRIGGERS_DEFAULT ? by_default : filter.triggers;
    if ((unsigned)filter.triggers > TAC_TRIGGERS_SKIP)
        tac_fail(error, TAC_ERROR_ARGUMENT, "filter.triggers is %d, not a tac_triggers",
                 (int)filter.triggers);
    return (unsigned)filter.triggers <= TAC_TRIGGERS_SKIP && check_pointer(world, "world", error) &&
           CHECK_RESERVED(&filter, "filter", error) &&
           check_array(filter.ignore, filter.ignore_count, "filter.ignore", error);
}

// The index has seen to the layers.
static inline bool sieve_passes(const Sieve *sieve, uint32_t slot) {
    const World *world = sieve->world;
    const Filter *filter = &sieve->filter;
    const Solid *solid = &world->solids.at[slot];
    if (solid->trigger && filter->triggers == TAC_TRIGGERS_SKIP)
        return false;
    for (size_t i = 0; i < filter->ignore_count; i++)
        if (filter->ignore[i].id == handle_of(&world->body_handles, solid->body))
            return false;
    if (!filter->predicate)
        return true;
    Party party = party_of(world, slot);
    return filter->predicate(&party, filter->context);
}

static inline uint32_t slot_of_party(const Party *party) {
    return slot_of_handle(party->collider.id);
}

static inline Placed sieved_solid(const Sieve *sieve, uint32_t slot) {
    Placed placed = placed_solid(sieve->world, slot);
    placed.one_sided = sieve->filter.skip_back_faces;
    return placed;
}

// It starts with a cast that is no hit.
typedef struct {
    Cast cast;
    uint32_t slot;
} NearestCast;

// Returns whether the cast is now the nearest.
static inline bool offer_cast(NearestCast *nearest, const Cast *cast, uint32_t slot) {
    if (!cast->hit ||
        (nearest->cast.hit && (cast->distance > nearest->cast.distance ||
                               (cast->distance == nearest->cast.distance && slot > nearest->slot))))
        return false;
    *nearest = (NearestCast){*cast, slot};
    return true;
}

static inline Hit hit_of(const World *world, const Cast *cast, uint32_t slot) {
    Hit hit = {true,        cast->back_face, cast->distance,       cast->fraction,
               cast->point, cast->normal,    party_of(world, slot)};
    hit.other.part = cast->part;
    return hit;
}

static inline Hit hit_of_nearest(const World *world, const NearestCast *nearest) {
    return nearest->cast.hit ? hit_of(world, &nearest->cast, nearest->slot) : (Hit){0};
}

// The nearest hit of a ray that has been checked.
#define cast_alone INTERNAL(cast_alone)
Hit cast_alone(const Sieve *sieve, const Ray *ray);

#endif
