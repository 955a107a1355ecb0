// Calls that a world cannot honour, for other reasons than those that test_misuse.c gives to all.
#include "support/world_refusals.h"

static void check_desc_refused(WorldDesc desc, const char *argument, const char *cause) {
    EXPECT(TAC(world_create)(&desc) == NULL);
    desc.on_error = hear_error;
    desc.error_context = &scene;
    EXPECT(TAC(world_create)(&desc) == NULL);
    expect_heard("world_create", TAC_ERROR_ARGUMENT, argument, cause);
}

TEST(bad_settings) {
    check_desc_refused((WorldDesc){.index = (tac_index_kind)99}, "desc", "tac_index_kind");
    check_desc_refused((WorldDesc){.simd = (tac_simd)99}, "desc.simd", "99");
    check_desc_refused((WorldDesc){.threads.count = TAC_MAX_THREADS + 1}, "desc.threads", "65");
    check_desc_refused((WorldDesc){.threads.parallel_for = run_backwards}, "desc.threads", "count");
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
    fault.cause = "tac_triggers";
    REFUSES(fault, "filter.triggers", == 0, world_point, (Vec){0},
            (Filter){.triggers = (tac_triggers)3}, NULL, 0);
    fault.cause = "the same body";
    FAILS(fault, "a and b", body_set_excluded, scene.wall.body, scene.wall.body, true);
}

static void check_shape_refused(Shape shape, const char *cause) {
    Fault fault = {scene.world, TAC_ERROR_ARGUMENT, cause};
    REFUSES(fault, "desc.shape", .id == 0, collider_create, scene.mover.body,
            &(ColliderDesc){.shape = shape});
    FAILS(fault, "shape", collider_set_shape, scene.mover.collider, shape);
    REFUSES(fault, "shape", == 0, world_overlap, &shape, (Pose){0}, (Filter){0}, NULL, 0);
}

TEST(sizes_of_nothing_or_too_much) {
    check_shape_refused((Shape){0}, "zeroed shape");
    check_shape_refused(ball_of(0), "must be positive");
    Fault fault = {scene.world, TAC_ERROR_ARGUMENT, "past the limit"};
    REFUSES(fault, "the scaled shape", .id == 0, collider_create, scene.mover.body,
            &(ColliderDesc){ball_of(1e9f), .scale.x = 1e9f});
    fault.cause = "is zero";
    REFUSES(fault, "ray.direction", .hit == false, world_raycast, (Ray){0}, (Filter){0});
}

TEST(a_handle_is_stale_before_its_slot_is_used_again) {
    Thing gone = add_ball(scene.world, 50);
    EXPECT_OK(TAC(body_destroy)(scene.world, gone.body));
    Fault fault = {scene.world, TAC_ERROR_HANDLE, "stale"};
    FAILS(fault, "body", body_destroy, gone.body);
    FAILS(fault, "collider", collider_destroy, gone.collider);
}

TEST(a_batch_with_a_bad_ray_writes_no_hit) {
    Hit hits[2] = {{.distance = -1}};
    Fault fault = {scene.world, TAC_ERROR_ARGUMENT, "is zero"};
    FAILS(fault, "rays[1].direction", world_raycast_batch, (Ray[2]){{.direction.x = 1}}, 2,
          (Filter){0}, hits);
    EXPECT(hits[0].distance == -1);
}

TEST(null_is_fine_where_nothing_is_asked_for) {
    World *world = scene.world;
    Shape ball = ball_of(1);
    Ray ray = {.origin.x = -5, .direction.x = 1};
    EXPECT(TAC(body_colliders)(world, scene.wall.body, NULL, 0) == 1);
    EXPECT(TAC(body_touching)(world, scene.wall.body, NULL, 0) == 1);
    EXPECT(TAC(world_raycast_all)(world, ray, (Filter){0}, NULL, 0) == 2);
    EXPECT_OK(TAC(world_raycast_batch)(world, NULL, 0, (Filter){0}, NULL));
    EXPECT(TAC(world_overlap)(world, &ball, (Pose){0}, (Filter){0}, NULL, 0) == 2);
    EXPECT(TAC(world_point)(world, (Vec){0}, (Filter){0}, NULL, 0) == 2);
    EXPECT(TAC(world_nearest)(world, (Vec){0}, (Filter){0}, NULL, 0) == 0);
    EXPECT_OK(TAC(body_set_tag)(world, scene.wall.body, NULL));
    EXPECT(TAC(layer_find)(world, NULL) == -1 && TAC(layer_name)(world, -1) == NULL);
    EXPECT(scene.errors == 0 && TAC(world_last_error)(world).status == TAC_OK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_settings),
        IN_THE_SCENE(layers_that_do_not_exist),
        IN_THE_SCENE(one_layer_too_many),
        IN_THE_SCENE(a_static_body_takes_no_velocity),
        IN_THE_SCENE(a_listener_can_neither_step_nor_destroy_its_world),
        IN_THE_SCENE(values_that_mean_nothing),
        IN_THE_SCENE(sizes_of_nothing_or_too_much),
        IN_THE_SCENE(a_handle_is_stale_before_its_slot_is_used_again),
        IN_THE_SCENE(a_batch_with_a_bad_ray_writes_no_hit),
        IN_THE_SCENE(null_is_fine_where_nothing_is_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
