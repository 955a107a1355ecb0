// Adding a map to a world. All of its shapes are built first, since that is what can go wrong.
#include "base/reserved.h"
#include "builder.h"
#include "io/read/words.h"
#include "within.h"

#include <stdlib.h>
#include <string.h>

static bool check_desc(const tac_tiled *map, const tac2_world *world,
                       const tac_tiled_add_desc *desc, tac_error *error) {
    const tac_status bad = TAC_ERROR_ARGUMENT;
    if (!RESERVED_IS_ZERO(desc))
        return tac_file_fail(error, bad, NULL, "desc" RESERVED_IS_SET);
    if ((!desc->solid && desc->solid_count > 0) || (!desc->where.at && desc->where.count > 0))
        return tac_file_fail(error, bad, NULL, "desc.%s is null, and its count is not 0",
                             !desc->solid && desc->solid_count > 0 ? "solid" : "where.at");
    if (desc->solid_count > PTRDIFF_MAX || desc->where.count > PTRDIFF_MAX)
        return tac_file_fail(error, bad, NULL, "desc.%s has a negative size",
                             desc->solid_count > PTRDIFF_MAX ? "solid" : "where");
    if (!tac2_layer_name(world, desc->layer))
        return tac_file_fail(error, bad, NULL, "desc.layer: the world has no layer %d",
                             desc->layer);
    if (desc->where.count > TAC_MAX_TILED_CONDITIONS)
        return tac_file_fail(error, TAC_ERROR_LIMIT, NULL,
                             "\"where\" is past the limit of %d properties",
                             TAC_MAX_TILED_CONDITIONS);
    for (size_t i = 0; i < desc->where.count; i++) {
        const tac_tiled_property *wanted = &desc->where.at[i];
        if (!wanted->name || (wanted->type == TAC_TILED_STRING && !wanted->string))
            return tac_file_fail(error, bad, NULL, "desc.where.at[%zu].%s is null", i,
                                 wanted->name ? "string" : "name");
        if ((unsigned)wanted->type > TAC_TILED_BOOL)
            return tac_file_fail(error, bad, NULL, "desc.where.at[%zu].type is unknown", i);
    }
    for (size_t i = 0; i < desc->solid_count; i++)
        if (!desc->solid[i])
            return tac_file_fail(error, bad, NULL, "desc.solid[%zu] is null", i);
    return map->grid.isometric || tac_same_word(map->info.orientation, "orthogonal") ||
           tac_file_fail(error, TAC_ERROR_FILE, map->path,
                         "the orientation " QUOTE " is not supported: only orthogonal and "
                         "isometric maps become colliders",
                         map->info.orientation);
}

static bool add_tile_object(Builder *builder, const Object *object, Point offset) {
    const Tile *tile = tac_tiled_tile_in(object->tileset, object->tile_id);
    if (!tile)
        return tac_file_fail(&builder->cause, TAC_ERROR_FILE, NULL,
                             "the tileset " QUOTE " has no tile %u", object->tileset->name,
                             (unsigned)object->tile_id);
    TileBox box = tac_tiled_tile_box(object->tileset, tile, object->size);
    Affine place =
        compose(translation(offset), tac_tiled_place_tile_box(builder->map->grid, object, box));
    size_t first = builder->parts.count;
    if (!tac_tiled_add_tile_shapes(builder, object->tileset, tile, compose(place, box.from_image)))
        return false;
    Object rectangle = {.form = TAC_TILED_RECTANGLE, .size = box.size};
    return builder->parts.count > first || tac_tiled_add_figure(builder, &rectangle, place);
}

static bool add_objects(Builder *builder, const LayerContent *content) {
    if (!tac_tiled_spend(builder, builder->layer->count))
        return false;
    for (size_t i = 0; i < builder->layer->count; i++) {
        const Object *object = &content->objects[i];
        builder->object = &builder->layer->objects[i];
        if (!tac_tiled_has_all(object->properties, builder->desc->where))
            continue;
        Affine place = compose(translation(content->offset),
                               tac_tiled_place_object(builder->map->grid, object));
        if (!(object->tileset ? add_tile_object(builder, object, content->offset)
                              : tac_tiled_add_figure(builder, object, place)))
            return false;
    }
    return true;
}

static bool build_parts(Builder *builder) {
    const tac_tiled *map = builder->map;
    TileTable table = {0};
    bool good = true;
    for (size_t i = 0; good && i < map->info.layer_count; i++) {
        builder->layer = &map->info.layers[i];
        builder->object = NULL;
        if (builder->chosen[i])
            good = tac_tiled_spend(builder, POINTS_OF_A_PART) &&
                   (builder->layer->kind == TAC_TILED_TILE_LAYER
                        ? tac_tiled_add_tilemap(builder, &map->contents[i], &table)
                        : add_objects(builder, &map->contents[i]));
    }
    tac_tiled_free_table(&table);
    return good;
}

static bool make_collider(Builder *builder, tac2_world *world, tac2_body body, const Part *part) {
    const tac_tiled_add_desc *desc = builder->desc;
    tac2_collider_desc collider = {
        .shape = part->placed.shape, .offset = part->placed.offset, .layer = desc->layer};
    builder->object = part->object;
    if (desc->on_collider &&
        !desc->on_collider(part->layer, part->object, &collider, desc->context))
        return true;
    return tac2_collider_create(world, body, &collider).id != 0;
}

static bool make_bodies(Builder *builder, tac2_world *world, tac2_body *bodies) {
    const tac_tiled_info *info = &builder->map->info;
    const Part *parts = builder->parts.at;
    size_t count = builder->parts.count, next = 0;
    bool good = true;
    for (size_t i = 0; good && i < info->layer_count; i++) {
        builder->layer = &info->layers[i];
        builder->object = NULL;
        if (!builder->chosen[i])
            continue;
        bodies[i] = tac2_body_create(world, &(tac2_body_desc){.name = builder->layer->name});
        good = bodies[i].id != 0;
        for (; good && next < count && parts[next].layer == builder->layer; next++)
            good = make_collider(builder, world, bodies[i], &parts[next]);
    }
    if (good)
        return true;
    builder->cause = tac_bare_cause(tac2_world_last_error(world));
    for (size_t i = info->layer_count; i-- > 0;)
        if (bodies[i].id != 0)
            tac2_body_destroy(world, bodies[i]);
    return false;
}

static void report(const Builder *builder, tac_error *error) {
    char place[128] = "";
    if (builder->object)
        snprintf(place, sizeof place, "layer " QUOTE ", object %d: ", builder->layer->name,
                 builder->object->id);
    else if (builder->layer)
        snprintf(place, sizeof place, "layer " QUOTE ": ", builder->layer->name);
    tac_file_fail(error, builder->cause.status, builder->map->path, "%s%s", place,
                  builder->cause.message);
}

bool tac_tiled_add_within(const tac_tiled *map, tac2_world *world, const tac_tiled_add_desc *desc,
                          tac2_body *bodies, Budget *budget, tac_error *error) {
    if (!check_desc(map, world, desc, error))
        return false;
    Builder builder = {map, desc, budget};
    tac2_body *made = tac_tiled_scratch(&builder, map->info.layer_count, sizeof *made);
    bool good = made && tac_tiled_choose_layers(&builder) && build_parts(&builder) &&
                make_bodies(&builder, world, made);
    if (!good)
        report(&builder, error);
    else if (bodies)
        memcpy(bodies, made, map->info.layer_count * sizeof *made);
    tac_tiled_drop_parts(&builder);
    free(builder.chosen);
    free(made);
    return good;
}

tac_status tac_tiled_add(const tac_tiled *map, tac2_world *world, const tac_tiled_add_desc *desc,
                         tac2_body *bodies, tac_error *error) {
    const tac_tiled_add_desc defaults = {0};
    tac_error failure = {0};
    desc = desc ? desc : &defaults;
    if (!map || !world)
        tac_file_fail(&failure, TAC_ERROR_ARGUMENT, NULL, "%s is null", map ? "world" : "map");
    else if (tac_tiled_add_within(map, world, desc, bodies, &(Budget){0}, &failure))
        return TAC_OK;
    if (error)
        *error = failure;
    return failure.status;
}
