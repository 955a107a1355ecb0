// The parts of a snapshot that own something: names and geometry are shared, never copied.
#include "world/snapshot.h"

// Most of these records are as they were a few frames ago, so they are compared a run at a time.
enum { RUN = 64 };

// Whether the run from `first` on is the same in both. Padding that differs costs only time.
#define RUN_IS_SAME(to, from, first)                                                               \
    ((first) + RUN <= min_u32((to).count, (from).count) &&                                         \
     same_bytes((to).at + (first), (from).at + (first), RUN * sizeof *(to).at))

static bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

static void trade_name(Memory *memory, char *old, char *name) {
    if (old == name)
        return;
    tac_share_block(name);
    tac_release(memory, old);
}

static void copy_body(Memory *memory, World *to, const World *from, uint32_t slot) {
    bool had = slot < to->bodies.count, gets = slot < from->bodies.count;
    trade_name(memory, had ? to->bodies.at[slot].name : NULL,
               gets ? from->bodies.at[slot].name : NULL);
    if (gets)
        memcpy(&to->bodies.at[slot], &from->bodies.at[slot], sizeof(Body));
}

static void copy_collider(World *to, const World *from, uint32_t slot) {
    bool had = slot < to->colliders.count, gets = slot < from->colliders.count;
    Geometry *old = had ? to->colliders.at[slot].shape.geometry : NULL;
    Geometry *geometry = gets ? from->colliders.at[slot].shape.geometry : NULL;
    if (old != geometry) {
        TAC(shape_retain)(&(Shape){.geometry = geometry});
        TAC(shape_release)(&(Shape){.geometry = old});
    }
    if (gets)
        memcpy(&to->colliders.at[slot], &from->colliders.at[slot], sizeof(Collider));
}

void copy_owners(Memory *memory, World *to, const World *from) {
    uint32_t bodies = max_u32(to->bodies.count, from->bodies.count);
    for (uint32_t first = 0; first < bodies; first += RUN)
        if (!RUN_IS_SAME(to->bodies, from->bodies, first))
            for (uint32_t slot = first; slot < min_u32(first + RUN, bodies); slot++)
                copy_body(memory, to, from, slot);
    to->bodies.count = from->bodies.count;

    uint32_t colliders = max_u32(to->colliders.count, from->colliders.count);
    for (uint32_t first = 0; first < colliders; first += RUN)
        if (!RUN_IS_SAME(to->colliders, from->colliders, first))
            for (uint32_t slot = first; slot < min_u32(first + RUN, colliders); slot++)
                copy_collider(to, from, slot);
    to->colliders.count = from->colliders.count;

    for (int layer = 0; layer < TAC_MAX_LAYERS; layer++) {
        trade_name(memory, to->layer_names[layer], from->layer_names[layer]);
        to->layer_names[layer] = from->layer_names[layer];
    }
}
