// The step: move, find pairs, test them, compare with the last step, and tell the listeners.
#include "base/thread.h"
#include "world/contacts.h"
#include "world/listeners.h"
#include "world/motion.h"

// Returns the seconds since `*since`, and makes that now.
static double lap(double *since) {
    double before = *since;
    *since = tac_clock();
    return *since - before;
}

static bool detect(World *world, tac_stats *stats, double *clock) {
    BroadPhase *broad = &world->broad;
    broad_begin_frame(broad);
    broad_pairs(broad)->count = 0;
    if (!broad_find_pairs(broad))
        return false;
    stats->broad_time = lap(clock);
    if (!find_changes(world, &stats->tests))
        return false;
    stats->narrow_time = lap(clock);
    if (!commit_changes(world))
        return false;
    stats->event_time = lap(clock);
    stats->moved = group_size(&broad->moving);
    stats->candidates = broad_pairs(broad)->count;
    stats->contacts = world->touches.count;
    stats->events = world->events.count;
    broad_end_frame(broad);
    world->triggers_changed = false;
    slot_set_clear(&world->withdrawn);
    return true;
}

static bool check_step(const World *world, float dt, tac_error *error) {
    if (!check_pointer(world, "world", error) || !check_floats(&dt, 1, "dt", "", error))
        return false;
    if (dt < 0)
        return tac_fail(error, TAC_ERROR_ARGUMENT, "dt is negative");
    return !world->dispatching ||
           tac_fail(error, TAC_ERROR_ARGUMENT, "a listener cannot step its world");
}

tac_status TAC(world_step)(World *world, float dt) {
    tac_error error;
    if (!check_step(world, dt, &error))
        return refuse(world, __func__, &error);
    double clock = tac_clock();
    if (dt > 0)
        move_bodies(world, dt);
    tac_stats stats = {.move_time = lap(&clock)};
    if (!detect(world, &stats, &clock)) {
        if (dt > 0)
            unmove_bodies(world);
        return tac_log_out_of_memory(&world->log, __func__);
    }
    world->stats = stats;
    // What the listeners destroy has its exits still to come, so it starts a new list.
    uint32_t reported = take_departed(world);
    dispatch_events(world);
    bury_colliders(world, reported);
    world->stats.listener_time = lap(&clock);
    return TAC_OK;
}
