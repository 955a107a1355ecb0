// The reasons and the sentences of explain.
#include "support/worlds.h"

static World *world;
static Thing hero, slime;

// Two balls of radius 1 that overlap by a half.
static int make_scene(void **state) {
    (void)state;
    ColliderDesc ball = {.shape = ball_of(1)};
    world = strict_world((WorldDesc){0});
    hero = add_thing(world, (BodyDesc){TAC_KINEMATIC, .name = "hero", .tag = "Player"}, ball);
    slime = add_thing(world, (BodyDesc){.position.x = 1.5f, .name = "slime"}, ball);
    return 0;
}

static int destroy_scene(void **state) {
    (void)state;
    TAC(world_destroy)(world);
    return 0;
}

static void expect_between(Thing a, Thing b, tac_reason reason, const char *message) {
    tac_explanation got = TAC(world_explain)(world, a.body, b.body);
    assert_string_equal(got.message, message);
    assert_string_equal(tac_reason_name(got.reason), tac_reason_name(reason));
    EXPECT(got.status == TAC_OK && got.touching == (reason == TAC_REASON_TOUCHING));
}

// `rest` follows the two names.
static void expect_reason(tac_reason reason, const char *rest) {
    char message[300];
    snprintf(message, sizeof message, "\"hero\" and \"slime\" %s", rest);
    expect_between(hero, slime, reason, message);
}

static void move_slime(float x) {
    EXPECT_OK(TAC(body_set_position)(world, slime.body, (Vec){.x = x}));
}

TEST(it_says_how_near_they_are) {
    expect_reason(TAC_REASON_TOUCHING, "overlap by 0.5, so they report a collision.");
    EXPECT_OK(TAC(collider_set_trigger)(world, slime.collider, true));
    expect_reason(TAC_REASON_TOUCHING, "overlap by 0.5, so they report a trigger.");
    move_slime(2);
    expect_reason(TAC_REASON_APART, "meet at their edges, which is no overlap.");
    move_slime(5);
    expect_reason(TAC_REASON_APART, "are 3 apart.");
}

TEST(it_names_the_rule_in_the_way) {
    int enemies = TAC(layer_add)(world, "enemies");
    EXPECT_OK(TAC(collider_set_layer)(world, slime.collider, enemies));
    EXPECT_OK(TAC(layer_set_collides)(world, 0, enemies, false));
    expect_reason(TAC_REASON_LAYERS, "overlap by 0.5, but layer \"default\" does not collide with "
                                     "layer \"enemies\".");
    EXPECT_OK(TAC(body_set_excluded)(world, slime.body, hero.body, true));
    expect_reason(TAC_REASON_EXCLUDED, "overlap by 0.5, but this pair of bodies is excluded.");
    EXPECT_OK(TAC(collider_set_enabled)(world, slime.collider, false));
    expect_reason(TAC_REASON_DISABLED,
                  "overlap by 0.5, but the collider of \"slime\" is disabled.");
    EXPECT_OK(TAC(body_set_enabled)(world, hero.body, false));
    move_slime(5);
    expect_reason(TAC_REASON_DISABLED, "are 3 apart; besides, \"hero\" is disabled.");
}

TEST(a_disabled_collider_moves_with_its_body) {
    EXPECT_OK(TAC(collider_set_enabled)(world, hero.collider, false));
    EXPECT_OK(TAC(body_set_velocity)(world, hero.body, (Vec){.x = -4}));
    step(world, 1);
    expect_reason(TAC_REASON_DISABLED,
                  "are 3.5 apart; besides, the collider of \"hero\" is disabled.");
}

TEST(it_names_bodies_as_well_as_it_can) {
    ColliderDesc ball = {.shape = ball_of(1)};
    Thing wall = add_thing(world, (BodyDesc){.tag = "Wall"}, ball);
    Thing nameless = add_thing(world, (BodyDesc){.position.x = 1}, ball);
    expect_between(wall, nameless, TAC_REASON_BOTH_STATIC,
                   "the body tagged \"Wall\" and body b overlap by 1, but two static bodies never "
                   "report; make one kinematic.");
    expect_between(hero, hero, TAC_REASON_SAME_BODY,
                   "\"hero\" is both bodies, and a body never touches itself.");
    EXPECT_OK(TAC(collider_destroy)(world, slime.collider));
    expect_between(hero, slime, TAC_REASON_NO_COLLIDERS, "\"slime\" has no colliders.");
    expect_between(slime, hero, TAC_REASON_NO_COLLIDERS, "\"slime\" has no colliders.");
}

TEST(it_picks_the_most_telling_pair_of_colliders) {
    ColliderDesc arm = {ball_of(1), .offset.position.x = -6};
    ColliderHandle far = TAC(collider_create)(world, hero.body, &arm);
    arm.offset.position.x = -3;
    TAC(collider_create)(world, hero.body, &arm);
    EXPECT_OK(TAC(collider_set_enabled)(world, hero.collider, false));
    expect_reason(TAC_REASON_DISABLED, "overlap by 0.5, but the collider of \"hero\" is disabled.");
    move_slime(3);
    expect_reason(TAC_REASON_APART, "are 4 apart.");
    move_slime(0);
    EXPECT_OK(TAC(collider_set_offset)(world, far, (Pose){.position.x = 1.75f}));
    expect_reason(TAC_REASON_TOUCHING, "overlap by 0.25, so they report a collision.");
}

TEST(long_names_are_cut_between_characters) {
    char name[901] = "";
    for (int i = 0; i < 300; i++)
        memcpy(name + 3 * i, "語", 4);
    ColliderDesc ball = {ball_of(1), .layer = TAC(layer_add)(world, name)};
    EXPECT_OK(TAC(layer_set_collides)(world, ball.layer, ball.layer, false));
    Thing a = add_thing(world, (BodyDesc){TAC_KINEMATIC, .tag = name}, ball);
    Thing b = add_thing(world, (BodyDesc){.position.x = 123456, .tag = name}, ball);
    tac_explanation got = TAC(world_explain)(world, a.body, b.body);
    const char *at = got.message;
    while (*at) {
        EXPECT((unsigned char)*at < 0x80 || strncmp(at, "語", 3) == 0);
        at += (unsigned char)*at < 0x80 ? 1 : 3;
    }
    EXPECT(strstr(got.message, "does not collide with") && strcmp(at - 2, "\".") == 0);
}

#define IN_THE_SCENE(test) cmocka_unit_test_setup_teardown(test, make_scene, destroy_scene)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_THE_SCENE(it_says_how_near_they_are),
        IN_THE_SCENE(it_names_the_rule_in_the_way),
        IN_THE_SCENE(a_disabled_collider_moves_with_its_body),
        IN_THE_SCENE(it_names_bodies_as_well_as_it_can),
        IN_THE_SCENE(it_picks_the_most_telling_pair_of_colliders),
        IN_THE_SCENE(long_names_are_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
