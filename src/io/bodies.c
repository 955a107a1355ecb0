// The bodies of a scene, and their colliders.
#include "io/stage.h"

#include <stdio.h>

static bool read_material(const Field *object, TAC(material) *material) {
    return tac_read_keeping_zero(member(object, "density"), &material->density) &&
           tac_read_keeping_zero(member(object, "friction"), &material->friction) &&
           tac_read_not_negative(member(object, "restitution"), &material->restitution) &&
           read_vec(member(object, "surface_velocity"), &material->surface_velocity);
}

bool read_collider_settings(const Field *object, const World *world, TAC(collider_desc) *desc) {
    bool enabled = true;
    bool good = read_layer(member(object, "layer"), world, &desc->layer) &&
                tac_read_bool(member(object, "trigger"), &desc->trigger) &&
                tac_read_bool(member(object, "enabled"), &enabled) &&
                tac_read_direction(member(object, "one_way"), DIM, &desc->one_way) &&
                read_material(object, &desc->material);
    desc->disabled = !enabled;
    return good;
}

static bool read_collider(Field object, World *world, Body body, Assets *assets) {
    PlacedShape placed;
    if (!read_shape(&object, COLLIDER_KEYS, assets, &placed))
        return false;
    TAC(collider_desc) desc = {.shape = placed.shape, .offset = placed.pose, .scale = placed.scale};
    bool good =
        read_collider_settings(&object, world, &desc) &&
        (TAC(collider_create)(world, body, &desc).id != 0 || fail_as_world_did(object, world));
    TAC(shape_release)(&placed.shape);
    return good;
}

static bool read_type(Field field, tac_body_type *type) {
    size_t choice = TAC_STATIC;
    // In the order of tac_body_type.
    const Words names = WORDS("static", "kinematic", "character", "dynamic");
    bool good = tac_read_choice(field, "type", names, &choice);
    *type = (tac_body_type)choice;
    return good;
}

bool check_motion(Field field, tac_body_type type) {
    bool moves = json_number_value(field.json) != 0;
    for (size_t k = 0; k < item_count(&field); k++)
        moves = moves || json_number_value(item(&field, k).json) != 0;
    return !moves || type != TAC_STATIC ||
           tac_field_fail(field, "a static body cannot move: give it \"type\": \"kinematic\"");
}

static bool read_body_desc(const Field *object, TAC(body_desc) *desc) {
    const Words keys[] = {WORDS("name", "tag", "type", "position", "rotation", "velocity",
                                "angular_velocity", "enabled", "colliders", "fast"),
                          RESPONSE_KEYS};
    Field velocity = member(object, "velocity"), spin = member(object, "angular_velocity");
    bool enabled = true;
    bool good = tac_check_keys(object, keys, 2) && read_type(member(object, "type"), &desc->type) &&
                read_label(member(object, "name"), &desc->name) &&
                read_label(member(object, "tag"), &desc->tag) &&
                read_vec(member(object, "position"), &desc->position) &&
                read_rotation(member(object, "rotation"), &desc->rotation) &&
                read_vec(velocity, &desc->velocity) && check_motion(velocity, desc->type) &&
                read_spin(spin, &desc->angular_velocity) && check_motion(spin, desc->type) &&
                tac_read_bool(member(object, "enabled"), &enabled) &&
                tac_read_bool(member(object, "fast"), &desc->fast) && read_response(object, desc);
    desc->disabled = !enabled;
    return good;
}

static bool check_name(const Field *object, const char *name, const Stage *stage) {
    const json_t *taken = json_object_get(stage->places, name);
    json_int_t index = json_integer_value(taken) - (json_int_t)stage->layer_count;
    return !taken || index < 0 ||
           tac_field_fail(member(object, "name"), QUOTE " is already the name of bodies[%lld]",
                          name, (long long)index);
}

static bool read_body(Field object, Stage *stage, Assets *assets) {
    TAC(body_desc) desc = {.name = ""};
    if (!read_body_desc(&object, &desc))
        return false;
    char place[32];
    if (!desc.name[0]) {
        snprintf(place, sizeof place, "bodies[%zu]", object.index);
        desc.name = place;
    }
    if (!check_name(&object, desc.name, stage))
        return false;
    Body body = TAC(body_create)(stage->world, &desc);
    if (body.id == 0)
        return fail_as_world_did(object, stage->world);
    stage->bodies[stage->body_count++] = body;
    if (!name_body(object, stage, stage->body_count - 1))
        return false;
    Field colliders = member(&object, "colliders");
    for (size_t i = 0; i < item_count(&colliders); i++)
        if (!read_collider(item(&colliders, i), stage->world, body, assets))
            return false;
    return tac_read_array(colliders);
}

bool read_bodies(Field list, Stage *stage, Assets *assets) {
    if (!reserve_bodies(list, stage, item_count(&list)))
        return false;
    for (size_t i = 0; i < item_count(&list); i++)
        if (!read_body(item(&list, i), stage, assets))
            return false;
    return tac_read_array(list);
}
