// What a game asks of a dynamic body: its settings, its mass, and forces.
#include "world/rigid/rigid.h"

enum { ALL_LOCKS = TAC_LOCK_X | TAC_LOCK_Y | TAC_LOCK_Z | TAC_LOCK_ROTATION };
enum { INERTIA_FLOATS = SPIN_FLOATS * SPIN_FLOATS };

static bool check_inertia(const Inertia *inertia, const char *name, tac_error *error) {
    if (!check_floats(inertia, INERTIA_FLOATS, name, ".inertia", error))
        return false;
    Tensor given = widen_tensor(inertia), inverse = tensor_inverse(&given);
    bool sound = inverse.row[0].at[0] > 0;
    for (int k = 0; k < SPIN_FLOATS; k++)
        for (int j = 0; j < k; j++)
            sound = sound && fabs(given.row[k].at[j] - given.row[j].at[k]) <=
                                 1e-4 * (given.row[k].at[k] + given.row[j].at[j]);
    return sound || all_zero(inertia, INERTIA_FLOATS) ||
           tac_fail(error, TAC_ERROR_ARGUMENT,
                    "%s.inertia must be symmetric, and positive about every axis", name);
}

bool check_physics(const Physics *physics, const char *name, tac_error *error) {
    if (!CHECK_RESERVED(physics, name, error))
        return false;
    if (physics_is_default(physics))
        return true;
    return check_floats(&physics->gravity_scale, 1, name, ".gravity_scale", error) &&
           check_not_negative(physics->damping, name, ".damping", error) &&
           check_not_negative(physics->angular_damping, name, ".angular_damping", error) &&
           check_not_negative(physics->max_speed, name, ".max_speed", error) &&
           check_not_negative(physics->mass, name, ".mass", error) &&
           check_inertia(&physics->inertia, name, error) &&
           check_floats(&physics->centre, DIM, name, ".centre", error) &&
           (physics->locks <= ALL_LOCKS ||
            tac_fail(error, TAC_ERROR_ARGUMENT, "%s.locks is %u, not tac_lock bits", name,
                     physics->locks));
}

bool physics_is_default(const Physics *physics) {
    return physics->gravity_scale == 0 && physics->damping == 0 && physics->angular_damping == 0 &&
           physics->max_speed == 0 && physics->locks == 0 && !physics->never_sleeps &&
           physics->mass == 0 && all_zero(&physics->inertia, INERTIA_FLOATS) &&
           !physics->has_centre && all_zero(&physics->centre, DIM);
}

bool reserve_rigid(World *world, uint32_t slot) {
    Simulation *simulation = &world->simulation;
    return slot_set_reserve(&world->memory, &simulation->awake, slot + 1) &&
           ARRAY_EXTEND(&world->memory, simulation->rigids, slot + 1);
}

void start_rigid(World *world, uint32_t slot, const Physics *physics) {
    if (slot < world->simulation.rigids.count)
        world->simulation.rigids.at[slot] = (Rigid){.physics = *physics};
}

tac_status TAC(body_set_physics)(World *world, BodyHandle body, Physics physics) {
    tac_error error;
    uint32_t slot;
    if (!find_body(world, body, "body", &slot, &error) ||
        !check_physics(&physics, "physics", &error) ||
        !check_memory(reserve_rigid(world, slot), &error))
        return refuse(world, __func__, &error);
    world->simulation.rigids.at[slot].physics = physics;
    forget_mass(world, slot);
    wake_body(world, slot);
    return TAC_OK;
}

TAC(mass) TAC(body_mass)(const World *world, BodyHandle body) {
    tac_error error;
    uint32_t slot;
    if (!find_body(world, body, "body", &slot, &error))
        return refuse(world, __func__, &error), (TAC(mass)){0};
    const Simulation *simulation = &world->simulation;
    bool known = slot < simulation->rigids.count && simulation->rigids.at[slot].weighed;
    Heft heft = known ? simulation->rigids.at[slot].heft : weigh_body(world, slot);
    return (TAC(mass)){heft.mass, heft.centre, heft.inertia};
}

void kick_body(World *world, uint32_t slot, Dvec impulse, Dspin angular_impulse) {
    Motion *motion = &world->motions.at[slot];
    Yield yield = yield_now(world, slot);
    Dspin turn = tensor_apply(&yield.inverse_inertia, angular_impulse);
    motion->velocity =
        narrow(within_limit(add(widen(motion->velocity), times_each(impulse, yield.inverse_mass))));
    motion->spin = narrow_spin(spin_within_limit(spin_advance(widen_spin(motion->spin), turn, 1)));
}

// A force or an impulse, as the game gives it.
typedef struct {
    const char *function, *name; // of the call, and of its force, torque or impulse
    Vec linear;
    Spin angular;
    const Vec *point;
    bool at_once;
} Push;

static tac_status apply(World *world, BodyHandle body, Push push) {
    tac_error error;
    uint32_t slot;
    if (!find_body(world, body, "body", &slot, &error) ||
        !check_vec(push.linear, push.name, &error) ||
        !check_floats(&push.angular, SPIN_FLOATS, push.name, "", &error) ||
        (push.point && !check_vec(*push.point, "point", &error)))
        return refuse(world, push.function, &error);
    if (world->bodies.at[slot].type != TAC_DYNAMIC)
        return tac_log_fail(&world->log, push.function, TAC_ERROR_ARGUMENT, "body is not dynamic");
    Dspin angular = widen_spin(push.angular);
    if (push.point)
        angular = moment_of(subtract(widen(*push.point), centre_of_mass(world, slot)),
                            widen(push.linear));
    if (push.at_once)
        kick_body(world, slot, widen(push.linear), angular);
    else if (world->bodies.at[slot].enabled)
        add_force(&world->simulation.rigids.at[slot], widen(push.linear), angular);
    wake_body(world, slot);
    return TAC_OK;
}

tac_status TAC(body_apply_force)(World *world, BodyHandle body, Vec force, const Vec *point) {
    return apply(world, body, (Push){__func__, "force", force, .point = point});
}

tac_status TAC(body_apply_torque)(World *world, BodyHandle body, Spin torque) {
    return apply(world, body, (Push){__func__, "torque", .angular = torque});
}

tac_status TAC(body_apply_impulse)(World *world, BodyHandle body, Vec impulse, const Vec *point) {
    return apply(world, body,
                 (Push){__func__, "impulse", impulse, .point = point, .at_once = true});
}

tac_status TAC(body_apply_angular_impulse)(World *world, BodyHandle body, Spin impulse) {
    return apply(world, body, (Push){__func__, "impulse", .angular = impulse, .at_once = true});
}
