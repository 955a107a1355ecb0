#include "world/motion.h"

enum { LEAST_PER_TASK = 1024 };

typedef struct {
    World *world;
    const U32Array *slots;
    uint32_t tasks;
    float dt;
} Work;

static const MotionKernels *kernels(const World *world) {
    return KERNELS_FOR(INTERNAL(motion_kernels), world->broad.items.simd);
}

static void advance_task(int task, void *context) {
    const Work *work = context;
    Slice share = slice_of(work->slots->count, task, work->tasks);
    kernels(work->world)
        ->advance(work->world, work->slots->at + share.first, share.end - share.first, work->dt);
}

static void place_task(int task, void *context) {
    const Work *work = context;
    Slice share = slice_of(work->slots->count, task, work->tasks);
    kernels(work->world)
        ->place(work->world, work->slots->at + share.first, share.end - share.first);
}

static void run_over(World *world, const SlotSet *set, tac_task_fn *run, float dt) {
    const Jobs *jobs = &world->broad.jobs;
    Work work = {world, &set->slots, tasks_for(jobs, set->slots.count, LEAST_PER_TASK), dt};
    if (set->slots.count > 0)
        tac_jobs_run(jobs, work.tasks, run, &work);
}

static void place_carried(World *world) {
    run_over(world, &world->carried, place_task, 0);
    const U32Array *carried = &world->carried.slots;
    Group *moving = &world->broad.moving;
    for (uint32_t i = 0; i < carried->count && !moving->all_moved && !moving->needs_build; i++)
        group_note_move(moving, carried->at[i]);
}

void move_bodies(World *world, float dt) {
    slot_set_keep_tidy(&world->movers);
    slot_set_keep_tidy(&world->carried);
    run_over(world, &world->movers, advance_task, dt);
    place_carried(world);
}

void unmove_bodies(World *world) {
    for (uint32_t i = 0; i < world->movers.slots.count; i++) {
        Motion *motion = &world->motions.at[world->movers.slots.at[i]];
        motion->now = motion->before;
    }
    place_carried(world);
}
