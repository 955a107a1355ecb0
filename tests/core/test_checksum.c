// The checksum follows a world's state, and nothing else.
#include "support/arena.h"

static uint64_t checksum(const World *world) { return TAC(world_checksum)(world); }

TEST(it_is_the_same_with_any_index_lanes_and_threads) {
    enum { WORLDS = 6, FRAMES = 60 };
    static Arena arenas[WORLDS];
    for (int i = 0; i < WORLDS; i++) {
        seed_case(1);
        open_arena(&arenas[i], arena_settings(i), 150);
    }
    for (uint64_t frame = 0, last = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < WORLDS; i++) {
            arena_frame(&arenas[i], frame);
            EXPECT(arenas[i].seen == arenas[0].seen);
            EXPECT(checksum(arenas[i].world) == checksum(arenas[0].world));
        }
        EXPECT(checksum(arenas[0].world) != last);
        last = checksum(arenas[0].world);
    }
    for (int i = 0; i < WORLDS; i++)
        close_arena(&arenas[i]);
}

static bool allow(const World *world, TAC(response) *response, void *context) {
    return (void)world, (void)response, (void)context, true;
}

// The call succeeds, and changes the checksum.
#define EXPECT_CHANGE(call)                                                                        \
    do {                                                                                           \
        uint64_t before = checksum(world);                                                         \
        EXPECT_OK(call);                                                                           \
        EXPECT(checksum(world) != before);                                                         \
    } while (0)

TEST(each_setting_of_a_body_counts) {
    World *world = falling_world();
    BodyHandle body = add_ball(world, 0).body, other = add_ball(world, 5).body;
    EXPECT_CHANGE(TAC(body_set_position)(world, body, vec_xyz(1e-30f, 0, 0)));
    EXPECT_CHANGE(TAC(body_set_rotation)(world, body, about_z(1)));
    EXPECT_CHANGE(TAC(body_set_velocity)(world, body, vec_xyz(0, 1, 0)));
    EXPECT_CHANGE(TAC(body_set_angular_velocity)(world, body, spin_xyz(0, 0, 1)));
    EXPECT_CHANGE(TAC(body_move_to)(world, body, (Pose){0}));
    EXPECT_CHANGE(TAC(body_set_fast)(world, body, true));
    EXPECT_CHANGE(TAC(body_set_gait)(world, body, (tac_gait){.step_height = 1}));
    EXPECT_CHANGE(TAC(body_set_tag)(world, body, "Player"));
    EXPECT_CHANGE(TAC(body_set_excluded)(world, body, other, true));
    EXPECT_CHANGE(TAC(body_set_physics)(world, body, (Physics){.never_sleeps = true}));
    EXPECT_CHANGE(TAC(body_set_type)(world, body, TAC_DYNAMIC));
    EXPECT_CHANGE(TAC(body_apply_force)(world, body, vec_xyz(1, 0, 0), NULL));
    EXPECT_CHANGE(TAC(body_apply_torque)(world, body, spin_xyz(0, 0, 1)));
    EXPECT_CHANGE(TAC(body_set_type)(world, body, TAC_CHARACTER));
    EXPECT_CHANGE(TAC(character_drop)(world, body));
    EXPECT_CHANGE(TAC(body_set_enabled)(world, other, false));
    EXPECT_CHANGE(TAC(body_destroy)(world, other));
    TAC(world_destroy)(world);
}

TEST(each_setting_of_a_collider_and_of_the_world_counts) {
    World *world = falling_world();
    ColliderHandle collider = add_ball(world, 0).collider;
    EXPECT_CHANGE(TAC(layer_add)(world, "enemies") == 1 ? TAC_OK : TAC_ERROR_LIMIT);
    EXPECT_CHANGE(TAC(layer_set_collides)(world, 0, 1, false));
    EXPECT_CHANGE(TAC(world_set_gravity)(world, (Vec){0}));
    EXPECT_CHANGE(TAC(world_set_contact_hook)(world, allow, NULL));
    EXPECT_CHANGE(TAC(collider_set_shape)(world, collider, ball_of(2)));
    EXPECT_CHANGE(TAC(collider_set_offset)(world, collider, (Pose){.position.y = 1}));
    EXPECT_CHANGE(TAC(collider_set_scale)(world, collider, vec_xyz(1, 2, 1)));
    EXPECT_CHANGE(TAC(collider_set_one_way)(world, collider, vec_xyz(0, 1, 0)));
    EXPECT_CHANGE(TAC(collider_set_material)(world, collider, ice));
    EXPECT_CHANGE(TAC(collider_set_layer)(world, collider, 1));
    EXPECT_CHANGE(TAC(collider_set_trigger)(world, collider, true));
    EXPECT_CHANGE(TAC(collider_set_enabled)(world, collider, false));
    EXPECT_CHANGE(TAC(collider_destroy)(world, collider));
    TAC(world_destroy)(world);
}

TEST(touching_and_sleep_count) {
    World *world = falling_world();
    add_ground(world, 0, (Material){0});
    Thing crate = add_dynamic(world, vec_xyz(0, 0.5f, 0), box_of_size(1, 1), (Material){0});
    EXPECT_CHANGE(TAC(world_step)(world, 0));
    run(world, 90, 0);
    EXPECT(TAC(body_asleep)(world, crate.body));
    uint64_t asleep = checksum(world);
    run(world, 3, 0);
    EXPECT(checksum(world) == asleep);
    EXPECT_CHANGE(TAC(body_wake)(world, crate.body));
    TAC(world_destroy)(world);
}

// Gives the shape back.
static uint64_t checksum_with(Shape shape) {
    World *world = falling_world();
    add_thing(world, (BodyDesc){0}, (ColliderDesc){shape});
    uint64_t sum = checksum(world);
    TAC(world_destroy)(world);
    TAC(shape_release)(&shape);
    return sum;
}

TEST(geometry_counts_by_what_it_holds) {
    for (Paving paving = CELLS; paving < PAVING_COUNT; paving++)
        EXPECT(checksum_with(paved_shape(paving)) == checksum_with(paved_shape(paving)));
    seed_case(2);
    EXPECT(checksum_with(random_shape_of(FORM_LARGE_HULL, 1)) !=
           checksum_with(random_shape_of(FORM_LARGE_HULL, 1)));
}

TEST(each_edit_of_terrain_counts_and_so_does_taking_it_back) {
    World *world = falling_world();
    Thing cells = pave(world, CELLS, 0), surface = pave(world, SURFACE, 0);
    uint64_t whole = checksum(world);
    TAC(coords) one = {{1, 1}};
    one.at[DIM - 1] = 1;
    for (int x = 0; x < PAVED_LENGTH; x++) {
        TAC(coords) cell = {{x, x % 2}};
        Vec low = vec_xyz((float)x, 1.5f, 0), high = vec_xyz((float)x, 2, 0);
        EXPECT_CHANGE(TAC(collider_fill)(world, cells.collider, cell, one, 0));
        EXPECT_CHANGE(TAC(collider_set_vertices)(world, surface.collider, (size_t)x, &low, 1));
        EXPECT_CHANGE(TAC(collider_fill)(world, cells.collider, cell, one, 1));
        EXPECT_CHANGE(TAC(collider_set_vertices)(world, surface.collider, (size_t)x, &high, 1));
        EXPECT(checksum(world) == whole);
    }
    if (DIM == 2) // another tile of the same shape
        EXPECT_CHANGE(TAC(collider_fill)(world, cells.collider, one, one, 7));
    TAC(world_destroy)(world);
}

TEST(pointers_do_not_count) {
    World *world = falling_world();
    Thing ball = add_ball(world, 0);
    uint64_t before = checksum(world);
    EXPECT_OK(TAC(body_set_user_data)(world, ball.body, cookie(1)));
    EXPECT_OK(TAC(collider_set_user_data)(world, ball.collider, cookie(2)));
    EXPECT_OK(TAC(world_listen)(world, TAC_ENTER, arena_listener, NULL));
    EXPECT(checksum(world) == before && before != 0 && checksum(NULL) == 0);
    TAC(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_the_same_with_any_index_lanes_and_threads),
        cmocka_unit_test(each_setting_of_a_body_counts),
        cmocka_unit_test(each_setting_of_a_collider_and_of_the_world_counts),
        cmocka_unit_test(touching_and_sleep_count),
        cmocka_unit_test(geometry_counts_by_what_it_holds),
        cmocka_unit_test(each_edit_of_terrain_counts_and_so_does_taking_it_back),
        cmocka_unit_test(pointers_do_not_count)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
