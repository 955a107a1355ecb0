// Rigid bodies in a world.
#ifndef TACTUS_WORLD_RIGID_RIGID_H
#define TACTUS_WORLD_RIGID_RIGID_H

#include "world/world.h"

// body.c: settings and forces.

#define check_physics INTERNAL(check_physics)
bool check_physics(const Physics *physics, const char *name, tac_error *error);

#define physics_is_default INTERNAL(physics_is_default)
bool physics_is_default(const Physics *physics);

// Makes room for the body in `slot` to have a Rigid, and to be awake.
#define reserve_rigid INTERNAL(reserve_rigid)
bool reserve_rigid(World *world, uint32_t slot);

// For a new body of any type.
#define start_rigid INTERNAL(start_rigid)
void start_rigid(World *world, uint32_t slot, const Physics *physics);

// Changes a dynamic body's velocities.
#define kick_body INTERNAL(kick_body)
void kick_body(World *world, uint32_t slot, Dvec impulse, Dspin angular_impulse);

static inline void add_force(Rigid *rigid, Dvec force, Dspin torque) {
    rigid->force = narrow(add(widen(rigid->force), force));
    rigid->torque = narrow_spin(spin_advance(widen_spin(rigid->torque), torque, 1));
}

// mass.c

#define weigh_body INTERNAL(weigh_body)
Heft weigh_body(const World *world, uint32_t slot);

static inline void forget_mass(World *world, uint32_t body) {
    if (body < world->simulation.rigids.count)
        world->simulation.rigids.at[body].weighed = false;
}

static inline const Heft *heft_of(World *world, uint32_t body) {
    Rigid *rigid = &world->simulation.rigids.at[body];
    if (!rigid->weighed)
        rigid->heft = weigh_body(world, body);
    rigid->weighed = true;
    return &rigid->heft;
}

// How a body gives way in the world's frame, with its locks.
typedef struct {
    Dvec inverse_mass;
    Tensor inverse_inertia;
} Yield;

#define yield_of INTERNAL(yield_of)
Yield yield_of(const Heft *heft, unsigned locks, const Frame *frame);

static inline Yield yield_now(World *world, uint32_t body) {
    Frame frame = frame_of(world->motions.at[body].now.pose);
    return yield_of(heft_of(world, body), physics_of(world, body).locks, &frame);
}

// In the world.
static inline Dvec centre_of_mass(World *world, uint32_t body) {
    Frame frame = frame_of(world->motions.at[body].now.pose);
    return point_to_world(&frame, widen(heft_of(world, body)->centre));
}

static inline bool locks_axis(unsigned locks, int axis) {
    return locks & (unsigned)TAC_LOCK_X << axis;
}

static inline bool locks_turn(unsigned locks, int axis) {
    return locks & (unsigned)TAC_LOCK_TURN_Z >> (SPIN_FLOATS - 1 - axis);
}

// sleep.c

static inline bool is_asleep(const World *world, uint32_t body) {
    return body < world->simulation.rigids.count && world->simulation.rigids.at[body].asleep;
}

// For a dynamic body that is new, or was enabled or disabled. `active` is false too when it is
// destroyed, or becomes something else.
#define refresh_rigid INTERNAL(refresh_rigid)
void refresh_rigid(World *world, uint32_t slot, bool active);

// Takes any body.
#define wake_body INTERNAL(wake_body)
void wake_body(World *world, uint32_t slot);

// Wakes a collider's body, and those that it touches.
#define wake_around INTERNAL(wake_around)
void wake_around(World *world, uint32_t collider);

#define wake_all INTERNAL(wake_all)
void wake_all(World *world);

// Once the bodies have moved, finds the islands that are to sleep, and makes room for them. Sleep
// that was put off for want of memory would part this world from its peers, with no error.
#define reserve_islands INTERNAL(reserve_islands)
bool reserve_islands(World *world);

// After that, if the step fails.
#define release_reserved_islands INTERNAL(release_reserved_islands)
void release_reserved_islands(World *world);

// At the end of a step that has succeeded.
#define put_islands_to_sleep INTERNAL(put_islands_to_sleep)
void put_islands_to_sleep(World *world);

#define free_woken_islands INTERNAL(free_woken_islands)
void free_woken_islands(World *world);

#define free_islands INTERNAL(free_islands)
void free_islands(World *world);

// step.c: the phases of a step, in their order. A failure is for want of memory.

// Before anything moves: wakes what is about to be touched, and finds the contacts.
#define find_rigid_contacts INTERNAL(find_rigid_contacts)
bool find_rigid_contacts(World *world);

#define move_rigid_bodies INTERNAL(move_rigid_bodies)
bool move_rigid_bodies(World *world);

// Undoes as much of those two as has been done.
#define unmove_rigid_bodies INTERNAL(unmove_rigid_bodies)
void unmove_rigid_bodies(World *world);

#define commit_rigid_bodies INTERNAL(commit_rigid_bodies)
void commit_rigid_bodies(World *world);

#define free_simulation INTERNAL(free_simulation)
void free_simulation(World *world);

// motion.c: one awake body, by its place.

// Sets its Course and its part of the solver, and widens its colliders' boxes to hold its way.
#define plan_course INTERNAL(plan_course)
void plan_course(World *world, uint32_t place);

// Gives it the pose and the velocities that the solver found.
#define follow_solver INTERNAL(follow_solver)
void follow_solver(World *world, uint32_t place);

// After that: where it would be, had it gone only this `share` of the way.
#define solved_whereabouts INTERNAL(solved_whereabouts)
Whereabouts solved_whereabouts(const World *world, uint32_t place, double share, bool turns);

// guard.c: after follow_solver(), takes a body back to where it would be half way into a
// static collider, or if it is fast any other, if it has gone farther. Its colliders are still
// where the step began.
#define guard_body INTERNAL(guard_body)
void guard_body(World *world, uint32_t place);

// push.c: has the characters push what they bumped into, and weigh on what they stand on.
#define push_with_characters INTERNAL(push_with_characters)
void push_with_characters(World *world);

#endif
