// Fast bodies, and levels that change under a world.
#include "support/rigid.h"

static Thing add_shot(World *world, Vec position, Vec velocity, bool fast) {
    return add_thing(world, (BodyDesc){TAC_KINEMATIC, position, .velocity = velocity, .fast = fast},
                     (ColliderDesc){ball_of(0.05f)});
}

TEST(a_fast_body_reports_each_wire_that_it_crosses) {
    enum { WIRES = 300 };
    for (int type = TAC_KINEMATIC; type <= TAC_DYNAMIC; type++) {
        World *world = strict_world((WorldDesc){0});
        for (int i = 0; i < WIRES; i++)
            add_thing(world, (BodyDesc){.position = {(float)i + 1}},
                      (ColliderDesc){TAC(box)(vec_xyz(0.02f, 4, 4)), .trigger = true});
        Thing shot = add_shot(world, (Vec){0}, (Vec){60 * (WIRES + 1)}, true);
        EXPECT_OK(TAC(body_set_type)(world, shot.body, (tac_body_type)type));
        add_shot(world, (Vec){0, 1}, (Vec){60 * (WIRES + 1)}, false);
        Events events = step(world, DT);
        EXPECT(events.count == 2 * (size_t)WIRES);
        for (int i = 0; i < WIRES; i++) {
            const Event *enter = &events.events[2 * i];
            EXPECT(enter[0].type == TAC_TRIGGER_ENTER && enter[1].type == TAC_TRIGGER_EXIT);
            EXPECT(enter->other.body.id == shot.body.id && enter->normal.x == -1);
            EXPECT_NEAR(enter->point.x, i + 0.99, 1e-3);
        }
        EXPECT_OK(TAC(body_set_velocity)(world, shot.body, (Vec){0}));
        EXPECT_OK(TAC(body_set_position)(world, shot.body, (Vec){0}));
        EXPECT(step(world, DT).count == 0);
        TAC(world_destroy)(world);
    }
}

TEST(a_fast_body_reports_a_ledge_that_lets_it_through) {
    for (int type = TAC_KINEMATIC; type <= TAC_DYNAMIC; type++) {
        World *world = strict_world((WorldDesc){0});
        add_thing(world, (BodyDesc){.position.y = 5},
                  (ColliderDesc){box_of_size(4, 0.1f), .one_way.y = 1});
        EXPECT_OK(TAC(body_set_type)(world, add_shot(world, (Vec){0}, (Vec){0, 600}, true).body,
                                     (tac_body_type)type));
        Events events = step(world, DT);
        EXPECT(events.count == 2 && events.events[0].type == TAC_COLLISION_ENTER);
        TAC(world_destroy)(world);
    }
}

TEST(moving_bodies_meet_only_if_they_are_there_at_one_time) {
    int met = 0;
    for (int round = 0; round < 400; round++) {
        seed_case((uint64_t)round);
        World *world = strict_world((WorldDesc){0});
        Vec starts[2], velocities[2];
        for (int i = 0; i < 2; i++) {
            velocities[i] = random_vec_of_length(600);
            starts[i] = vec_advanced(random_vec(0.08f), velocities[i], -DT / 2);
            add_shot(world, starts[i], velocities[i], i == round % 2);
        }
        Dvec apart = subtract(widen(starts[0]), widen(starts[1]));
        Dvec rate = subtract(widen(velocities[0]), widen(velocities[1]));
        double least =
            length_of(advance(apart, rate, clamped(-dot(apart, rate) / dot(rate, rate), 0, DT)));
        int enters = run(world, 1, TAC_ENTER);
        EXPECT(fabs(least - 0.1) < 1e-4 || enters == (least < 0.1));
        met += enters;
        TAC(world_destroy)(world);
    }
    EXPECT(met > 100 && met < 380);
}

TEST(a_fast_blade_cuts_what_its_swing_passes) {
    World *world = strict_world((WorldDesc){0});
    Thing cut = add_thing(world, (BodyDesc){.position = {2, 2}}, (ColliderDesc){ball_of(0.05f)});
    add_thing(world, (BodyDesc){.position = {3, 3}}, (ColliderDesc){ball_of(0.05f)});
    add_thing(world, (BodyDesc){.position = {2, -2}}, (ColliderDesc){ball_of(0.05f)});
    add_thing(world,
              (BodyDesc){TAC_KINEMATIC, .angular_velocity = spin_xyz(0, 0, 120), .fast = true},
              (ColliderDesc){TAC(capsule)((Vec){0}, (Vec){3}, 0.01f)});
    Events events = step(world, DT);
    EXPECT(events.count == 2 && events.events[0].self.body.id == cut.body.id);
    TAC(world_destroy)(world);
}

static TAC(coords) coords_of(int x, int y, int z) {
    TAC(coords) coords;
    memcpy(&coords, (int[]){x, y, z}, sizeof coords);
    return coords;
}

TEST(events_follow_edits_of_cells) {
    World *world = strict_world((WorldDesc){0});
    Shape shared = paved_shape(CELLS);
    Thing ground = add_thing(world, (BodyDesc){.position = {100}},
                             (ColliderDesc){shared, .scale = vec_xyz(-2, 2, 2)});
    add_thing(world, (BodyDesc){TAC_KINEMATIC, vec_xyz(89, 3, 3)}, (ColliderDesc){ball_of(0.5f)});
    Events events = step(world, DT);
    TAC(coords) cell = coords_of(5, 1, 1), one = coords_of(1, 1, 1);
    TAC(coords) named = TAC(shape_cell_of)(&shared, events.events[0].self.part, NULL);
    EXPECT(events.count == 1 && same_bits(&named, &cell, sizeof cell));
    for (uint32_t value = 0; value < 4; value++) {
        EXPECT(run(world, 30, TAC_ENTER | TAC_EXIT) == 0 && TAC(world_stats)(world).moved == 0);
        Shape brush = ball_of(0.1f);
        EXPECT_OK(value < 2 ? TAC(collider_fill)(world, ground.collider, cell, one, value)
                            : TAC(collider_paint)(world, ground.collider, &brush,
                                                  (Pose){vec_xyz(89, 3, 3)}, value - 2));
        EXPECT(run(world, 1, value % 2 ? TAC_ENTER : TAC_EXIT) == 1 &&
               TAC(world_stats)(world).moved == 1);
        EXPECT(TAC(shape_cell)(&shared, cell, NULL) == 1);
    }
    TAC(shape_release)(&shared);
    TAC(world_destroy)(world);
}

TEST(events_follow_a_surface_that_deforms) {
    World *world = strict_world((WorldDesc){0});
    Thing sheet = pave(world, SURFACE, 0);
    add_thing(world, (BodyDesc){TAC_KINEMATIC, vec_xyz(1, 5, -4)}, (ColliderDesc){ball_of(0.5f)});
    EXPECT(run(world, 30, TAC_ENTER) == 0);
    for (int raised = 1; raised >= 0; raised--) {
        Vec vertex = vec_xyz(5, raised ? 7 : 2, 0);
        EXPECT_OK(TAC(collider_set_vertices)(world, sheet.collider, 5, &vertex, 1));
        EXPECT(run(world, 30, raised ? TAC_ENTER : TAC_EXIT) == 1);
    }
    TAC(world_destroy)(world);
}

TEST(a_new_frame_of_an_animation_ends_no_contact) {
    World *world = strict_world((WorldDesc){0});
    Thing sprite = pave(world, CELLS, 0);
    add_thing(world, (BodyDesc){TAC_KINEMATIC}, (ColliderDesc){ball_of(0.5f)});
    EXPECT(run(world, 1, TAC_ENTER) == 1);
    for (int frame = 0; frame < 6; frame++) {
        Shape next = paved_shape((Paving)(CELLS + frame % 3));
        EXPECT_OK(TAC(collider_set_shape)(world, sprite.collider, next));
        TAC(shape_release)(&next);
        EXPECT(step(world, DT).count == 0);
    }
    TAC(world_destroy)(world);
}

TEST(a_query_can_skip_back_faces) {
    World *world = strict_world((WorldDesc){0});
    pave(world, SURFACE, 0);
    Shape ball = ball_of(0.25f);
    int backs = 0;
    for (int side = -1; side <= 1; side += 2) {
        Ray ray = {vec_xyz(0.25f, 3 * (float)side, 0.25f), {0, -(float)side}};
        Hit hit = TAC(world_raycast)(world, ray, (Filter){0});
        EXPECT(hit.hit && hit.other.part == (DIM == 2 ? 4 : 2 * (4 * PAVED_LENGTH + 4)));
        Filter fronts = {.skip_back_faces = true};
        EXPECT(TAC(world_raycast)(world, ray, fronts).hit == !hit.back_face);
        EXPECT(
            TAC(world_sweep)(world, &ball, (Pose){ray.origin}, (Vec){0, -5 * (float)side}, fronts)
                .hit == !hit.back_face);
        backs += hit.back_face;
    }
    EXPECT(backs == 1);
    TAC(world_destroy)(world);
}

TEST(the_nearest_hit_names_its_cell) {
    World *world = strict_world((WorldDesc){0});
    Shape cells = paved_shape(CELLS);
    add_thing(world, (BodyDesc){0}, (ColliderDesc){cells});
    Vec above = vec_xyz(5.5f, 40, 1.5f);
    TAC(hit) nearest, below = TAC(world_raycast)(world, (Ray){above, {0, -1}}, (TAC(filter)){0});
    EXPECT(TAC(world_nearest)(world, above, (TAC(filter)){0}, &nearest, 1) == 1);
    EXPECT(nearest.other.part > 0 && nearest.other.part == below.other.part);
    TAC(shape_release)(&cells);
    TAC(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fast_body_reports_each_wire_that_it_crosses),
        cmocka_unit_test(a_fast_body_reports_a_ledge_that_lets_it_through),
        cmocka_unit_test(moving_bodies_meet_only_if_they_are_there_at_one_time),
        cmocka_unit_test(a_fast_blade_cuts_what_its_swing_passes),
        cmocka_unit_test(events_follow_edits_of_cells),
        cmocka_unit_test(events_follow_a_surface_that_deforms),
        cmocka_unit_test(a_new_frame_of_an_animation_ends_no_contact),
        cmocka_unit_test(a_query_can_skip_back_faces),
        cmocka_unit_test(the_nearest_hit_names_its_cell)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
