// The pairs of colliders that touch: finding how they have changed, and the events that say so.
#ifndef TACTUS_WORLD_CONTACTS_H
#define TACTUS_WORLD_CONTACTS_H

#include "world/world.h"

// A pair of colliders and its kind, as a number that sorts in the order of the events.
static inline uint64_t change_key(uint32_t self, uint32_t other, bool trigger) {
    return (uint64_t)self << 32 | other << 1 | trigger;
}

static inline uint32_t key_self(uint64_t key) { return (uint32_t)(key >> 32); }
static inline uint32_t key_other(uint64_t key) { return (uint32_t)key >> 1; }
static inline bool key_trigger(uint64_t key) { return key & 1; }

// The key of a touching pair, seen from the side of it that `link` is on.
static inline uint64_t key_of_link(const World *world, uint32_t link) {
    const uint32_t *slots = world->touching.pairs.at[link / 2].slots;
    return change_key(slots[link % 2], slots[1 - link % 2], world->touches.at[link / 2].trigger);
}

// The broad phase has seen to the layers; this sees to the other rules.
static inline bool may_report(const World *world, const Solid *a, const Solid *b,
                              bool any_excluded) {
    return a->body != b->body && (a->type | b->type) != TAC_STATIC &&
           !(any_excluded && bodies_excluded(world, a->body, b->body));
}

static inline Pair pair_of_solids(const Solid *a, const Solid *b) {
    return (Pair){&a->shape, &b->shape, a->pose, b->pose};
}

// Tests the broad phase's pairs, adds their number to `tests`, and lists those that began and
// ended. It changes nothing that a user can see.
#define find_changes INTERNAL(find_changes)
bool find_changes(World *world, size_t *tests);

// Makes the events of those changes, and applies them, or returns false with nothing changed.
#define commit_changes INTERNAL(commit_changes)
bool commit_changes(World *world);

// Makes an event of each key, with the contact that the pair has now. `types` is TAC_ENTER or
// TAC_STAY.
#define describe_touches INTERNAL(describe_touches)
void describe_touches(const World *world, const uint64_t *keys, uint32_t count, unsigned types,
                      Event *events);

// Returns how many pairs a body's colliders are in, and unless `keys` is null, writes each one's
// key with that collider first.
#define list_body_keys INTERNAL(list_body_keys)
uint32_t list_body_keys(const World *world, uint32_t body, uint64_t *keys);

#endif
