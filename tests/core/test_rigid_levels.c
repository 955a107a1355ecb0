// Rigid bodies in levels: stacks, seams, ledges, platforms, and walls that nothing gets through.
#include "support/rigid.h"

TEST(stacks_stand_and_sleep) {
    enum { HEIGHT = 20 };
    seed_case(1);
    World *world = falling_world();
    add_ground(world, 0, (Material){0});
    Thing top = {0};
    for (int i = 0; i < HEIGHT; i++)
        top = add_dynamic(world, (Vec){random_float(-0.02f, 0.02f), (float)i + 0.5f},
                          box_of_size(1, 1), (Material){0});
    add_dynamic(world, (Vec){5, 0.5f}, box_of_size(1, 1), (Material){0});
    Thing heavy = add_dynamic(world, (Vec){5, 1.5f}, box_of_size(1, 1), (Material){.density = 100});
    EXPECT(run(world, 600, TAC_ENTER | TAC_EXIT) == HEIGHT + 2);
    EXPECT_NEAR(gap_between(state_of(world, top).position, (Vec){0, HEIGHT - 0.5f}), 0, 0.1);
    EXPECT_NEAR(gap_between(state_of(world, heavy).position, (Vec){5, 1.5f}), 0, 0.04);
    EXPECT(TAC(body_asleep)(world, top.body) && TAC(body_asleep)(world, heavy.body));
    TAC(world_destroy)(world);
}

// How far the top of an uneven column has strayed after ten seconds.
static double column_lean(int height, int substeps, Physics physics) {
    World *world = strict_world((WorldDesc){.gravity.y = -G, .substeps = substeps});
    add_ground(world, 0, (Material){0});
    Thing top = {0};
    for (int i = 0; i < height; i++) {
        Vec at = random_vec(0.02f);
        at.y = (float)i + 0.5f;
        top = add_thing(world, (BodyDesc){TAC_DYNAMIC, at, .physics = physics},
                        (ColliderDesc){box_of_size(1, 1)});
    }
    run(world, 600, 0);
    double lean = gap_between(state_of(world, top).position, (Vec){0, (float)height - 0.5f});
    TAC(world_destroy)(world);
    return lean;
}

TEST(tall_columns_stand) {
    seed_case(1);
    EXPECT_NEAR(column_lean(40, 0, (Physics){0}), 0, 0.4);
    EXPECT_NEAR(column_lean(20, 0, (Physics){.never_sleeps = true}), 0, 0.2);
    EXPECT_NEAR(column_lean(50, 8, (Physics){.never_sleeps = true}), 0, 0.2);
}

static void glide(Paving paving, Shape shape, float slope, Vec velocity) {
    Frame frame = frame_of((Pose){.rotation = about_z(slope)});
    World *world = strict_world((WorldDesc){.gravity = narrow(times(frame.axis[1], -G))});
    pave(world, paving, slope);
    BodyDesc body = {TAC_DYNAMIC, narrow(times(frame.axis[1], 0.5)), about_z(slope),
                     narrow(direction_to_world(&frame, widen(velocity)))};
    Thing thing = add_thing(world, body, (ColliderDesc){shape, .material = ice});
    for (int i = 0; (float)i * DT * velocity.x < 16 && i < 100; i++) {
        step(world, DT);
        EXPECT_NEAR(gap_between(state_of(world, thing).velocity, body.velocity), 0, 0.05);
        EXPECT_NEAR(dot(widen(state_of(world, thing).position), frame.axis[1]), 0.5, 0.005);
    }
    TAC(world_destroy)(world);
}

TEST(nothing_bumps_on_a_seam) {
    const Shape shapes[] = {ball_of(0.5f), box_of_size(1, 1), box_of_size(2.5f, 1),
                            cylinder_of(0.7f, 1), TAC(capsule)((Vec){-0.6f}, (Vec){0.6f}, 0.5f)};
    for (int round = 0; round < 3 * PAVING_COUNT * LENGTH(shapes); round++) {
        seed_case((uint64_t)round);
        float speed = (float[]){2, 7, 60}[round % 3], slope = one_in(2) ? 0 : random_float(-3, 3);
        Vec velocity = vec_xyz(speed, 0, one_in(2) ? 0 : speed * random_float(-0.1f, 0.1f));
        glide((Paving)(round / 3 % PAVING_COUNT), shapes[round / 3 / PAVING_COUNT], slope,
              velocity);
    }
}

// The load grips the sledge, since a slippery one would squeeze it out like a pip.
TEST(a_loaded_sledge_keeps_its_speed_over_seams) {
    for (int paving = 0; paving < PAVING_COUNT; paving++) {
        World *world = falling_world();
        pave(world, (Paving)paving, 0);
        Thing sledge = add_dynamic(world, (Vec){0, 0.25f}, box_of_size(1, 0.5f), ice);
        TAC(collider_create)(world, sledge.body,
                             &(ColliderDesc){box_of_size(1, 0.5f), {{0, 0.5f}}});
        Thing load =
            add_dynamic(world, (Vec){0, 1.5f}, box_of_size(1, 1), (Material){.density = 50});
        run(world, 25, 0);
        Vec velocity = vec_xyz(5, 0, 0.5f);
        EXPECT_OK(TAC(body_set_velocity)(world, sledge.body, velocity));
        EXPECT_OK(TAC(body_set_velocity)(world, load.body, velocity));
        for (int i = 0; i < 180; i++) {
            step(world, DT);
            EXPECT_NEAR(gap_between(state_of(world, sledge).velocity, velocity), 0, 0.05);
        }
        TAC(world_destroy)(world);
    }
}

TEST(a_box_bounces_on_a_seam_as_it_does_beside_one) {
    for (int round = 0; round < 4 * PAVING_COUNT; round++) {
        World *world = falling_world();
        pave(world, (Paving)(round / 4), 0);
        float x = 0.25f * (float)(round % 4);
        Thing box = add_dynamic(world, vec_xyz(x, 3.5f, x / 2), box_of_size(1, 1),
                                (Material){.restitution = 0.8f});
        for (int i = 0; i < 60 && state_of(world, box).velocity.y <= 0; i++)
            step(world, DT);
        Vec velocity = state_of(world, box).velocity;
        EXPECT_NEAR(velocity.y, 0.8 * sqrt(2.0 * G * 3), 0.05);
        EXPECT_NEAR(gap_between(velocity, (Vec){0, velocity.y}), 0, 0.02);
        TAC(world_destroy)(world);
    }
}

TEST(colliders_that_bear_a_body_together_share_its_weight) {
    World *world = falling_world();
    pave(world, SEPARATE_BOXES, 0);
    Thing plank = add_dynamic(world, vec_xyz(0.5f, 0.25f, 0.5f),
                              TAC(box)(vec_xyz(2.5f, 0.5f, 0.5f)), (Material){0});
    for (int round = 0; round < 2; round++) { // awake, and then asleep
        EXPECT(run(world, round == 0 ? 20 : 100, TAC_ENTER | TAC_EXIT) == (round == 0 ? 3 : 0));
        Event touches[3];
        EXPECT(TAC(body_touching)(world, plank.body, touches, 3) == 3);
        for (int i = 0; i < 3; i++)
            EXPECT_NEAR(touches[i].impulse, TAC(body_mass)(world, plank.body).mass * G * DT / 3,
                        1e-3);
    }
    EXPECT(TAC(body_asleep)(world, plank.body));
    TAC(world_destroy)(world);
}

TEST(any_shape_comes_to_rest_on_any_ground) {
    for (int round = 0; round < 40; round++) {
        seed_case((uint64_t)round);
        World *world = falling_world();
        pave(world, (Paving)(round % PAVING_COUNT), 0);
        Shape shape = round < 2 * PAVING_COUNT ? paved_shape(CELLS) : random_shape(0.6f);
        BodyDesc body = {TAC_DYNAMIC,
                         {8, 4},
                         random_rotation(),
                         .physics = {.damping = 1, .angular_damping = 3}};
        float scale = round < 2 * PAVING_COUNT ? 0.1f : 1;
        Thing thing =
            add_thing(world, body, (ColliderDesc){shape, .scale = vec_xyz(scale, scale, scale)});
        for (int i = 0; i < 900 && !TAC(body_asleep)(world, thing.body); i++)
            step(world, DT);
        EXPECT(TAC(body_asleep)(world, thing.body));
        body = state_of(world, thing);
        Shape scaled = TAC(shape_scaled)(shape, vec_xyz(scale, scale, scale)),
              floor = box_of_size(99, 2);
        Gap gap = TAC(distance)(&scaled, (Pose){body.position, body.rotation}, &floor,
                                (Pose){{0, -2}}, NULL);
        EXPECT_NEAR(gap.distance, 1, 0.01);
        TAC(shape_release)(&shape);
        TAC(world_destroy)(world);
    }
}

TEST(nothing_gets_out_of_a_thin_room) {
    enum { COUNT = 6 };
    for (int round = 0; round < 40; round++) {
        seed_case((uint64_t)round);
        World *world = falling_world();
        add_room(world);
        Thing things[COUNT];
        for (int i = 0; i < COUNT; i++) {
            Shape shape = random_shape_of((Form)random_below(FORM_HULL + 1), i % 2 ? 0.05f : 0.5f);
            BodyDesc body = {TAC_DYNAMIC, random_vec(2.5f)};
            body.velocity = random_vec(powf(10, random_float(1, 4)));
            body.angular_velocity = random_spin(50);
            Material material = {.density = i == 0 ? 1000 : 1, .restitution = (float)(round % 2)};
            things[i] = add_thing(world, body, (ColliderDesc){shape, .material = material});
            TAC(shape_release)(&shape);
        }
        for (int i = 0; i < 60 * COUNT; i++) {
            if (i % COUNT == 0)
                step(world, DT);
            BodyDesc body = state_of(world, things[i % COUNT]);
            Frame frame = frame_of((Pose){body.position, body.rotation});
            Vec centre = TAC(body_mass)(world, things[i % COUNT].body).centre;
            EXPECT(magnitude(point_to_world(&frame, widen(centre))) < 4);
        }
        TAC(world_destroy)(world);
    }
}

TEST(a_press_does_not_squeeze_a_body_through_the_floor) {
    World *world = falling_world();
    pave(world, SURFACE, 0);
    Thing crate = add_dynamic(world, (Vec){0.3f, 0.25f}, box_of_size(0.5f, 0.5f), (Material){0});
    add_dynamic(world, (Vec){0.3f, 3}, box_of_size(3, 1), (Material){.density = 1e6f});
    for (int i = 0; i < 300; i++) {
        step(world, DT);
        EXPECT(state_of(world, crate).position.y > 0 ||
               fabsf(state_of(world, crate).position.x) > 4 ||
               fabsf(coordinate_of(state_of(world, crate).position, DIM - 1)) > 4);
    }
    TAC(world_destroy)(world);
}

TEST(a_body_that_only_passes_a_corner_is_left_alone) {
    for (int round = 0; round < 200; round++) {
        seed_case((uint64_t)round);
        World *world = strict_world((WorldDesc){0});
        const Shape shapes[] = {ball_of(0.5f), box_of_size(1, 1)};
        add_thing(world, (BodyDesc){round & 1 ? TAC_DYNAMIC : TAC_STATIC, {0, -1}},
                  (ColliderDesc){shapes[round >> 1 & 1]});
        Vec velocity = {powf(10, random_float(0.5f, 2.5f))}, start = {random_float(-3, -2)};
        start.y = random_float(0.005f, 0.1f);
        Thing passer = add_thing(world, (BodyDesc){TAC_DYNAMIC, start, .velocity = velocity},
                                 (ColliderDesc){shapes[round >> 2 & 1]});
        run(world, 70, 0);
        EXPECT(same_vec(state_of(world, passer).velocity, velocity));
        TAC(world_destroy)(world);
    }
}

TEST(a_fast_body_that_is_struck_stays_behind_a_door) {
    for (int type = TAC_KINEMATIC; type <= TAC_DYNAMIC; type += TAC_DYNAMIC - TAC_KINEMATIC) {
        World *world = strict_world((WorldDesc){0});
        Thing door =
            add_thing(world, (BodyDesc){(tac_body_type)type},
                      (ColliderDesc){TAC(box)(vec_xyz(0.1f, 4, 4)), .material.density = 100});
        Thing ball = add_thing(world, (BodyDesc){TAC_DYNAMIC, {-1}, .fast = true},
                               (ColliderDesc){ball_of(0.1f)});
        add_thing(world, (BodyDesc){TAC_DYNAMIC, {-1.3f}, .velocity = {400}},
                  (ColliderDesc){ball_of(0.1f)});
        run(world, 10, 0);
        EXPECT(state_of(world, ball).position.x < state_of(world, door).position.x);
        TAC(world_destroy)(world);
    }
}

TEST(a_thin_bracket_comes_to_rest) {
    for (int round = 0; round < 24; round++) {
        seed_case((uint64_t)round);
        World *world = falling_world();
        add_ground(world, 0, (Material){0});
        Shape shape = paved_shape(CELLS);
        TAC(coords) notch = {{1, 1}}, size = {{99, 99}};
        size.at[DIM - 1] = 99;
        EXPECT_OK(TAC(shape_fill)(&shape, notch, size, 0, NULL));
        Thing bracket = add_thing(world, (BodyDesc){TAC_DYNAMIC, {0, 9}, random_rotation()},
                                  (ColliderDesc){shape, .scale = vec_xyz(0.1f, 0.3f, 0.1f)});
        run(world, 420, 0);
        Event touch;
        EXPECT(TAC(body_asleep)(world, bracket.body));
        EXPECT(TAC(body_touching)(world, bracket.body, &touch, 1) == 1 && touch.depth < 0.005f);
        TAC(shape_release)(&shape);
        TAC(world_destroy)(world);
    }
}

TEST(a_one_way_ledge_holds_only_from_above) {
    for (int paving = CELLS; paving < PAVING_COUNT; paving++) {
        World *world = falling_world();
        EXPECT_OK(
            TAC(collider_set_one_way)(world, pave(world, (Paving)paving, 0).collider, (Vec){0, 1}));
        const float speeds[] = {12, 8.5f, -300};
        Thing things[LENGTH(speeds)];
        for (int i = 0; i < LENGTH(speeds); i++) {
            things[i] = add_dynamic(world, (Vec){3.3f * (float)i, i < 2 ? -3.5f : 9},
                                    box_of_size(1, 1), (Material){0});
            EXPECT_OK(TAC(body_set_velocity)(world, things[i].body, (Vec){0, speeds[i]}));
        }
        run(world, 180, 0);
        EXPECT_NEAR(state_of(world, things[0]).position.y, 0.5, 0.01);
        EXPECT(state_of(world, things[1]).position.y < -5); // it never got clear
        EXPECT_NEAR(state_of(world, things[2]).position.y, 0.5, 0.01);
        TAC(world_destroy)(world);
    }
}

TEST(a_loaded_box_stays_on_a_row_of_one_way_tiles) {
    World *world = strict_world((WorldDesc){.gravity.y = -30});
    for (int i = 0; i < 12; i++)
        add_thing(world, (BodyDesc){.position = {(float)i, -0.5f}},
                  (ColliderDesc){box_of_size(1, 1), .one_way.y = 1});
    Thing box = add_thing(world, (BodyDesc){TAC_DYNAMIC, {0, 0.5f}, .velocity = {5}},
                          (ColliderDesc){box_of_size(0.9f, 1), .material = ice});
    for (int i = 0; i < 20; i++)
        step(world, 0.1f); // so long a step sinks it some way in
    EXPECT_NEAR(gap_between(state_of(world, box).position, (Vec){10, 0.5f}), 0, 0.2);
    TAC(world_destroy)(world);
}

TEST(a_quick_flipper_hits_the_ball) {
    World *world = strict_world((WorldDesc){0});
    add_thing(world, (BodyDesc){TAC_KINEMATIC, .angular_velocity = spin_xyz(0, 0, 60)},
              (ColliderDesc){TAC(capsule)((Vec){0}, (Vec){2}, 0.05f)});
    Thing ball = add_dynamic(world, (Vec){0.93f, 1.17f}, ball_of(0.1f), (Material){0});
    EXPECT(run(world, 1, TAC_ENTER) == 1 && state_of(world, ball).velocity.y > 10);
    TAC(world_destroy)(world);
}

TEST(a_conveyor_carries) {
    World *world = falling_world();
    add_ground(world, 0, (Material){.surface_velocity = {2}});
    Thing crate = add_dynamic(world, (Vec){0, 0.5f}, box_of_size(1, 1), (Material){0});
    run(world, 120, 0);
    EXPECT_NEAR(state_of(world, crate).velocity.x, 2, 1e-3);
    EXPECT_NEAR(state_of(world, crate).position.x, 4 - 4 / (2 * 0.6 * G), 0.02);
    TAC(world_destroy)(world);
}

TEST(a_target_pose_pushes_and_carries) {
    World *world = falling_world();
    Thing lift = add_thing(world, (BodyDesc){TAC_KINEMATIC}, (ColliderDesc){box_of_size(6, 1)});
    Thing crate = add_dynamic(world, (Vec){0, 1}, box_of_size(1, 1), (Material){0});
    run(world, 60, 0);
    EXPECT(TAC(body_asleep)(world, crate.body));
    Pose target = {0};
    for (int i = 1; i <= 100; i++) {
        target = (Pose){{0.01f * (float)i, 0.03f * (float)i}, about_z(0.001f * (float)i)};
        EXPECT_OK(TAC(body_move_to)(world, lift.body, target));
        EXPECT(run(world, 1, TAC_EXIT) == 0);
    }
    EXPECT(same_vec(state_of(world, lift).position, target.position));
    EXPECT(same_vec(state_of(world, lift).velocity, (Vec){0}));
    EXPECT_NEAR(gap_between(state_of(world, crate).position, (Vec){1 - sinf(0.1f), 3 + cosf(0.1f)}),
                0, 0.03);
    TAC(world_destroy)(world);
}

TEST(bodies_made_overlapping_part_gently) {
    World *world = strict_world((WorldDesc){0});
    Thing a = add_dynamic(world, (Vec){0}, box_of_size(1, 1), (Material){0});
    Thing b = add_dynamic(world, (Vec){0.1f}, box_of_size(1, 1), (Material){0});
    run(world, 90, 0);
    EXPECT_NEAR(state_of(world, b).position.x - state_of(world, a).position.x, 1, 0.05);
    EXPECT(gap_between(state_of(world, a).velocity, (Vec){0}) < 0.05);
    TAC(world_destroy)(world);
}

TEST(characters_push_bodies_and_stand_on_them) {
    World *world = falling_world();
    add_ground(world, 0, (Material){0});
    Thing crate =
        add_dynamic(world, (Vec){2, 0.4f}, box_of_size(1.5f, 0.8f), (Material){.density = 0.5f});
    Shape figure = upright_capsule(0.5f, 0.4f);
    Thing pusher = add_thing(world, (BodyDesc){TAC_CHARACTER, {0, 0.9f}, .velocity = {2}},
                             (ColliderDesc){figure});
    Thing plank =
        add_dynamic(world, (Vec){-20, 1.1f}, box_of_size(6, 0.2f), (Material){.density = 0.2f});
    add_thing(world, (BodyDesc){.position = {-20, 0.5f}}, (ColliderDesc){box_of_size(0.5f, 1)});
    Thing seat = add_dynamic(world, (Vec){-10, 0.5f}, box_of_size(1, 1), (Material){0});
    Thing sitter = add_thing(world, (BodyDesc){TAC_CHARACTER, {-10, 2.5f}}, (ColliderDesc){figure});
    add_thing(world, (BodyDesc){TAC_CHARACTER, {-22, 2.2f}}, (ColliderDesc){figure});
    run(world, 180, 0);
    EXPECT(state_of(world, crate).position.x > 5.5f);
    EXPECT_NEAR(state_of(world, crate).position.x - state_of(world, pusher).position.x, 1.15, 0.1);
    EXPECT_NEAR(state_of(world, sitter).position.y, 1.9, 0.02);
    EXPECT(TAC(body_asleep)(world, seat.body));
    EXPECT(angle_between(turn_of(state_of(world, plank).rotation), turn_of(about_z(0.35f))) < 0.1);
    TAC(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stacks_stand_and_sleep),
        cmocka_unit_test(tall_columns_stand),
        cmocka_unit_test(nothing_bumps_on_a_seam),
        cmocka_unit_test(a_loaded_sledge_keeps_its_speed_over_seams),
        cmocka_unit_test(a_box_bounces_on_a_seam_as_it_does_beside_one),
        cmocka_unit_test(colliders_that_bear_a_body_together_share_its_weight),
        cmocka_unit_test(any_shape_comes_to_rest_on_any_ground),
        cmocka_unit_test(nothing_gets_out_of_a_thin_room),
        cmocka_unit_test(a_press_does_not_squeeze_a_body_through_the_floor),
        cmocka_unit_test(a_body_that_only_passes_a_corner_is_left_alone),
        cmocka_unit_test(a_fast_body_that_is_struck_stays_behind_a_door),
        cmocka_unit_test(a_thin_bracket_comes_to_rest),
        cmocka_unit_test(a_loaded_box_stays_on_a_row_of_one_way_tiles),
        cmocka_unit_test(a_quick_flipper_hits_the_ball),
        cmocka_unit_test(a_one_way_ledge_holds_only_from_above),
        cmocka_unit_test(a_conveyor_carries),
        cmocka_unit_test(a_target_pose_pushes_and_carries),
        cmocka_unit_test(bodies_made_overlapping_part_gently),
        cmocka_unit_test(characters_push_bodies_and_stand_on_them)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
