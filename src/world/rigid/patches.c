// From patches to manifolds. Those that lie on one ground, made of several colliders, are solved as
// one: solved apart, each would tip the body a little, and its seams would be felt.
#include "world/rigid/patches.h"

static bool same_vector(Vec a, Vec b) { return magnitude(subtract(widen(a), widen(b))) == 0; }

static bool is_one_ground(const World *world, uint64_t key, uint64_t other_key) {
    const Solid *a = &world->solids.at[pair_other(key)],
                *b = &world->solids.at[pair_other(other_key)];
    Material first = finish_of(world, pair_other(key)).material,
             second = finish_of(world, pair_other(other_key)).material;
    bool move_as_one = (a->type == TAC_STATIC && b->type == TAC_STATIC) ||
                       (a->type == TAC_KINEMATIC && a->body == b->body);
    return move_as_one && first.friction == second.friction &&
           first.restitution == second.restitution &&
           same_vector(surface_velocity_of(world, key), surface_velocity_of(world, other_key));
}

static bool can_join(const World *world, const uint64_t *keys, const ContactPatch *first,
                     const ContactPatch *patch) {
    return patch->owner > first->owner && patch->pool == NONE &&
           dot(patch->normal, first->normal) > ONE_NORMAL &&
           is_one_ground(world, keys[first->owner], keys[patch->owner]);
}

// Adds a pool for `first` and the patches that can join it, if any can. A hook must be free to
// treat each collider in its own way.
static void add_pool(Maker *maker, const uint64_t *keys, ContactPatch *first) {
    const World *world = maker->world;
    ContactPatch *patches = maker->shop->patches.at;
    uint32_t count = maker->shop->patches.count, joiner = 0;
    // A patch makes three links at most, and a link can only refer so far back.
    if (world->simulation.hook || first->pool != NONE || count > UINT16_MAX / 3)
        return;
    while (joiner < count && !can_join(world, keys, first, &patches[joiner]))
        joiner++;
    if (joiner == count)
        return;
    ContactPatch pool = *first;
    for (uint32_t i = joiner; i < count; i++) {
        if (!can_join(world, keys, first, &patches[i]))
            continue;
        for (int k = 0; k < patches[i].count; k++)
            add_to_patch(world, &pool, patches[i].points[k]);
    }
    thin_out_patch(world, &pool);
    if (pool.count > MAX_CONTACT_POINTS)
        return;
    first->pool = maker->shop->contacts.links.count;
    for (uint32_t i = joiner; i < count; i++)
        if (can_join(world, keys, first, &patches[i]))
            patches[i].pool = first->pool;
    add_manifold(maker, &(Draft){keys[first->owner], pool.normal, pool.points, pool.count});
}

static void add_patch(Maker *maker, uint64_t key, ContactPatch *patch) {
    thin_out_patch(maker->world, patch);
    Draft draft = {key, patch->normal, patch->points, .parts = {patch->parts[0], patch->parts[1]},
                   .slide = patch->slide};
    int left = patch->count;
    do {
        draft.count = left < MAX_CONTACT_POINTS ? left : MAX_CONTACT_POINTS;
        draft.pool_offset =
            patch->pool == NONE ? 0 : (uint16_t)(maker->shop->contacts.links.count - patch->pool);
        add_manifold(maker, &draft);
        draft.points += draft.count;
        left -= draft.count;
    } while (left > 0);
}

void add_patches(Maker *maker, const uint64_t *keys, uint32_t count) {
    Workshop *shop = maker->shop;
    for (uint32_t owner = 0; owner < count; owner++) {
        for (uint32_t i = 0; i < shop->patches.count; i++) {
            if (shop->patches.at[i].owner != owner)
                continue;
            if (owner + 1 < count)
                add_pool(maker, keys, &shop->patches.at[i]);
            add_patch(maker, keys[owner], &shop->patches.at[i]);
        }
    }
}
