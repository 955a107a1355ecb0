// A desc from a newer version, which has a field where this one has `reserved`, is refused.
#include "maps.h"

TEST(a_scene_desc) {
    write_json("scene.json", "{'dimensions':2}");
    tac_error error = {0};
    EXPECT(!tac_scene_load("scene.json", &(tac_scene_desc){.reserved[1] = 1}, &error));
    EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, "desc.reserved is not zero");
    tac_scene *scene = tac_scene_load("scene.json", &(tac_scene_desc){0}, NULL);
    EXPECT(scene);
    tac_scene_destroy(scene);
}

TEST(a_desc_for_adding_a_map) {
    tac_tiled *map = load_map(JSON_LAYER "'data':[1, 0, 0, 0]}]}");
    tac2_world *world = tac2_world_create(NULL);
    tac_error error = {0};
    tac_tiled_add(map, world, &(tac_tiled_add_desc){.reserved[1] = 1}, NULL, &error);
    EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, "desc.reserved is not zero");
    EXPECT(tac_tiled_add(map, world, &(tac_tiled_add_desc){0}, NULL, NULL) == TAC_OK);
    EXPECT(tac2_world_stats(world).bodies == 1);
    tac2_world_destroy(world);
    tac_tiled_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_scene_desc),
                                       cmocka_unit_test(a_desc_for_adding_a_map)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
