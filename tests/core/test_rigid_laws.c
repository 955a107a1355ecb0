// Rigid bodies against school mechanics.
#include "support/rigid.h"

static double spin_z(BodyDesc body) {
    return widen_spin(body.angular_velocity).at[SPIN_FLOATS - 1];
}

static double inertia_z(TAC(mass) mass) {
    return widen_tensor(&mass.inertia).row[SPIN_FLOATS - 1].at[SPIN_FLOATS - 1];
}

// Of a ball, over its mass and the square of its radius.
#define BALL_INERTIA (DIM == 2 ? 0.5 : 0.4)

TEST(mass_comes_from_the_colliders) {
    World *world = falling_world();
    Thing box = add_dynamic(world, (Vec){0}, TAC(box)(vec_xyz(2, 4, 1)), (Material){.density = 3});
    TAC(mass) mass = TAC(body_mass)(world, box.body);
    EXPECT_NEAR(mass.mass, 24, 1e-5);
    EXPECT_NEAR(inertia_z(mass), 24 * (4 + 16) / 12.0, 1e-3);
    double ball = DIM == 2 ? PI : 4 * PI / 3, centre = 5 * ball / (24 + ball);
    TAC(collider_create)(world, box.body, &(ColliderDesc){ball_of(9), .trigger = true});
    ColliderHandle extra =
        TAC(collider_create)(world, box.body, &(ColliderDesc){ball_of(1), {{5}}});
    step(world, 0);
    mass = TAC(body_mass)(world, box.body);
    EXPECT_NEAR(mass.mass, 24 + ball, 1e-4);
    EXPECT_NEAR(mass.centre.x, centre, 1e-5);
    EXPECT_NEAR(inertia_z(mass),
                40 + 24 * centre * centre + ball * (BALL_INERTIA + pow(5 - centre, 2)), 1e-3);
    EXPECT_OK(TAC(collider_destroy)(world, extra));
    EXPECT_OK(TAC(body_set_physics)(world, box.body, (Physics){.mass = 6}));
    EXPECT_NEAR(inertia_z(TAC(body_mass)(world, box.body)), 10, 1e-3);
    EXPECT_OK(TAC(body_set_physics)(world, box.body, (Physics){.has_centre = true, .centre.y = 1}));
    EXPECT_NEAR(inertia_z(TAC(body_mass)(world, box.body)), 40 + 24, 1e-3);
    Shape slab = paved_shape(CELLS);
    Thing concave = add_dynamic(world, (Vec){0}, slab, (Material){0});
    mass = TAC(body_mass)(world, concave.body);
    EXPECT_NEAR(mass.mass, 2 * PAVED_LENGTH * PAVED_WIDTH, 1e-3);
    EXPECT_NEAR(inertia_z(mass) / mass.mass, (PAVED_LENGTH * PAVED_LENGTH + 4) / 12.0, 1e-3);
    EXPECT(TAC(body_mass)(world, TAC(body_create)(world, &(BodyDesc){TAC_DYNAMIC})).mass == 1);
    TAC(shape_release)(&slab);
    TAC(world_destroy)(world);
}

TEST(forces_and_impulses_follow_newton) {
    World *world = strict_world((WorldDesc){0});
    Thing box = add_dynamic(world, (Vec){0}, TAC(box)(vec_xyz(2, 4, 1)), (Material){.density = 3});
    for (int i = 0; i < 60; i++) {
        EXPECT_OK(TAC(body_apply_force)(world, box.body, (Vec){48}, NULL));
        EXPECT_OK(TAC(body_apply_torque)(world, box.body, spin_xyz(0, 0, 20)));
        step(world, DT);
    }
    run(world, 1, 0); // they last for one step
    EXPECT_NEAR(state_of(world, box).velocity.x, 2, 1e-4);
    EXPECT_NEAR(state_of(world, box).position.x, 1 + 2 * DT, 0.005);
    EXPECT_NEAR(spin_z(state_of(world, box)), 0.5, 1e-4);
    Vec above = vec_advanced(state_of(world, box).position, (Vec){0, 1}, 2);
    EXPECT_OK(TAC(body_apply_impulse)(world, box.body, (Vec){24}, &above));
    EXPECT_OK(TAC(body_apply_angular_impulse)(world, box.body, spin_xyz(0, 0, 4)));
    EXPECT_NEAR(state_of(world, box).velocity.x, 3, 1e-4);
    EXPECT_NEAR(spin_z(state_of(world, box)), 0.5 + (4 - 48) / 40.0, 1e-4);
    TAC(world_destroy)(world);
}

static BodyDesc after_a_second(Physics physics) {
    World *world = falling_world();
    BodyDesc body = {TAC_DYNAMIC, .velocity = {4}, .angular_velocity = spin_xyz(0, 0, 2),
                     .physics = physics};
    Thing ball = add_thing(world, body, (ColliderDesc){ball_of(1)});
    run(world, 60, 0);
    body = state_of(world, ball);
    TAC(world_destroy)(world);
    return body;
}

TEST(settings_do_what_they_say) {
    EXPECT_NEAR(after_a_second((Physics){0}).position.y, -G / 2, 0.025);
    EXPECT_NEAR(after_a_second((Physics){.gravity_scale = -2}).velocity.y, 2 * G, 1e-3);
    EXPECT(after_a_second((Physics){.gravity_scale = TAC_ZERO}).velocity.y == 0);
    BodyDesc damped = after_a_second((Physics){.damping = 1, .angular_damping = 2});
    EXPECT_NEAR(damped.velocity.x, 4 * exp(-1), 0.005);
    EXPECT_NEAR(spin_z(damped), 2 * exp(-2), 0.005);
    EXPECT_NEAR(gap_between(after_a_second((Physics){.max_speed = 5}).velocity, (Vec){0}), 5, 1e-4);
    BodyDesc locked = after_a_second((Physics){.locks = TAC_LOCK_Y | TAC_LOCK_TURN_Z});
    EXPECT(locked.position.y == 0 && spin_z(locked) == 0);
    EXPECT_NEAR(locked.position.x, 4, 1e-4);
}

TEST(a_free_body_keeps_its_momentum_as_it_tumbles) {
    for (int round = 0; round < 10; round++) {
        seed_case((uint64_t)round);
        World *world = strict_world((WorldDesc){0});
        BodyDesc body = {TAC_DYNAMIC, .velocity = random_vec(1)};
        body.angular_velocity = random_spin(3);
        Thing box =
            add_thing(world, body, (ColliderDesc){TAC(box)(vec_xyz(1, 2, 3)), random_pose(1)});
        Momentum before = momentum_of(world, &box, 1, 0);
        run(world, 300, 0);
        Momentum after = momentum_of(world, &box, 1, 0);
        EXPECT_NEAR(after.energy / before.energy, 1, 1e-3);
        EXPECT(spin_size(spin_advance(after.angular, before.angular, -1)) <
               0.1 * sqrt(before.energy * 12));
        TAC(world_destroy)(world);
    }
}

TEST(collisions_keep_momentum_and_gain_no_energy) {
    int collisions = 0;
    for (int round = 0; round < 400; round++) {
        seed_case((uint64_t)round);
        World *world = strict_world((WorldDesc){0});
        Material material = {.friction = one_in(3) ? TAC_ZERO : 0,
                             .restitution = fminf((float)random_below(4) / 2, 1)};
        Thing things[2];
        for (int i = 0; i < 2; i++) {
            Shape shape = random_shape_of((Form)random_below(FORM_HULL + 1), 1);
            material.density = random_float(0.5f, 4);
            BodyDesc body = {TAC_DYNAMIC, {(float)i * 8 - 4}, random_rotation()};
            body.velocity = vec_advanced((Vec){3 - 6 * (float)i}, random_vec(0.2f), 1);
            things[i] = add_thing(world, body, (ColliderDesc){shape, .material = material});
            TAC(shape_release)(&shape);
        }
        Momentum before = momentum_of(world, things, 2, 0);
        collisions += run(world, 120, TAC_ENTER) > 0;
        Momentum after = momentum_of(world, things, 2, 0);
        double scale = sqrt(before.energy * (TAC(body_mass)(world, things[0].body).mass +
                                             TAC(body_mass)(world, things[1].body).mass));
        EXPECT(length_of(subtract(after.linear, before.linear)) < 1e-4 * scale);
        EXPECT(spin_size(spin_advance(after.angular, before.angular, -1)) < 0.1 * scale);
        EXPECT_NEAR(fmax(after.energy / before.energy, 1), 1, 1e-4);
        TAC(world_destroy)(world);
    }
    EXPECT(collisions > 200);
}

TEST(balls_bounce_by_their_restitution) {
    World *world = strict_world((WorldDesc){0});
    Thing light = add_dynamic(world, (Vec){0}, ball_of(0.5f), (Material){.restitution = 0.5f});
    Thing heavy = add_dynamic(world, (Vec){2}, ball_of(0.5f), (Material){.density = 3});
    EXPECT_OK(TAC(body_set_velocity)(world, light.body, (Vec){0.8f}));
    EXPECT(run(world, 120, TAC_ENTER | TAC_EXIT) == 2);
    EXPECT_NEAR(state_of(world, light).velocity.x, 0.8 * (1 - 3 * 0.5) / 4, 1e-4);
    EXPECT_NEAR(state_of(world, heavy).velocity.x, 0.8 * 1.5 / 4, 1e-4);
    TAC(world_destroy)(world);
}

TEST(an_elastic_bounce_returns_to_its_height_and_no_higher) {
    const Shape shapes[] = {ball_of(0.5f), box_of_size(1, 1)};
    for (int i = 0; i < LENGTH(shapes); i++) {
        World *world = falling_world();
        add_ground(world, 0, ice);
        Thing thing = add_dynamic(world, (Vec){0, 3.5f}, shapes[i], (Material){.restitution = 1});
        double highest = 0, start = momentum_of(world, &thing, 1, G).energy;
        for (int k = 0; k < 300; k++) {
            step(world, DT);
            highest = k > 200 ? fmax(highest, state_of(world, thing).position.y) : 0;
            EXPECT(momentum_of(world, &thing, 1, G).energy < start * 1.001);
        }
        EXPECT_NEAR(highest, 3.45, 0.05);
        TAC(world_destroy)(world);
    }
}

TEST(an_elastic_ball_leaves_a_groove_as_fast_as_it_came) {
    for (int i = 2; i <= 5; i++) {
        World *world = strict_world((WorldDesc){0});
        add_ground(world, 0.2f * (float)i, ice);
        add_ground(world, -0.2f * (float)i, ice);
        Thing ball = add_thing(world, (BodyDesc){TAC_DYNAMIC, {0, 3}, .velocity = {0, -5}},
                               (ColliderDesc){ball_of(0.5f), .material.restitution = 1});
        run(world, 60, 0);
        EXPECT_NEAR(gap_between(state_of(world, ball).velocity, (Vec){0, 5}), 0, 0.05);
        EXPECT(gap_between(state_of(world, ball).velocity, (Vec){0}) < 5.001);
        TAC(world_destroy)(world);
    }
}

// Light bodies are squeezed between heavy ones and the walls, and hit again within a step.
TEST(an_elastic_crowd_keeps_most_of_its_energy_and_gains_none) {
    enum { SIDE = 6, COUNT = SIDE * SIDE };
    for (int round = 0; round < 34; round++) {
        seed_case((uint64_t)round);
        World *world = strict_world((WorldDesc){0});
        add_room(world);
        Thing things[COUNT];
        for (int i = 0; i < COUNT; i++) {
            int column = i % SIDE, row = i / SIDE;
            Vec at = {1.3f * ((float)column - 2.5f), 1.3f * ((float)row - 2.5f)};
            Shape shape = round % 2 && i % 2 ? box_of_size(0.8f, 0.8f) : ball_of(0.5f);
            Material material = {
                .density = (float)(1 + i % 5), .friction = TAC_ZERO, .restitution = 1};
            things[i] = add_thing(world, (BodyDesc){TAC_DYNAMIC, at, .velocity = random_vec(8)},
                                  (ColliderDesc){shape, .material = material});
        }
        double first = momentum_of(world, things, COUNT, 0).energy;
        for (int i = 0; i < 120; i++) {
            step(world, DT);
            double share = momentum_of(world, things, COUNT, 0).energy / first;
            EXPECT(share < 1.001 && share > 0.6);
        }
        TAC(world_destroy)(world);
    }
}

// How fast a shape, half a unit high, is going down a slope after a second.
static double speed_down(float slope, Shape shape, float friction) {
    World *world = falling_world();
    add_ground(world, slope, (Material){.friction = 1});
    BodyDesc body = {TAC_DYNAMIC, {-0.25f * sinf(slope), 0.25f * cosf(slope)}, about_z(slope)};
    Thing thing =
        add_thing(world, body, (ColliderDesc){shape, .material.friction = friction * friction});
    run(world, 60, 0);
    double speed = gap_between(state_of(world, thing).velocity, (Vec){0});
    TAC(world_destroy)(world);
    return speed;
}

TEST(friction_on_a_slope_follows_coulomb) {
    for (int i = 1; i <= 7; i++) {
        float slope = 0.1f * (float)i;
        EXPECT_NEAR(speed_down(slope, box_of_size(2, 0.5f), 0.35f),
                    G * fmax(sinf(slope) - 0.35 * cosf(slope), 0), 0.02);
    }
}

TEST(a_ball_rolls_down_a_slope) {
    EXPECT_NEAR(speed_down(0.4f, ball_of(0.25f), 0.8f), G * sin(0.4) / (1 + BALL_INERTIA), 0.01);
    EXPECT_NEAR(speed_down(0.8f, ball_of(0.25f), 0.1f), G * (sin(0.8) - 0.1 * cos(0.8)), 0.02);
}

TEST(a_slab_slides_straight_to_its_stop) {
    World *world = falling_world();
    add_ground(world, 0, (Material){0});
    Thing slab = add_dynamic(world, (Vec){0, 0.25f}, TAC(box)(vec_xyz(3, 0.5f, 1)), (Material){0});
    Vec velocity = vec_xyz(4, 0, 3), start = state_of(world, slab).position;
    EXPECT_OK(TAC(body_set_velocity)(world, slab.body, velocity));
    run(world, 120, 0);
    Vec stop =
        vec_advanced(start, velocity, (float)gap_between(velocity, (Vec){0}) / (2 * 0.6f * G));
    EXPECT_NEAR(gap_between(state_of(world, slab).position, stop), 0, 0.02);
    TAC(world_destroy)(world);
}

TEST(a_heap_only_loses_energy) {
    enum { COUNT = 30 };
    seed_case(1);
    World *world = falling_world();
    add_ground(world, 0, (Material){0});
    Thing things[COUNT];
    for (int i = 0; i < COUNT; i++) {
        Shape shape = random_shape_of((Form)(i % (FORM_HULL + 1)), 0.5f);
        Vec at = vec_advanced((Vec){0, 2 + 2.5f * (float)i}, random_vec(0.2f), 1);
        things[i] = add_dynamic(world, at, shape, (Material){.restitution = 0.3f});
        TAC(shape_release)(&shape);
    }
    double first = momentum_of(world, things, COUNT, G).energy, lowest = first;
    for (int i = 0; i < 400; i++) {
        step(world, DT);
        double energy = momentum_of(world, things, COUNT, G).energy;
        EXPECT(energy < lowest + 0.002 * first);
        lowest = fmin(lowest, energy);
    }
    EXPECT(lowest < first / 4);
    TAC(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mass_comes_from_the_colliders),
        cmocka_unit_test(forces_and_impulses_follow_newton),
        cmocka_unit_test(settings_do_what_they_say),
        cmocka_unit_test(a_free_body_keeps_its_momentum_as_it_tumbles),
        cmocka_unit_test(collisions_keep_momentum_and_gain_no_energy),
        cmocka_unit_test(balls_bounce_by_their_restitution),
        cmocka_unit_test(an_elastic_bounce_returns_to_its_height_and_no_higher),
        cmocka_unit_test(an_elastic_ball_leaves_a_groove_as_fast_as_it_came),
        cmocka_unit_test(an_elastic_crowd_keeps_most_of_its_energy_and_gains_none),
        cmocka_unit_test(friction_on_a_slope_follows_coulomb),
        cmocka_unit_test(a_ball_rolls_down_a_slope),
        cmocka_unit_test(a_slab_slides_straight_to_its_stop),
        cmocka_unit_test(a_heap_only_loses_energy)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
