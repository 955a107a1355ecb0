// The parts of a snapshot that own something: names and geometry are shared, never copied. Most are
// as they were a few frames ago, and then their counts of owners are not even read.
#include "world/snapshot.h"

static void trade_name(Memory *memory, char *old, char *name) {
    if (old == name)
        return;
    tac_share_block(name);
    tac_release(memory, old);
}

static void trade_geometry(Geometry *old, Geometry *geometry) {
    if (old == geometry)
        return;
    TAC(shape_retain)(&(Shape){.geometry = geometry});
    TAC(shape_release)(&(Shape){.geometry = old});
}

static void copy_bodies(Memory *memory, World *to, const World *from) {
    uint32_t had = to->bodies.count, gets = from->bodies.count;
    Body *old = to->bodies.at;
    const Body *bodies = from->bodies.at;
    for (uint32_t slot = 0; slot < gets; slot++) {
        trade_name(memory, slot < had ? old[slot].name : NULL, bodies[slot].name);
        memcpy(&old[slot], &bodies[slot], sizeof *old);
    }
    for (uint32_t slot = gets; slot < had; slot++)
        trade_name(memory, old[slot].name, NULL);
    to->bodies.count = gets;
}

static void copy_colliders(World *to, const World *from) {
    uint32_t had = to->colliders.count, gets = from->colliders.count;
    Collider *old = to->colliders.at;
    const Collider *colliders = from->colliders.at;
    for (uint32_t slot = 0; slot < gets; slot++) {
        trade_geometry(slot < had ? old[slot].shape.geometry : NULL,
                       colliders[slot].shape.geometry);
        memcpy(&old[slot], &colliders[slot], sizeof *old);
    }
    for (uint32_t slot = gets; slot < had; slot++)
        trade_geometry(old[slot].shape.geometry, NULL);
    to->colliders.count = gets;
}

void copy_owners(Memory *memory, World *to, const World *from) {
    copy_bodies(memory, to, from);
    copy_colliders(to, from);
}
