#include "world/motion.h"

#include "math/spin.h"

enum { LEAST_PER_TASK = 1024, BITE = 512 };

typedef struct {
    World *world;
    const U32Array *slots;
    float dt;
    Shares shares;
} Work;

static const MotionKernels *kernels(const World *world) {
    return KERNELS_FOR(INTERNAL(motion_kernels), world->broad.items.simd);
}

static void advance_task(int task, void *context) {
    Work *work = context;
    for (Slice bite; tac_take_share(&work->shares, task, &bite);)
        kernels(work->world)
            ->advance(work->world, work->slots->at + bite.first, bite.end - bite.first, work->dt);
}

static void place_task(int task, void *context) {
    Work *work = context;
    for (Slice bite; tac_take_share(&work->shares, task, &bite);)
        kernels(work->world)
            ->place(work->world, work->slots->at + bite.first, bite.end - bite.first);
}

static void run_over(World *world, const U32Array *slots, tac_task_fn *run, float dt) {
    if (slots->count == 0)
        return;
    const Jobs *jobs = &world->broad.jobs;
    Work work; // not zeroed: it is large
    work.world = world;
    work.slots = slots;
    work.dt = dt;
    tac_share_out(&work.shares, slots->count, tasks_for(jobs, slots->count, LEAST_PER_TASK), BITE);
    tac_jobs_run(jobs, work.shares.tasks, run, &work);
}

void note_moves(World *world, const U32Array *colliders) {
    Group *moving = &world->broad.moving;
    for (uint32_t i = 0; i < colliders->count && !moving->all_moved && !moving->needs_build; i++)
        group_note_move(moving, colliders->at[i]);
}

void place_restless(World *world, const U32Array *colliders) {
    run_over(world, colliders, place_task, 0);
    note_moves(world, colliders);
}

float sway_of(const World *world, uint32_t slot, Vec pivot) {
    const Solid *solid = &world->solids.at[slot];
    double angle = spin_size(widen_spin(world->motions.at[solid->body].spin)) * (double)world->dt;
    if (angle == 0)
        return 0;
    double arm = length_of(subtract(widen(solid->pose.position), widen(pivot)));
    Dvec from = widen(solid->shape.from), to = widen(solid->shape.to), corner;
    for (int k = 0; k < DIM; k++)
        corner.at[k] = greater(fabs(from.at[k]), fabs(to.at[k]));
    double rim = solid->shape.kind == TAC_SHAPE_CYLINDER ? (double)solid->shape.radius : 0;
    return (float)(lesser(angle, 2) * (arm + length_of(corner) + rim));
}

void stretch_carried(World *world) {
    const U32Array *carried = &world->carried.slots;
    for (uint32_t i = 0; i < carried->count; i++) {
        const Motion *motion = &world->motions.at[world->solids.at[carried->at[i]].body];
        stretch_box(&world->broad.items.boxes.at[carried->at[i]],
                    narrow(within_limit(times(widen(motion->velocity), (double)world->dt))),
                    sway_of(world, carried->at[i], motion->now.pose.position));
    }
    note_moves(world, carried);
}

void aim_at_targets(World *world, float dt) {
    const Targets *targets = &world->targets;
    // A step can be so short that no float holds the speed.
    double rate = lesser(1 / (double)dt, 1e12);
    for (uint32_t i = 0; i < targets->bodies.slots.count; i++) {
        uint32_t slot = targets->bodies.slots.at[i];
        Motion *motion = &world->motions.at[slot];
        ARRAY_PUSH(world->undo.aims,
                   (Aim){motion->velocity, motion->spin, world->movers.places.at[slot]});
        Pose from = motion->now.pose, to = targets->poses.at[slot];
        motion->velocity = narrow(times(subtract(widen(to.position), widen(from.position)), rate));
        motion->spin = narrow_spin(spin_times(turn_between(from.rotation, to.rotation), rate));
        refresh_mover(world, slot);
    }
}

// Their velocities have taken them there but for rounding.
static void land_on_targets(World *world) {
    const Targets *targets = &world->targets;
    for (uint32_t i = 0; i < targets->bodies.slots.count; i++) {
        uint32_t slot = targets->bodies.slots.at[i];
        if (slot_set_has(&world->movers, slot))
            world->motions.at[slot].now = (Whereabouts){targets->poses.at[slot]};
    }
}

void finish_targets(World *world) {
    SlotSet *bodies = &world->targets.bodies;
    for (uint32_t i = 0; i < bodies->slots.count; i++) {
        Motion *motion = &world->motions.at[bodies->slots.at[i]];
        motion->velocity = (Vec){0};
        motion->spin = (Spin){0};
        refresh_mover(world, bodies->slots.at[i]);
    }
    slot_set_clear(bodies);
}

void move_bodies(World *world, float dt) {
    run_over(world, &world->movers.slots, advance_task, dt);
    land_on_targets(world);
    place_restless(world, &world->carried.slots);
}

void unmove_bodies(World *world) {
    for (uint32_t i = 0; i < world->movers.slots.count; i++) {
        uint32_t slot = world->movers.slots.at[i];
        world->motions.at[slot].now = world->starts.at[slot];
    }
    place_restless(world, &world->carried.slots);
}
