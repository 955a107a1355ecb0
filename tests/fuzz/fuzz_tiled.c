// Any bytes as a Tiled map, in XML or JSON: it is refused with a reason, or all that it shows can
// be read, and it is added to a world whole or not at all.
#include "fuzz/folder.h"

static void check_properties(tac_tiled_properties properties) {
    for (size_t i = 0; i < properties.count; i++) {
        const tac_tiled_property *property = &properties.at[i];
        EXPECT(property->string && isfinite(property->number));
        EXPECT(i == 0 || strcmp(property[-1].name, property->name) < 0);
    }
}

static void check_object(const tac_tiled *map, const tac_tiled_object *object) {
    EXPECT(object->class_name && tac_tiled_find_object(map, object->name));
    EXPECT(!isnan(object->position.x) && !isnan(object->position.y) &&
           fabsf(object->rotation) < 3.15f);
    for (size_t i = 0; i < object->point_count; i++)
        EXPECT(!isnan(object->points[i].x) && !isnan(object->points[i].y));
    check_properties(object->properties);
    check_properties(tac_tiled_tile_properties(map, object->tile));
}

// Returns how many of its layers can become bodies.
static size_t check_map(const tac_tiled *map) {
    tac_tiled_info info = tac_tiled_get(map);
    size_t solid = 0;
    check_properties(info.properties);
    for (const tac_tiled_layer *layer = info.layers; layer < info.layers + info.layer_count;
         layer++) {
        EXPECT(layer->name && layer->class_name);
        EXPECT(!layer->group || (layer->group < layer && layer->group->kind == TAC_TILED_GROUP));
        check_properties(layer->properties);
        for (size_t i = 0; layer->objects && i < layer->count; i++)
            check_object(map, &layer->objects[i]);
        solid += layer->kind == TAC_TILED_TILE_LAYER || layer->kind == TAC_TILED_OBJECT_LAYER;
    }
    return solid;
}

static void add_to_world(const tac_tiled *map, size_t solid, bool filtered) {
    const tac_tiled_property collides = {"collides", TAC_TILED_BOOL, 1};
    Heap heap = {0};
    tac2_world *world = tac2_world_create(&(tac2_world_desc){.allocator = allocator_on(&heap)});
    tac_tiled_add_desc desc = {.where = {&collides, filtered}, .allocator = allocator_on(&heap)};
    tac_error error = {0};
    bool added = tac_tiled_add(map, world, &desc, NULL, &error) == TAC_OK;
    if (!added)
        expect_reason(&error);
    EXPECT(tac2_world_stats(world).bodies == (added ? solid : 0));
    tac2_hit hit = tac2_world_raycast(world, (tac2_ray){{-5, -3}, {3, 2}}, (tac2_filter){0});
    EXPECT(!hit.hit || (added && hit.distance >= 0));
    tac2_world_destroy(world);
    EXPECT(heap.bytes == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fill_folder(data, size);
    tac_error error = {0};
    tac_tiled *map = tac_tiled_load("input", &error);
    EXPECT(opened_count > 0);
    if (map)
        add_to_world(map, check_map(map), size % 4 == 0);
    else
        expect_reason(&error);
    tac_tiled_destroy(map);
    return 0;
}
