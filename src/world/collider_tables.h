// Writing the tables of what few colliders have. Each is only as long as it has to be, so a value
// that is not the default needs room to be reserved first.
#ifndef TACTUS_WORLD_COLLIDER_TABLES_H
#define TACTUS_WORLD_COLLIDER_TABLES_H

#include "world/world.h"

static inline bool reserve_finish(World *world, uint32_t slot, const Finish *finish,
                                  tac_error *error) {
    return check_memory(all_zero(finish, sizeof *finish / sizeof(float)) ||
                            ARRAY_EXTEND(&world->memory, world->finishes, slot + 1),
                        error);
}

static inline void store_finish(World *world, uint32_t slot, const Finish *finish) {
    if (slot < world->finishes.count)
        world->finishes.at[slot] = *finish;
}

static inline bool scales(Vec scale) {
    return magnitude(subtract(scale_or_one(scale), all_of(1))) > 0;
}

static inline bool reserve_scaling(World *world, uint32_t slot, Vec scale, tac_error *error) {
    return check_memory(!scales(scale) || ARRAY_EXTEND(&world->memory, world->scalings, slot + 1),
                        error);
}

static inline void store_scaling(World *world, uint32_t slot, Shape shape, Vec scale) {
    shape.geometry = NULL;
    if (slot < world->scalings.count)
        world->scalings.at[slot] = scales(scale) ? (Scaling){shape, scale} : (Scaling){0};
}

static inline bool displaces(Pose offset) {
    return !all_zero(&offset.position, DIM) || !is_unturned(&offset.rotation);
}

static inline bool reserve_offset(World *world, uint32_t slot, Pose offset, tac_error *error) {
    if (!displaces(offset))
        return true;
    if (!check_memory(ARRAY_RESERVE(&world->memory, world->offsets, slot + 1), error))
        return false;
    while (world->offsets.count <= slot)
        ARRAY_PUSH(world->offsets, *no_offset());
    return true;
}

// It must read the same whether or not there was room for it.
static inline void store_offset(World *world, uint32_t slot, Pose offset) {
    if (slot < world->offsets.count)
        world->offsets.at[slot] =
            displaces(offset) ? (Pose){offset.position, rotation_normalized(offset.rotation)}
                              : *no_offset();
}

static inline bool reserve_data(World *world, uint32_t slot, const void *data, tac_error *error) {
    return check_memory(!data || ARRAY_EXTEND(&world->memory, world->collider_data, slot + 1),
                        error);
}

static inline void store_data(World *world, uint32_t slot, void *data) {
    if (slot < world->collider_data.count)
        world->collider_data.at[slot] = data;
}

#endif
