// Finding the manifolds of a step, and reading them afterward.
#ifndef TACTUS_WORLD_RIGID_CONTACTS_H
#define TACTUS_WORLD_RIGID_CONTACTS_H

#include "geometry/near.h"
#include "world/rigid/rigid.h"

// A collider of an awake body, and any other. A collider's pairs with immovable ones sort first and
// together, which lets the seams between those be seen.
static inline uint64_t solver_key(uint32_t self, uint32_t other, bool other_is_dynamic) {
    return (uint64_t)self << 32 | (uint32_t)other_is_dynamic << 31 | other;
}

static inline uint32_t pair_self(uint64_t key) { return (uint32_t)(key >> 32); }
static inline uint32_t pair_other(uint64_t key) { return (uint32_t)key & INT32_MAX; }
static inline bool pair_is_dynamic(uint64_t key) { return key >> 31 & 1; }

// The key of two colliders, one of which at least is a dynamic body's. Seams are seen on the side
// of `other`, so a concave shape goes there if it can.
static inline uint64_t solver_key_of(const World *world, uint32_t a, uint32_t b) {
    const Solid *solids = world->solids.at;
    uint32_t low = min_u32(a, b), high = a ^ b ^ low;
    bool both = solids[a].type == solids[b].type;
    bool swap = both ? !is_convex(&solids[low].shape) && is_convex(&solids[high].shape)
                     : solids[low].type != TAC_DYNAMIC;
    return solver_key(swap ? high : low, swap ? low : high, both);
}

// The links of one pair.
typedef struct {
    const Link *at;
    uint32_t count;
} Links;

// The place of the first key that is not below `key`.
#define first_key_from INTERNAL(first_key_from)
uint32_t first_key_from(const U64Array *keys, uint64_t key);

static inline Links links_from(const Contacts *contacts, uint32_t first, uint64_t key) {
    uint32_t end = first;
    while (end < contacts->keys.count && contacts->keys.at[end] == key)
        end++;
    return end > first ? (Links){contacts->links.at + first, end - first} : (Links){0};
}

// A pair's links in `contacts`, or else in the island that it sleeps in or has just left.
#define links_of INTERNAL(links_of)
Links links_of(const World *world, const Contacts *contacts, uint64_t key);

// pairs.c: fills in Simulation.pairs, and wakes what the bodies are about to touch.
#define find_solver_pairs INTERNAL(find_solver_pairs)
bool find_solver_pairs(World *world);

// How the second collider of a pair is about to move from the first.
typedef struct {
    Dvec motion;  // of the first, as the second sees it
    double slack; // the gap that turning, or a surprise, can close
} Approach;

#define approach_of INTERNAL(approach_of)
Approach approach_of(const World *world, uint64_t key);

// The velocity that a point of a body which is not dynamic has.
#define velocity_of_point INTERNAL(velocity_of_point)
Dvec velocity_of_point(const World *world, uint32_t body, Dvec point);

// contacts.c: fills in Simulation.contacts.
#define make_contacts INTERNAL(make_contacts)
bool make_contacts(World *world);

// One task's making of manifolds.
typedef struct {
    const World *world;
    Workshop *shop;
    Memory *memory;
} Maker;

// Points of one pair along one normal.
typedef struct {
    uint64_t key;
    Dvec normal;
    const NearPoint *points; // in the world; with none, the pair is near but does not block
    int count;
    uint32_t parts[2];
    uint16_t pool_offset; // see Link
    Dvec slide;           // across the normal, from the points to where a quick shape will strike
} Draft;

// manifold.c: adds a manifold to the workshop, but does not yet give it its forces.
#define add_manifold INTERNAL(add_manifold)
void add_manifold(Maker *maker, const Draft *draft);

// Of the second collider's surface, less that of the first.
#define surface_velocity_of INTERNAL(surface_velocity_of)
Vec surface_velocity_of(const World *world, uint64_t key);

// Some pairs that have their manifolds made together: one, or a collider's with immovable ones.
typedef struct {
    const uint64_t *keys;
    uint32_t count;
    Slice last;         // their contacts in the last step
    uint32_t places[2]; // of their bodies
} PairGroup;

// Makes room in the workshop for more manifolds, or marks it as failed.
static inline bool shop_has_room(Maker *maker, uint32_t more) {
    Workshop *shop = maker->shop;
    shop->failed =
        shop->failed ||
        !ARRAY_ROOM(maker->memory, shop->manifolds[maker->world->simulation.turn], more) ||
        !ARRAY_ROOM(maker->memory, shop->contacts.keys, more) ||
        !ARRAY_ROOM(maker->memory, shop->contacts.links, more);
    return !shop->failed;
}

// heritage.c: gives the workshop's manifolds from `first` on, which are a group's, the forces
// of the last step's.
#define inherit_forces INTERNAL(inherit_forces)
void inherit_forces(Maker *maker, const PairGroup *group, uint32_t first);

// ground.c: the manifolds of some pairs with the same first collider, of any shapes.
#define add_piecewise_manifolds INTERNAL(add_piecewise_manifolds)
void add_piecewise_manifolds(Maker *maker, const uint64_t *keys, uint32_t count);

// Whether a piece of a collider that is solid only from `one_way` stops a shape, which was already
// `sunk` this far into one that did.
static inline bool one_way_blocks(const World *world, Dvec one_way, const Separation *apart,
                                  double sunk) {
    return dot(apart->normal, one_way) < -0.25 &&
           apart->distance > -sunk - 2 * world_length(world, SLOP);
}

// The solver brakes for a contact one substep ahead, so it looks up to this many steps on.
#define LOOK_AHEAD 2

// Whether shapes that would cross the plane between their nearest points may yet miss each other,
// since they also slide along it. `radius` is how round they are there.
static inline bool may_miss(const World *world, Dvec motion, Dvec normal, double gap,
                            double radius) {
    double closing = dot(motion, normal), square = dot(motion, motion),
           across = square - closing * closing;
    double flush = 2 * world_length(world, FLUSH);
    return gap > flush && LOOK_AHEAD * closing > gap && across > flush * flush &&
           across * (radius + gap) * (radius + gap) > square * radius * radius;
}

// The point of a piece of a body that must never get through the level.
static inline Dvec heart_of(const Convex *piece, Dvec centre) {
    return convex_contains(piece, centre, 1e-6 * convex_size(piece)) ? centre
                                                                     : convex_inner_point(piece);
}

// A pair's bodies as the solver numbers them, which changes from step to step.
static inline void find_places(const World *world, uint64_t key, uint32_t found[2]) {
    const uint32_t *places = world->simulation.awake.places.at;
    found[0] = places[world->solids.at[pair_self(key)].body];
    found[1] = pair_is_dynamic(key) ? places[world->solids.at[pair_other(key)].body] : NONE;
}

static inline const Course *course_of(const World *world, uint32_t body) {
    return &world->simulation.courses.at[world->simulation.awake.places.at[body]];
}

#endif
