// Between a dynamic body and the solver: what it is about to do, and then doing what was solved.
#include "world/motion.h"
#include "world/rigid/contacts.h"

// A body is at rest while no point of it is faster than this, in units a second. One that touches
// nothing has no friction to stop it, and must be all but still.
#define REST_SPEED 0.05
#define REST_SPEED_ALONE 1e-4

static Give give_of(const Yield *yield) {
    Give give = {{0}};
    for (int k = 0; k < DIM; k++)
        give.inverse_mass[k] = (float)yield->inverse_mass.at[k];
    for (int k = 0; k < SPIN_FLOATS; k++)
        for (int j = k; j < SPIN_FLOATS; j++)
            give.inverse_inertia[tensor_index(k, j)] = (float)yield->inverse_inertia.row[k].at[j];
    return give;
}

static inline float kept_share(float damping, float substep) {
    return damping == 0 ? 1 : 1 / (1 + substep * damping);
}

// Damping, and locks.
static Rates keeps_of(const Physics *physics, float substep) {
    Rates keeps = {{0}};
    float linear = kept_share(physics->damping, substep);
    float angular = kept_share(physics->angular_damping, substep);
    for (int k = 0; k < DIM; k++)
        keeps.at[k] = locks_axis(physics->locks, k) ? 0 : linear;
    for (int k = 0; k < SPIN_FLOATS; k++)
        keeps.at[DIM + k] = locks_turn(physics->locks, k) ? 0 : angular;
    return keeps;
}

static inline Dvec capped(Dvec velocity, float max_speed) {
    if (max_speed <= 0 || length_of(velocity) <= (double)max_speed)
        return velocity;
    return times(normalized(velocity), (double)max_speed);
}

void plan_course(World *world, uint32_t place) {
    Simulation *simulation = &world->simulation;
    Solver *solver = &simulation->solver;
    uint32_t slot = simulation->awake.slots.at[place];
    const Rigid *rigid = &simulation->rigids.at[slot];
    const Physics *physics = &rigid->physics;
    const Heft *heft = heft_of(world, slot);
    const Motion *motion = &world->motions.at[slot];
    Frame frame = frame_of_unit(motion->now.pose);
    Yield yield = yield_of(heft, physics->locks, &frame);
    double dt = (double)world->dt;
    Dvec gravity = times(widen(world->gravity), (double)or_default(physics->gravity_scale, 1));
    Dvec gain = within_limit(add(gravity, times_each(widen(rigid->force), yield.inverse_mass)));
    Dspin turn = spin_within_limit(tensor_apply(&yield.inverse_inertia, widen_spin(rigid->torque)));
    Dvec velocity = capped(widen(motion->velocity), physics->max_speed);
    Dspin spin = widen_spin(motion->spin);
    solver->gives.at[place] = give_of(&yield);
    solver->gains.at[place] = rates_of(gain, turn);
    solver->keeps.at[place] = keeps_of(physics, world->dt / (float)simulation->substeps);
    solver->velocities.at[place] = rates_of(velocity, spin);
    double angle = lesser(spin_size(spin_advance(spin, turn, dt)) * dt, 2);
    Course *course = &simulation->courses.at[place];
    *course = (Course){.centre = point_to_world(&frame, widen(heft->centre)),
                       .motion = narrow(within_limit(times(advance(velocity, gain, dt), dt))),
                       .sway = (float)angle * heft->span,
                       .thinness = heft->thinness,
                       .skin = heft->skin,
                       .stir = rigid->stir,
                       .old_velocity = motion->velocity,
                       .old_spin = motion->spin};
    for (uint32_t i = world->bodies.at[slot].first_collider; i != NONE;
         i = world->colliders.at[i].next)
        if (world->solids.at[i].enabled)
            stretch_box(&world->broad.items.boxes.at[i], course->motion, course->sway);
}

Whereabouts solved_whereabouts(const World *world, uint32_t place, double share, bool turns) {
    const Simulation *simulation = &world->simulation;
    uint32_t slot = simulation->awake.slots.at[place];
    const Whereabouts *before = &world->starts.at[slot];
    const Rates *shift = &simulation->solver.shifts.at[place];
    Vec centre = simulation->rigids.at[slot].heft.centre;
    Pose pose = {.rotation = before->pose.rotation};
    Dspin turn = angular_part(shift);
    if (turns && spin_dot(turn, turn) > 0)
        pose.rotation = rotation_advanced(pose.rotation, narrow_spin(spin_within_limit(turn)), 1);
    Dvec position = advance(exact_position(before), linear_part(shift), share);
    if (!all_zero(&centre, DIM)) {
        Frame from = frame_of(before->pose), to = frame_of(pose);
        position = add(position, subtract(direction_to_world(&from, widen(centre)),
                                          direction_to_world(&to, widen(centre))));
    }
    Whereabouts after = {pose};
    put_exactly(&after, within_limit(position));
    return after;
}

// Numbers past all reason can overflow in the solver. The body then stops, and nothing spreads.
static bool is_sound(const Rates *rates) {
    float sum = 0;
    for (int k = 0; k < RATE_FLOATS; k++)
        sum += fabsf(rates->at[k]);
    return sum < INFINITY;
}

// `way` and `angle` are how far the step took it.
static bool is_slow(const World *world, uint32_t place, double reach, double way, double angle) {
    const Solver *solver = &world->simulation.solver;
    const Rates *velocity = &solver->velocities.at[place];
    bool is_held = solver->colours_used.at[place] != 0;
    double most = world_length(world, is_held ? REST_SPEED : REST_SPEED_ALONE);
    return way + angle * reach < most * (double)world->dt &&
           length_of(linear_part(velocity)) + spin_size(angular_part(velocity)) * reach < most;
}

static void judge_motion(World *world, uint32_t place, const Rigid *rigid) {
    const Rates *shift = &world->simulation.solver.shifts.at[place];
    double way = length_of(linear_part(shift)), angle = spin_size(angular_part(shift));
    Course *course = &world->simulation.courses.at[place];
    bool rests = !rigid->physics.never_sleeps &&
                 is_slow(world, place, (double)rigid->heft.reach, way, angle);
    course->rest_time = rests ? rigid->rest_time + world->dt : 0;
    course->stir = (Stir){true, narrow(linear_part(shift)), (float)angle * rigid->heft.span};
    course->needs_guard |= way + angle * (double)rigid->heft.span > (double)course->thinness / 2;
}

void follow_solver(World *world, uint32_t place) {
    Simulation *simulation = &world->simulation;
    uint32_t slot = simulation->awake.slots.at[place];
    const Rigid *rigid = &simulation->rigids.at[slot];
    Rates *velocity = &simulation->solver.velocities.at[place];
    Rates *shift = &simulation->solver.shifts.at[place];
    if (!is_sound(velocity) || !is_sound(shift))
        *velocity = *shift = (Rates){{0}};
    Motion *motion = &world->motions.at[slot];
    world->starts.at[slot] = motion->now;
    motion->now = solved_whereabouts(world, place, 1, true);
    Dspin spin = angular_part(velocity);
    if (!(rigid->physics.locks & TAC_LOCK_ROTATION))
        spin = tumbled(spin, world->starts.at[slot].pose, motion->now.pose, &rigid->heft.inertia,
                       &rigid->heft.inverse_inertia, (double)world->dt);
    motion->velocity =
        narrow(within_limit(capped(linear_part(velocity), rigid->physics.max_speed)));
    motion->spin = narrow_spin(spin_within_limit(spin));
    judge_motion(world, place, rigid);
}
