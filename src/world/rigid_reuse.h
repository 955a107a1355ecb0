// Where bodies have barely moved, the last step's manifolds serve again. The solver has kept their
// gaps up to date.
#ifndef TACTUS_WORLD_RIGID_REUSE_H
#define TACTUS_WORLD_RIGID_REUSE_H

#include "world/rigid_contacts.h"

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

// Whether a group's pairs are with static inline colliders that have not changed, and take in all
// the pairs that it had manifolds for.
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

// If a group's bodies have barely moved since its manifolds were made, returns how far they have.
// Otherwise it returns a negative number.
static inline float wear_of(const World *world, const PairGroup *group) {
    static const Course still = {.stir.is_known = true, .thinness = INFINITY};
    const Link *links = world->simulation.last_contacts.links.at;
    bool on_ground = group->places[1] == NONE;
    if (group->last.first == group->last.end || world->simulation.hook || world->dt == 0 ||
        (on_ground && !ground_is_as_it_was(world, group)))
        return -1;
    const Course *a = &world->simulation.courses.at[group->places[0]];
    const Course *b = on_ground ? &still : &world->simulation.courses.at[group->places[1]];
    float wear = links[group->last.first].manifold->wear + a->stir.sway + b->stir.sway +
                 blocks_between(a->stir.motion, b->stir.motion);
    float coming = blocks_between(a->motion, b->motion) + a->sway + b->sway;
    bool serves = a->stir.is_known && b->stir.is_known &&
                  wear + coming < (float)MOST_WEAR * world->unit &&
                  wear < MOST_WEAR_SHARE * min_float(a->thinness, b->thinness);
    for (uint32_t i = group->last.first; i < group->last.end; i++)
        serves = serves && links[i].point_count > 0 && links[i].manifold->impulse < INFINITY;
    return serves ? wear : -1;
}

// Adds those manifolds to the workshop again.
static inline void reuse_manifolds(Maker *maker, const PairGroup *group, float wear) {
    const Contacts *last = &maker->world->simulation.last_contacts;
    Contacts *made = &maker->shop->contacts;
    if (!shop_has_room(maker, group->last.end - group->last.first))
        return;
    uint32_t count = made->keys.count;
    Manifold *manifolds = maker->shop->manifolds[maker->world->simulation.turn].at;
    for (uint32_t i = group->last.first; i < group->last.end; i++, count++) {
        manifolds[count] = *last->links.at[i].manifold;
        manifolds[count].wear = wear;
        made->keys.at[count] = last->keys.at[i];
        made->links.at[count] = last->links.at[i];
        memcpy(made->links.at[count].bodies, group->places, sizeof group->places);
    }
    maker->shop->manifolds[maker->world->simulation.turn].count = made->keys.count =
        made->links.count = count;
}

#endif
