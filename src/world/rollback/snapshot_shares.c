// The parts of a snapshot that own something: names and geometry are shared, never copied. Most are
// as they were a few frames ago, and then their counts of owners are not even read.
#include "world/rollback/snapshot.h"

static Geometry *geometry_of(const World *world, uint32_t slot) {
    return slot < world->solids.count ? world->solids.at[slot].shape.geometry : NULL;
}

void trade_shares(Memory *memory, const World *to, const World *from) {
    for (uint32_t slot = 0; slot < max_u32(to->names.count, from->names.count); slot++) {
        if (name_of(to, slot) == name_of(from, slot))
            continue;
        tac_share_block(name_of(from, slot));
        tac_release(memory, name_of(to, slot));
    }
    for (uint32_t slot = 0; slot < max_u32(to->solids.count, from->solids.count); slot++) {
        if (geometry_of(to, slot) == geometry_of(from, slot))
            continue;
        TAC(shape_retain)(&(Shape){.geometry = geometry_of(from, slot)});
        TAC(shape_release)(&(Shape){.geometry = geometry_of(to, slot)});
    }
}
