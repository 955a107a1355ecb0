#include "world/world.h"

bool reserve_character(World *world, uint32_t slot) {
    return slot_set_reserve(&world->memory, &world->characters.bodies, slot + 1);
}

void refresh_character(World *world, uint32_t slot, bool active) {
    slot_set_put(&world->characters.bodies, slot, active);
}

void character_teleported(World *world, uint32_t slot) { (void)world, (void)slot; }

void character_steered(World *world, uint32_t slot) { (void)world, (void)slot; }

bool character_stands_on(const World *world, uint32_t slot, uint32_t ground) {
    (void)world, (void)slot, (void)ground;
    return false;
}

Vec character_tried_velocity(const World *world, uint32_t slot) {
    return world->motions.at[slot].velocity;
}

bool move_characters(World *world, float dt) {
    (void)world, (void)dt;
    return true;
}

void unmove_characters(World *world) { (void)world; }

void free_characters(World *world) {
    slot_set_free(&world->memory, &world->characters.bodies);
    ARRAY_FREE(&world->memory, world->characters.bumps);
}
