// The forces that a step's manifolds take over from the last step's.
#include "world/rigid/contacts.h"

// A manifold takes over the forces of one whose normal is within about 25 degrees.
#define SAME_NORMAL 0.9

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
