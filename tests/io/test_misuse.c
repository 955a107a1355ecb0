// Every function of the io library, with each of its arguments bad in each way that it can be.
#include "maps.h"
#include "support/misuse_trials.h"

static struct Arguments {
    const char *path_of_image, *path_of_mesh, *path_of_scene, *path_of_map;
    tac_mask_options options;
    tac_allocator allocator;
    tac_scene *scene;
    tac_scene_desc desc_of_scene;
    tac2_world_desc world2;
    tac_tiled *map;
    tac2_world *world;
    tac_tiled_add_desc desc_of_add;
    const char *solid;
    tac_tiled_property condition;
} in;

static const Place places[] = {
    PLACE(path_of_image, POINTER),
    PLACE(path_of_mesh, POINTER),
    PLACE(path_of_scene, POINTER),
    PLACE(path_of_map, POINTER),
    PLACE(options.threshold, AMOUNTS),
    PLACE(options.cell_size, SIZES),
    PLACE(options.region, AMOUNTS),
    ALLOCATOR(options.allocator),
    ALLOCATOR(allocator),
    PLACE(scene, POINTER),
    WITHIN(desc_of_scene, world2.unit, SIZES, ".unit"),
    WITHIN(desc_of_scene, world2.gravity, NUMBERS, ".gravity"),
    WITHIN(desc_of_scene, world2.threads.count, AMOUNTS, ".threads.count"),
    PLACE(map, POINTER),
    PLACE(world, POINTER),
    PLACE(desc_of_add.solid, POINTER),
    PLACE(desc_of_add.solid_count, COUNT, ".solid"),
    WITHIN(desc_of_add, solid, POINTER, ".solid[0]"),
    PLACE(desc_of_add.where.at, POINTER),
    PLACE(desc_of_add.where.count, COUNT, ".where"),
    WITHIN(desc_of_add, condition.name, POINTER, ".where.at[0].name"),
    PLACE(desc_of_add.layer, AMOUNTS),
    ALLOCATOR(desc_of_add.allocator),
    {0}};

static Heap heap;

static int write_files(void **state) {
    static const char triangle[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    if (enter_scratch_folder(state) != 0)
        return -1;
    write_sprite("image.png", 2, "####");
    write_bytes("mesh.obj", triangle, strlen(triangle));
    write_json("scene.json", "{'dimensions': 2, 'bodies': [{'name': 'hero'}]}");
    write_json("map.json", JSON_LAYER "'data': [1, 0, 0, 1]}]}");
    return 0;
}

static void set_up(void) {
    heap = (Heap){0};
    in = (struct Arguments){"image.png", "mesh.obj", "scene.json", "map.json"};
    in.options = (tac_mask_options){.region = {0, 0, 2, 2}};
    in.desc_of_scene.world2 = &in.world2;
    in.solid = "ground";
    in.condition = (tac_tiled_property){"hard", TAC_TILED_BOOL, 1};
    in.desc_of_add = (tac_tiled_add_desc){&in.solid, 1, {&in.condition, 1}};
    in.allocator = in.options.allocator = in.desc_of_add.allocator = in.world2.allocator =
        allocator_on(&heap);
    in.scene = tac_scene_load(in.path_of_scene, &in.desc_of_scene, NULL);
    in.world = tac2_scene_world(in.scene);
    in.map = load_file(in.path_of_map);
    EXPECT(in.world);
}

static void tear_down(void) {
    tac_scene_destroy(in.scene);
    tac_tiled_destroy(in.map);
    EXPECT(heap.bytes == 0);
}

static uint64_t digest(void) { return tac2_world_checksum(in.world); }

static void go_on(void) { EXPECT(tac_scene_step(in.scene, NULL) == TAC_OK); }

static bool no_mask(tac2_shape mask) {
    bool none = !mask.geometry;
    tac2_shape_release(&mask);
    return none;
}

static bool no_mesh(tac3_shape mesh) {
    bool none = !mesh.geometry;
    tac3_shape_release(&mesh);
    return none;
}

static bool no_triangles(tac3_mesh_desc mesh) {
    bool none = !mesh.vertices && mesh.triangle_count == 0;
    tac3_mesh_free(&mesh);
    return none;
}

static bool no_scene(tac_scene *scene) {
    bool none = !scene;
    tac_scene_destroy(scene);
    return none;
}

static bool no_map(tac_tiled *map) {
    bool none = !map;
    tac_tiled_destroy(map);
    return none;
}

TEST(readers) {
    TRY(tac2_mask_load, no_mask, in.path_of_image, &in.options, &heard);
    TRY(tac_scene_load, no_scene, in.path_of_scene, &in.desc_of_scene, &heard);
    TRY(tac_scene_step, FAILS, in.scene, &heard);
    TRY(tac_tiled_load, no_map, in.path_of_map, &heard);
    TRY(tac_tiled_add, FAILS, in.map, in.world, &in.desc_of_add, NULL, &heard);
}

TEST(readers_of_meshes) {
    if (!TAC_HAS_ASSIMP)
        skip();
    TRY(tac3_mesh_read, no_triangles, in.path_of_mesh, &heard);
    TRY(tac3_mesh_load, no_mesh, in.path_of_mesh, &in.allocator, &heard);
}

#define NO_SCENE_INFO(info) ((info).dimensions == 0)
#define NO_MAP_INFO(info) ((info).layer_count == 0)
#define NO_PROPERTIES(properties) ((properties).count == 0)

TEST(asking_is_never_an_error) {
    set_up();
    TAKES(tac_scene_get, NO_SCENE_INFO, NULL);
    TAKES(tac2_scene_world, ZERO, NULL);
    TAKES(tac3_scene_world, ZERO, NULL);
    TAKES(tac3_scene_world, ZERO, in.scene);
    TAKES(tac2_scene_body, NO_HANDLE, NULL, 0);
    TAKES(tac2_scene_body, NO_HANDLE, in.scene, (size_t)-1);
    TAKES(tac3_scene_body, NO_HANDLE, NULL, 0);
    TAKES(tac3_scene_body, NO_HANDLE, in.scene, 0);
    TAKES(tac2_scene_find, NO_HANDLE, NULL, "hero");
    TAKES(tac2_scene_find, NO_HANDLE, in.scene, NULL);
    TAKES(tac3_scene_find, NO_HANDLE, NULL, "hero");
    TAKES(tac3_scene_find, NO_HANDLE, in.scene, "hero");
    TAKES(tac_tiled_get, NO_MAP_INFO, NULL);
    TAKES(tac_tiled_find_object, ZERO, NULL, "door");
    TAKES(tac_tiled_find_object, ZERO, in.map, NULL);
    TAKES(tac_tiled_find_property, ZERO, (tac_tiled_properties){NULL, 1}, "hard");
    TAKES(tac_tiled_find_property, ZERO, in.desc_of_add.where, NULL);
    TAKES(tac_tiled_tile_properties, NO_PROPERTIES, NULL, 1);
    TAKES(tac_tiled_tile_properties, NO_PROPERTIES, in.map, UINT32_MAX);
    IGNORES(tac3_mesh_free, NULL);
    IGNORES(tac_scene_destroy, NULL);
    IGNORES(tac_tiled_destroy, NULL);
    tear_down();
}

int main(void) {
    subject = (Subject){set_up, tear_down, digest, go_on, places};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(readers), cmocka_unit_test(readers_of_meshes),
        cmocka_unit_test(asking_is_never_an_error), cmocka_unit_test(every_bad_call_was_refused)};
    return cmocka_run_group_tests(tests, write_files, leave_scratch_folder);
}
