// The Tiled maps of a scene.
#include "io/stage.h"
#include "io/tiled/within.h"

#include <stdlib.h>
#include <string.h>

static bool read_solid(Field list, const char **names) {
    for (size_t i = 0; i < item_count(&list); i++)
        if (!tac_read_string(item(&list, i), &names[i]))
            return false;
    return tac_read_array(list);
}

static bool read_property(Field field, tac_tiled_property *property) {
    *property =
        (tac_tiled_property){field.key, TAC_TILED_NUMBER, json_number_value(field.json), ""};
    if (json_is_boolean(field.json))
        *property = (tac_tiled_property){field.key, TAC_TILED_BOOL, json_is_true(field.json), ""};
    else if (json_is_string(field.json))
        *property =
            (tac_tiled_property){field.key, TAC_TILED_STRING, 0, json_string_value(field.json)};
    else if (!json_is_number(field.json))
        return tac_field_expected(field, "a string, a number, true or false");
    return true;
}

static bool read_where(Field object, tac_tiled_property *properties) {
    for (void *at = json_object_iter(object.json); at; at = json_object_iter_next(object.json, at))
        if (!read_property(member(&object, json_object_iter_key(at)), properties++))
            return false;
    return tac_read_object(object);
}

static bool apply_settings(const tac_tiled_layer *layer, const tac_tiled_object *object,
                           tac2_collider_desc *collider, void *context) {
    (void)layer;
    (void)object;
    tac2_collider_desc desc = *(const tac2_collider_desc *)context;
    desc.shape = collider->shape;
    desc.offset = collider->offset;
    desc.scale = collider->scale;
    *collider = desc;
    return true;
}

// The handles land in the stage's spare room, and those that are not zero then move down.
static bool add_layers(const Field *entry, const tac_tiled *map, const tac_tiled_add_desc *desc,
                       Stage *stage, Budget *budget) {
    size_t count = tac_tiled_get(map).layer_count;
    const char *tag = NULL;
    if (!read_label(member(entry, "tag"), &tag) || !reserve_bodies(*entry, stage, count))
        return false;
    Body *bodies = stage->bodies + stage->body_count;
    tac_error cause = {0};
    if (!tac_tiled_add_within(map, stage->world, desc, bodies, budget, &cause))
        return tac_field_pass_on(*entry, &cause);
    for (size_t i = 0; i < count; i++) {
        if (bodies[i].id == 0)
            continue;
        // Each copy of a tag is as much work as that much text.
        if (tag && !tac_spend(budget, COST_TEXT_BYTES, strlen(tag), member(entry, "tag")))
            return false;
        if (tag && tac2_body_set_tag(stage->world, bodies[i], tag) != TAC_OK)
            return fail_as_world_did(*entry, stage->world);
        stage->bodies[stage->body_count++] = bodies[i];
    }
    return true;
}

static bool add_map(const Field *entry, const tac_tiled *map, Stage *stage, Assets *assets) {
    Field solid = member(entry, "solid"), where = member(entry, "where");
    const char **names = (const char **)calloc(item_count(&solid) + 1, sizeof *names);
    tac_tiled_property *properties = calloc(json_object_size(where.json) + 1, sizeof *properties);
    tac2_collider_desc settings = {0};
    tac_tiled_add_desc desc = {.solid = solid.json ? names : NULL,
                               .solid_count = item_count(&solid),
                               .where = {properties, json_object_size(where.json)},
                               .on_collider = apply_settings,
                               .context = &settings,
                               .allocator = assets->allocator};
    bool good = names && properties ? read_solid(solid, names) && read_where(where, properties) &&
                                          read_collider_settings(entry, stage->world, &settings) &&
                                          add_layers(entry, map, &desc, stage, &assets->budget)
                                    : tac_field_out_of_memory(*entry);
    free((void *)names);
    free(properties);
    return good;
}

static bool read_map(Field entry, Stage *stage, Assets *assets) {
    const Words keys[] = {WORDS("file"), WORDS("solid", "where", "tag"), COLLIDER_KEYS};
    if (!tac_check_keys(&entry, keys, 3) || !tac_require_keys(&entry, keys[0]))
        return false;
    const tac_tiled *map = tac_shared_map(assets, member(&entry, "file"));
    return map && add_map(&entry, map, stage, assets);
}

bool read_maps(Field list, Stage *stage, Assets *assets) {
    for (size_t i = 0; i < item_count(&list); i++)
        if (!read_map(item(&list, i), stage, assets))
            return false;
    return tac_read_array(list);
}
