// One manifold: from points in the world to what the solver takes.
#include "world/rigid/contacts.h"

#define DEFAULT_FRICTION 0.6f

Vec surface_velocity_of(const World *world, uint64_t key) {
    Dvec slip = zero_vector();
    for (int side = 0; side < 2; side++) {
        uint32_t slot = side == 0 ? pair_self(key) : pair_other(key);
        Vec own = finish_of(world, slot).material.surface_velocity;
        if (!all_zero(&own, DIM))
            slip = advance(slip, body_direction(world, slot, own), 2 * side - 1);
    }
    return narrow(slip);
}

static void mix_materials(const World *world, uint64_t key, Manifold *manifold) {
    manifold->friction = DEFAULT_FRICTION;
    if (world->finishes.count == 0)
        return;
    Material a = finish_of(world, pair_self(key)).material,
             b = finish_of(world, pair_other(key)).material;
    manifold->friction = (float)sqrt((double)or_default(a.friction, DEFAULT_FRICTION) *
                                     (double)or_default(b.friction, DEFAULT_FRICTION));
    manifold->restitution = max_float(max_float(a.restitution, b.restitution), 0);
    manifold->slip = surface_velocity_of(world, key);
}

// The solver sees a kinematic body as a still one whose surface moves.
static void add_drift(const World *world, uint32_t body, const Draft *draft, Manifold *manifold) {
    Dvec mean = zero_vector();
    for (int i = 0; i < draft->count; i++) {
        Dvec velocity = velocity_of_point(world, body, draft->points[i].position);
        manifold->points[i].drift = (float)dot(velocity, draft->normal);
        mean = advance(mean, velocity, 1.0 / draft->count);
    }
    manifold->slip = narrow(add(widen(manifold->slip), mean));
    manifold->twist_slip =
        (float)spin_about_normal(widen_spin(world->motions.at[body].spin), draft->normal);
}

// Shapes that are apart each get the point on their own surface.
static void place_points(const Draft *draft, const Dvec centres[2], float skin,
                         Manifold *manifold) {
    manifold->end_gap = INFINITY;
    for (int i = 0; i < draft->count; i++) {
        const NearPoint *point = &draft->points[i];
        Dvec half = times(draft->normal, greater(point->gap, 0) / 2);
        manifold->points[i] =
            (ManifoldPoint){{narrow(subtract(subtract(point->position, half), centres[0])),
                             narrow(subtract(add(point->position, half), centres[1]))},
                            (float)point->gap - skin};
        if ((float)point->gap < manifold->end_gap) {
            manifold->end_gap = (float)point->gap;
            manifold->where = narrow(add(add(point->position, half), draft->slide));
        }
    }
}

// A character weighs on what it stands on, but does not pin it down.
static bool is_underfoot(const World *world, const Solid *self, const Solid *other) {
    return other->type == TAC_CHARACTER && character_stands_on(world, other->body, self->body);
}

void add_manifold(Maker *maker, const Draft *draft) {
    const World *world = maker->world;
    Workshop *shop = maker->shop;
    int turn = world->simulation.turn;
    if (!shop_has_room(maker, 1))
        return;
    const Solid *self = &world->solids.at[pair_self(draft->key)];
    const Solid *other = &world->solids.at[pair_other(draft->key)];
    bool both = pair_is_dynamic(draft->key);
    const Course *own = course_of(world, self->body),
                 *second = both ? course_of(world, other->body) : own;
    Manifold *manifold = &shop->manifolds[turn].at[shop->manifolds[turn].count++];
    static const Manifold blank; // copying this is quicker than what gcc does to zero one
    *manifold = blank;
    manifold->normal = narrow(draft->normal);
    memcpy(manifold->parts, draft->parts, sizeof manifold->parts);
    place_points(draft, (Dvec[]){own->centre, second->centre},
                 own->skin + (both ? second->skin : 0), manifold);
    mix_materials(world, draft->key, manifold);
    if (!both && slot_set_has(&world->movers, other->body))
        add_drift(world, other->body, draft, manifold);
    ARRAY_PUSH(shop->contacts.keys, draft->key);
    Link *link = &shop->contacts.links.at[shop->contacts.links.count++];
    *link = (Link){.point_count = (uint8_t)(is_underfoot(world, self, other) ? 0 : draft->count),
                   .bouncy = manifold->restitution > 0,
                   .pool_offset = draft->pool_offset};
    find_places(world, draft->key, link->bodies);
}
