// Placing a body, and setting how it moves.
#include "world/motion.h"
#include "world/rigid/rigid.h"

bool check_rate(tac_body_type type, const void *rate, size_t count, const char *name,
                tac_error *error) {
    return check_floats(rate, count, name, "", error) &&
           (type != TAC_STATIC || all_zero(rate, count) ||
            tac_fail(error, TAC_ERROR_ARGUMENT,
                     "%s is not zero, but the body is static: make it kinematic", name));
}

void refresh_mover(World *world, uint32_t slot) {
    const Motion *motion = &world->motions.at[slot];
    const Body *body = &world->bodies.at[slot];
    bool moves = body->enabled && body->type == TAC_KINEMATIC &&
                 !(all_zero(&motion->velocity, DIM) && all_zero(&motion->spin, SPIN_FLOATS));
    if (moves == slot_set_has(&world->movers, slot))
        return;
    slot_set_put(&world->movers, slot, moves);
    for_each_collider(world, slot, refresh_carried);
}

static void after_new_velocity(World *world, uint32_t slot) {
    if (world->bodies.at[slot].type == TAC_DYNAMIC)
        wake_body(world, slot);
    drop_target(world, slot);
    refresh_mover(world, slot);
}

static bool same_pose(const Pose *a, const Pose *b) {
    uint32_t one[POSE_FLOATS], other[POSE_FLOATS];
    memcpy(one, a, sizeof one);
    memcpy(other, b, sizeof other);
    return memcmp(one, other, sizeof one) == 0;
}

// Games often copy every pose in each frame. One that is as it was must not keep its body from
// rest.
static void teleport(World *world, uint32_t slot, Pose pose) {
    if (same_pose(&world->motions.at[slot].now.pose, &pose))
        return;
    world->motions.at[slot].now.pose = pose;
    if (world->bodies.at[slot].type == TAC_DYNAMIC)
        wake_body(world, slot);
    for_each_collider(world, slot, refresh_collider);
}

tac_status TAC(body_set_position)(World *world, BodyHandle body, Vec position) {
    tac_error error;
    uint32_t slot;
    if (!find_body(world, body, "body", &slot, &error) || !check_vec(position, "position", &error))
        return refuse(world, __func__, &error);
    world->motions.at[slot].now.carry = (Vec){0};
    teleport(world, slot, (Pose){position, world->motions.at[slot].now.pose.rotation});
    if (world->bodies.at[slot].type == TAC_CHARACTER)
        character_teleported(world, slot);
    return TAC_OK;
}

tac_status TAC(body_set_rotation)(World *world, BodyHandle body, Rotation rotation) {
    tac_error error;
    uint32_t slot;
    if (!find_body(world, body, "body", &slot, &error) ||
        !check_floats(&rotation, ROTATION_FLOATS, "rotation", "", &error))
        return refuse(world, __func__, &error);
    const Pose *now = &world->motions.at[slot].now.pose;
    if (!same_pose(now, &(Pose){now->position, rotation})) // normalising it again might change it
        teleport(world, slot, (Pose){now->position, rotation_normalized(rotation)});
    return TAC_OK;
}

tac_status TAC(body_set_velocity)(World *world, BodyHandle body, Vec velocity) {
    tac_error error;
    uint32_t slot;
    if (!find_body(world, body, "body", &slot, &error) ||
        !check_rate(world->bodies.at[slot].type, &velocity, DIM, "velocity", &error))
        return refuse(world, __func__, &error);
    world->motions.at[slot].velocity = velocity;
    if (world->bodies.at[slot].type == TAC_CHARACTER)
        character_steered(world, slot);
    after_new_velocity(world, slot);
    return TAC_OK;
}

tac_status TAC(body_set_angular_velocity)(World *world, BodyHandle body, Spin angular_velocity) {
    tac_error error;
    uint32_t slot;
    if (!find_body(world, body, "body", &slot, &error) ||
        !check_rate(world->bodies.at[slot].type, &angular_velocity, SPIN_FLOATS, "angular_velocity",
                    &error))
        return refuse(world, __func__, &error);
    world->motions.at[slot].spin = angular_velocity;
    after_new_velocity(world, slot);
    return TAC_OK;
}

tac_status TAC(body_move_to)(World *world, BodyHandle body, Pose target) {
    tac_error error;
    uint32_t slot;
    if (!find_body(world, body, "body", &slot, &error) || !check_pose(&target, "target", &error))
        return refuse(world, __func__, &error);
    if (world->bodies.at[slot].type != TAC_KINEMATIC)
        return tac_log_fail(&world->log, __func__, TAC_ERROR_ARGUMENT, "body is not kinematic");
    Targets *targets = &world->targets;
    if (!slot_set_reserve(&world->memory, &targets->bodies, slot + 1) ||
        !ARRAY_EXTEND(&world->memory, targets->poses, slot + 1))
        return tac_log_out_of_memory(&world->log, __func__);
    slot_set_add(&targets->bodies, slot);
    targets->poses.at[slot] = (Pose){target.position, rotation_normalized(target.rotation)};
    return TAC_OK;
}

size_t TAC(world_moved)(const World *world, TAC(placement) *moved, size_t capacity) {
    tac_error error;
    if (!check_pointer(world, "world", &error) || !check_array(moved, capacity, "moved", &error))
        return refuse(world, __func__, &error), 0;
    size_t count = 0;
    for (uint32_t i = 0; i < world->moved.count; i++) {
        uint32_t slot = world->moved.at[i];
        if (!slot_lives(&world->body_handles, slot) || slot_set_holds(&world->reborn, slot))
            continue;
        if (count < capacity)
            moved[count] = (TAC(placement)){{handle_of(&world->body_handles, slot)},
                                            world->motions.at[slot].now.pose,
                                            world->bodies.at[slot].user_data};
        count++;
    }
    return count;
}
