// What a game sees of rigid bodies: events, sleep, hooks, edits and refusals.
#include "support/rigid.h"

TEST(an_enter_tells_of_the_blow) {
    World *world = falling_world();
    add_ground(world, 0, (Material){0});
    Thing ball = add_dynamic(world, (Vec){3, 5.5f}, ball_of(0.5f), (Material){.restitution = 0.5f});
    double mass = TAC(body_mass)(world, ball.body).mass;
    Events events;
    while ((events = step(world, DT)).count == 0)
        continue;
    const Event *enter = &events.events[0];
    EXPECT(events.count == 1 && enter->type == TAC_COLLISION_ENTER &&
           enter->other.body.id == ball.body.id);
    EXPECT_NEAR(enter->speed, sqrt(2.0 * G * 5), G * DT * 1.5);
    EXPECT_NEAR(enter->impulse, mass * 1.5 * sqrt(2.0 * G * 5), mass * G * DT * 2);
    EXPECT_NEAR(gap_between(enter->point, (Vec){3, 0}), 0, 0.03);
    EXPECT_NEAR(gap_between(enter->normal, (Vec){0, 1}), 0, 1e-5);
    run(world, 400, 0);
    Event touch;
    EXPECT(TAC(body_asleep)(world, ball.body) &&
           TAC(body_touching)(world, ball.body, &touch, 1) == 1);
    EXPECT(touch.type == TAC_COLLISION_STAY && touch.normal.y < -0.999f);
    EXPECT_NEAR(touch.impulse, mass * G * DT, 1e-4);
    TAC(world_destroy)(world);
}

typedef struct {
    World *world;
    Thing post, lower, upper, apart;
} Sleepers;

// Two crates on a post, and one by itself in a trigger.
static Sleepers sleepers(void) {
    Sleepers scene = {falling_world()};
    add_ground(scene.world, 0, (Material){0});
    scene.post =
        add_thing(scene.world, (BodyDesc){.position = {0, 1}}, (ColliderDesc){box_of_size(2, 2)});
    scene.lower = add_dynamic(scene.world, (Vec){0, 2.5f}, box_of_size(1, 1), (Material){0});
    scene.upper = add_dynamic(scene.world, (Vec){0, 3.5f}, box_of_size(1, 1), (Material){0});
    scene.apart = add_dynamic(scene.world, (Vec){9, 0.5f}, box_of_size(1, 1), (Material){0});
    add_thing(scene.world, (BodyDesc){.position = {9, 1}},
              (ColliderDesc){ball_of(0.5f), .trigger = true});
    EXPECT(run(scene.world, 120, TAC_ENTER | TAC_EXIT) == 4);
    tac_stats stats = TAC(world_stats)(scene.world);
    EXPECT(stats.awake == 0 && stats.moved == 0 && stats.contacts == 4);
    EXPECT(TAC(world_moved)(scene.world, NULL, 0) == 0);
    return scene;
}

static void take_support(const Sleepers *scene, int way) {
    World *world = scene->world;
    int ghost = TAC(layer_add)(world, "ghost");
    EXPECT_OK(TAC(layer_set_collides)(world, ghost, ghost, false));
    const tac_status status =
        way == 0   ? TAC(body_destroy)(world, scene->post.body)
        : way == 1 ? TAC(body_set_position)(world, scene->post.body, (Vec){-9, 1})
        : way == 2 ? TAC(collider_set_enabled)(world, scene->post.collider, false)
        : way == 3 ? TAC(collider_set_trigger)(world, scene->post.collider, true)
        : way == 4 ? TAC(collider_set_shape)(world, scene->post.collider, ball_of(0.01f))
                   : TAC(collider_set_one_way)(world, scene->post.collider, (Vec){0, -1});
    EXPECT_OK(status);
}

TEST(sleepers_fall_when_their_support_goes) {
    for (int way = 0; way < 6; way++) {
        Sleepers scene = sleepers();
        take_support(&scene, way);
        run(scene.world, 20, 0);
        EXPECT_NEAR(state_of(scene.world, scene.upper).position.y, 3.5 - G / 18, 0.03);
        EXPECT(TAC(body_asleep)(scene.world, scene.apart.body));
        TAC(placement) moved[3];
        EXPECT(TAC(world_moved)(scene.world, moved, 3) == 2);
        for (int i = 0; i < 2; i++)
            EXPECT(same_vec(moved[i].pose.position,
                            TAC(body_get)(scene.world, moved[i].body).position));
        TAC(world_destroy)(scene.world);
    }
}

TEST(a_woken_stack_does_not_sag_or_flicker) {
    Sleepers scene = sleepers();
    float height = state_of(scene.world, scene.upper).position.y;
    EXPECT_OK(TAC(body_wake)(scene.world, scene.lower.body));
    EXPECT(!TAC(body_asleep)(scene.world, scene.upper.body));
    for (int i = 0; i < 60; i++) {
        EXPECT(step(scene.world, DT).count == 0);
        EXPECT_NEAR(state_of(scene.world, scene.upper).position.y, height, 2e-5);
    }
    EXPECT(TAC(body_asleep)(scene.world, scene.upper.body));
    TAC(world_destroy)(scene.world);
}

TEST(a_sleeper_takes_a_blow_in_the_step_that_wakes_it) {
    World *world = strict_world((WorldDesc){0});
    Thing target = add_dynamic(world, (Vec){30}, ball_of(0.5f), (Material){.restitution = 1});
    Thing drifter = add_dynamic(world, (Vec){0, 9}, ball_of(0.5f), (Material){0});
    EXPECT_OK(TAC(body_set_velocity)(world, drifter.body, (Vec){0.01f}));
    run(world, 60, 0);
    EXPECT(TAC(body_asleep)(world, target.body) && !TAC(body_asleep)(world, drifter.body));
    Thing shot =
        add_thing(world, (BodyDesc){TAC_DYNAMIC, .velocity = {500}}, (ColliderDesc){ball_of(0.5f)});
    run(world, 6, 0);
    EXPECT_NEAR(state_of(world, target).velocity.x, 500, 0.01);
    EXPECT_NEAR(state_of(world, shot).velocity.x, 0, 0.01);
    TAC(world_destroy)(world);
}

TEST(near_neighbours_do_not_keep_each_other_awake) {
    World *world = strict_world((WorldDesc){.unit = 32, .gravity.y = -980});
    add_ground(world, 0, (Material){0});
    add_dynamic(world, (Vec){0, 16}, box_of_size(32, 32), (Material){0});
    add_dynamic(world, (Vec){33, 60}, box_of_size(32, 32), (Material){0});
    run(world, 200, 0);
    EXPECT(TAC(world_stats)(world).awake == 0);
    TAC(world_destroy)(world);
}

TEST(a_character_reports_hits_and_wakes_what_it_leaves) {
    World *world = falling_world();
    add_ground(world, 0, (Material){0});
    Thing hero = add_thing(world, (BodyDesc){TAC_CHARACTER, {0.3f, 1.4f}},
                           (ColliderDesc){box_of_size(0.8f, 1.8f)});
    Thing mat =
        add_dynamic(world, (Vec){0, 0.25f}, box_of_size(1, 0.5f), (Material){.density = 0.05f});
    Thing hat = add_dynamic(world, (Vec){0.3f, 2.55f}, box_of_size(0.5f, 0.5f), (Material){0});
    EXPECT(run(world, 200, TAC_ENTER | TAC_EXIT) == 3);
    EXPECT(TAC(body_asleep)(world, hat.body) && TAC(body_asleep)(world, mat.body));
    tac_explanation why = TAC(world_explain)(world, hero.body, hat.body);
    EXPECT(why.touching && why.reason == TAC_REASON_TOUCHING);
    EXPECT_OK(TAC(body_set_velocity)(world, hero.body, (Vec){5}));
    run(world, 120, 0);
    EXPECT(state_of(world, hat).position.y < 1);
    Vec behind = vec_advanced(state_of(world, hero).position, (Vec){-2}, 1);
    Thing rock = add_thing(world, (BodyDesc){TAC_DYNAMIC, behind, .velocity = {60}},
                           (ColliderDesc){ball_of(0.1f)});
    EXPECT(run(world, 6, TAC_ENTER | TAC_EXIT) == 2 && state_of(world, rock).velocity.x < 6);
    TAC(world_destroy)(world);
}

TEST(a_body_can_change_its_type) {
    Sleepers scene = sleepers();
    World *world = scene.world;
    EXPECT_OK(TAC(body_set_type)(world, scene.lower.body, TAC_STATIC));
    Events events = step(world, DT);
    EXPECT(events.count == 1 && events.events[0].reason == TAC_REASON_BOTH_STATIC);
    EXPECT_OK(TAC(body_set_type)(world, scene.lower.body, TAC_KINEMATIC));
    EXPECT_OK(TAC(body_set_velocity)(world, scene.lower.body, (Vec){0, 1}));
    run(world, 60, 0);
    EXPECT_NEAR(state_of(world, scene.upper).position.y, 4.5, 0.01);
    EXPECT_OK(TAC(body_set_type)(world, scene.lower.body, TAC_DYNAMIC));
    run(world, 200, 0);
    EXPECT_NEAR(state_of(world, scene.upper).position.y, 3.5, 0.01);
    EXPECT(TAC(world_touching)(world, NULL, 0) == 4);
    TAC(world_destroy)(world);
}

// A body with user data falls through everything, and the others slide.
static bool slide_or_drop(const World *world, TAC(response) *response, void *calls) {
    (void)world;
    if (response->self.body_data)
        return false;
    ++*(int *)calls;
    EXPECT_NEAR(response->normal.y, -1, 1e-3);
    response->friction = 0;
    response->restitution = NAN;
    return true;
}

TEST(a_hook_alters_and_drops_contacts) {
    World *world = falling_world();
    int calls = 0;
    add_ground(world, 0, (Material){0});
    EXPECT_OK(TAC(world_set_contact_hook)(world, slide_or_drop, &calls));
    Thing slider = add_thing(world, (BodyDesc){TAC_DYNAMIC, {0, 0.5f}, .velocity = {3}},
                             (ColliderDesc){box_of_size(1, 1)});
    Thing ghost = add_thing(
        world, (BodyDesc){TAC_DYNAMIC, {-5, 3}, .velocity = {0, -30}, .user_data = cookie(1)},
        (ColliderDesc){ball_of(0.5f)});
    EXPECT(run(world, 60, TAC_ENTER | TAC_EXIT) == 3 && calls == 60);
    EXPECT_NEAR(state_of(world, slider).velocity.x, 3, 1e-4);
    EXPECT_NEAR(state_of(world, ghost).velocity.y, -30 - G, 1e-2);
    TAC(world_destroy)(world);
}

TEST(carving_the_ground_drops_only_what_lay_there) {
    World *world = falling_world();
    Thing ground = pave(world, CELLS, 0);
    Thing near = add_dynamic(world, (Vec){0, 0.5f}, ball_of(0.5f), (Material){0});
    Thing far = add_dynamic(world, (Vec){15, 0.5f}, ball_of(0.5f), (Material){0});
    run(world, 60, 0);
    Shape brush = ball_of(2.5f);
    EXPECT_OK(TAC(collider_paint)(world, ground.collider, &brush, (Pose){{0, -1}}, 0));
    EXPECT(run(world, 90, TAC_EXIT) == 1 && state_of(world, near).position.y < -5);
    EXPECT(TAC(body_asleep)(world, far.body));
    TAC(world_destroy)(world);
}

#define EXPECT_REFUSED(call, words)                                                                \
    (EXPECT((call) == TAC_ERROR_ARGUMENT),                                                         \
     EXPECT_ERROR(TAC(world_last_error)(world), TAC_ERROR_ARGUMENT, words))

TEST(bad_arguments_are_refused_by_name) {
    World *world = TAC(world_create)(NULL);
    Thing crate = add_dynamic(world, (Vec){0}, ball_of(1), (Material){0}),
          wall = add_ground(world, 0, ice);
    Inertia negative = narrow_tensor(&(Tensor){{{{-1}}}});
    EXPECT_REFUSED(TAC(body_set_physics)(world, crate.body, (Physics){.mass = -1}), "physics.mass");
    EXPECT_REFUSED(TAC(body_set_physics)(world, crate.body, (Physics){.damping = NAN}), "damping");
    EXPECT_REFUSED(TAC(body_set_physics)(world, crate.body, (Physics){.locks = 64}), "locks");
    EXPECT_REFUSED(TAC(body_set_physics)(world, crate.body, (Physics){.inertia = negative}),
                   "inertia");
    EXPECT_REFUSED(TAC(body_apply_force)(world, crate.body, (Vec){INFINITY}, NULL), "force");
    EXPECT_REFUSED(TAC(body_apply_impulse)(world, crate.body, (Vec){1}, &(Vec){NAN}), "point");
    EXPECT_REFUSED(TAC(body_apply_impulse)(world, wall.body, (Vec){1}, NULL), "not dynamic");
    EXPECT_REFUSED(TAC(body_move_to)(world, crate.body, (Pose){0}), "not kinematic");
    EXPECT_REFUSED(TAC(body_set_type)(world, crate.body, (tac_body_type)9), "type is 9");
    EXPECT_REFUSED(TAC(body_set_gait)(world, crate.body, (tac_gait){45}), "radians");
    EXPECT_REFUSED(TAC(collider_set_material)(world, wall.collider, (Material){.friction = -1}),
                   "friction");
    EXPECT_REFUSED(TAC(collider_set_one_way)(world, wall.collider, (Vec){NAN}), "one_way");
    EXPECT_REFUSED(
        TAC(collider_fill)(world, wall.collider, (TAC(coords)){0}, (TAC(coords)){{1, 1}}, 0),
        "shape");
    EXPECT_REFUSED(TAC(world_set_gravity)(world, (Vec){NAN}), "gravity");
    EXPECT(same_vec(state_of(world, crate).velocity, (Vec){0}) &&
           state_of(world, crate).physics.mass == 0);
    EXPECT(!TAC(world_create)(&(WorldDesc){.substeps = 65}));
    TAC(world_destroy)(world);
}

TEST(next_to_no_inertia_about_one_axis_spoils_no_other) {
    for (int axis = 0; axis < SPIN_FLOATS; axis++) {
        World *world = strict_world((WorldDesc){0});
        Tensor given = {0};
        for (int k = 0; k < SPIN_FLOATS; k++)
            given.row[k].at[k] = k == axis ? 1e-39 : 1;
        BodyDesc desc = {TAC_DYNAMIC, .physics.inertia = narrow_tensor(&given)};
        Thing needle = {TAC(body_create)(world, &desc)};
        EXPECT_OK(TAC(body_apply_impulse)(world, needle.body, (Vec){1}, NULL));
        EXPECT(spin_size(widen_spin(state_of(world, needle).angular_velocity)) == 0);
        Inertia kept = TAC(body_mass)(world, needle.body).inertia;
        for (int k = 0; k < SPIN_FLOATS; k++)
            EXPECT_NEAR(widen_tensor(&kept).row[k].at[k], given.row[k].at[k], 1e-9);
        TAC(world_destroy)(world);
    }
}

TEST(extreme_numbers_make_no_nan) {
    for (int round = 0; round < 60; round++) {
        seed_case((uint64_t)round);
        World *world = strict_world((WorldDesc){.gravity.y = -powf(10, random_float(-3, 15))});
        add_ground(world, 0, (Material){0});
        Thing things[4];
        for (int i = 0; i < LENGTH(things); i++) {
            BodyDesc body = {TAC_DYNAMIC, random_vec(2)};
            body.velocity = random_vec(powf(10, random_float(-3, 15)));
            body.angular_velocity = random_spin(powf(10, random_float(-3, 15)));
            Material material = {.density = powf(10, random_float(-20, 15))};
            material.restitution = one_in(2) ? 0 : 1e15f;
            Shape shape = random_shape(powf(10, random_float(-3, 4)));
            things[i] = add_thing(world, body, (ColliderDesc){shape, .material = material});
            TAC(shape_release)(&shape);
        }
        for (int i = 0; i < 5 * LENGTH(things); i++) {
            step(world, powf(10, random_float(-12, 3)));
            BodyDesc body = state_of(world, things[i % LENGTH(things)]);
            EXPECT(isfinite(gap_between(body.position, body.velocity) + turn_of(body.rotation).w +
                            spin_size(widen_spin(body.angular_velocity))));
        }
        TAC(world_destroy)(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_enter_tells_of_the_blow),
        cmocka_unit_test(sleepers_fall_when_their_support_goes),
        cmocka_unit_test(a_woken_stack_does_not_sag_or_flicker),
        cmocka_unit_test(a_sleeper_takes_a_blow_in_the_step_that_wakes_it),
        cmocka_unit_test(near_neighbours_do_not_keep_each_other_awake),
        cmocka_unit_test(a_character_reports_hits_and_wakes_what_it_leaves),
        cmocka_unit_test(a_body_can_change_its_type),
        cmocka_unit_test(a_hook_alters_and_drops_contacts),
        cmocka_unit_test(carving_the_ground_drops_only_what_lay_there),
        cmocka_unit_test(bad_arguments_are_refused_by_name),
        cmocka_unit_test(next_to_no_inertia_about_one_axis_spoils_no_other),
        cmocka_unit_test(extreme_numbers_make_no_nan)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
