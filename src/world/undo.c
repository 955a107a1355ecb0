#include "world/undo.h"

#include "world/rigid/rigid.h"

// A collider that counts as changed wakes what sleeps beside it, so a failed step must not leave
// one so.
static bool note_colliders(World *world, const U32Array *bodies) {
    Undo *undo = &world->undo;
    for (uint32_t i = 0; i < bodies->count; i++) {
        for (uint32_t slot = world->bodies.at[bodies->at[i]].first_collider; slot != NONE;
             slot = world->colliders.at[slot].next) {
            if (!ARRAY_ROOM(&world->memory, undo->last_moves, 1))
                return false;
            ARRAY_PUSH(undo->last_moves, (LastMove){slot, world->broad.last_moves.at[slot]});
        }
    }
    return true;
}

bool prepare_undo(World *world) {
    Undo *undo = &world->undo;
    const U32Array *aiming = &world->targets.bodies.slots;
    undo->woken = world->simulation.woken;
    undo->moves = world->broad.moves;
    undo->mover_removals = world->movers.removals;
    undo->last_moves.count = undo->aims.count = 0;
    if (!ARRAY_RESERVE(&world->memory, undo->aims, aiming->count))
        return false;
    return note_colliders(world, aiming) && note_colliders(world, &world->characters.bodies.slots);
}

static void unaim(World *world) {
    const U32Array *aiming = &world->targets.bodies.slots;
    for (uint32_t i = world->undo.aims.count; i-- > 0;) {
        Motion *motion = &world->motions.at[aiming->at[i]];
        motion->velocity = world->undo.aims.at[i].velocity;
        motion->spin = world->undo.aims.at[i].spin;
        refresh_mover(world, aiming->at[i]);
        if (world->undo.aims.at[i].place != NONE)
            slot_set_swap(&world->movers, aiming->at[i], world->undo.aims.at[i].place);
    }
}

static void unchange(World *world, uint32_t slot) {
    refresh_carried(world, slot);
    world->broad.last_moves.at[slot] = world->broad.frame - FRAME_STEP;
}

// The last to wake is the first to sleep again, which leaves the awake bodies in their order.
static void unwake(World *world) {
    Simulation *simulation = &world->simulation;
    for (; simulation->woken != world->undo.woken;
         simulation->woken = simulation->woken->next_woken) {
        const Island *island = simulation->woken;
        for (uint32_t i = island->body_count; i-- > 0;) {
            slot_set_remove(&simulation->awake, island->bodies[i]);
            simulation->awake.removals--;
            simulation->sleepers++;
            simulation->rigids.at[island->bodies[i]].asleep = true;
            for_each_collider(world, island->bodies[i], unchange);
        }
    }
}

void finish_undo(World *world) {
    const Undo *undo = &world->undo;
    unaim(world);
    world->movers.removals = undo->mover_removals;
    unwake(world);
    for (uint32_t i = 0; i < undo->last_moves.count; i++)
        world->broad.last_moves.at[undo->last_moves.at[i].slot] = undo->last_moves.at[i].frame;
    world->broad.moves = undo->moves;
}
