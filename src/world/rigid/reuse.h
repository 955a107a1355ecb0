// Where bodies have barely moved, the last step's manifolds serve again. The solver has kept their
// gaps up to date.
#ifndef TACTUS_WORLD_RIGID_REUSE_H
#define TACTUS_WORLD_RIGID_REUSE_H

#include "world/rigid/contacts.h"

// A manifold serves until its bodies have moved this far against each other, in units, the coming
// step included. That is well inside the margin in which it was looked for. For a small body the
// limit is a share of its thinness.
#define MOST_WEAR (MARGIN / 2)
#define MOST_WEAR_SHARE 0.1f

// No less than the distance between them.
static inline float blocks_between(Vec a, Vec b) {
    float from[DIM], to[DIM], sum = 0;
    memcpy(from, &a, sizeof from);
    memcpy(to, &b, sizeof to);
    for (int k = 0; k < DIM; k++)
        sum += fabsf(to[k] - from[k]);
    return sum;
}

// What the loops below read, at hand where no store can seem to change it.
typedef struct {
    const uint64_t *keys;
    const Link *links;
    uint32_t count;
    const Course *courses;
    float most_wear; // negative if no manifold can serve again
} Past;

static inline Past past_of(const World *world) {
    const Simulation *simulation = &world->simulation;
    const Contacts *last = &simulation->last_contacts;
    return (Past){last->keys.at, last->links.at, last->keys.count, simulation->courses.at,
                  simulation->hook || world->dt == 0 ? -1 : (float)MOST_WEAR * world->unit};
}

// If two bodies have barely moved since a manifold of theirs was made, returns how far they have.
// Otherwise it returns a negative number.
ALWAYS_INLINE float wear_between(const Past *past, const Course *a, const Course *b,
                                 const Manifold *manifold) {
    float wear = manifold->wear + a->stir.sway + b->stir.sway +
                 blocks_between(a->stir.motion, b->stir.motion);
    float coming = blocks_between(a->motion, b->motion) + a->sway + b->sway;
    bool serves = a->stir.is_known && b->stir.is_known && wear + coming < past->most_wear &&
                  wear < MOST_WEAR_SHARE * min_float(a->thinness, b->thinness);
    return serves ? wear : -1;
}

static inline bool is_usable(const Link *link) {
    return link->point_count > 0 && link->manifold->impulse < INFINITY;
}

// Whether a group's pairs are with static colliders that have not changed, and take in all the
// pairs that it had manifolds for.
static inline bool ground_is_as_it_was(const World *world, const PairGroup *group) {
    const uint64_t *last = world->simulation.last_contacts.keys.at;
    uint32_t matched = group->last.first;
    for (uint32_t i = 0; i < group->count; i++) {
        uint32_t other = pair_other(group->keys[i]);
        if (world->solids.at[other].type != TAC_STATIC || broad_has_changed(&world->broad, other))
            return false;
        while (matched < group->last.end && last[matched] == group->keys[i])
            matched++;
    }
    return matched == group->last.end;
}

// As wear_between(), for any group.
static inline float wear_of(const World *world, const Past *past, const PairGroup *group) {
    static const Course still = {.stir.is_known = true, .thinness = INFINITY};
    bool on_ground = group->places[1] == NONE;
    if (group->last.first == group->last.end || (on_ground && !ground_is_as_it_was(world, group)))
        return -1;
    for (uint32_t i = group->last.first; i < group->last.end; i++)
        if (!is_usable(&past->links[i]))
            return -1;
    return wear_between(past, &past->courses[group->places[0]],
                        on_ground ? &still : &past->courses[group->places[1]],
                        past->links[group->last.first].manifold);
}

// One of the last step's contacts, which is to serve again.
typedef struct {
    uint32_t last;
    uint32_t places[2];
    float wear;
} Reuse;

// Adds those contacts to the workshop.
static inline void reuse_manifolds(Maker *maker, const Past *past, const Reuse *reuses,
                                   uint32_t count) {
    Contacts *made = &maker->shop->contacts;
    if (count == 0 || !shop_has_room(maker, count))
        return;
    uint32_t first = made->keys.count, turn = (uint32_t)maker->world->simulation.turn;
    Manifold *manifolds = maker->shop->manifolds[turn].at + first;
    uint64_t *keys = made->keys.at + first;
    Link *links = made->links.at + first;
    for (uint32_t i = 0; i < count; i++) {
        const Reuse reuse = reuses[i];
        prefetch_lines_to_write(&manifolds[min_u32(i + 24, count - 1)], sizeof(Manifold));
        manifolds[i] = *past->links[reuse.last].manifold;
        manifolds[i].wear = reuse.wear;
        keys[i] = past->keys[reuse.last];
        links[i] = past->links[reuse.last];
        memcpy(links[i].bodies, reuse.places, sizeof reuse.places);
    }
    maker->shop->manifolds[turn].count = made->keys.count = made->links.count = first + count;
}

#endif
