// The step: move, find pairs, test them, compare with the last step, and tell the listeners.
#include "base/float_mode.h"
#include "base/thread.h"
#include "world/crossing.h"
#include "world/listeners.h"
#include "world/motion.h"
#include "world/rigid/rigid.h"
#include "world/undo.h"

// Returns the seconds since `*since`, and makes that now.
static double lap(double *since) {
    double before = *since;
    *since = tac_clock();
    return *since - before;
}

static void undo_moves(World *world) {
    if (world->dt > 0) {
        unmove_characters(world);
        unmove_bodies(world);
    }
    unmove_rigid_bodies(world);
}

// A character looks at all that it overlaps, so a heap that is past the limit must be refused
// before any moves. That takes a search of its own, which is made only if the game has just placed
// enough colliders to make such a heap.
static bool is_fit_for_characters(World *world, uint64_t placed) {
    BroadPhase *broad = &world->broad;
    if (world->characters.bodies.slots.count == 0 || placed * placed / 2 <= broad->items.max_pairs)
        return true;
    broad_pairs(broad)->count = 0;
    return broad_find_pairs(broad);
}

// Contacts are found where the bodies start, and characters go last, since they yield to all else.
static bool move_all(World *world, tac_stats *stats, double *clock) {
    if (world->dt > 0)
        aim_at_targets(world, world->dt);
    broad_begin_frame(&world->broad);
    bool solved = find_rigid_contacts(world);
    stats->contact_time = lap(clock);
    if (!solved || !move_rigid_bodies(world)) {
        unmove_rigid_bodies(world);
        place_restless(world, &world->carried.slots);
        return false;
    }
    stats->solve_time = lap(clock);
    if (world->dt == 0)
        return true;
    move_bodies(world, world->dt);
    stats->move_time = lap(clock);
    if (!is_fit_for_characters(world, world->undo.moves)) {
        unmove_bodies(world);
        unmove_rigid_bodies(world);
        return false;
    }
    if (!move_characters(world)) {
        undo_moves(world);
        return false;
    }
    stats->character_time = lap(clock);
    return true;
}

// Where the solver's are the only pairs that there can be, it has found them all.
static bool needs_search(const World *world) {
    return world->simulation.has_other_pairs || world->trigger_count > 0 ||
           world->movers.slots.count > 0 || world->characters.bodies.slots.count > 0 ||
           is_sweeping(world);
}

static bool detect(World *world, tac_stats *stats, double *clock) {
    BroadPhase *broad = &world->broad;
    stats->candidates = broad_pairs(broad)->count;
    broad_pairs(broad)->count = 0;
    if (needs_search(world)) {
        if (is_sweeping(world))
            stretch_boxes_back(world);
        bool found = broad_find_pairs(broad);
        if (is_sweeping(world))
            shrink_boxes(world);
        if (!found)
            return false;
        stats->candidates = broad_pairs(broad)->count;
    }
    stats->broad_time = lap(clock);
    if (!find_changes(world, &stats->tests))
        return false;
    stats->narrow_time = lap(clock);
    size_t touching = (size_t)world->touches.count + world->began.count - world->ended.count;
    return broad_allows(broad, touching) && commit_changes(world);
}

static void append(U32Array *list, const U32Array *more) {
    if (more->count > 0)
        memcpy(list->at + list->count, more->at, more->count * sizeof(uint32_t));
    list->count += more->count;
}

static void list_moved(World *world) {
    U32Array *moved = &world->moved;
    moved->count = 0;
    slot_set_clear(&world->reborn);
    if (world->dt == 0)
        return;
    append(moved, &world->movers.slots);
    append(moved, &world->simulation.awake.slots);
    const U32Array *characters = &world->characters.bodies.slots;
    for (uint32_t i = 0; i < characters->count; i++)
        if (shift_of(world, characters->at[i]) > 0)
            ARRAY_PUSH(*moved, characters->at[i]);
}

// Results follow the order of these, so a step that fails must not have changed it.
static void tidy_sets(World *world) {
    slot_set_keep_tidy(&world->movers, world->bodies.count);
    slot_set_keep_tidy(&world->simulation.awake, world->bodies.count);
    slot_set_keep_tidy(&world->characters.bodies, world->bodies.count);
    slot_set_keep_tidy(&world->carried, world->solids.count);
}

// Nothing here can fail.
static void conclude(World *world, tac_stats *stats) {
    stats->moved = group_size(&world->broad.moving);
    stats->contacts = world->touches.count;
    stats->events = world->events.count;
    stats->awake = world->simulation.awake.slots.count;
    stats->solved = world->simulation.contacts.links.count;
    stats->tests += stats->awake > 0 ? world->simulation.pairs.count : 0;
    list_moved(world);
    if (world->dt > 0)
        finish_targets(world);
    commit_rigid_bodies(world);
    broad_end_frame(&world->broad);
    world->triggers_changed = false;
    slot_set_clear(&world->withdrawn);
    tidy_sets(world);
}

static bool advance_world(World *world) {
    double clock = tac_clock();
    tac_stats stats = {0};
    if (!prepare_undo(world))
        return false;
    bool moved = move_all(world, &stats, &clock);
    if (!moved || !reserve_islands(world) || !detect(world, &stats, &clock)) {
        if (moved) {
            release_reserved_islands(world);
            undo_moves(world);
        }
        finish_undo(world);
        return false;
    }
    conclude(world, &stats);
    stats.event_time = lap(&clock);
    world->stats = stats;
    return true;
}

static bool check_step(const World *world, float dt, tac_error *error) {
    return check_between_steps(world, "step", error) && check_floats(&dt, 1, "dt", "", error) &&
           (dt >= 0 || tac_fail(error, TAC_ERROR_ARGUMENT, "dt is negative"));
}

tac_status TAC(world_step)(World *world, float dt) {
    tac_error error;
    if (!check_step(world, dt, &error))
        return refuse(world, __func__, &error);
    world->dt = dt;
    world->stepping = true;
    FloatMode games_mode = tac_swap_float_mode(STANDARD_FLOAT_MODE);
    bool advanced = advance_world(world);
    tac_swap_float_mode(games_mode);
    world->stepping = false;
    if (!advanced)
        return broad_log_failure(&world->broad, &world->log, __func__);
    double clock = tac_clock();
    // What the listeners destroy has its exits still to come, so it starts a new list.
    uint32_t reported = take_departed(world);
    dispatch_events(world);
    bury_colliders(world, reported);
    world->stats.listener_time = lap(&clock);
    return TAC_OK;
}
