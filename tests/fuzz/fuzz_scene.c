// Any bytes as a scene: it is refused with a reason, or it loads, steps and leaves nothing behind.
#include "fuzz/folder.h"

enum { MOST_STEPS = 3 };

static void play(tac_scene *scene) {
    tac_scene_info info = tac_scene_get(scene);
    bool flat = info.dimensions == 2;
    EXPECT((flat || info.dimensions == 3) && info.dt > 0 && info.steps >= 0);
    for (size_t i = 0; i < info.body_count; i++)
        EXPECT(flat ? tac2_body_exists(tac2_scene_world(scene), tac2_scene_body(scene, i))
                    : tac3_body_exists(tac3_scene_world(scene), tac3_scene_body(scene, i)));
    for (int step = 0; step < MOST_STEPS && step < info.steps; step++) {
        tac_error error = {0};
        if (tac_scene_step(scene, &error) != TAC_OK)
            expect_reason(&error);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fill_folder(data, size);
    Heap heap = {0};
    tac2_world_desc world2 = {.allocator = allocator_on(&heap)};
    tac3_world_desc world3 = {.allocator = allocator_on(&heap)};
    tac_error error = {0};
    tac_scene *scene = tac_scene_load("input", &(tac_scene_desc){&world2, &world3}, &error);
    EXPECT(opened_count > 0);
    if (scene)
        play(scene);
    else
        expect_reason(&error);
    tac_scene_destroy(scene);
    EXPECT(heap.bytes == 0);
    return 0;
}
