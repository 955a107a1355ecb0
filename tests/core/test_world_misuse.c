// Calls whose arguments are well formed, but which a world cannot honour.
#include "support/world_refusals.h"

static void check_desc_refused(WorldDesc desc, const char *argument, const char *cause) {
    EXPECT(TAC(world_create)(&desc) == NULL);
    desc.on_error = hear_error;
    desc.error_context = &scene;
    EXPECT(TAC(world_create)(&desc) == NULL);
    expect_heard("world_create", TAC_ERROR_ARGUMENT, argument, cause);
}

TEST(bad_settings) {
    check_desc_refused((WorldDesc){.unit = NAN}, "desc.unit", "NaN");
    check_desc_refused((WorldDesc){.unit = -1}, "desc.unit", "negative");
    check_desc_refused((WorldDesc){.cell_size = INFINITY}, "desc.cell_size", "infinity");
    check_desc_refused((WorldDesc){.cell_size = -1}, "desc.cell_size", "negative");
    check_desc_refused((WorldDesc){.index = (tac_index_kind)99}, "desc", "tac_index_kind");
    check_desc_refused((WorldDesc){.simd = (tac_simd)99}, "desc.simd", "99");
    check_desc_refused((WorldDesc){.threads.count = -1}, "desc.threads.count", "-1");
    check_desc_refused((WorldDesc){.threads.count = TAC_MAX_THREADS + 1}, "desc.threads", "65");
    check_desc_refused((WorldDesc){.threads.parallel_for = run_backwards}, "desc.threads", "count");
    check_desc_refused((WorldDesc){.allocator.allocate = heap_allocate}, "desc.allocator", "both");
}

TEST(layers_that_do_not_exist) {
    Fault fault = {scene.world, TAC_ERROR_ARGUMENT, "layers are 0 to 0"};
    static const int layers[] = {-1, 1, TAC_MAX_LAYERS};
    for (int i = 0; i < LENGTH(layers); i++) {
        FAILS(fault, "a", layer_set_collides, layers[i], 0, false);
        FAILS(fault, "b", layer_set_collides, 0, layers[i], false);
        FAILS(fault, "layer", collider_set_layer, scene.mover.collider, layers[i]);
        REFUSES(fault, "layer", == 0, layer_collides_with, layers[i]);
        REFUSES(fault, "desc.layer", .id == 0, collider_create, scene.mover.body,
                &(ColliderDesc){ball_of(1), .layer = layers[i]});
    }
    fault.cause = "empty";
    REFUSES(fault, "name", == -1, layer_add, "");
}

TEST(one_layer_too_many) {
    for (int layer = 1; layer < TAC_MAX_LAYERS; layer++)
        EXPECT(TAC(layer_add)(scene.world, (char[]){(char)('0' + layer), 0}) == layer);
    scene.digest = digest_of_scene();
    Fault fault = {scene.world, TAC_ERROR_LIMIT, "at most 64 layers"};
    REFUSES(fault, "", == -1, layer_add, "another");
    EXPECT(TAC(layer_add)(scene.world, "7") == 7);
}

TEST(a_static_body_takes_no_velocity) {
    Fault fault = {scene.world, TAC_ERROR_ARGUMENT, "static"};
    Spin spin = spin_xyz(0, 0, 1);
    FAILS(fault, "velocity", body_set_velocity, scene.wall.body, (Vec){.y = 1});
    FAILS(fault, "angular_velocity", body_set_angular_velocity, scene.wall.body, spin);
    REFUSES(fault, "desc.velocity", .id == 0, body_create, &(BodyDesc){.velocity.x = 1});
    REFUSES(fault, "desc.angular_velocity", .id == 0, body_create,
            &(BodyDesc){.angular_velocity = spin});
    EXPECT_OK(TAC(body_set_velocity)(scene.world, scene.wall.body, (Vec){.x = -0.0f}));
}

static void step_and_destroy(World *world, const Event *event, void *calls) {
    (void)event;
    ++*(int *)calls;
    EXPECT(TAC(world_step)(world, 1) == TAC_ERROR_ARGUMENT);
    expect_heard("world_step", TAC_ERROR_ARGUMENT, "a listener", "cannot step");
    TAC(world_destroy)(world);
    expect_heard("world_destroy", TAC_ERROR_ARGUMENT, "a listener", "cannot destroy");
}

TEST(a_listener_can_neither_step_nor_destroy_its_world) {
    int calls = 0;
    EXPECT_OK(TAC(world_listen)(scene.world, TAC_STAY, step_and_destroy, &calls));
    EXPECT(step(scene.world, 1).count == 0 && calls == 1 && digest_of_scene() == scene.digest);
}

TEST(values_that_mean_nothing) {
    Fault fault = {scene.world, TAC_ERROR_ARGUMENT, "tac_body_type"};
    REFUSES(fault, "desc.type", .id == 0, body_create, &(BodyDesc){.type = (tac_body_type)99});
    fault.cause = "tac_event_type";
    FAILS(fault, "types", world_listen, TAC_STAY | 64, step_and_destroy, NULL);
    FAILS(fault, "types", body_listen, scene.wall.body, ~0u, step_and_destroy, NULL);
    fault.cause = "the same body";
    FAILS(fault, "a and b", body_set_excluded, scene.wall.body, scene.wall.body, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_settings),
        IN_THE_SCENE(layers_that_do_not_exist),
        IN_THE_SCENE(one_layer_too_many),
        IN_THE_SCENE(a_static_body_takes_no_velocity),
        IN_THE_SCENE(a_listener_can_neither_step_nor_destroy_its_world),
        IN_THE_SCENE(values_that_mean_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
