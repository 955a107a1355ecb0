// A collider's life, and what the game sets on it.
#include "world/collider_tables.h"
#include "world/motion.h"
#include "world/rigid/rigid.h"

void refresh_carried(World *world, uint32_t slot) {
    const Solid *solid = &world->solids.at[slot];
    bool enabled = world->solids.at[slot].enabled;
    bool carried = enabled && slot_set_has(&world->movers, solid->body);
    bool simulated = enabled && solid->type == TAC_DYNAMIC &&
                     slot_set_has(&world->simulation.awake, solid->body);
    slot_set_put(&world->carried, slot, carried);
    broad_set_restless(&world->broad, slot, carried || simulated);
}

static void withdraw(World *world, uint32_t slot) {
    slot_set_remove(&world->carried, slot);
    broad_remove(&world->broad, slot);
    slot_set_add(&world->withdrawn, slot);
}

void place_collider(World *world, uint32_t slot) {
    const Solid *solid = &world->solids.at[slot];
    BroadPhase *broad = &world->broad;
    KERNELS_FOR(INTERNAL(motion_kernels), TAC_SIMD_SCALAR)->place(world, &slot, 1);
    if (!is_enabled(world, solid)) {
        withdraw(world, slot);
        return;
    }
    Layering layering = {TAC_LAYER(solid->layer), world->collides_with[solid->layer]};
    if (!layerings_equal(layering_of(&broad->items, slot), layering)) {
        broad_set_layering(broad, slot, layering);
        note_edit(world);
    }
    broad_set(broad, slot, broad->items.boxes.at[slot]);
    refresh_carried(world, slot);
}

void refresh_collider(World *world, uint32_t slot) {
    wake_around(world, slot);
    place_collider(world, slot);
    floor_changed(world, slot);
}

// For a change that can alter what its body weighs.
static void refresh_matter(World *world, uint32_t slot) {
    note_edit(world);
    forget_mass(world, world->solids.at[slot].body);
    refresh_collider(world, slot);
}

static bool check_material(const Material *material, const char *name, tac_error *error) {
    return CHECK_RESERVED(material, name, error) &&
           check_not_negative(material->density, name, ".density", error) &&
           check_not_negative(material->friction, name, ".friction", error) &&
           check_not_negative(material->restitution, name, ".restitution", error) &&
           check_floats(&material->surface_velocity, DIM, name, ".surface_velocity", error);
}

// Checks a shape as it is given and as it is scaled, and gives the one for the collider's Solid.
static bool scale_shape(const Shape *shape, const char *name, Vec scale, const char *scale_name,
                        Shape *scaled, tac_error *error) {
    if (!check_shape(shape, name, error) || !check_vec(scale, scale_name, error))
        return false;
    *scaled = TAC(shape_scaled)(*shape, scale);
    if (!check_shape(scaled, "the scaled shape", error))
        return false;
    if (is_built(scaled))
        fit_corners(scaled);
    if (scaled->kind == TAC_SHAPE_BALL) // which ignores them
        scaled->from = scaled->to = (Vec){0};
    return true;
}

Scaling scaling_of(const World *world, uint32_t slot) {
    Scaling given = slot < world->scalings.count ? world->scalings.at[slot] : (Scaling){0};
    const Shape *scaled = &world->solids.at[slot].shape;
    if (given.shape.kind == TAC_SHAPE_NONE)
        given.shape = *scaled;
    if (is_built(scaled))
        given.shape.from = given.shape.to = (Vec){0};
    given.shape.geometry = scaled->geometry;
    return given;
}

static bool make_room(World *world, tac_error *error) {
    Memory *memory = &world->memory;
    uint32_t slots = slots_after_take(&world->collider_handles);
    return tac_handles_room(memory, &world->collider_handles, "colliders", error) &&
           check_memory(ARRAY_RESERVE(memory, world->colliders, slots) &&
                            ARRAY_RESERVE(memory, world->solids, slots) &&
                            slot_set_reserve(memory, &world->carried, slots) &&
                            slot_set_reserve(memory, &world->withdrawn, slots) &&
                            broad_reserve(&world->broad, slots),
                        error);
}

// Makes a collider the last of its body's.
static void link_collider(World *world, Body *body, uint32_t slot) {
    Collider *all = world->colliders.at;
    uint32_t first = body->first_collider, last = first == NONE ? slot : all[first].previous;
    all[slot] = (Collider){last, NONE};
    *(first == NONE ? &body->first_collider : &all[last].next) = slot;
    all[body->first_collider].previous = slot;
}

static void unlink_collider(World *world, Body *body, uint32_t slot) {
    Collider *all = world->colliders.at, own = all[slot];
    all[own.next != NONE ? own.next : body->first_collider].previous = own.previous;
    *(slot == body->first_collider ? &body->first_collider : &all[own.previous].next) = own.next;
}

ColliderHandle TAC(collider_create)(World *world, BodyHandle body, const TAC(collider_desc) *desc) {
    tac_error error;
    uint32_t owner;
    Shape scaled;
    if (!find_body(world, body, "body", &owner, &error) || !check_pointer(desc, "desc", &error) ||
        !CHECK_RESERVED(desc, "desc", &error) ||
        !scale_shape(&desc->shape, "desc.shape", desc->scale, "desc.scale", &scaled, &error) ||
        !check_pose(&desc->offset, "desc.offset", &error) ||
        !check_layer(world, desc->layer, "desc.layer", &error) ||
        !check_vec(desc->one_way, "desc.one_way", &error) ||
        !check_material(&desc->material, "desc.material", &error))
        return refuse(world, __func__, &error), (ColliderHandle){0};
    Finish finish = {desc->one_way, desc->material};
    uint32_t last = slots_after_take(&world->collider_handles) - 1;
    if (!make_room(world, &error) || !reserve_finish(world, last, &finish, &error) ||
        !reserve_offset(world, last, desc->offset, &error) ||
        !reserve_scaling(world, last, desc->scale, &error) ||
        !reserve_data(world, last, desc->user_data, &error))
        return refuse(world, __func__, &error), (ColliderHandle){0};
    uint32_t slot = tac_handles_take(&world->collider_handles);
    Body *record = &world->bodies.at[owner];
    world->colliders.count = world->solids.count = world->collider_handles.stamps.count;
    world->solids.at[slot] = (Solid){scaled,
                                     .body = owner,
                                     .layer = (uint8_t)desc->layer,
                                     .trigger = desc->trigger,
                                     .type = record->type,
                                     .fast = record->fast,
                                     .enabled = !desc->disabled};
    store_data(world, slot, desc->user_data);
    store_finish(world, slot, &finish);
    store_offset(world, slot, desc->offset);
    store_scaling(world, slot, desc->shape, desc->scale);
    TAC(shape_retain)(&desc->shape);
    link_collider(world, record, slot);
    record->holds++;
    world->trigger_count += desc->trigger;
    refresh_matter(world, slot);
    return (ColliderHandle){handle_of(&world->collider_handles, slot)};
}

uint32_t take_departed(World *world) {
    uint32_t first = world->departed;
    for (uint32_t slot = first; slot != NONE; slot = world->colliders.at[slot].next)
        world->first_departed.at[world->solids.at[slot].body] = NONE;
    if (first != NONE)
        note_edit(world);
    world->departed = NONE;
    return first;
}

void bury_colliders(World *world, uint32_t first) {
    for (uint32_t slot = first; slot != NONE; slot = world->colliders.at[slot].next) {
        TAC(shape_release)(&world->solids.at[slot].shape);
        tac_handles_give_back(&world->collider_handles, slot);
        let_go_of_body(world, world->solids.at[slot].body);
    }
}

void destroy_collider(World *world, uint32_t slot) {
    Collider *collider = &world->colliders.at[slot];
    uint32_t body = world->solids.at[slot].body;
    forget_mass(world, body);
    wake_around(world, slot);
    world->trigger_count -= world->solids.at[slot].trigger;
    unlink_collider(world, &world->bodies.at[body], slot);
    withdraw(world, slot);
    handles_retire(&world->collider_handles, slot);
    note_edit(world);
    if (world->dispatching || pair_table_first(&world->touching, slot) != NONE) {
        collider->next = world->departed;
        world->departed = slot;
        collider->previous = first_in(&world->first_departed, body);
        *start_of_list(&world->first_departed, body) = slot;
    } else {
        collider->next = NONE;
        bury_colliders(world, slot);
    }
}

tac_status TAC(collider_destroy)(World *world, ColliderHandle collider) {
    tac_error error;
    uint32_t slot;
    if (!find_collider(world, collider, &slot, &error))
        return refuse(world, __func__, &error);
    destroy_collider(world, slot);
    return TAC_OK;
}

bool TAC(collider_exists)(const World *world, ColliderHandle collider) {
    return world && handle_lives(&world->collider_handles, collider.id);
}

TAC(collider_desc) TAC(collider_get)(const World *world, ColliderHandle collider) {
    tac_error error;
    uint32_t slot;
    if (!find_collider(world, collider, &slot, &error))
        return refuse(world, __func__, &error), (TAC(collider_desc)){0};
    Scaling given = scaling_of(world, slot);
    const Solid *solid = &world->solids.at[slot];
    return (TAC(collider_desc)){.shape = given.shape,
                                .offset = offset_of(world, slot),
                                .scale = narrow(scale_or_one(given.scale)),
                                .layer = solid->layer,
                                .trigger = solid->trigger,
                                .disabled = !solid->enabled,
                                .user_data = collider_data_of(world, slot),
                                .one_way = finish_of(world, slot).one_way,
                                .material = finish_of(world, slot).material};
}

BodyHandle TAC(collider_body)(const World *world, ColliderHandle collider) {
    tac_error error;
    uint32_t slot;
    if (!find_collider(world, collider, &slot, &error))
        return refuse(world, __func__, &error), (BodyHandle){0};
    return (BodyHandle){handle_of(&world->body_handles, world->solids.at[slot].body)};
}

static bool reshape(World *world, uint32_t slot, Shape shape, Vec scale, tac_error *error) {
    Shape scaled;
    if (!scale_shape(&shape, "shape", scale, "scale", &scaled, error) ||
        !reserve_scaling(world, slot, scale, error))
        return false;
    TAC(shape_retain)(&shape);
    TAC(shape_release)(&world->solids.at[slot].shape);
    store_scaling(world, slot, shape, scale);
    world->solids.at[slot].shape = scaled;
    refresh_matter(world, slot);
    return true;
}

tac_status TAC(collider_set_shape)(World *world, ColliderHandle collider, Shape shape) {
    tac_error error;
    uint32_t slot;
    if (!find_collider(world, collider, &slot, &error) ||
        !reshape(world, slot, shape, scaling_of(world, slot).scale, &error))
        return refuse(world, __func__, &error);
    return TAC_OK;
}

tac_status TAC(collider_set_scale)(World *world, ColliderHandle collider, Vec scale) {
    tac_error error;
    uint32_t slot;
    if (!find_collider(world, collider, &slot, &error) ||
        !reshape(world, slot, scaling_of(world, slot).shape, scale, &error))
        return refuse(world, __func__, &error);
    return TAC_OK;
}

tac_status TAC(collider_set_offset)(World *world, ColliderHandle collider, Pose offset) {
    tac_error error;
    uint32_t slot;
    if (!find_collider(world, collider, &slot, &error) || !check_pose(&offset, "offset", &error) ||
        !reserve_offset(world, slot, offset, &error))
        return refuse(world, __func__, &error);
    store_offset(world, slot, offset);
    refresh_matter(world, slot);
    return TAC_OK;
}

static bool refinish(World *world, uint32_t slot, Finish finish, tac_error *error) {
    if (!reserve_finish(world, slot, &finish, error))
        return false;
    store_finish(world, slot, &finish);
    refresh_matter(world, slot);
    return true;
}

tac_status TAC(collider_set_one_way)(World *world, ColliderHandle collider, Vec one_way) {
    tac_error error;
    uint32_t slot;
    if (!find_collider(world, collider, &slot, &error) || !check_vec(one_way, "one_way", &error) ||
        !refinish(world, slot, (Finish){one_way, finish_of(world, slot).material}, &error))
        return refuse(world, __func__, &error);
    return TAC_OK;
}

tac_status TAC(collider_set_material)(World *world, ColliderHandle collider, Material material) {
    tac_error error;
    uint32_t slot;
    if (!find_collider(world, collider, &slot, &error) ||
        !check_material(&material, "material", &error) ||
        !refinish(world, slot, (Finish){finish_of(world, slot).one_way, material}, &error))
        return refuse(world, __func__, &error);
    return TAC_OK;
}

tac_status TAC(collider_set_layer)(World *world, ColliderHandle collider, int layer) {
    tac_error error;
    uint32_t slot;
    if (!find_collider(world, collider, &slot, &error) ||
        !check_layer(world, layer, "layer", &error))
        return refuse(world, __func__, &error);
    world->solids.at[slot].layer = (uint8_t)layer;
    refresh_collider(world, slot);
    return TAC_OK;
}

tac_status TAC(collider_set_enabled)(World *world, ColliderHandle collider, bool enabled) {
    tac_error error;
    uint32_t slot;
    if (!find_collider(world, collider, &slot, &error))
        return refuse(world, __func__, &error);
    world->solids.at[slot].enabled = enabled;
    refresh_matter(world, slot);
    return TAC_OK;
}

tac_status TAC(collider_set_trigger)(World *world, ColliderHandle collider, bool trigger) {
    tac_error error;
    uint32_t slot;
    if (!find_collider(world, collider, &slot, &error))
        return refuse(world, __func__, &error);
    world->trigger_count += (uint32_t)trigger - (uint32_t)world->solids.at[slot].trigger;
    world->solids.at[slot].trigger = trigger;
    world->triggers_changed = true;
    refresh_matter(world, slot);
    return TAC_OK;
}

tac_status TAC(collider_set_user_data)(World *world, ColliderHandle collider, void *user_data) {
    tac_error error;
    uint32_t slot;
    if (!find_collider(world, collider, &slot, &error) ||
        !reserve_data(world, slot, user_data, &error))
        return refuse(world, __func__, &error);
    store_data(world, slot, user_data);
    note_edit(world);
    return TAC_OK;
}
