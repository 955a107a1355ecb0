// Where the colliders of a Tiled map lie.
#include "maps.h"

static bool is_solid(const tac2_world *world, double x, double y) {
    return tac2_world_point(world, (tac2_vec){(float)x, (float)y}, (tac2_filter){0}, NULL, 0) > 0;
}

// How far all that is solid reaches along an axis, by a wall that is swept in from afar.
static float reach_of(const tac2_world *world, tac2_vec axis) {
    tac2_shape wall = tac2_box((tac2_vec){axis.x != 0 ? 2 : 1000, axis.y != 0 ? 2 : 1000});
    tac2_hit hit = tac2_world_sweep(world, &wall, (tac2_pose){{501 * axis.x, 501 * axis.y}},
                                    (tac2_vec){-1000 * axis.x, -1000 * axis.y}, (tac2_filter){0});
    EXPECT(hit.hit);
    return 500 - 1000 * hit.fraction;
}

typedef struct {
    const char *text;
    float left, top, right, bottom;
    tac_shape_kind kind;
} Extent;

static void expect_extents(const Extent *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        seed_case(i);
        tac2_body body;
        tac2_world *world = world_of(load_map(cases[i].text), NULL, &body);
        EXPECT(first_shape_of(world, body).kind == cases[i].kind);
        EXPECT_NEAR(-reach_of(world, (tac2_vec){-1, 0}), cases[i].left, 0.06);
        EXPECT_NEAR(-reach_of(world, (tac2_vec){0, -1}), cases[i].top, 0.06);
        EXPECT_NEAR(reach_of(world, (tac2_vec){1, 0}), cases[i].right, 0.06);
        EXPECT_NEAR(reach_of(world, (tac2_vec){0, 1}), cases[i].bottom, 0.06);
        tac2_world_destroy(world);
    }
}

#define ISO_MAP                                                                                    \
    "{'orientation':'isometric', 'width':2, 'height':3, 'tilewidth':32, 'tileheight':16,"
#define OBJECT(keys) JSON_OBJECTS("{'x':10, 'y':20, " keys "}")
#define WIDE "'width':40, 'height':30"
#define CORNER "[{'x':0, 'y':0}, {'x':8, 'y':0}, {'x':8, 'y':-6}]"

TEST(objects_lie_where_tiled_draws_them) {
    const Extent cases[] = {
        {JSON_MAP OBJECT(WIDE), 10, 20, 50, 50, TAC_SHAPE_BOX},
        {JSON_MAP OBJECT("'width':-4, 'height':3"), 6, 20, 10, 23, TAC_SHAPE_BOX},
        {JSON_MAP OBJECT(WIDE ", 'rotation':450"), -20, 20, 10, 60, TAC_SHAPE_BOX},
        // The angle of a 3-4-5 triangle.
        {JSON_MAP OBJECT(WIDE ", 'rotation':36.8699"), -8, 20, 42, 68, TAC_SHAPE_BOX},
        {JSON_MAP OBJECT(WIDE ", 'ellipse':true, 'rotation':-90"), 10, -20, 40, 20, TAC_SHAPE_HULL},
        {JSON_MAP OBJECT("'width':8, 'height':8, 'ellipse':true"), 10, 20, 18, 28, TAC_SHAPE_BALL},
        {JSON_MAP OBJECT(WIDE ", 'capsule':true"), 10, 20, 50, 50, TAC_SHAPE_CAPSULE},
        {JSON_MAP OBJECT("'polygon':" CORNER), 10, 14, 18, 20, TAC_SHAPE_POLYGON},
        {JSON_MAP OBJECT("'rotation':180, 'polyline':" CORNER), 2, 20, 10, 26, TAC_SHAPE_CHAIN},
        {JSON_MAP OBJECT("'width':40"), 10, 20, 50, 20, TAC_SHAPE_CHAIN},
        {JSON_MAP OBJECT("'polygon':[{'x':0, 'y':0}, {'x':1, 'y':3}, {'x':3, 'y':9}]"), 10, 20, 13,
         29, TAC_SHAPE_CHAIN},
        // Here (x, y) is drawn at (48 + x - y, (x + y) / 2).
        {ISO_MAP OBJECT(WIDE), 8, 15, 78, 50, TAC_SHAPE_HULL},
        {ISO_MAP OBJECT(WIDE ", 'rotation':90"), 3, -15, 38, 55, TAC_SHAPE_HULL},
        {ISO_MAP OBJECT("'polygon':" CORNER), 38, 15, 52, 19, TAC_SHAPE_POLYGON},
        {ISO_MAP OBJECT("'width':20, 'height':20, 'ellipse':true"), 23.86f, 17.93f, 52.14f, 32.07f,
         TAC_SHAPE_HULL},
    };
    expect_extents(cases, COUNT(cases));
}

// Tile 1 is 20 by 40 and plain. Tile 2 has a box from (2, 4) to (8, 14), and tile 3 a circle.
#define TALL_TILES(keys)                                                                           \
    "'tilesets':[{'firstgid':1, 'tilewidth':20, 'tileheight':40, " keys "'tiles':["                \
    "{'id':1, 'objectgroup':{'objects':[{'x':2, 'y':4, 'width':6, 'height':10}, "                  \
    "{'point':true}]}},"                                                                           \
    "{'id':2, 'objectgroup':{'objects':[{'width':10, 'height':10, 'ellipse':true}]}}]}],"
#define OFFSET "'tileoffset':{'x':3, 'y':-5},"
#define FIT "'fillmode':'preserve-aspect-fit',"
#define COLLECTION                                                                                 \
    "'tilesets':[{'firstgid':1, 'tilewidth':99, 'tileheight':99, 'tilecount':2, 'tiles':["         \
    "{'id':7, 'image':'a', 'imagewidth':50, 'imageheight':60, 'width':5, 'height':6},"             \
    "{'id':4, 'image':'b', 'imagewidth':12, 'imageheight':14}]}],"

TEST(tile_objects_are_aligned_scaled_flipped_and_turned) {
    const Extent cases[] = {
        {JSON_MAP TALL_TILES("") OBJECT("'gid':1"), 10, -20, 30, 20, TAC_SHAPE_BOX},
        {JSON_MAP TALL_TILES("") OBJECT("'gid':1, 'rotation':90"), 10, 20, 50, 40, TAC_SHAPE_BOX},
        {JSON_MAP TALL_TILES("") OBJECT("'gid':2, " WIDE), 14, -7, 26, 0.5f, TAC_SHAPE_BOX},
        {JSON_MAP TALL_TILES("") OBJECT("'gid':2147483650"), 22, -16, 28, -6, TAC_SHAPE_BOX},
        {JSON_MAP TALL_TILES("") OBJECT("'gid':1073741826"), 12, 6, 18, 16, TAC_SHAPE_BOX},
        {JSON_MAP TALL_TILES("") OBJECT("'gid':536870914"), 14, 2, 24, 8, TAC_SHAPE_BOX},
        {JSON_MAP TALL_TILES("") OBJECT("'gid':3, " WIDE), 10, -10, 30, -2.5f, TAC_SHAPE_HULL},
        {JSON_MAP TALL_TILES(FIT) OBJECT("'gid':3, " WIDE), 22.5f, -10, 30, -2.5f, TAC_SHAPE_BALL},
        {JSON_MAP TALL_TILES(OFFSET) OBJECT("'gid':1, 'width':40, 'height':80"), 16, -70, 56, 10,
         TAC_SHAPE_BOX},
        {JSON_MAP TALL_TILES("'objectalignment':'right',") OBJECT("'gid':1"), -10, 0, 10, 40,
         TAC_SHAPE_BOX},
        {JSON_MAP COLLECTION OBJECT("'gid':8"), 10, 14, 15, 20, TAC_SHAPE_BOX},
        {JSON_MAP COLLECTION OBJECT("'gid':5"), 10, 6, 22, 20, TAC_SHAPE_BOX},
        {ISO_MAP TALL_TILES("") OBJECT("'gid':1"), 28, -25, 48, 15, TAC_SHAPE_BOX},
    };
    expect_extents(cases, COUNT(cases));
}

#define CELL(column, row, gid)                                                                     \
    "'layers':[{'type':'tilelayer', 'offsetx':100, 'chunks':[{'x':" #column ", 'y':" #row          \
    ", 'width':2, 'height':1, 'data':[0, " #gid "]}]}]}"
#define ISO_GRID "'grid':{'orientation':'isometric', 'width':20, 'height':10},"

TEST(tiles_stand_on_their_cells) {
    const tac_shape_kind map = TAC_SHAPE_TILEMAP;
    const Extent cases[] = {
        {JSON_MAP TALL_TILES(OFFSET) CELL(-3, -1, 1), 68, -16, 84, 0, map},
        {JSON_MAP TALL_TILES("") CELL(-1, 0, 2), 102, -20, 108, -10, map},
        {JSON_MAP TALL_TILES(OFFSET) CELL(-1, 0, 2), 105, -25, 111, -15, map},
        {JSON_MAP TALL_TILES(OFFSET) CELL(-1, 0, 3221225474), 115, -3, 121, 7, map},
        {JSON_MAP TALL_TILES("") CELL(-1, 0, 536870914), 104, -2, 114, 4, map},
        {JSON_MAP TALL_TILES("") CELL(-1, 0, 2684354562), 126, -2, 136, 4, map},
        {JSON_MAP TALL_TILES("'tilerendersize':'grid',") CELL(-1, 0, 2), 101.6f, 1.6f, 106.4f, 5.6f,
         map},
        {JSON_MAP TALL_TILES("'tilerendersize':'grid'," FIT) CELL(-1, 0, 3), 104, 0, 108, 4, map},
        {ISO_MAP TALL_TILES("") CELL(-1, 0, 1), 132, 0, 164, 16, map},
        {ISO_MAP TALL_TILES("") CELL(1, -3, 2), 214, -28, 220, -18, map},
        {ISO_MAP TALL_TILES(ISO_GRID) CELL(-1, 0, 2), 130, 9, 146, 17, map},
    };
    expect_extents(cases, COUNT(cases));
}

static bool is_inside_by_parity(const int *xs, const int *ys, int count, double x, double y) {
    bool inside = false;
    for (int i = 0, k = count - 1; i < count; k = i++)
        if ((ys[i] > y) != (ys[k] > y) &&
            x < xs[i] + (y - ys[i]) * (xs[k] - xs[i]) / (ys[k] - ys[i]))
            inside = !inside;
    return inside;
}

// On so small a lattice, most outlines cross, touch or retrace themselves.
TEST(any_outline_is_filled_by_the_even_odd_rule) {
    for (int round = 0; round < 300; round++) {
        seed_case(round);
        int xs[12], ys[12], count = 1 + random_below(12);
        char points[400] = "", text[800];
        for (int i = 0; i < count; i++) {
            xs[i] = random_below(6);
            ys[i] = random_below(6);
            snprintf(points + strlen(points), 30, "%s{'x':%d, 'y':%d}", i ? "," : "", xs[i], ys[i]);
        }
        snprintf(text, sizeof text, JSON_MAP JSON_OBJECTS("{'polygon':[%s]}"), points);
        tac2_world *world = world_of(load_map(text), NULL, NULL);
        // No line through two points of the lattice comes near these.
        for (int row = 0; row < 10; row++) {
            for (int column = 0; column < 10; column++) {
                double x = column / 2.0 + 0.27, y = row / 2.0 + 0.11;
                EXPECT(is_solid(world, x, y) == is_inside_by_parity(xs, ys, count, x, y));
            }
        }
        tac2_world_destroy(world);
    }
}

TEST(chunks_far_apart_are_one_small_collider) {
    Heap heap = {0};
    tac_tiled *map =
        load_map(JSON_MAP JSON_TILES
                 "'infinite':true, 'layers':[{'type':'tilelayer',"
                 "'chunks':[{'x':9000, 'y':-8000, 'width':2, 'height':2, 'data':[1,2,2,2]},"
                 "{'x':-9000, 'y':8000, 'width':2, 'height':1, 'data':[0,3]}]},"
                 "{'type':'tilelayer', 'chunks':[]}]}");
    tac_tiled_layer layer = tac_tiled_get(map).layers[0];
    EXPECT(layer.count == 5 && layer.first_column == -9000 && layer.first_row == -8000);
    EXPECT(layer.chunk_count == 2 && tac_tiled_get(map).layers[1].chunk_count == 0);
    tac_tiled_chunk chunk = layer.chunks[1];
    EXPECT(chunk.column == -9000 && chunk.row == 8000 && chunk.width == 2 && chunk.height == 1);
    EXPECT(chunk.cells[0] == 0 && chunk.cells[1] == 3);
    tac2_body bodies[2];
    tac2_world *world =
        world_of(map, &(tac_tiled_add_desc){.allocator = allocator_on(&heap)}, bodies);
    tac2_shape shape = first_shape_of(world, bodies[0]);
    EXPECT(tac2_world_stats(world).colliders == 1 && tac2_body_exists(world, bodies[1]));
    EXPECT(cell_at(&shape, 18000, 0) == 1 && cell_at(&shape, 18001, 0) == 2);
    EXPECT(cell_at(&shape, 18000, 1) == 2 && cell_at(&shape, 18002, 0) == 0);
    EXPECT(is_solid(world, -8999 * 16 + 8, 8000 * 16 + 8) &&
           !is_solid(world, -9000 * 16 + 8, 8000 * 16 + 8));
    EXPECT(heap.bytes > 0 && heap.bytes < 16 << 20);
    tac2_world_destroy(world);
}

static const char level[] = JSON_MAP
    "'tilesets':[{'firstgid':1, 'tilecount':3, 'tiles':["
    "{'id':0, 'properties':{'hard':true, 'n':2}, 'objectgroup':{'objects':[{'polygon':" CORNER
    "}]}},"
    "{'id':1, 'properties':{'hard':false, 'n':'2.0'}}]}],"
    "'layers':[{'type':'tilelayer', 'name':'ground', 'data':[1,2,3,0]},"
    "{'type':'group', 'name':'rest', 'layers':[{'type':'imagelayer', 'name':'sky'},"
    "{'type':'objectgroup', 'name':'things', 'objects':[{'id':1, 'gid':1},"
    "{'id':2, 'ellipse':true, " WIDE ", 'properties':{'hard':'true', 'is':'egg'}},"
    "{'id':3, 'point':true}, {'id':4}, {'id':5, " WIDE ", 'text':{}}, {'id':6, " WIDE "}]}]}]}";

TEST(layers_are_chosen_by_name) {
    const char *const names[] = {"rest", "sky", "ground"};
    const size_t colliders[] = {0, 3, 3, 4};
    for (size_t count = 0; count <= COUNT(names); count++) {
        tac2_body bodies[4];
        tac2_world *world = world_of(load_map(level), &(tac_tiled_add_desc){names, count}, bodies);
        EXPECT(tac2_world_stats(world).colliders == colliders[count]);
        EXPECT((bodies[0].id != 0) == (count == 3) && bodies[1].id == 0 && bodies[2].id == 0);
        EXPECT(count == 0 || strcmp(tac2_body_get(world, bodies[3]).name, "things") == 0);
        tac2_world_destroy(world);
    }
}

TEST(tiles_and_objects_are_chosen_by_property) {
    const tac_tiled_property all[] = {{"is", TAC_TILED_STRING, .string = "egg"},
                                      {"hard", TAC_TILED_BOOL, 1},
                                      {"n", TAC_TILED_NUMBER, 2},
                                      {"hard", TAC_TILED_BOOL, 0}};
    const struct {
        tac_tiled_properties where;
        uint32_t first, second;
        size_t objects;
    } cases[] = {{{all, 1}, 0, 0, 1},
                 {{all + 1, 1}, 1, 0, 2},
                 {{all + 2, 1}, 1, 2, 1},
                 {{all + 3, 1}, 0, 2, 0},
                 {{all + 1, 2}, 1, 0, 1}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        seed_case(i);
        tac2_body bodies[4];
        tac2_world *world =
            world_of(load_map(level), &(tac_tiled_add_desc){.where = cases[i].where}, bodies);
        tac2_shape shape = first_shape_of(world, bodies[0]);
        EXPECT(cell_at(&shape, 0, 0) == cases[i].first && cell_at(&shape, 1, 0) == cases[i].second);
        EXPECT(cell_at(&shape, 0, 1) == 0);
        EXPECT(tac2_body_colliders(world, bodies[3], NULL, 0) == cases[i].objects);
        tac2_world_destroy(world);
    }
}

static bool keep_the_egg(const tac_tiled_layer *layer, const tac_tiled_object *object,
                         tac2_collider_desc *collider, void *context) {
    EXPECT((layer->kind == TAC_TILED_TILE_LAYER) == !object);
    collider->trigger = true;
    collider->user_data = context;
    return object && object->id == 2;
}

TEST(a_game_adjusts_each_collider) {
    tac_tiled *map = load_map(level);
    tac2_world *world = tac2_world_create(NULL);
    tac_tiled_add_desc desc = {
        .layer = tac2_layer_add(world, "eggs"), .on_collider = keep_the_egg, .context = map};
    tac2_body bodies[4];
    tac2_collider egg;
    EXPECT(tac_tiled_add(map, world, &desc, bodies, NULL) == TAC_OK);
    EXPECT(tac2_world_stats(world).colliders == 1 &&
           tac2_body_colliders(world, bodies[3], &egg, 1) == 1);
    tac2_collider_desc made = tac2_collider_get(world, egg);
    EXPECT(made.trigger && made.layer == 1 && made.user_data == map);
    tac2_world_destroy(world);
    tac_tiled_destroy(map);
}

static tac_error refusal_of(const char *text, tac_tiled_add_desc desc) {
    tac_error error = {0};
    tac_tiled *map = load_map(text);
    tac2_world *world = tac2_world_create(NULL);
    tac_status status = tac_tiled_add(map, world, &desc, NULL, &error);
    EXPECT(status == error.status && tac2_world_stats(world).bodies == 0);
    EXPECT(tac_tiled_add(map, NULL, NULL, NULL, NULL) == TAC_ERROR_ARGUMENT);
    tac2_world_destroy(world);
    tac_tiled_destroy(map);
    return error;
}

TEST(what_cannot_be_added_is_named) {
    const tac_tiled_add_desc all = {0};
    const tac_status argument = TAC_ERROR_ARGUMENT;
    EXPECT_ERROR(refusal_of(level, (tac_tiled_add_desc){(const char *[]){"Ground"}, 1}), argument,
                 "map: unknown layer \"Ground\"; the nearest is \"ground\", and the map has "
                 "\"ground\", \"rest\", \"sky\", \"things\"");
    EXPECT_ERROR(refusal_of(level, (tac_tiled_add_desc){.solid_count = 1}), argument,
                 "solid is null");
    EXPECT_ERROR(refusal_of(level, (tac_tiled_add_desc){.layer = 5}), argument, "has no layer 5");
    EXPECT_ERROR(refusal_of(level, (tac_tiled_add_desc){.where = {&(tac_tiled_property){"a"}, 1}}),
                 argument, "where.at[0].string is null");
    EXPECT_ERROR(refusal_of(JSON_MAP "'orientation':'staggered', 'layers':[]}", all),
                 TAC_ERROR_FILE, "\"staggered\" is not supported");
    EXPECT_ERROR(refusal_of(JSON_LAYER "'data':[0,10,0,0]}]}", all), TAC_ERROR_FILE,
                 "layer \"ground\": cell (1, 0) holds tile 10, which is in no tileset");
    EXPECT_ERROR(refusal_of(JSON_MAP COLLECTION OBJECT("'id':12, 'gid':1"), all), TAC_ERROR_FILE,
                 "layer \"things\", object 12: the tileset \"\" has no tile 0");
    EXPECT_ERROR(
        refusal_of(JSON_LAYER "'chunks':[{'width':1, 'height':1, 'data':[1]}, {'x':2e6}]}]}", all),
        TAC_ERROR_LIMIT, "past the limit of 1048576 on a side");
}

TEST(a_small_map_cannot_ask_for_endless_work) {
    FILE *file = fopen("map", "w");
    EXPECT(file);
    fputs(quoted(JSON_MAP "'layers':[{'type':'objectgroup', 'objects':[{'id':4, 'polygon':["),
          file);
    for (int i = 0; i < 8000; i++)
        fprintf(file, quoted("%s{'x':%d, 'y':%d}"), i ? "," : "", random_below(999), i % 2 * 999);
    EXPECT(fputs("]}]}]}", file) >= 0 && fclose(file) == 0);
    tac_error error = {0};
    tac_tiled *map = load_file("map");
    tac2_world *world = tac2_world_create(NULL);
    EXPECT(tac_tiled_add(map, world, NULL, NULL, &error) == TAC_ERROR_LIMIT);
    EXPECT_ERROR(error, TAC_ERROR_LIMIT,
                 "object 4: the total is past the limit of 16777216 points");
    tac2_world_destroy(world);
    tac_tiled_destroy(map);
}

TEST(a_lack_of_memory_changes_nothing) {
    tac_tiled *map = load_map(level);
    tac_status status = TAC_ERROR_MEMORY;
    for (long spare = 1; status != TAC_OK; spare++) {
        Heap heap = {0};
        tac_tiled_add_desc desc = {.allocator = allocator_on(&heap)};
        tac2_world *world = tac2_world_create(&(tac2_world_desc){.allocator = desc.allocator});
        heap.fail_from = heap.calls + spare;
        status = tac_tiled_add(map, world, &desc, NULL, NULL);
        EXPECT(status == TAC_OK ? spare > 3 : status == TAC_ERROR_MEMORY);
        EXPECT(tac2_world_stats(world).bodies == (status == TAC_OK ? 2 : 0));
        EXPECT(tac2_world_stats(world).colliders == (status == TAC_OK ? 4 : 0));
        tac2_world_destroy(world);
        EXPECT(heap.bytes == 0);
    }
    tac_tiled_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_lie_where_tiled_draws_them),
        cmocka_unit_test(tile_objects_are_aligned_scaled_flipped_and_turned),
        cmocka_unit_test(tiles_stand_on_their_cells),
        cmocka_unit_test(any_outline_is_filled_by_the_even_odd_rule),
        cmocka_unit_test(chunks_far_apart_are_one_small_collider),
        cmocka_unit_test(layers_are_chosen_by_name),
        cmocka_unit_test(tiles_and_objects_are_chosen_by_property),
        cmocka_unit_test(a_game_adjusts_each_collider),
        cmocka_unit_test(what_cannot_be_added_is_named),
        cmocka_unit_test(a_small_map_cannot_ask_for_endless_work),
        cmocka_unit_test(a_lack_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
