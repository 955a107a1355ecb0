// A body's life, its type, and what the game keeps on it.
#include "base/trig.h"
#include "world/listeners.h"
#include "world/motion.h"
#include "world/rigid/rigid.h"

enum { TYPE_MASK = 3 }; // what a Body has room for
_Static_assert((int)TAC_DYNAMIC <= TYPE_MASK, "a Body holds any type");

static bool check_type(tac_body_type type, const char *name, tac_error *error) {
    return (unsigned)type <= TAC_DYNAMIC ||
           tac_fail(error, TAC_ERROR_ARGUMENT, "%s is %d, not a tac_body_type", name, (int)type);
}

bool check_gait(tac_gait gait, const char *name, tac_error *error) {
    return CHECK_RESERVED(&gait, name, error) &&
           check_not_negative(gait.max_slope, name, ".max_slope", error) &&
           check_not_negative(gait.step_height, name, ".step_height", error) &&
           (gait.max_slope <= (float)(PI / 2) ||
            tac_fail(error, TAC_ERROR_ARGUMENT,
                     "%s.max_slope is %g, past a right angle: it is in radians", name,
                     (double)gait.max_slope));
}

static bool check_desc(const TAC(body_desc) *desc, tac_error *error) {
    return CHECK_RESERVED(desc, "desc", error) && check_type(desc->type, "desc.type", error) &&
           check_pose(&(Pose){desc->position, desc->rotation}, "desc", error) &&
           check_gait(desc->gait, "desc.gait", error) &&
           check_physics(&desc->physics, "desc.physics", error) &&
           check_rate(desc->type, &desc->velocity, DIM, "desc.velocity", error) &&
           check_rate(desc->type, &desc->angular_velocity, SPIN_FLOATS, "desc.angular_velocity",
                      error);
}

static bool reserve_for_type(World *world, uint32_t slot, tac_body_type type) {
    return !responds(type) || (reserve_rigid(world, slot) &&
                               (type != TAC_CHARACTER || reserve_character(world, slot)));
}

static bool reserve_gait(World *world, uint32_t slot, tac_gait gait) {
    return (gait.max_slope == 0 && gait.step_height == 0) ||
           ARRAY_EXTEND(&world->memory, world->gaits, slot + 1);
}

static void store_gait(World *world, uint32_t slot, tac_gait gait) {
    if (slot < world->gaits.count)
        world->gaits.at[slot] = gait;
}

static bool make_room(World *world, const TAC(body_desc) *desc, tac_error *error) {
    Memory *memory = &world->memory;
    uint32_t slots = slots_after_take(&world->body_handles);
    return tac_handles_room(memory, &world->body_handles, "bodies", error) &&
           check_memory(ARRAY_RESERVE(memory, world->bodies, slots) &&
                            ARRAY_RESERVE(memory, world->motions, slots) &&
                            ARRAY_EXTEND(memory, world->starts, slots) &&
                            ARRAY_RESERVE(memory, world->moved, slots) &&
                            ARRAY_RESERVE(memory, world->first_departed, slots) &&
                            slot_set_reserve(memory, &world->movers, slots) &&
                            (slots > world->bodies.count ||
                             slot_set_reserve(memory, &world->reborn, slots)) &&
                            reserve_for_type(world, slots - 1, desc->type) &&
                            reserve_gait(world, slots - 1, desc->gait) &&
                            (physics_is_default(&desc->physics) || reserve_rigid(world, slots - 1)),
                        error);
}

// Has a body take part in the step as its type does, or cease to.
static void set_active(World *world, uint32_t slot, bool active) {
    tac_body_type type = world->bodies.at[slot].type;
    if (type == TAC_CHARACTER)
        refresh_character(world, slot, active);
    if (type == TAC_DYNAMIC)
        refresh_rigid(world, slot, active);
    if (!active)
        drop_target(world, slot);
}

// Replaces `tag` by the world's own copy.
static bool reserve_tag(World *world, uint32_t slot, const char **tag) {
    *tag = tac_pool_text(&world->memory, &world->tags, *tag);
    return *tag && (!**tag || ARRAY_EXTEND(&world->memory, world->body_tags, slot + 1));
}

static void store_tag(World *world, uint32_t slot, const char *tag) {
    if (slot < world->body_tags.count)
        world->body_tags.at[slot] = tag;
}

static bool copy_texts(World *world, TAC(body_desc) *desc, char **name, tac_error *error) {
    if (!check_memory(reserve_tag(world, slots_after_take(&world->body_handles) - 1, &desc->tag),
                      error))
        return false;
    if (!desc->name || !*desc->name)
        return true;
    return check_memory(
        ARRAY_EXTEND(&world->memory, world->names, slots_after_take(&world->body_handles)) &&
            (*name = tac_copy_text(&world->memory, desc->name)),
        error);
}

BodyHandle TAC(body_create)(World *world, const TAC(body_desc) *desc) {
    TAC(body_desc) given = desc ? *desc : (TAC(body_desc)){0};
    Body body = {.user_data = given.user_data,
                 .first_collider = NONE,
                 .holds = 1,
                 .type = given.type & TYPE_MASK,
                 .enabled = !given.disabled,
                 .fast = given.fast};
    char *name = NULL;
    tac_error error;
    if (!check_pointer(world, "world", &error) || !check_desc(&given, &error) ||
        !make_room(world, &given, &error) || !copy_texts(world, &given, &name, &error))
        return refuse(world, __func__, &error), (BodyHandle){0};
    uint32_t slot = tac_handles_take(&world->body_handles);
    if (slot < world->bodies.count)
        slot_set_add(&world->reborn, slot);
    world->bodies.count = world->motions.count = world->body_handles.stamps.count;
    world->bodies.at[slot] = body;
    if (name)
        world->names.at[slot] = name;
    note_edit(world);
    world->motions.at[slot] =
        (Motion){.now.pose = {given.position, rotation_normalized(given.rotation)},
                 .velocity = given.velocity,
                 .spin = given.angular_velocity};
    world->fast_count += given.fast;
    store_tag(world, slot, given.tag);
    store_gait(world, slot, given.gait);
    start_rigid(world, slot, &given.physics);
    set_active(world, slot, body.enabled);
    refresh_mover(world, slot);
    return (BodyHandle){handle_of(&world->body_handles, slot)};
}

void let_go_of_body(World *world, uint32_t slot) {
    Body *body = &world->bodies.at[slot];
    note_edit(world);
    body->holds--;
    if (body->holds > 0)
        return;
    free_listeners(world, slot);
    tac_release(&world->memory, name_of(world, slot));
    if (slot < world->names.count)
        world->names.at[slot] = NULL;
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
    set_active(world, slot, false);
    world->fast_count -= world->bodies.at[slot].fast;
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
                            .name = name_of(world, slot) ? name_of(world, slot) : "",
                            .tag = tag_of(world, slot),
                            .user_data = record->user_data,
                            .fast = record->fast,
                            .gait = gait_of(world, slot),
                            .physics = physics_of(world, slot)};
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

static void follow_body(World *world, uint32_t slot) {
    Solid *solid = &world->solids.at[slot];
    solid->type = world->bodies.at[solid->body].type;
    solid->fast = world->bodies.at[solid->body].fast;
    refresh_collider(world, slot);
}

tac_status TAC(body_set_type)(World *world, BodyHandle body, tac_body_type type) {
    tac_error error;
    uint32_t slot;
    if (!find_body(world, body, "body", &slot, &error) || !check_type(type, "type", &error) ||
        !check_memory(reserve_for_type(world, slot, type), &error))
        return refuse(world, __func__, &error);
    Body *record = &world->bodies.at[slot];
    if (record->type == type)
        return TAC_OK;
    set_active(world, slot, false);
    record->type = type & TYPE_MASK;
    note_edit(world);
    if (type == TAC_STATIC) {
        world->motions.at[slot].velocity = (Vec){0};
        world->motions.at[slot].spin = (Spin){0};
    }
    set_active(world, slot, record->enabled);
    refresh_mover(world, slot);
    for_each_collider(world, slot, follow_body);
    return TAC_OK;
}

tac_status TAC(body_set_fast)(World *world, BodyHandle body, bool fast) {
    tac_error error;
    uint32_t slot;
    if (!find_body(world, body, "body", &slot, &error))
        return refuse(world, __func__, &error);
    world->fast_count += (uint32_t)fast - (uint32_t)world->bodies.at[slot].fast;
    world->bodies.at[slot].fast = fast;
    note_edit(world);
    for_each_collider(world, slot, follow_body);
    return TAC_OK;
}

tac_status TAC(body_set_gait)(World *world, BodyHandle body, tac_gait gait) {
    tac_error error;
    uint32_t slot;
    if (!find_body(world, body, "body", &slot, &error) || !check_gait(gait, "gait", &error) ||
        !check_memory(reserve_gait(world, slot, gait), &error))
        return refuse(world, __func__, &error);
    store_gait(world, slot, gait);
    note_edit(world);
    return TAC_OK;
}

tac_status TAC(body_set_enabled)(World *world, BodyHandle body, bool enabled) {
    tac_error error;
    uint32_t slot;
    if (!find_body(world, body, "body", &slot, &error))
        return refuse(world, __func__, &error);
    if (world->bodies.at[slot].enabled == enabled)
        return TAC_OK;
    world->bodies.at[slot].enabled = enabled;
    note_edit(world);
    set_active(world, slot, enabled);
    refresh_mover(world, slot);
    for_each_collider(world, slot, refresh_collider);
    return TAC_OK;
}

tac_status TAC(body_set_tag)(World *world, BodyHandle body, const char *tag) {
    tac_error error;
    uint32_t slot;
    if (!find_body(world, body, "body", &slot, &error) ||
        !check_memory(reserve_tag(world, slot, &tag), &error))
        return refuse(world, __func__, &error);
    store_tag(world, slot, tag);
    note_edit(world);
    return TAC_OK;
}

tac_status TAC(body_set_user_data)(World *world, BodyHandle body, void *user_data) {
    tac_error error;
    uint32_t slot;
    if (!find_body(world, body, "body", &slot, &error))
        return refuse(world, __func__, &error);
    world->bodies.at[slot].user_data = user_data;
    note_edit(world);
    return TAC_OK;
}

// Either body's colliders will do, and a static one may be a whole level.
static uint32_t cheaper_to_refresh(const World *world, uint32_t first, uint32_t second) {
    const Body *a = &world->bodies.at[first], *b = &world->bodies.at[second];
    if ((a->type == TAC_STATIC) != (b->type == TAC_STATIC))
        return a->type == TAC_STATIC ? second : first;
    return b->holds < a->holds ? second : first;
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
    for_each_collider(world, cheaper_to_refresh(world, first, second), refresh_collider);
    return TAC_OK;
}
