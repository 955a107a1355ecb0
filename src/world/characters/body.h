// What the files that move bodies of type TAC_CHARACTER share.
#ifndef TACTUS_WORLD_CHARACTERS_BODY_H
#define TACTUS_WORLD_CHARACTERS_BODY_H

#include "world/characters/mover.h"

static inline Character *character_of(const World *world, uint32_t slot) {
    return &world->characters.all.at[slot];
}

static inline Dvec gravity_on(const World *world, uint32_t slot) {
    return times(widen(world->gravity),
                 (double)or_default(physics_of(world, slot).gravity_scale, 1));
}

static inline Dvec up_for(const World *world, uint32_t slot) {
    return normalized(negated(gravity_on(world, slot)));
}

// Sets where a character is, but does not yet place its colliders.
static inline void set_exact_position(World *world, uint32_t slot, Dvec position) {
    put_exactly(&world->motions.at[slot].now, position);
}

// The collider that a character stood on, or NONE if there was none or it is gone.
static inline uint32_t floor_of(const World *world, const Stance *stance) {
    const Party *floor = &stance->report.floor.other;
    bool is_there = stance->report.on_floor && !stance->floor_has_left &&
                    handle_lives(&world->collider_handles, floor->collider.id) &&
                    broad_has(&world->broad, slot_of_party(floor));
    return is_there ? slot_of_party(floor) : NONE;
}

// The character that one stood on when this step began, or NONE.
static inline uint32_t carrier_of(const World *world, uint32_t slot) {
    uint32_t floor = floor_of(world, &character_of(world, slot)->before);
    return floor != NONE && world->solids.at[floor].type == TAC_CHARACTER
               ? world->solids.at[floor].body
               : NONE;
}

// Sets the velocity that tac2_body_get() reports.
#define show_velocity INTERNAL(show_velocity)
void show_velocity(World *world, uint32_t slot);

// Starts a mover where the character is. Returns false if nothing can block it, for it has no solid
// collider, or if `bench` has failed.
#define embody INTERNAL(embody)
bool embody(const World *world, uint32_t slot, Workbench *bench, Mover *mover);

// Has the bodies that moved in this step carry and push one character.
#define ride INTERNAL(ride)
void ride(World *world, uint32_t slot, Workbench *bench);

// Has the characters that were pushed push those in their way. Their colliders are placed.
#define pass_on_pushes INTERNAL(pass_on_pushes)
bool pass_on_pushes(World *world);

// Works out a character's own move, once it has been carried by `carry`, and returns where it ends.
#define take_turn INTERNAL(take_turn)
Dvec take_turn(World *world, uint32_t slot, uint32_t task, Dvec carry);

#endif
