// Small Tiled maps, written on the spot.
#ifndef TACTUS_TESTS_MAPS_H
#define TACTUS_TESTS_MAPS_H

#include "files.h"

// The starts of maps whose cells are 16 by 16, and of a layer of 2 by 2 cells.
#define XML_MAP "<map width='2' height='2' tilewidth='16' tileheight='16'>"
#define XML_TILES "<tileset firstgid='1' name='set' tilewidth='16' tileheight='16' tilecount='9'/>"
#define XML_LAYER XML_MAP XML_TILES "<layer name='ground' width='2' height='2'>"
#define JSON_MAP "{'width':2, 'height':2, 'tilewidth':16, 'tileheight':16,"
#define JSON_TILES "'tilesets':[{'firstgid':1, 'name':'set', 'tilecount':9}],"
#define JSON_LAYER                                                                                 \
    JSON_MAP JSON_TILES "'layers':[{'type':'tilelayer', 'name':'ground', 'width':2, 'height':2,"

#define JSON_OBJECTS(objects)                                                                      \
    "'layers':[{'type':'objectgroup', 'name':'things', 'objects':[" objects "]}]}"

static inline void need_expat(void) {
    if (!TAC_HAS_EXPAT)
        skip();
}

static inline tac_tiled *load_file(const char *path) {
    tac_error error = {0};
    tac_tiled *map = tac_tiled_load(path, &error);
    if (!map)
        fail_case(__FILE__, __LINE__, "%s", error.message);
    return map;
}

static inline tac_tiled *load_map(const char *text) {
    write_json("map", text);
    return load_file("map");
}

static inline tac_error fault_in_file(const char *path) {
    tac_error error = {0};
    EXPECT(!tac_tiled_load(path, NULL) && !tac_tiled_load(path, &error));
    return error;
}

static inline tac_error fault_in(const char *text) {
    write_json("map", text);
    return fault_in_file("map");
}

// Destroys the map, which the world must outlive.
static inline tac2_world *world_of(tac_tiled *map, const tac_tiled_add_desc *desc,
                                   tac2_body *bodies) {
    tac_error error = {0};
    tac2_world *world = tac2_world_create(&(tac2_world_desc){.unit = 16});
    if (tac_tiled_add(map, world, desc, bodies, &error) != TAC_OK)
        fail_case(__FILE__, __LINE__, "%s", error.message);
    tac_tiled_destroy(map);
    return world;
}

static inline tac2_shape first_shape_of(const tac2_world *world, tac2_body body) {
    tac2_collider collider = {0};
    EXPECT(tac2_body_colliders(world, body, &collider, 1) > 0);
    return tac2_collider_get(world, collider).shape;
}

static inline uint32_t cell_at(const tac2_shape *shape, int column, int row) {
    return tac2_shape_cell(shape, (tac2_coords){{column, row}}, NULL);
}

#endif
