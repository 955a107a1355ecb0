// What a step's manifolds take from the last step's: their forces, or where the bodies have barely
// moved, the whole manifold. The solver has then kept its gaps up to date.
#include "world/rigid_contacts.h"

// A manifold takes over the forces of one whose normal is within about 25 degrees.
#define SAME_NORMAL 0.9

// A manifold serves until its bodies have moved this far against each other, in units, the coming
// step included. That is well inside the margin in which it was looked for. For a small body the
// limit is a share of its thinness.
#define MOST_WEAR (MARGIN / 2)
#define MOST_WEAR_SHARE 0.1f

// Points have no names. Each old one leaves its force to the nearest new one, so that the sum is
// kept however they come and go.
static void take_forces(Manifold *manifold, int count, const Link *old) {
    for (int j = 0; j < old->point_count; j++) {
        const ManifoldPoint *from = &old->manifold->points[j];
        int nearest = 0;
        double least = (double)INFINITY;
        for (int i = 0; i < count && count > 1; i++) {
            Dvec apart = subtract(widen(manifold->points[i].arms[0]), widen(from->arms[0]));
            nearest = dot(apart, apart) < least ? i : nearest;
            least = lesser(least, dot(apart, apart));
        }
        manifold->points[nearest].force += from->force;
    }
    manifold->grip = narrow(add(widen(manifold->grip), widen(old->manifold->grip)));
    manifold->twist += count > 1 ? old->manifold->twist : 0;
}

static double distance_between(const Link *old, const Manifold *manifold, int count) {
    double least = (double)INFINITY;
    for (int i = 0; i < count; i++)
        least = lesser(least, length_of(subtract(widen(manifold->points[i].arms[0]),
                                                 widen(old->manifold->points[0].arms[0]))));
    return least;
}

// Of the manifolds that face as `old` did, the one with a point nearest to its first. Returns
// whether there was one.
static bool bequeath(const Link *old, Links heirs, Manifold *manifolds) {
    uint32_t heir = NONE;
    double least = (double)INFINITY;
    // Numbers past all reason may have overflowed, and must not live on.
    if (!is_solved(old) || !(old->manifold->impulse < INFINITY))
        return false;
    for (uint32_t i = 0; i < heirs.count; i++) {
        double alike = dot(widen(manifolds[i].normal), widen(old->manifold->normal));
        if (alike < SAME_NORMAL || !is_solved(&heirs.at[i]))
            continue;
        double unlike = heirs.count == 1
                            ? 0
                            : distance_between(old, &manifolds[i], heirs.at[i].point_count) +
                                  (1 - alike) * length_of(widen(old->manifold->points[0].arms[0]));
        heir = unlike < least ? i : heir;
        least = lesser(least, unlike);
    }
    if (heir != NONE)
        take_forces(&manifolds[heir], heirs.at[heir].point_count, old);
    return heir != NONE;
}

// A body that slides off one collider leaves the force that it had there to the next.
static void bequeath_ended(Maker *maker, const PairGroup *group, uint32_t first) {
    const Simulation *simulation = &maker->world->simulation;
    const Contacts *made = &maker->shop->contacts, *before = &simulation->last_contacts;
    Links all = {made->links.at + first, made->links.count - first};
    for (uint32_t i = group->last.first, next = first; i < group->last.end; i++) {
        while (next < made->keys.count && made->keys.at[next] < before->keys.at[i])
            next++;
        if (next == made->keys.count || made->keys.at[next] != before->keys.at[i])
            bequeath(&before->links.at[i], all,
                     maker->shop->manifolds[simulation->turn].at + first);
    }
}

void inherit_forces(Maker *maker, const PairGroup *group, uint32_t first) {
    const Simulation *simulation = &maker->world->simulation;
    const Contacts *made = &maker->shop->contacts, *before = &simulation->last_contacts;
    Manifold *manifolds = maker->shop->manifolds[simulation->turn].at;
    if (first == made->keys.count)
        return;
    if (!pair_is_dynamic(group->keys[0]))
        bequeath_ended(maker, group, first);
    Links all = {made->links.at + first, made->links.count - first};
    Manifold *all_manifolds = manifolds + first;
    for (uint32_t cursor = group->last.first; first < made->keys.count;) {
        uint64_t key = made->keys.at[first];
        while (cursor < group->last.end && before->keys.at[cursor] < key)
            cursor++;
        Links now = links_from(made, first, key), last = links_from(before, cursor, key);
        if (last.count == 0 && simulation->woken)
            last = links_of(maker->world, &(Contacts){0}, key);
        made->links.at[first].hint = last.count > 0 ? last.at->hint : 0;
        for (uint32_t i = 0; i < last.count; i++)
            if (!bequeath(&last.at[i], now, manifolds + first) && now.count < all.count)
                bequeath(&last.at[i], all, all_manifolds); // it may have joined a pool
        first += now.count;
    }
}

// No less than the distance between them.
static float blocks_between(Vec a, Vec b) {
    float from[DIM], to[DIM], sum = 0;
    memcpy(from, &a, sizeof from);
    memcpy(to, &b, sizeof to);
    for (int k = 0; k < DIM; k++)
        sum += fabsf(to[k] - from[k]);
    return sum;
}

// Whether a group's pairs are with static colliders that have not changed, and take in all the
// pairs that it had manifolds for.
static bool ground_is_as_it_was(const World *world, const PairGroup *group) {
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

float wear_of(const World *world, const PairGroup *group) {
    static const Course still = {.stir.is_known = true, .thinness = INFINITY};
    const Link *links = world->simulation.last_contacts.links.at;
    uint64_t key = group->keys[0];
    if (group->last.first == group->last.end || world->simulation.hook || world->dt == 0 ||
        (!pair_is_dynamic(key) && !ground_is_as_it_was(world, group)))
        return -1;
    const Course *a = course_of(world, world->solids.at[pair_self(key)].body);
    const Course *b =
        pair_is_dynamic(key) ? course_of(world, world->solids.at[pair_other(key)].body) : &still;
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

void reuse_manifolds(Maker *maker, const PairGroup *group, float wear) {
    const World *world = maker->world;
    const Simulation *simulation = &world->simulation;
    Workshop *shop = maker->shop;
    if (!shop_has_room(maker, group->last.end - group->last.first))
        return;
    for (uint32_t i = group->last.first; i < group->last.end; i++) {
        uint64_t key = simulation->last_contacts.keys.at[i];
        Link link = simulation->last_contacts.links.at[i];
        Manifold *manifold =
            &shop->manifolds[simulation->turn].at[shop->manifolds[simulation->turn].count++];
        *manifold = *link.manifold;
        manifold->wear = wear;
        place_link(world, key, &link);
        ARRAY_PUSH(shop->contacts.keys, key);
        ARRAY_PUSH(shop->contacts.links, link);
    }
}
