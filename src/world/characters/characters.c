// A character between steps: its velocity and its report, and the public calls.
#include "geometry/near.h"
#include "world/characters/body.h"

// In units. A floor that the game puts right by less than this still carries what stands on it.
#define FLOOR_REACH 0.1

bool reserve_character(World *world, uint32_t slot) {
    Characters *characters = &world->characters;
    uint32_t threads = (uint32_t)world->broad.jobs.threads.count;
    return slot_set_reserve(&world->memory, &characters->bodies, slot + 1) &&
           ARRAY_EXTEND(&world->memory, characters->all, slot + 1) &&
           ARRAY_EXTEND(&world->memory, characters->benches, threads);
}

void free_characters(World *world) {
    Characters *characters = &world->characters;
    for (uint32_t i = 0; i < characters->benches.count; i++) {
        ARRAY_FREE(&world->memory, characters->benches.at[i].limbs);
        ARRAY_FREE(&world->memory, characters->benches.at[i].bumps);
        ARRAY_FREE(&world->memory, characters->benches.at[i].old_bumps);
    }
    slot_set_free(&world->memory, &characters->bodies);
    ARRAY_FREE(&world->memory, characters->bumps);
    ARRAY_FREE(&world->memory, characters->all);
    ARRAY_FREE(&world->memory, characters->benches);
    ARRAY_FREE(&world->memory, characters->queue);
}

void show_velocity(World *world, uint32_t slot) {
    const Stance *stance = &character_of(world, slot)->now;
    Dvec up = up_for(world, slot);
    world->motions.at[slot].velocity =
        narrow(advance(across(widen(stance->walk), up), up, dot(widen(stance->flight), up)));
}

void character_steered(World *world, uint32_t slot) {
    Stance *stance = &character_of(world, slot)->now;
    Dvec up = up_for(world, slot), velocity = widen(world->motions.at[slot].velocity);
    double rise = upward_part(velocity, up);
    stance->walk = narrow(across(velocity, up));
    if (rise != 0 || stance->is_new)
        stance->flight = narrow(advance(across(widen(stance->flight), up), up, rise));
    show_velocity(world, slot);
}

void refresh_character(World *world, uint32_t slot, bool active) {
    slot_set_put(&world->characters.bodies, slot, active);
    character_of(world, slot)->now = (Stance){.is_new = true};
    if (active)
        character_steered(world, slot);
}

void character_teleported(World *world, uint32_t slot) {
    Stance *stance = &character_of(world, slot)->now;
    Dvec position = widen(world->motions.at[slot].now.pose.position);
    if (magnitude(subtract(position, widen(stance->report.position))) == 0)
        return; // games often copy every pose in each frame
    Dvec up = up_for(world, slot);
    *stance =
        (Stance){stance->walk, narrow(times(up, dot(widen(stance->flight), up))), .is_new = true};
}

static bool is_within_reach(const World *world, uint32_t collider, Vec point) {
    const Shape speck = {.kind = TAC_SHAPE_BALL};
    Placed floor = placed_solid(world, collider);
    double reach = world_length(world, FLOOR_REACH) + 1e-6 * magnitude(widen(point));
    return find_nearest_pieces(&(Placed){&speck, frame_at(widen(point))}, &floor, reach, reach)
               .apart.distance < reach;
}

void floor_changed(World *world, uint32_t collider) {
    const PairTable *table = &world->touching;
    if (world->characters.bodies.slots.count == 0)
        return;
    for (uint32_t link = pair_table_first(table, collider); link != NONE;
         link = pair_table_next(table, link)) {
        const Solid *other = &world->solids.at[table->pairs.at[link / 2].slots[1 - link % 2]];
        if (other->type != TAC_CHARACTER)
            continue;
        Stance *stance = &character_of(world, other->body)->now;
        if (stance->report.on_floor && slot_of_party(&stance->report.floor.other) == collider)
            stance->floor_has_left = !is_within_reach(world, collider, stance->report.floor.point);
    }
}

bool character_stands_on(const World *world, uint32_t slot, uint32_t ground) {
    uint32_t floor = floor_of(world, &character_of(world, slot)->now);
    return floor != NONE && world->solids.at[floor].body == ground;
}

Vec character_tried_velocity(const World *world, uint32_t slot) {
    return character_of(world, slot)->now.tried;
}

static bool find_character(const World *world, BodyHandle body, uint32_t *slot, tac_error *error) {
    return find_body(world, body, "character", slot, error) &&
           (world->bodies.at[*slot].type == TAC_CHARACTER ||
            tac_fail(error, TAC_ERROR_ARGUMENT, "character is a body of another type"));
}

Move TAC(character_get)(const World *world, BodyHandle character, TAC(bump) *bumps,
                        size_t capacity) {
    tac_error error;
    uint32_t slot;
    if (!find_character(world, character, &slot, &error) ||
        !check_array(bumps, capacity, "bumps", &error))
        return refuse(world, __func__, &error), (Move){0};
    const Stance *stance = &character_of(world, slot)->now;
    Move report = stance->report;
    report.position = world->motions.at[slot].now.pose.position;
    for (size_t i = 0; i < report.bump_count && i < capacity; i++)
        bumps[i] = world->characters.benches.at[stance->task].bumps.at[stance->first_bump + i];
    return report;
}

tac_status TAC(character_drop)(World *world, BodyHandle character) {
    tac_error error;
    uint32_t slot;
    if (!find_character(world, character, &slot, &error))
        return refuse(world, __func__, &error);
    character_of(world, slot)->now.drops = true;
    return TAC_OK;
}

static bool check_move(const Shape *shape, const Pose *pose, const TAC(move_desc) *desc,
                       tac_error *error) {
    return CHECK_RESERVED(desc, "desc", error) && check_placement(shape, pose, error) &&
           (is_convex(shape) || tac_fail(error, TAC_ERROR_ARGUMENT, "shape is not convex")) &&
           check_vec(desc->motion, "desc.motion", error) && check_vec(desc->up, "desc.up", error) &&
           check_gait(desc->gait, "desc.gait", error);
}

static bool sieve_for(const World *world, const TAC(move_desc) *desc, Sieve *sieve,
                      tac_error *error) {
    tac_error cause;
    if (make_sieve(world, desc->filter, TAC_TRIGGERS_SKIP, sieve, &cause))
        return true;
    tac_fail(error, cause.status, "desc.%s", cause.message);
    return false;
}

Move TAC(world_move)(const World *world, const Shape *shape, Pose pose, const TAC(move_desc) *desc,
                     TAC(bump) *bumps, size_t capacity) {
    tac_error error;
    Mover mover; // not zeroed: it is large
    if (!check_pointer(world, "world", &error) || !check_pointer(desc, "desc", &error) ||
        !sieve_for(world, desc, &mover.sieve, &error) || !check_move(shape, &pose, desc, &error) ||
        !check_array(bumps, capacity, "bumps", &error))
        return refuse(world, __func__, &error), (Move){pose.position};
    Placed placed = place(shape, (Pose){.rotation = pose.rotation});
    Limb limb = {convex_of(&placed), .blocked_by = TAC_ALL_LAYERS};
    mover.body = NONE;
    start_mover(&mover, &limb, 1, widen(pose.position), normalized(widen(desc->up)), desc->gait);
    mover.bumps = bumps;
    mover.bump_capacity = capacity;
    return run_mover(&mover, (Intent){widen(desc->motion), desc->was_on_floor, desc->drop});
}
