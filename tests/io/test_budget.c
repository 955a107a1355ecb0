// Each reader pays for just what the manual says, and fails cleanly wherever the budget runs out.
// Starting with most of it spent lets small files meet every limit.
#include "io/maps.h"
#include "io/mesh/mesh_file.h"
#include "io/read/json.h"
#include "io/read/png_alpha.h"
#include "io/tiled/within.h"

typedef bool Load(const char *path, Budget *budget, tac_error *error);

static bool load_json(const char *path, Budget *budget, tac_error *error) {
    json_t *json = tac_json_load(path, budget, error);
    bool good = json != NULL;
    json_decref(json);
    return good;
}

static bool load_image(const char *path, Budget *budget, tac_error *error) {
    AlphaImage image = tac_png_read_alpha(path, budget, error);
    free(image.alpha);
    return image.width > 0;
}

static bool load_mesh(const char *path, Budget *budget, tac_error *error) {
    tac3_mesh_desc mesh = tac_mesh_read_within(path, budget, error);
    bool good = mesh.vertices != NULL;
    tac3_mesh_free(&mesh);
    return good;
}

static bool load_and_add_map(const char *path, Budget *budget, tac_error *error) {
    tac_tiled *map = tac_tiled_load_within(path, budget, error);
    tac2_world *world = tac2_world_create(NULL);
    bool good =
        map && tac_tiled_add_within(map, world, &(tac_tiled_add_desc){0}, NULL, budget, error);
    EXPECT(good || tac2_world_stats(world).bodies == 0);
    tac2_world_destroy(world);
    tac_tiled_destroy(map);
    return good;
}

static const struct {
    uint64_t most;
    const char *words;
} limits[COST_COUNT] = {
    [COST_TEXT_BYTES] = {TAC_MAX_TEXT_BYTES, "limit of 256 MiB of text"},
    [COST_BINARY_BYTES] = {TAC_MAX_BINARY_BYTES, "limit of 1024 MiB of binary files"},
    [COST_PARSED_BYTES] = {TAC_MAX_PARSED_BYTES, "limit of 1024 MiB of parsed JSON and XML"},
    [COST_IMAGE_PIXELS] = {TAC_MAX_IMAGE_PIXELS, "limit of 268435456 pixels in images"},
    [COST_MAP_BYTES] = {TAC_MAX_TILED_BYTES, "limit of 512 MiB of maps in memory"},
    [COST_MAP_CELLS] = {TAC_MAX_TILED_CELLS, "limit of 67108864 cells in tile layers"},
    [COST_BUILT_CELLS] = {TAC_MAX_TILED_CELLS, "limit of 67108864 cells in the colliders"},
    [COST_MAP_POINTS] = {TAC_MAX_TILED_POINTS, "limit of 16777216 points"},
    [COST_TRIANGLES] = {TAC_MAX_MESH_FILE_TRIANGLES, "limit of 4194304 triangles"},
    [COST_VERTICES] = {3 * TAC_MAX_MESH_FILE_TRIANGLES, "limit of 12582912 vertices"},
    [COST_MESH_PARTS] = {TAC_MAX_GLTF_PARTS, "limit of 131072 nodes, primitives and buffers"},
    [COST_CLIPPING] = {TAC_MAX_CONCAVE_CORNER_PAIRS, "limit of 536870912 pairs of corners"}};

static bool loads_with(Load *load, const char *path, Cost cost, uint64_t left) {
    Budget budget = {0};
    tac_error error = {0};
    budget.spent[cost] = limits[cost].most - left;
    if (load(path, &budget, &error))
        return true;
    EXPECT_ERROR(error, TAC_ERROR_LIMIT, limits[cost].words);
    return false;
}

static void expect_cost(Load *load, const char *path, Cost cost, uint64_t amount) {
    EXPECT(loads_with(load, path, cost, amount) && !loads_with(load, path, cost, amount - 1));
}

// For a cost that is an estimate: the load fails at each of many points on the way to it.
static void expect_some_cost(Load *load, const char *path, Cost cost) {
    uint64_t left = 0;
    while (!loads_with(load, path, cost, left))
        left += 1 + left / 8;
    EXPECT(left > 0);
}

static uint64_t size_of(const char *path) {
    struct stat info;
    EXPECT(stat(path, &info) == 0);
    return (uint64_t)info.st_size;
}

TEST(json_costs_its_bytes_and_its_values) {
    write_json("a.json", "{'a': [1.5e+3, -2, true], 'b[{,1\\'': '\\\\'}");
    expect_cost(load_json, "a.json", COST_TEXT_BYTES, size_of("a.json"));
    expect_cost(load_json, "a.json", COST_PARSED_BYTES, 224 + 128 + 3 * 88 + 2 * 32 + 3 * 16);
}

TEST(an_image_costs_its_pixels) {
    write_sprite("a.png", 3, "#+..##");
    expect_cost(load_image, "a.png", COST_IMAGE_PIXELS, 6);
    expect_some_cost(load_image, "a.png", COST_BINARY_BYTES);
    png_image deep = {
        .version = PNG_IMAGE_VERSION, .width = 3, .height = 2, .format = PNG_FORMAT_LINEAR_Y};
    EXPECT(png_image_write_to_file(&deep, "deep.png", 0, (uint16_t[6]){0}, 0, NULL));
    expect_cost(load_image, "deep.png", COST_IMAGE_PIXELS, 2 * 6);
}

TEST(a_mesh_costs_its_triangles) {
    if (!TAC_HAS_ASSIMP)
        skip();
    write_json("a.obj", "v 0 0 0\nv 4 0 0\nv 1 1 0\nv 0 4 0\nv 4 4 0\nf 1 2 3 4\nf 1 2 5 4\n");
    expect_cost(load_mesh, "a.obj", COST_TEXT_BYTES, size_of("a.obj"));
    expect_cost(load_mesh, "a.obj", COST_TRIANGLES, 4);
    expect_cost(load_mesh, "a.obj", COST_VERTICES, 5);
    expect_cost(load_mesh, "a.obj", COST_CLIPPING, 4 * 4);
    write_json("a.stl", "solid\nfacet outer loop vertex 0 0 0 vertex 1 0 0 vertex 0 1 0 endloop "
                        "endfacet\nendsolid");
    expect_cost(load_mesh, "a.stl", COST_TEXT_BYTES, size_of("a.stl"));
    expect_cost(load_mesh, "a.stl", COST_TRIANGLES, 1);
    write_bytes("b.stl", (char[184]){[80] = 2}, 184);
    expect_cost(load_mesh, "b.stl", COST_BINARY_BYTES, 184);
    expect_cost(load_mesh, "b.stl", COST_TRIANGLES, 2);
    write_json(
        "a.gltf",
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0, 1]}], 'nodes': [{'mesh': 0}, "
        "{'mesh': 0}], "
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], "
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 3}], "
        "'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': [{'uri': 'b.stl', "
        "'byteLength': 36}]}");
    expect_cost(load_mesh, "a.gltf", COST_BINARY_BYTES, 36);
    expect_cost(load_mesh, "a.gltf", COST_TRIANGLES, 2);
    expect_cost(load_mesh, "a.gltf", COST_VERTICES, 3);
    expect_cost(load_mesh, "a.gltf", COST_MESH_PARTS, 4);
}

TEST(a_map_costs_its_cells_and_all_its_files) {
    write_json(
        "a.tj",
        "{'object':{'polygon':[{'x':0, 'y':0}, {'x':9, 'y':9}, {'x':9, 'y':0}, {'x':0, 'y':9}]}}");
    write_json("map", JSON_LAYER
               "'chunks':[{'width':2, 'height':1, 'data':[1,2]}, {'x':99, 'width':1, "
               "'height':1, 'data':[1]}]}, {'type':'objectgroup', 'objects':[{'template':'a.tj'}, "
               "{'template':'./a.tj'}]}]}");
    expect_cost(load_and_add_map, "map", COST_TEXT_BYTES, size_of("map") + size_of("a.tj"));
    expect_cost(load_and_add_map, "map", COST_MAP_CELLS, 3);
    expect_cost(load_and_add_map, "map", COST_BUILT_CELLS, 2 * 16 * 16);
    expect_some_cost(load_and_add_map, "map", COST_MAP_BYTES);
    expect_some_cost(load_and_add_map, "map", COST_MAP_POINTS);
}

TEST(xml_costs_its_elements_but_not_its_cells) {
    need_expat();
    write_json("map",
               XML_MAP "<unknown a='1'><tile/></unknown>" XML_TILES
                       "<layer><data><tile gid='1'/><tile/><tile/><tile/></data></layer></map>");
    expect_cost(load_and_add_map, "map", COST_PARSED_BYTES, 5 * 400 + 6 * 176);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_costs_its_bytes_and_its_values),
        cmocka_unit_test(an_image_costs_its_pixels),
        cmocka_unit_test(a_mesh_costs_its_triangles),
        cmocka_unit_test(a_map_costs_its_cells_and_all_its_files),
        cmocka_unit_test(xml_costs_its_elements_but_not_its_cells),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
