// A struct from a newer version, which has a field where this one has `reserved`, is refused.
#include "math/dim.h"
#include "support/test.h"

static tac_error heard;

static void hear(const tac_error *error, void *context) {
    (void)context;
    heard = *error;
}

// `call` takes `record`. It works as it is, and is refused with any one reserved word set.
#define REFUSES_NEWER(record, name, call)                                                          \
    do {                                                                                           \
        for (size_t word = 0; word < sizeof(record).reserved / sizeof(uint32_t); word++) {         \
            heard = (tac_error){0};                                                                \
            (record).reserved[word] = 1u << 31;                                                    \
            EXPECT(!(call));                                                                       \
            EXPECT_ERROR(heard, TAC_ERROR_ARGUMENT, name ".reserved is not zero");                 \
            (record).reserved[word] = 0;                                                           \
        }                                                                                          \
        EXPECT(call);                                                                              \
    } while (0)

static bool was_built(Shape shape) {
    bool built = shape.kind != TAC_SHAPE_NONE;
    TAC(shape_release)(&shape);
    return built;
}

TEST(worlds_and_indexes) {
    TAC(world_desc) world_desc = {.on_error = hear};
    TAC(world) *world;
    REFUSES_NEWER(world_desc, "desc", world = TAC(world_create)(&world_desc));
    TAC(world_destroy)(world);
    TAC(index_desc) index_desc = {.on_error = hear};
    TAC(index) *index;
    REFUSES_NEWER(index_desc, "desc", index = TAC(index_create)(&index_desc));
    TAC(index_destroy)(index);
}

TEST(bodies_and_colliders) {
    TAC(world) *world = TAC(world_create)(&(TAC(world_desc)){.on_error = hear});
    TAC(body_desc) desc = {0};
    TAC(body) body;
    REFUSES_NEWER(desc, "desc", TAC(body_create)(world, &desc).id);
    REFUSES_NEWER(desc.gait, "desc.gait", TAC(body_create)(world, &desc).id);
    REFUSES_NEWER(desc.physics, "desc.physics", (body = TAC(body_create)(world, &desc)).id);
    REFUSES_NEWER(desc.gait, "gait", TAC(body_set_gait)(world, body, desc.gait) == TAC_OK);
    REFUSES_NEWER(desc.physics, "physics",
                  TAC(body_set_physics)(world, body, desc.physics) == TAC_OK);

    TAC(collider_desc) part = {.shape = TAC(capsule)((Vec){0}, (Vec){0}, 1)};
    TAC(collider) collider;
    REFUSES_NEWER(part, "desc", TAC(collider_create)(world, body, &part).id);
    REFUSES_NEWER(part.material, "desc.material",
                  (collider = TAC(collider_create)(world, body, &part)).id);
    REFUSES_NEWER(part.material, "material",
                  TAC(collider_set_material)(world, collider, part.material) == TAC_OK);
    EXPECT(TAC(world_stats)(world).bodies == 3 && TAC(world_stats)(world).colliders == 2);

    TAC(move_desc) move = {.motion.x = 1};
    Pose far = {.position.y = 10};
    REFUSES_NEWER(move.filter, "filter", TAC(world_point)(world, (Vec){0}, move.filter, NULL, 0));
    REFUSES_NEWER(move, "desc",
                  TAC(world_move)(world, &part.shape, far, &move, NULL, 0).position.x > 0);
    TAC(world_destroy)(world);
}

static const Vec corners[] = {{0}, {.x = 1}, {.y = 1}};

TEST(hulls) {
    TAC(hull_desc) hull = {corners, 3};
    REFUSES_NEWER(hull, "desc", was_built(TAC(hull)(&hull, &heard)));
}

#if DIM == 2
TEST(levels) {
    tac2_polygon_desc polygon = {corners, 3};
    REFUSES_NEWER(polygon, "desc", was_built(tac2_polygon(&polygon, &heard)));
    tac2_chain_desc chain = {corners, 3};
    REFUSES_NEWER(chain, "desc", was_built(tac2_chain(&chain, &heard)));
    tac2_tile tiles[2] = {0};
    tac2_tilemap_desc map = {1, 1, .tiles = tiles, .tile_count = 2};
    REFUSES_NEWER(map, "desc", was_built(tac2_tilemap(&map, &heard)));
    REFUSES_NEWER(tiles[1], "desc.tiles[1]", was_built(tac2_tilemap(&map, &heard)));
    tac_image image = {"\xff", 1, 1, TAC_PIXELS_ALPHA};
    tac_mask_options options = {0};
    REFUSES_NEWER(options, "options", was_built(tac2_mask(&image, &options, &heard)));
}
#else
TEST(levels) {
    tac3_mesh_desc mesh = {corners, 3, (uint32_t[]){0, 1, 2}, 1};
    REFUSES_NEWER(mesh, "desc", was_built(tac3_mesh(&mesh, &heard)));
    tac3_heightfield_desc field = {(float[4]){0}, 2, 2};
    REFUSES_NEWER(field, "desc", was_built(tac3_heightfield(&field, &heard)));
    tac3_voxels_desc voxels = {1, 1, 1};
    REFUSES_NEWER(voxels, "desc", was_built(tac3_voxels(&voxels, &heard)));
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(worlds_and_indexes),
                                       cmocka_unit_test(bodies_and_colliders),
                                       cmocka_unit_test(hulls), cmocka_unit_test(levels)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
