// Saving a world, and restoring it.
#include "world/rollback/snapshot.h"

#include "index/broad_rewind.h"
#include "world/rollback/state.h"

enum { LEAST_COLLIDERS_PER_TASK = 1024 };

static BuildStamp this_build(void) {
    return (BuildStamp){TAC_VERSION, DIM, sizeof(Snapshot), (uintptr_t)world_parts};
}

static bool is_of_this_build(const Snapshot *snapshot) {
    BuildStamp build = this_build();
    return memcmp(&snapshot->build, &build, sizeof build) == 0;
}

static bool check_snapshot(const World *world, const Snapshot *snapshot, tac_error *error) {
    if (!is_of_this_build(snapshot))
        return tac_fail(error, TAC_ERROR_ARGUMENT,
                        "snapshot was not saved by this build of Tactus, in %dD: a snapshot is for "
                        "the same build alone",
                        DIM);
    return snapshot->world == world ||
           tac_fail(error, TAC_ERROR_ARGUMENT, "snapshot was saved from another world");
}

typedef struct {
    World *world, *to;
    const World *from;
    Snapshot *saving; // null in a restore
    Shares parts;
} Work;

// Only the first task can call the allocator, which need not be thread-safe.
static void copy_task(int task, void *context) {
    Work *work = context;
    if (task == 0 && work->saving)
        save_motion(work->saving, work->world);
    for (Slice bite; tac_take_share(&work->parts, task, &bite);)
        copy_part(work->to, work->from, &world_parts[bite.first]);
}

// It is spread over the world's threads, as the step that it must keep up with is.
static void copy_state(Work *work) {
    const Jobs *jobs = &work->world->broad.jobs;
    uint32_t tasks = tasks_for(jobs, work->from->solids.count, LEAST_COLLIDERS_PER_TASK);
    if (work->to->edition != work->from->edition)
        trade_shares(&work->world->memory, work->to, work->from);
    tac_share_out(&work->parts, world_part_count, tasks, 1);
    tac_jobs_run(jobs, tasks, copy_task, work);
    work->to->edition = work->from->edition;
}

static Snapshot *create_snapshot(World *world) {
    Snapshot *snapshot = tac_allocate_zeroed(&world->memory, sizeof *snapshot);
    if (!snapshot)
        return NULL;
    snapshot->build = this_build();
    snapshot->world = world;
    world->snapshots++;
    return snapshot;
}

tac_status TAC(world_save)(World *world, Snapshot **snapshot) {
    tac_error error;
    if (!check_between_steps(world, "save", &error) ||
        !check_pointer(snapshot, "snapshot", &error) ||
        (*snapshot && !check_snapshot(world, *snapshot, &error)))
        return refuse(world, __func__, &error);
    Snapshot *target = *snapshot ? *snapshot : create_snapshot(world);
    if (!target || !reserve_parts(&world->memory, &target->state, world) ||
        !reserve_to_save_motion(target, world)) {
        if (!*snapshot)
            TAC(snapshot_destroy)(target);
        return tac_log_out_of_memory(&world->log, __func__);
    }
    copy_state(&(Work){world, &target->state, world, target});
    *snapshot = target;
    return TAC_OK;
}

// A table's map is several times as large as its pairs, so it is not saved. It is told of the
// pairs that are about to change places. It had room for the saved ones once, and never shrinks.
static void rewind_places(PairTable *table, const PairTable *saved) {
    for (uint32_t place = 0; place < table->pairs.count; place++)
        if (place >= saved->pairs.count || key_at_place(table, place) != key_at_place(saved, place))
            tac_map_remove(&table->places, key_at_place(table, place));
    for (uint32_t place = 0; place < saved->pairs.count; place++)
        if (place >= table->pairs.count || key_at_place(table, place) != key_at_place(saved, place))
            map_put(&table->places, key_at_place(saved, place), place);
}

tac_status TAC(world_restore)(World *world, const Snapshot *snapshot) {
    tac_error error;
    if (!check_between_steps(world, "restore", &error) ||
        !check_pointer(snapshot, "snapshot", &error) || !check_snapshot(world, snapshot, &error))
        return refuse(world, __func__, &error);
    // The world's other arrays have held the saved items before, and never shrink.
    if (!reserve_to_restore_motion(world, snapshot))
        return tac_log_out_of_memory(&world->log, __func__);
    const World *saved = &snapshot->state;
    uint32_t slots = world->broad.items.boxes.count;
    restore_motion(world, snapshot);
    rewind_places(&world->touching, &saved->touching);
    rewind_places(&world->exclusions, &saved->exclusions);
    broad_rewind(&world->broad, &saved->broad);
    copy_state(&(Work){world, world, saved});
    broad_reserve(&world->broad, slots); // its structures may still hold the later slots
    return TAC_OK;
}

void TAC(snapshot_destroy)(Snapshot *snapshot) {
    static const World empty;
    if (!snapshot || !is_of_this_build(snapshot))
        return;
    World *world = snapshot->world;
    trade_shares(&world->memory, &snapshot->state, &empty);
    free_parts(&world->memory, &snapshot->state);
    free_saved_motion(snapshot);
    tac_release(&world->memory, snapshot);
    world->snapshots--;
    free_if_unwanted(world);
}
