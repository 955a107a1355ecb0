#include "world/listeners.h"

static bool is_still(const void *floats, size_t count) {
    float values[3];
    memcpy(values, floats, count * sizeof *values);
    bool still = true;
    for (size_t i = 0; i < count; i++)
        still = still && values[i] == 0;
    return still;
}

// For a velocity or an angular one, of `count` floats.
static bool check_rate(tac_body_type type, const void *rate, size_t count, const char *name,
                       tac_error *error) {
    return check_floats(rate, count, name, "", error) &&
           (type != TAC_STATIC || is_still(rate, count) ||
            tac_fail(error, TAC_ERROR_ARGUMENT,
                     "%s is not zero, but the body is static: make it kinematic", name));
}

static bool check_desc(const TAC(body_desc) *desc, tac_error *error) {
    if (desc->type != TAC_STATIC && desc->type != TAC_KINEMATIC)
        return tac_fail(error, TAC_ERROR_ARGUMENT, "desc.type is %d, not a tac_body_type",
                        (int)desc->type);
    return check_pose(&(Pose){desc->position, desc->rotation}, "desc", error) &&
           check_rate(desc->type, &desc->velocity, DIM, "desc.velocity", error) &&
           check_rate(desc->type, &desc->angular_velocity, SPIN_FLOATS, "desc.angular_velocity",
                      error);
}

static void for_each_collider(World *world, uint32_t body, void (*act)(World *, uint32_t)) {
    for (uint32_t slot = world->bodies.at[body].first_collider, next; slot != NONE; slot = next) {
        next = world->colliders.at[slot].next;
        act(world, slot);
    }
}

static void refresh_mover(World *world, uint32_t slot) {
    const Motion *motion = &world->motions.at[slot];
    bool moves = world->bodies.at[slot].enabled &&
                 !(is_still(&motion->velocity, DIM) && is_still(&motion->spin, SPIN_FLOATS));
    if (moves == slot_set_has(&world->movers, slot))
        return;
    slot_set_put(&world->movers, slot, moves);
    for_each_collider(world, slot, refresh_carried);
}

static bool make_room(World *world, tac_error *error) {
    Memory *memory = &world->memory;
    uint32_t slots = slots_after_take(&world->body_handles);
    return tac_handles_room(memory, &world->body_handles, "bodies", error) &&
           check_memory(ARRAY_RESERVE(memory, world->bodies, slots) &&
                            ARRAY_RESERVE(memory, world->motions, slots) &&
                            slot_set_reserve(memory, &world->movers, slots),
                        error);
}

static bool copy_texts(World *world, const TAC(body_desc) *desc, Body *body, tac_error *error) {
    body->tag = tac_pool_text(&world->memory, &world->tags, desc->tag);
    bool named = body->tag && desc->name && *desc->name;
    body->name = named ? tac_copy_text(&world->memory, desc->name) : NULL;
    return check_memory(body->tag && (body->name || !named), error);
}

BodyHandle TAC(body_create)(World *world, const TAC(body_desc) *desc) {
    TAC(body_desc) given = desc ? *desc : (TAC(body_desc)){0};
    Body body = {.user_data = given.user_data,
                 .first_collider = NONE,
                 .last_collider = NONE,
                 .first_departed = NONE,
                 .first_listener = NONE,
                 .holds = 1,
                 .type = (uint8_t)given.type,
                 .enabled = !given.disabled};
    tac_error error;
    if (!check_pointer(world, "world", &error) || !check_desc(&given, &error) ||
        !make_room(world, &error) || !copy_texts(world, &given, &body, &error))
        return refuse(world, __func__, &error), (BodyHandle){0};
    uint32_t slot = tac_handles_take(&world->body_handles);
    world->bodies.count = world->motions.count = world->body_handles.stamps.count;
    world->bodies.at[slot] = body;
    world->motions.at[slot] =
        (Motion){.now.pose = {given.position, rotation_normalized(given.rotation)},
                 .velocity = given.velocity,
                 .spin = given.angular_velocity};
    refresh_mover(world, slot);
    return (BodyHandle){handle_of(&world->body_handles, slot)};
}

void let_go_of_body(World *world, uint32_t slot) {
    Body *body = &world->bodies.at[slot];
    if (--body->holds > 0)
        return;
    free_listeners(world, body->first_listener);
    tac_release(&world->memory, body->name);
    body->name = NULL;
    tac_handles_give_back(&world->body_handles, slot);
}

tac_status TAC(body_destroy)(World *world, BodyHandle body) {
    tac_error error;
    uint32_t slot;
    if (!find_body(world, body, "body", &slot, &error))
        return refuse(world, __func__, &error);
    for_each_collider(world, slot, destroy_collider);
    for (uint32_t link; (link = pair_table_first(&world->exclusions, slot)) != NONE;)
        tac_pair_table_remove(&world->exclusions, link / 2);
    slot_set_remove(&world->movers, slot);
    handles_retire(&world->body_handles, slot);
    let_go_of_body(world, slot);
    return TAC_OK;
}

bool TAC(body_exists)(const World *world, BodyHandle body) {
    return world && handle_lives(&world->body_handles, body.id);
}

TAC(body_desc) TAC(body_get)(const World *world, BodyHandle body) {
    tac_error error;
    uint32_t slot;
    if (!find_body(world, body, "body", &slot, &error))
        return refuse(world, __func__, &error), (TAC(body_desc)){.name = "", .tag = ""};
    const Body *record = &world->bodies.at[slot];
    const Motion *motion = &world->motions.at[slot];
    return (TAC(body_desc)){.type = record->type,
                            .position = motion->now.pose.position,
                            .rotation = motion->now.pose.rotation,
                            .velocity = motion->velocity,
                            .angular_velocity = motion->spin,
                            .disabled = !record->enabled,
                            .name = record->name ? record->name : "",
                            .tag = record->tag,
                            .user_data = record->user_data};
}

size_t TAC(body_colliders)(const World *world, BodyHandle body, ColliderHandle *colliders,
                           size_t capacity) {
    tac_error error;
    uint32_t slot;
    if (!find_body(world, body, "body", &slot, &error) ||
        !check_array(colliders, capacity, "colliders", &error))
        return refuse(world, __func__, &error), 0;
    size_t count = 0;
    for (slot = world->bodies.at[slot].first_collider; slot != NONE;
         slot = world->colliders.at[slot].next, count++)
        if (count < capacity)
            colliders[count].id = handle_of(&world->collider_handles, slot);
    return count;
}

// Games often copy every pose in each frame. One that is as it was must not keep its body from
// rest.
static void teleport(World *world, uint32_t slot, Pose pose) {
    uint32_t before[POSE_FLOATS], after[POSE_FLOATS];
    memcpy(before, &world->motions.at[slot].now.pose, sizeof before);
    memcpy(after, &pose, sizeof after);
    if (memcmp(before, after, sizeof before) == 0)
        return;
    world->motions.at[slot].now.pose = pose;
    for_each_collider(world, slot, refresh_collider);
}

tac_status TAC(body_set_position)(World *world, BodyHandle body, Vec position) {
    tac_error error;
    uint32_t slot;
    if (!find_body(world, body, "body", &slot, &error) || !check_vec(position, "position", &error))
        return refuse(world, __func__, &error);
    world->motions.at[slot].now.carry = (Vec){0};
    teleport(world, slot, (Pose){position, world->motions.at[slot].now.pose.rotation});
    return TAC_OK;
}

tac_status TAC(body_set_rotation)(World *world, BodyHandle body, Rotation rotation) {
    tac_error error;
    uint32_t slot;
    if (!find_body(world, body, "body", &slot, &error) ||
        !check_floats(&rotation, ROTATION_FLOATS, "rotation", "", &error))
        return refuse(world, __func__, &error);
    teleport(world, slot,
             (Pose){world->motions.at[slot].now.pose.position, rotation_normalized(rotation)});
    return TAC_OK;
}

tac_status TAC(body_set_velocity)(World *world, BodyHandle body, Vec velocity) {
    tac_error error;
    uint32_t slot;
    if (!find_body(world, body, "body", &slot, &error) ||
        !check_rate(world->bodies.at[slot].type, &velocity, DIM, "velocity", &error))
        return refuse(world, __func__, &error);
    world->motions.at[slot].velocity = velocity;
    refresh_mover(world, slot);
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
    refresh_mover(world, slot);
    return TAC_OK;
}

tac_status TAC(body_set_enabled)(World *world, BodyHandle body, bool enabled) {
    tac_error error;
    uint32_t slot;
    if (!find_body(world, body, "body", &slot, &error))
        return refuse(world, __func__, &error);
    world->bodies.at[slot].enabled = enabled;
    refresh_mover(world, slot);
    for_each_collider(world, slot, refresh_collider);
    return TAC_OK;
}

tac_status TAC(body_set_tag)(World *world, BodyHandle body, const char *tag) {
    tac_error error;
    uint32_t slot;
    if (!find_body(world, body, "body", &slot, &error) ||
        !check_memory((tag = tac_pool_text(&world->memory, &world->tags, tag)) != NULL, &error))
        return refuse(world, __func__, &error);
    world->bodies.at[slot].tag = tag;
    return TAC_OK;
}

tac_status TAC(body_set_user_data)(World *world, BodyHandle body, void *user_data) {
    tac_error error;
    uint32_t slot;
    if (!find_body(world, body, "body", &slot, &error))
        return refuse(world, __func__, &error);
    world->bodies.at[slot].user_data = user_data;
    return TAC_OK;
}

tac_status TAC(body_set_excluded)(World *world, BodyHandle a, BodyHandle b, bool excluded) {
    tac_error error;
    uint32_t first, second;
    if (!find_body(world, a, "a", &first, &error) || !find_body(world, b, "b", &second, &error))
        return refuse(world, __func__, &error);
    if (first == second)
        return tac_log_fail(&world->log, __func__, TAC_ERROR_ARGUMENT, "a and b are the same body");
    uint32_t place = pair_table_find(&world->exclusions, first, second);
    if (excluded == (place != NONE))
        return TAC_OK;
    if (!excluded)
        tac_pair_table_remove(&world->exclusions, place);
    else if (tac_pair_table_room(&world->memory, &world->exclusions, 1, world->bodies.count))
        tac_pair_table_add(&world->exclusions, first, second);
    else
        return tac_log_out_of_memory(&world->log, __func__);
    // Either body's colliders will do; a static one may be a whole level.
    for_each_collider(world, world->bodies.at[first].type == TAC_STATIC ? second : first,
                      refresh_collider);
    return TAC_OK;
}
