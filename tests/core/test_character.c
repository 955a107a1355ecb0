// How a character of each shape behaves on ground that stands still, against closed forms.
#include "support/characters.h"

#define CLOSE 0.003

static void check_seams(World *world, Figure figure) {
    for (int i = -2; i < 30; i++) // flush but for rounding
        add_thing(world, (BodyDesc){.position = xy(0.7f * (float)i, -0.1f * (float)(i + 3))},
                  (ColliderDesc){slab(0, -1, 0.7f, 0.1f * (float)(i + 3))});
    for (int i = 2; i < 30; i++) // a roof of just its height
        add_slab(world, (float)i, 2 * half_height(figure), (float)i + 1, 5);
    BodyHandle hero = add_hero(world, figure, xy(0, 0), 0);
    steer(world, hero, 6, 0);
    for (int i = 1; i <= 180; i++) {
        Move move = walk_for(world, hero, 1);
        EXPECT_NEAR(move.position.x, 0.1 * i, 1e-3);
        EXPECT_NEAR(move.position.y, half_height(figure), 1e-4);
        EXPECT(!move.on_wall);
    }
}

TEST(seams_and_a_corridor_of_its_size_take_nothing_from_its_speed) { for_each_figure(check_seams); }

static void check_shaft(World *world, Figure figure) {
    for (int i = -30; i < 3; i++) {
        add_slab(world, 0.4f, (float)i, 2, (float)i + 1);
        if (i < -1)
            add_slab(world, -2, (float)i, -0.4f, (float)i + 1);
    }
    BodyHandle hero = add_hero(world, figure, xy(0, 0), 0.3f);
    steer(world, hero, 4, 0);
    for (int i = 1; i <= 100; i++) {
        Move move = run_for(world, hero, 1);
        EXPECT(!move.on_floor && move.on_wall);
        EXPECT_NEAR(move.position.y - half_height(figure), -5.0 * i * (i + 1) / 3600, CLOSE);
    }
}

TEST(it_falls_freely_along_a_wall_and_down_a_shaft_of_its_size) { for_each_figure(check_shaft); }

static void check_slope(World *world, Figure figure) {
    for (int i = 0; i < 20; i++)
        add_ramp(world, xy((float)i * cosf(0.7f), (float)i * sinf(0.7f)), 0.7f, 1);
    BodyHandle hero = add_hero(world, figure, xy(5, 5), 0);
    Move rest = run_for(world, hero, 40);
    EXPECT(rest.on_floor && rest.position.x == 5);
    EXPECT_NEAR(rest.floor.normal.x, -sinf(0.7f), 1e-3);
    expect_still(world, hero);
    // Across the slope too, it keeps its heading and its level speed.
    for (int sense = 1; sense >= -1; sense -= 2) {
        Vec from = report_of(world, hero).position, walk = vec_xyz(8.0f * (float)sense, 0, 3);
        EXPECT_OK(TAC(body_set_velocity)(world, hero, walk));
        Vec expected = plus_times(plus_times(from, walk, 1), xy(0, tanf(0.7f)), walk.x);
        EXPECT_NEAR(apart(walk_for(world, hero, 60).position, expected), 0, CLOSE);
    }
}

TEST(on_a_slope_it_neither_creeps_nor_veers_nor_hops) { for_each_figure(check_slope); }

static void check_steep_slope(World *world, Figure figure) {
    add_ground(world);
    for (int i = 0; i < 40; i++)
        add_ramp(world, xy((float)i * 0.2f * cosf(0.9f), (float)i * 0.2f * sinf(0.9f)), 0.9f, 0.2f);
    BodyHandle hero = add_hero(world, figure, xy(3, 5), 0.4f);
    steer(world, hero, 1, 0);
    Move move = run_for(world, hero, 1);
    for (int i = 0; i < 200 && !move.on_floor; i++)
        move = run_for(world, hero, 1);
    EXPECT_NEAR(move.position.y, half_height(figure), CLOSE);
    steer(world, hero, 7, 0);
    move = walk_for(world, hero, 30);
    EXPECT(move.on_wall);
    EXPECT_NEAR(move.position.y, half_height(figure), CLOSE);
    expect_still(world, hero);
}

TEST(it_slides_down_a_steep_slope_and_cannot_climb_it) { for_each_figure(check_steep_slope); }

TEST(it_mounts_steps_up_to_its_step_height_at_any_speed) {
    static const float speeds[] = {0.05f, 1, 6, 200}, heights[] = {0.1f, 0.35f, 0.36f};
    for (int i = 0; i < FIGURES * 12; i++) {
        seed_case((uint64_t)i);
        Figure figure = (Figure)(i / 12);
        float speed = speeds[i % 4], height = heights[i / 4 % 3];
        World *world = world_with_gravity();
        add_ground(world);
        add_slab(world, 0.41f, 0, 400, height);
        BodyHandle hero = add_hero(world, figure, xy(0, 0), 0.35f);
        walk_for(world, hero, 1);
        steer(world, hero, speed, 0);
        int steps = (int)(30 / speed) + 2;
        Move move = walk_for(world, hero, steps);
        bool mounts = height <= 0.35f;
        EXPECT_NEAR(move.position.y - half_height(figure), mounts ? height : 0, CLOSE);
        if (mounts)
            EXPECT_NEAR(move.position.x, speed * (float)steps * DT, 0.02);
        EXPECT(move.on_wall != mounts);
        TAC(world_destroy)(world);
    }
}

static void check_stairs(World *world, Figure figure) {
    add_ground(world);
    for (int i = 1; i <= 8; i++) // their risers lean back a little
        add_thing(world,
                  (BodyDesc){.position = xy(0.5f + 0.5f * (float)i, 0.25f * (float)i),
                             .rotation = about_z(-0.04f)},
                  (ColliderDesc){slab(0, -1, i < 8 ? 0.6f : 3, 0)});
    BodyHandle hero = add_hero(world, figure, xy(0, 0), 0.3f);
    walk_for(world, hero, 1);
    steer(world, hero, 0.5f, 0);
    EXPECT(walk_for(world, hero, 600).position.y > 1.9f + half_height(figure));
    steer(world, hero, -5, 0);
    EXPECT_NEAR(walk_for(world, hero, 70).position.y, half_height(figure), CLOSE);
}

TEST(it_is_on_the_floor_all_the_way_up_and_down_stairs) { for_each_figure(check_stairs); }

static void check_lintel(World *world, Figure figure) {
    add_ground(world);
    add_slab(world, 1, 0, 9, 0.1f);
    add_slab(world, 1, 0.1f + 2 * half_height(figure), 9, 5);
    BodyHandle hero = add_hero(world, figure, xy(0, 0), 0.4f);
    steer(world, hero, 3, 0);
    EXPECT_NEAR(walk_for(world, hero, 60).position.x, 3, 0.02);
}

TEST(it_steps_into_a_doorway_of_its_height) { for_each_figure(check_lintel); }

static void check_ceiling(World *world, Figure figure) {
    add_ground(world);
    add_ramp(world, xy(12, 0), 2.9f, 20); // a roof that comes down to the ground
    BodyHandle hero = add_hero(world, figure, xy(1, 0), 0.3f);
    steer(world, hero, 0, 30);
    Move move = run_for(world, hero, 1);
    for (int i = 0; i < 10 && !move.on_ceiling; i++)
        move = run_for(world, hero, 1);
    EXPECT(move.on_ceiling && move.ceiling.normal.y < -0.9f && move.position.x == 1);
    EXPECT(TAC(body_get)(world, hero).velocity.y == 0);
    steer(world, hero, 6, 0);
    move = run_for(world, hero, 120);
    EXPECT(move.on_floor && move.on_ceiling);
    EXPECT_NEAR(move.position.y, half_height(figure), 1e-4);
    expect_still(world, hero);
}

TEST(a_sloping_ceiling_ends_a_jump_and_a_walk) { for_each_figure(check_ceiling); }

static void check_crease(World *world, Figure figure) {
    add_ramp(world, xy(0, 0), 1.2f, 9);
    add_ramp(world, xy(-9 * cosf(1.1f), 9 * sinf(1.1f)), -1.1f, 9);
    BodyHandle hero = add_hero(world, figure, xy(0.7f, 4), 0);
    EXPECT(run_for(world, hero, 120).on_floor);
    expect_still(world, hero);
    steer(world, hero, 3, 0);
    walk_for(world, hero, 5);
    expect_still(world, hero);
}

TEST(it_stands_between_two_steep_slopes) { for_each_figure(check_crease); }

TEST(with_no_gravity_it_comes_to_rest_in_any_corner) {
    for (int round = 0; round < 60; round++) {
        seed_case((uint64_t)round);
        World *world = strict_world((WorldDesc){0});
        float half = random_float(0.1f, 1.4f);
        add_ramp(world, xy(-20 * cosf(half), -20 * sinf(half)), half, 21);
        add_ramp(world, xy(cosf(half), -sinf(half)), 3.14159265f - half, 21);
        BodyHandle hero = add_hero(world, BALL, xy(-9, random_float(-0.8f, 0)), 0);
        steer(world, hero, random_float(10, 300), 0);
        Move move = run_for(world, hero, 200);
        EXPECT(move.on_wall && !move.on_floor);
        EXPECT_NEAR(apart(move.position, xy(-0.4f / sinf(half), 0)), 0, 0.03);
        expect_still(world, hero);
        TAC(world_destroy)(world);
    }
}

TEST(it_slides_along_a_wall_into_a_passage_of_its_size_but_no_narrower) {
    for (int i = 0; i < 4 * FIGURES; i++) {
        seed_case((uint64_t)i);
        World *world = strict_world((WorldDesc){0});
        Figure figure = (Figure)(i / 4);
        float width = 2 * half_height(figure) - (i & 1 ? 0.01f : 0);
        add_slab(world, 1, width, 50, 9);
        add_ground(world);
        BodyHandle hero = add_hero(world, figure, xy(0, 0), 0);
        steer(world, hero, 3, i & 2 ? -9 : -1);
        float x = run_for(world, hero, 60).position.x;
        EXPECT(i & 1 ? x < 1 : fabsf(x - 3) < 0.01f);
        TAC(world_destroy)(world);
    }
}

static void check_ledge(World *world, Figure figure) {
    add_ground(world);
    for (int i = -4; i < 4; i++)
        for (int level = 2; level <= 3; level++)
            add_thing(world, (BodyDesc){.position = xy((float)i, (float)level)},
                      (ColliderDesc){slab(0, -0.2f, 1, 0), .one_way = xy(0, 1)});
    BodyHandle hero = add_hero(world, figure, xy(-2, 0), 0.3f);
    steer(world, hero, 1, sqrtf(20 * 2.0f)); // not quite enough, in whole steps
    EXPECT_NEAR(run_for(world, hero, 90).position.y, half_height(figure), CLOSE);
    steer(world, hero, 1, 8.5f);
    EXPECT_NEAR(run_for(world, hero, 90).position.y, 3 + half_height(figure), CLOSE);
    steer(world, hero, -1, 0);
    for (int level = 2; level >= -2; level -= 2) { // the ground is not a ledge
        EXPECT_OK(TAC(character_drop)(world, hero));
        run_for(world, hero, 50);
        EXPECT_NEAR(walk_for(world, hero, 10).position.y - half_height(figure), fmax(level, 0),
                    CLOSE);
    }
}

TEST(it_jumps_up_through_ledges_and_drops_through_one_at_a_time) { for_each_figure(check_ledge); }

static void check_ledge_from_side(World *world, Figure figure) {
    add_ground(world);
    add_thing(world, (BodyDesc){0}, (ColliderDesc){slab(1, 0, 9, 0.1f), .one_way = xy(0, 1)});
    add_thing(world, (BodyDesc){.position = xy(4, 0), .rotation = about_z(0.5f)},
              (ColliderDesc){slab(-1, -0.1f, 9, 0), .one_way = xy(0, 1)});
    BodyHandle hero = add_hero(world, figure, xy(0.5f, 0), 0);
    steer(world, hero, 0.05f, 0);
    EXPECT_NEAR(walk_for(world, hero, 600).position.x, 1, CLOSE);
    steer(world, hero, 3, 0);
    EXPECT_NEAR(walk_for(world, hero, 30).position.y, half_height(figure), CLOSE);
    walk_for(world, hero, 70);
    for (int i = 0; i < 40; i++) {
        steer(world, hero, i % 2 ? 3 : -3, 0);
        EXPECT(walk_for(world, hero, 3).position.y > 1 + half_height(figure));
    }
}

TEST(it_passes_the_side_of_a_ledge_and_walks_on_a_sloping_one) {
    for_each_figure(check_ledge_from_side);
}

static void add_ledge(World *world, float left, float bottom, float right, float top) {
    add_thing(world, (BodyDesc){0},
              (ColliderDesc){slab(left, bottom, right, top), .one_way = xy(0, 1)});
}

static void check_inner_seam(World *world, Figure figure) {
    add_ground(world);
    add_ledge(world, -9, 2, 9, 2.5f);
    add_ledge(world, -2, 2.5f, 2, 6);
    BodyHandle hero = add_hero(world, figure, xy(0, 0), 0);
    steer(world, hero, 0, 8.5f);
    EXPECT_NEAR(run_for(world, hero, 120).position.y, half_height(figure), CLOSE);
    // One that walks on the lower ledge keeps it, through the upper one.
    BodyHandle walker = add_hero(world, figure, xy(-4, 2.5f), 0);
    steer(world, walker, 8, 0);
    EXPECT_NEAR(walk_for(world, walker, 60).position.y, 2.5 + half_height(figure), CLOSE);
}

TEST(it_does_not_land_on_a_seam_inside_a_ledge) { for_each_figure(check_inner_seam); }

TEST(it_runs_over_a_gap_onto_a_level_ledge_at_any_speed) {
    for (int round = 0; round < 20 * FIGURES; round++) {
        seed_case((uint64_t)round);
        World *world = world_with_gravity();
        Figure figure = (Figure)(round % FIGURES);
        add_slab(world, -3, -1, 1, 0);
        add_ledge(world, 1.2f, -0.2f, 19, 0);
        BodyHandle hero = add_hero(world, figure, xy(0, 0), 0);
        float speed = random_float(2, 12);
        steer(world, hero, speed, 0);
        EXPECT_NEAR(run_for(world, hero, (int)(150 / speed)).position.y, half_height(figure),
                    CLOSE);
        TAC(world_destroy)(world);
    }
}

TEST(a_round_one_enters_a_corridor_of_its_size_from_off_its_axis) {
    for (int round = 0; round < 60; round++) {
        seed_case((uint64_t)round);
        World *world = strict_world((WorldDesc){0});
        add_slab(world, 1, -1, 50, 0);
        add_slab(world, round % 2 ? 1 : -9, 0.8f, 50, 2);
        BodyHandle hero = add_hero(world, BALL, xy(0, 0), 0);
        float speed = random_float(2, 6);
        steer(world, hero, speed, -random_float(0.02f, 0.2f));
        EXPECT_NEAR(run_for(world, hero, 60).position.x, speed, 0.1);
        TAC(world_destroy)(world);
    }
}

#if DIM == 3
static void check_step_by_wall(World *world, Figure figure) {
    add_ground(world);
    for (int i = 0; i < 10; i++) {
        Vec low = {-9, 0.25f * (float)i, 0.4f}, high = {9, low.y + 0.25f, 1};
        add_thing(world, (BodyDesc){0}, (ColliderDesc){tac3_box_between(low, high)});
    }
    add_slab(world, 1, 0, 9, 0.25f); // after the wall, so that it is met second
    BodyHandle hero = add_hero(world, figure, xy(0, 0), 0.3f);
    EXPECT_OK(tac3_body_set_velocity(world, hero, (Vec){2, 0, 1}));
    EXPECT_NEAR(apart(walk_for(world, hero, 60).position, xy(2, 0.25f + half_height(figure))), 0,
                0.03);
}

TEST(it_mounts_a_step_while_it_presses_on_a_wall_of_low_pieces) {
    for_each_figure(check_step_by_wall);
}
#endif

TEST(it_leaves_many_pieces_by_the_shortest_way) {
    for (int round = 0; round < 60; round++) {
        seed_case((uint64_t)round);
        World *world = strict_world((WorldDesc){0});
        for (int i = 0; i < 144; i++) { // a block 12 wide, less the quarter above and to the right
            int x = i % 12 - 6, y = i / 12 - 6;
            if (x < 0 || y < 0)
                add_slab(world, (float)x, (float)y, (float)x + 1, (float)y + 1);
        }
        Figure figure = (Figure)(round % 2);
        Vec from = xy(random_float(-5, 0.3f), random_float(-5, 0.8f));
        Shape shape = figure_shape(figure);
        Move move = TAC(world_move)(world, &shape, (Pose){from}, &(MoveDesc){0}, NULL, 0);
        float shortest = fminf(fminf(from.x + 6.4f, from.y + 6.9f), apart(from, xy(0.4f, 0.9f)));
        EXPECT_NEAR(apart(move.position, from), shortest, 0.01);
        TAC(world_destroy)(world);
    }
}

// Solid cells, so many on a side.
#if DIM == 2
enum { SIDE = 1000 };
static Shape solid_cells(void) {
    static uint32_t cells[SIDE * SIDE];
    memset(cells, 1, sizeof cells);
    return tac2_tilemap(&(tac2_tilemap_desc){SIDE, SIDE, cells}, NULL);
}
#else
enum { SIDE = 100 };
static Shape solid_cells(void) {
    static uint8_t cells[SIDE * SIDE * SIDE];
    memset(cells, 1, sizeof cells);
    return tac3_voxels(&(tac3_voxels_desc){SIDE, SIDE, SIDE, cells}, NULL);
}
#endif

static void check_burial(World *world, Figure figure) {
    give_shape(world, (BodyDesc){figure % 2 ? TAC_KINEMATIC : TAC_STATIC},
               (ColliderDesc){solid_cells()});
    BodyHandle hero = add_hero(world, figure, vec_xyz(0.45f * SIDE, 0.7f * SIDE, 0.5f * SIDE), 0);
    Vec expected = vec_xyz(0.45f * SIDE, SIDE + half_height(figure), 0.5f * SIDE);
    EXPECT_NEAR(apart(walk_for(world, hero, 1).position, expected), 0, CLOSE);
}

TEST(its_floor_says_which_cell_it_is) {
    World *world = world_with_gravity();
    give_shape(world, (BodyDesc){0}, (ColliderDesc){solid_cells()});
    BodyHandle hero = add_hero(world, CAPSULE, vec_xyz(7.5f, SIDE, 0.5f), 0);
    steer(world, hero, 60, 0);
    for (uint32_t column = 8; column < 12; column++)
        EXPECT(walk_for(world, hero, 1).floor.other.part == (SIDE - 1) * SIDE + column);
    TAC(world_destroy)(world);
}

TEST(it_leaves_the_depths_of_a_map_in_one_step) { for_each_figure(check_burial); }

// Far out, floats are a thousandth of a unit apart, and the one call rounds its position each time.
static void check_far_corridor(World *world, Figure figure) {
    for (int i = -2; i < 60; i++) {
        BodyDesc body = {.position = xy(9000 + 0.7f * (float)i, -7000.1f)};
        add_thing(world, body, (ColliderDesc){slab(0, -1, 0.7f, 0)});
        add_thing(world, body,
                  (ColliderDesc){slab(0, 0, 0.7f, 1), {xy(0, 2 * half_height(figure))}});
    }
    Shape shape = figure_shape(figure);
    Move move = {xy(9000, -7000.1f + half_height(figure))};
    for (int i = 1; i <= 300; i++) {
        MoveDesc desc = {xy(0.125f, -0.01f), xy(0, 1), .was_on_floor = move.on_floor};
        move = TAC(world_move)(world, &shape, (Pose){move.position}, &desc, NULL, 0);
        EXPECT(move.on_floor && !move.on_wall);
        EXPECT_NEAR(move.position.x, 9000 + 0.125 * i, 0.01);
    }
    TAC(shape_release)(&shape);
}

TEST(it_fits_a_corridor_far_from_the_origin) { for_each_figure(check_far_corridor); }

static void check_speed(World *world, Figure figure) {
    add_slab(world, -500, -0.01f, 500, 0);
    add_slab(world, 100, 0, 100.001f, 900);
    BodyHandle hero = add_hero(world, figure, xy(0, 50), 0.3f);
    steer(world, hero, 1e7f, -1e7f);
    Move move = walk_for(world, hero, 3);
    EXPECT_NEAR(apart(move.position, xy(99.6f, half_height(figure))), 0, CLOSE);
}

TEST(nothing_is_too_thin_to_stop_it) { for_each_figure(check_speed); }

static void check_oblique_gravity(World *world, Figure figure) {
    Vec up = xy(-sinf(2), cosf(2)), right = xy(cosf(2), sinf(2));
    EXPECT_OK(TAC(world_set_gravity)(world, scaled_by(up, -10)));
    add_ramp(world, scaled_by(right, -5), 2, 50);
    BodyDesc body = {TAC_CHARACTER, scaled_by(up, 2), about_z(2), scaled_by(right, 3)};
    BodyHandle hero = give_shape(world, body, (ColliderDesc){figure_shape(figure)}).body;
    run_for(world, hero, 60);
    for (int i = 0; i < 60; i++) {
        EXPECT_OK(TAC(body_set_velocity)(world, hero, body.velocity));
        walk_for(world, hero, 1);
    }
    Vec expected = plus_times(scaled_by(right, 6), up, half_height(figure));
    EXPECT_NEAR(apart(report_of(world, hero).position, expected), 0, CLOSE);
}

TEST(up_is_against_gravity_in_any_direction) { for_each_figure(check_oblique_gravity); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seams_and_a_corridor_of_its_size_take_nothing_from_its_speed),
        cmocka_unit_test(it_falls_freely_along_a_wall_and_down_a_shaft_of_its_size),
        cmocka_unit_test(on_a_slope_it_neither_creeps_nor_veers_nor_hops),
        cmocka_unit_test(it_slides_down_a_steep_slope_and_cannot_climb_it),
        cmocka_unit_test(it_mounts_steps_up_to_its_step_height_at_any_speed),
        cmocka_unit_test(it_is_on_the_floor_all_the_way_up_and_down_stairs),
        cmocka_unit_test(it_steps_into_a_doorway_of_its_height),
        cmocka_unit_test(a_sloping_ceiling_ends_a_jump_and_a_walk),
        cmocka_unit_test(it_stands_between_two_steep_slopes),
        cmocka_unit_test(with_no_gravity_it_comes_to_rest_in_any_corner),
        cmocka_unit_test(it_slides_along_a_wall_into_a_passage_of_its_size_but_no_narrower),
        cmocka_unit_test(it_jumps_up_through_ledges_and_drops_through_one_at_a_time),
        cmocka_unit_test(it_passes_the_side_of_a_ledge_and_walks_on_a_sloping_one),
        cmocka_unit_test(it_does_not_land_on_a_seam_inside_a_ledge),
        cmocka_unit_test(it_runs_over_a_gap_onto_a_level_ledge_at_any_speed),
        cmocka_unit_test(a_round_one_enters_a_corridor_of_its_size_from_off_its_axis),
#if DIM == 3
        cmocka_unit_test(it_mounts_a_step_while_it_presses_on_a_wall_of_low_pieces),
#endif
        cmocka_unit_test(it_leaves_many_pieces_by_the_shortest_way),
        cmocka_unit_test(its_floor_says_which_cell_it_is),
        cmocka_unit_test(it_leaves_the_depths_of_a_map_in_one_step),
        cmocka_unit_test(it_fits_a_corridor_far_from_the_origin),
        cmocka_unit_test(nothing_is_too_thin_to_stop_it),
        cmocka_unit_test(up_is_against_gravity_in_any_direction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
