// Kinematic motion against closed forms, and what a step says that it cost.
#include "support/worlds.h"

#include <float.h>

// One body after so many steps.
static BodyDesc after_steps(BodyDesc desc, int steps, float dt) {
    World *world = strict_world((WorldDesc){0});
    desc.type = TAC_KINEMATIC;
    BodyHandle body = TAC(body_create)(world, &desc);
    for (int i = 0; i < steps; i++)
        step(world, dt);
    desc = TAC(body_get)(world, body);
    TAC(world_destroy)(world);
    return desc;
}

// Far out, a step is a small part of a float's spacing.
TEST(bodies_travel_without_drift_even_slowly_and_far_out) {
    for (int round = 0; round < 24; round++) {
        seed_case((uint64_t)round);
        BodyDesc start = {.position = random_vec(powf(10, (float)(round % 8)))};
        start.velocity = random_vec(powf(10, (float)(round % 3 - 1)));
        Vec end = after_steps(start, 3000, 1.0f / 60).position;
        for (int k = 0; k < DIM; k++) {
            double way = coordinate_of(start.velocity, k) * 3000.0 * (1.0f / 60);
            double want = coordinate_of(start.position, k) + way;
            EXPECT_NEAR(coordinate_of(end, k), want, FLT_EPSILON * (fabs(want) + fabs(way)));
        }
    }
}

TEST(bodies_spin_at_any_rate) {
    static const float rates[] = {1e-3f, 0.1f, 3, 25, 50, 90, 400, 1e4f};
    for (int round = 0; round < 32; round++) {
        seed_case((uint64_t)round);
        BodyDesc start = {.rotation = random_rotation()};
        start.angular_velocity = random_spin(rates[round % LENGTH(rates)]);
        BodyDesc end = after_steps(start, 1000, 1.0f / 60);
        Turn want = turn_product(turn_by(start.angular_velocity, 1000.0 * (1.0f / 60)),
                                 turn_of(start.rotation));
        EXPECT_NEAR(angle_between(turn_of(end.rotation), want), 0, 1e-4);
        float parts[ROTATION_FLOATS], square = 0;
        memcpy(parts, &end.rotation, sizeof parts);
        for (int k = 0; k < ROTATION_FLOATS; k++)
            square += parts[k] * parts[k];
        EXPECT_NEAR(square, 1, 1e-6);
        EXPECT(same_vec(end.position, (Vec){0}));
    }
}

TEST(nothing_moves_when_disabled_or_in_no_time) {
    BodyDesc start = {.position.x = 1, .velocity.x = 5, .angular_velocity = spin_xyz(0, 0, 1)};
    for (int disabled = 0; disabled < 2; disabled++) {
        start.disabled = disabled;
        BodyDesc end = after_steps(start, 3, (float)disabled);
        EXPECT(end.position.x == 1 && angle_between(turn_of(end.rotation), (Turn){.w = 1}) == 0);
    }
}

TEST(a_teleport_lands_exactly_and_meets_nothing_on_the_way) {
    World *world = strict_world((WorldDesc){0});
    Thing mover = add_ball(world, -1e7f);
    add_ball(world, -10);
    EXPECT_OK(TAC(body_set_velocity)(world, mover.body, (Vec){.x = 0.25f}));
    step(world, 1); // too short a way to show, but it is not forgotten
    EXPECT_OK(TAC(body_set_position)(world, mover.body, (Vec){0}));
    EXPECT(step(world, 1).count == 0 && TAC(body_get)(world, mover.body).position.x == 0.25f);
    TAC(world_destroy)(world);
}

TEST(an_offset_collider_swings_about_its_body) {
    World *world = strict_world((WorldDesc){0});
    add_thing(world, (BodyDesc){TAC_KINEMATIC, .angular_velocity = spin_xyz(0, 0, 1)},
              (ColliderDesc){ball_of(1), .offset.position.x = 10});
    add_thing(world, (BodyDesc){.position.y = 10}, (ColliderDesc){.shape = ball_of(1)});
    // They touch within 2 asin(0.1) of a quarter turn: from 1.3705 to 1.7711.
    for (int hundredths = 1; hundredths <= 600; hundredths++)
        EXPECT(step(world, 0.01f).count == (hundredths == 138 || hundredths == 178));
    TAC(world_destroy)(world);
}

TEST(a_ball_is_about_its_origin_whatever_its_ends_say) {
    World *world = strict_world((WorldDesc){0});
    Shape ball = ball_of(1);
    ball.from = ball.to = vec_xyz(50, 0, 0);
    add_thing(world, (BodyDesc){TAC_KINEMATIC}, (ColliderDesc){.shape = ball});
    add_thing(world, (BodyDesc){.position.y = 1}, (ColliderDesc){.shape = ball_of(1)});
    EXPECT(TAC(overlap)(&ball, (Pose){0}, &ball, (Pose){.position.y = 1}, NULL));
    EXPECT(step(world, 0).count == 1);
    ball.from = (Vec){0};
    EXPECT(TAC(shape_scaled)(ball, vec_xyz(3, 1, 1)).radius == 3);
    TAC(world_destroy)(world);
}

TEST(an_offset_that_is_none_reads_alike_whatever_others_have) {
    World *world = strict_world((WorldDesc){0});
    Pose none = {.position.x = -0.0f, .rotation.COSINE = DIM == 2 ? 2 : -1};
    Thing thing = add_thing(world, (BodyDesc){0}, (ColliderDesc){ball_of(1), .offset = none});
    Pose before = TAC(collider_get)(world, thing.collider).offset;
    add_thing(world, (BodyDesc){0}, (ColliderDesc){ball_of(1), .offset.position.x = 1});
    EXPECT_OK(TAC(collider_set_offset)(world, thing.collider, none));
    Pose after = TAC(collider_get)(world, thing.collider).offset;
    EXPECT(same_bits(&before, &after, sizeof after));
    TAC(world_destroy)(world);
}

TEST(the_largest_numbers_leave_a_world_usable) {
    const float most = TAC_MAX_COORDINATE;
    for (tac_index_kind kind = 0; tac_index_kind_name(kind); kind++) {
        World *world = strict_world((WorldDesc){.index = kind});
        BodyDesc wild = {TAC_KINEMATIC, .velocity = vec_xyz(most, -most, most),
                         .angular_velocity = spin_xyz(most, most, most)};
        Thing far = add_thing(world, wild, (ColliderDesc){ball_of(1), .offset.position.x = most});
        for (int i = 0; i < 400; i++)
            add_ball(world, 3 * (float)i);
        add_ball(world, -1);
        EXPECT(step(world, most).count == 1);
        EXPECT(step(world, most).count == 0);
        BodyDesc end = TAC(body_get)(world, far.body);
        EXPECT(same_vec(end.position, wild.velocity));
        EXPECT_OK(TAC(body_set_rotation)(world, far.body, end.rotation));
        Ray ray = {.origin.x = -5, .direction.x = 1};
        EXPECT_NEAR(TAC(world_raycast)(world, ray, (Filter){0}).distance, 3, 1e-5);
        TAC(world_destroy)(world);
    }
}

TEST(stats_count_each_stage) {
    World *world = strict_world((WorldDesc){0});
    Shape ball = ball_of(1);
    Thing twins = add_ball(world, 0); // a candidate, but on one body
    TAC(collider_create)(world, twins.body, &(ColliderDesc){.shape = ball});
    add_ball(world, 10); // a contact
    add_ball(world, 11);
    add_ball(world, 20); // a test: only their boxes overlap
    add_thing(world, (BodyDesc){.position = vec_xyz(21.8f, 1.8f, 0)},
              (ColliderDesc){.shape = ball});
    add_ball(world, 30); // no candidate: their layers do not collide
    int ghosts = TAC(layer_add)(world, "ghosts");
    add_thing(world, (BodyDesc){.position.x = 30}, (ColliderDesc){ball, .layer = ghosts});
    EXPECT_OK(TAC(layer_set_collides)(world, 0, ghosts, false));
    add_thing(world, (BodyDesc){0}, (ColliderDesc){ball, .disabled = true});
    TAC(body_create)(world, NULL);
    TAC(body_create)(world, NULL);
    step(world, 0);
    tac_stats stats = TAC(world_stats)(world);
    EXPECT(stats.bodies == 10 && stats.colliders == 9 && stats.moved == 8);
    EXPECT(stats.candidates == 3 && stats.tests == 2 && stats.contacts == 1 && stats.events == 1);
    EXPECT(stats.move_time >= 0 && stats.broad_time >= 0 && stats.narrow_time >= 0);
    EXPECT(stats.event_time >= 0 && stats.listener_time >= 0);
    step(world, 0);
    EXPECT(TAC(world_stats)(world).contacts == 1 && TAC(world_stats)(world).events == 0);
    TAC(world_destroy)(world);
}

static void check_quiet_frames(tac_index_kind kind) {
    enum { CHAIN = 2000 };
    World *world = strict_world((WorldDesc){.index = kind});
    Thing last = {0};
    for (int i = 0; i < CHAIN; i++)
        last = add_ball(world, 1.5f * (float)i);
    Thing walker = add_ball(world, 0.1f);
    EXPECT_OK(TAC(body_set_velocity)(world, walker.body, (Vec){.x = 1.5f}));
    for (int i = 0; i < 40; i++) {
        size_t events = step(world, 1).count;
        tac_stats stats = TAC(world_stats)(world);
        EXPECT(stats.contacts == CHAIN - 1 + 3 && (i == 0 || events == 2));
        EXPECT(i < 20 || (stats.moved == 1 && stats.candidates == 3 && stats.tests == 3));
    }
    EXPECT_OK(TAC(body_set_position)(world, last.body, (Vec){.x = -9}));
    EXPECT(step(world, 0).count == 1 && TAC(world_stats)(world).moved == 2);
    EXPECT_OK(TAC(body_set_velocity)(world, walker.body, (Vec){0}));
    for (int i = 0; i < 20; i++) {
        EXPECT_OK(TAC(body_set_position)(world, last.body, (Vec){.x = -9})); // as it was
        EXPECT_OK(TAC(body_set_rotation)(world, last.body, (Rotation){0}));
        EXPECT(step(world, 1).count == 0);
    }
    tac_stats stats = TAC(world_stats)(world);
    EXPECT(stats.moved == 0 && stats.candidates == 0 && stats.contacts == CHAIN - 2 + 3);
    TAC(world_destroy)(world);
}

TEST(a_quiet_frame_looks_only_at_what_moved) {
    for (tac_index_kind kind = 0; tac_index_kind_name(kind); kind++)
        check_quiet_frames(kind);
}

TEST(a_new_body_is_not_listed_as_moved_for_the_one_whose_slot_it_takes) {
    World *world = strict_world((WorldDesc){0});
    const BodyDesc moving = {TAC_KINEMATIC, .velocity = {1}};
    BodyHandle old = TAC(body_create)(world, &moving);
    step(world, 1);
    EXPECT(TAC(world_moved)(world, NULL, 0) == 1);
    EXPECT_OK(TAC(body_destroy)(world, old));
    TAC(body_create)(world, &moving);
    EXPECT(TAC(world_moved)(world, NULL, 0) == 0);
    step(world, 1);
    EXPECT(TAC(world_moved)(world, NULL, 0) == 1);
    TAC(world_destroy)(world);
}

TEST(a_rotation_that_is_read_and_set_again_stays_as_it_was) {
    World *world = strict_world((WorldDesc){0});
    BodyHandle body = TAC(body_create)(world, NULL);
    for (int round = 0; round < 2000; round++) {
        seed_case((uint64_t)round);
        EXPECT_OK(TAC(body_set_rotation)(world, body, random_pose(1).rotation));
        Rotation before = TAC(body_get)(world, body).rotation;
        EXPECT_OK(TAC(body_set_rotation)(world, body, before));
        Rotation after = TAC(body_get)(world, body).rotation;
        EXPECT(same_bits(&before, &after, sizeof before));
    }
    TAC(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_travel_without_drift_even_slowly_and_far_out),
        cmocka_unit_test(bodies_spin_at_any_rate),
        cmocka_unit_test(nothing_moves_when_disabled_or_in_no_time),
        cmocka_unit_test(a_teleport_lands_exactly_and_meets_nothing_on_the_way),
        cmocka_unit_test(an_offset_collider_swings_about_its_body),
        cmocka_unit_test(a_ball_is_about_its_origin_whatever_its_ends_say),
        cmocka_unit_test(an_offset_that_is_none_reads_alike_whatever_others_have),
        cmocka_unit_test(the_largest_numbers_leave_a_world_usable),
        cmocka_unit_test(stats_count_each_stage),
        cmocka_unit_test(a_quiet_frame_looks_only_at_what_moved),
        cmocka_unit_test(a_new_body_is_not_listed_as_moved_for_the_one_whose_slot_it_takes),
        cmocka_unit_test(a_rotation_that_is_read_and_set_again_stays_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
