// What the world promises about events and listeners, one promise at a time.
#include "support/worlds.h"

static World *world;

static int make_world(void **state) {
    (void)state;
    return (world = strict_world((WorldDesc){0})) ? 0 : -1;
}

static int destroy_world(void **state) {
    (void)state;
    TAC(world_destroy)(world);
    return 0;
}

static bool is_event(Event event, tac_event_type type, Thing self, Thing other) {
    return event.type == type && event.self.body.id == self.body.id &&
           event.self.collider.id == self.collider.id && event.other.body.id == other.body.id &&
           event.other.collider.id == other.collider.id;
}

static Event only_event(void) {
    Events events = step(world, 0);
    EXPECT(events.count == 1);
    return events.events[0];
}

typedef struct {
    Event events[16];
    int count;
} Diary;

static void write_down(World *from, const Event *event, void *context) {
    Diary *diary = context;
    EXPECT(from == world && diary->count < LENGTH(diary->events));
    diary->events[diary->count++] = *event;
}

TEST(a_ball_enters_and_leaves_a_box_on_time) {
    char tag[] = "Player";
    Thing hero = add_thing(
        world, (BodyDesc){TAC_KINEMATIC, .velocity.x = 1, .tag = tag, .user_data = cookie(1)},
        (ColliderDesc){ball_of(0.5f), .user_data = cookie(2)});
    Thing wall = add_thing(world, (BodyDesc){.position.x = 4},
                           (ColliderDesc){.shape = TAC(box)(vec_xyz(1, 1, 1))});
    tag[0] = '?'; // the world has its own copy
    // At 3 and at 5 they only touch.
    for (int quarters = 1; quarters <= 24; quarters++) {
        Events events = step(world, 0.25f);
        EXPECT(events.count == (quarters == 13 || quarters == 20));
        if (events.count == 0)
            continue;
        Event event = events.events[0];
        bool enters = quarters == 13;
        EXPECT(is_event(event, enters ? TAC_COLLISION_ENTER : TAC_COLLISION_EXIT, hero, wall));
        EXPECT(strcmp(event.self.tag, "Player") == 0 && strcmp(event.other.tag, "") == 0);
        EXPECT(event.self.body_data == cookie(1) && event.self.collider_data == cookie(2));
        EXPECT(event.reason == (enters ? TAC_REASON_TOUCHING : TAC_REASON_APART));
        EXPECT(same_vec(event.normal, (Vec){.x = enters}) && event.depth == enters * 0.25f);
        EXPECT_NEAR(gap_between(event.point, (Vec){.x = enters * 3.625f}), 0, enters * 0.125);
    }
}

TEST(crouching_keeps_the_handle_and_the_contact) {
    Shape standing = TAC(capsule)(vec_xyz(0, 0.5f, 0), vec_xyz(0, 1.5f, 0), 0.5f);
    Shape slab = TAC(box)(vec_xyz(9, 0.2f, 9));
    Thing hero =
        add_thing(world, (BodyDesc){.type = TAC_KINEMATIC}, (ColliderDesc){.shape = standing});
    Thing ground = add_thing(world, (BodyDesc){0}, (ColliderDesc){.shape = slab});
    Thing roof = add_thing(world, (BodyDesc){.position.y = 1.9f}, (ColliderDesc){.shape = slab});
    EXPECT(step(world, 0).count == 2);
    EXPECT_OK(TAC(collider_set_scale)(world, hero.collider, vec_xyz(0, 0.5f, 0)));
    EXPECT(is_event(only_event(), TAC_COLLISION_EXIT, hero, roof));
    EXPECT_OK(TAC(collider_set_shape)(world, hero.collider, ball_of(0.5f)));
    EXPECT_OK(TAC(collider_set_offset)(world, hero.collider, (Pose){.position.y = 0.5f}));
    EXPECT_OK(TAC(collider_set_layer)(world, hero.collider, TAC(layer_add)(world, "low")));
    EXPECT_OK(TAC(collider_set_enabled)(world, hero.collider, false));
    EXPECT_OK(TAC(collider_set_enabled)(world, hero.collider, true));
    EXPECT(step(world, 0).count == 0);
    Event stay;
    EXPECT(TAC(body_touching)(world, ground.body, &stay, 1) == 1);
    EXPECT(is_event(stay, TAC_COLLISION_STAY, ground, hero) && stay.other.layer == 1);
    EXPECT_NEAR(stay.normal.y, 1, 1e-6);
    EXPECT_NEAR(stay.depth, 0.1, 1e-6);
}

TEST(mirroring_turns_a_hitbox_round) {
    Shape sword = TAC(box_between)(vec_xyz(1, -1, -1), vec_xyz(3, 1, 1));
    Thing hero = add_thing(world, (BodyDesc){0}, (ColliderDesc){sword, .trigger = true});
    Thing behind = add_ball(world, -3), ahead = add_ball(world, 3);
    EXPECT(is_event(only_event(), TAC_TRIGGER_ENTER, hero, ahead));
    EXPECT_OK(TAC(collider_set_scale)(world, hero.collider, (Vec){.x = -1}));
    Events events = step(world, 0);
    EXPECT(events.count == 2 && is_event(events.events[0], TAC_TRIGGER_EXIT, hero, ahead));
    EXPECT(is_event(events.events[1], TAC_TRIGGER_ENTER, hero, behind));
}

TEST(events_are_in_the_order_that_colliders_were_made) {
    Thing things[4];
    for (int i = 0; i < 4; i++)
        things[i] = add_ball(world, -0.1f * (float)i);
    const Event *event = step(world, 0).events;
    for (int i = 0; i < 4; i++)
        for (int j = i + 1; j < 4; j++)
            EXPECT(is_event(*event++, TAC_COLLISION_ENTER, things[i], things[j]));
    Event few[5] = {0}; // too few, so none is written
    EXPECT(TAC(world_touching)(world, few, 5) == 6 && few[0].type == 0);
    EXPECT(TAC(body_touching)(world, things[0].body, few, 2) == 3 && few[0].type == 0);
}

TEST(a_body_that_replaces_another_is_a_new_pair) {
    Thing stayer = add_ball(world, 0);
    Thing old = add_thing(world, (BodyDesc){.tag = "Old", .user_data = cookie(1)},
                          (ColliderDesc){.shape = ball_of(1)});
    only_event();
    EXPECT_OK(TAC(body_destroy)(world, old.body));
    Thing young = add_ball(world, 0);
    Events events = step(world, 0);
    EXPECT(events.count == 2 && is_event(events.events[0], TAC_COLLISION_EXIT, stayer, old));
    EXPECT(is_event(events.events[1], TAC_COLLISION_ENTER, stayer, young));
    add_ball(world, 9);
    Event exit = events.events[0];
    EXPECT(exit.reason == TAC_REASON_REMOVED && exit.other.body_data == cookie(1));
    EXPECT(strcmp(exit.other.tag, "Old") == 0 && !TAC(body_exists)(world, old.body));
}

TEST(a_destroyed_collider_touches_until_its_exit) {
    Thing a = add_ball(world, 0), b = add_ball(world, 1);
    Event event = only_event();
    EXPECT_OK(TAC(collider_destroy)(world, a.collider));
    EXPECT(TAC(body_touching)(world, a.body, &event, 1) == 1);
    EXPECT(is_event(event, TAC_COLLISION_ENTER, a, b));
    EXPECT(is_event(only_event(), TAC_COLLISION_EXIT, a, b));
    EXPECT(TAC(body_touching)(world, a.body, &event, 1) == 0);
}

TEST(stays_come_from_the_second_step_on_even_at_rest) {
    Thing a = add_ball(world, 0), b = add_ball(world, 1.5f);
    for (int i = 0; i < 40; i++) {
        Diary diary = {0};
        EXPECT_OK(TAC(body_listen)(world, b.body, TAC_STAY, write_down, &diary));
        EXPECT(step(world, 1).count == (i == 0) && diary.count == (i > 0));
        EXPECT(i == 0 || is_event(diary.events[0], TAC_COLLISION_STAY, b, a));
        EXPECT(i == 0 || (diary.events[0].normal.x == -1 && diary.events[0].depth == 0.5f));
        EXPECT_OK(TAC(body_listen)(world, b.body, 0, write_down, &diary));
    }
    EXPECT(TAC(world_stats)(world).moved == 0);
}

TEST(listeners_go_by_function_and_context) {
    Diary first = {0}, second = {0}, ended = {0};
    Thing a = add_ball(world, 0);
    add_ball(world, 1);
    EXPECT_OK(TAC(world_listen)(world, TAC_ENTER, write_down, &ended));
    EXPECT_OK(TAC(world_listen)(world, TAC_ENTER, write_down, &first));
    EXPECT_OK(TAC(world_listen)(world, TAC_ENTER, write_down, &second));
    EXPECT_OK(TAC(world_listen)(world, TAC_ENTER, write_down, &second));
    EXPECT_OK(TAC(world_listen)(world, TAC_TRIGGER | TAC_COLLISION_EXIT, write_down, &first));
    EXPECT_OK(TAC(world_listen)(world, 0, write_down, &ended));
    only_event();
    EXPECT(first.count == 0 && second.count == 1 && ended.count == 0);
    EXPECT_OK(TAC(collider_set_trigger)(world, a.collider, true));
    EXPECT(step(world, 0).count == 2 && first.count == 2 && second.count == 2);
    EXPECT(first.events[0].reason == TAC_REASON_TRIGGER_CHANGED);
    EXPECT(first.events[1].type == TAC_TRIGGER_ENTER);
}

static void destroy_both(World *from, const Event *event, void *context) {
    (void)context;
    if (TAC(body_exists)(from, event->self.body))
        EXPECT_OK(TAC(body_destroy)(from, event->self.body));
    if (TAC(body_exists)(from, event->other.body))
        EXPECT_OK(TAC(body_destroy)(from, event->other.body));
    for (int i = 0; i < 50; i++) // so that the world's arrays move
        add_thing(from, (BodyDesc){.position.x = 99}, (ColliderDesc){.shape = ball_of(1)});
}

TEST(a_listener_that_destroys_bodies_loses_no_exit) {
    Diary diaries[3] = {0};
    for (int i = 0; i < 3; i++)
        EXPECT_OK(TAC(body_listen)(world, add_ball(world, 0.1f * (float)i).body,
                                   TAC_ENTER | TAC_EXIT, write_down, &diaries[i]));
    EXPECT_OK(TAC(world_listen)(world, TAC_ENTER | TAC_EXIT, destroy_both, NULL));
    EXPECT(step(world, 0).count == 3 && step(world, 0).count == 3 && step(world, 0).count == 0);
    for (const Diary *diary = diaries; diary < diaries + 3; diary++) {
        EXPECT(diary->count == 4);
        for (int i = 0; i < 2; i++) {
            EXPECT(diary->events[i].type == TAC_COLLISION_ENTER);
            EXPECT(diary->events[i + 2].reason == TAC_REASON_REMOVED);
            EXPECT(diary->events[i + 2].other.body.id == diary->events[i].other.body.id);
        }
    }
}

TEST(destroying_a_world_sends_no_exits) {
    Diary diary = {0};
    add_ball(world, 0);
    add_ball(world, 1);
    EXPECT_OK(TAC(world_listen)(world, TAC_ENTER | TAC_EXIT, write_down, &diary));
    only_event();
    TAC(world_destroy)(world);
    world = NULL;
    EXPECT(diary.count == 1);
}

TEST(an_exclusion_ends_with_either_body) {
    Thing shooter = add_ball(world, 0), bullet = add_ball(world, 0);
    EXPECT_OK(TAC(body_set_excluded)(world, shooter.body, bullet.body, true));
    EXPECT(step(world, 0).count == 0);
    EXPECT_OK(TAC(body_destroy)(world, bullet.body));
    bullet = add_ball(world, 0);
    EXPECT(is_event(only_event(), TAC_COLLISION_ENTER, shooter, bullet));
}

TEST(layers_have_names_and_a_symmetric_matrix) {
    EXPECT(strcmp(TAC(layer_name)(world, 0), "default") == 0);
    EXPECT(TAC(layer_add)(world, "default") == 0 && TAC(layer_find)(world, "ghost") == -1);
    EXPECT_OK(TAC(layer_set_collides)(world, 0, 0, false));
    char name[16] = "";
    for (int layer = 1; layer < TAC_MAX_LAYERS; layer++) {
        snprintf(name, sizeof name, "é%d", layer);
        EXPECT(TAC(layer_add)(world, name) == layer && TAC(layer_add)(world, name) == layer);
        EXPECT(TAC(layer_collides_with)(world, layer) == TAC_ALL_LAYERS);
    }
    EXPECT(TAC(layer_find)(world, "é7") == 7 && strcmp(TAC(layer_name)(world, 7), "é7") == 0);
    Thing a = add_ball(world, 0), b = add_ball(world, 1);
    EXPECT(step(world, 0).count == 0);
    EXPECT_OK(TAC(collider_set_layer)(world, b.collider, 63));
    EXPECT(is_event(only_event(), TAC_COLLISION_ENTER, a, b));
    EXPECT_OK(TAC(layer_set_collides)(world, 63, 0, false));
    EXPECT(TAC(layer_collides_with)(world, 0) == ~(TAC_LAYER(0) | TAC_LAYER(63)));
    EXPECT(only_event().reason == TAC_REASON_LAYERS);
}

#define IN_A_WORLD(test) cmocka_unit_test_setup_teardown(test, make_world, destroy_world)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(a_ball_enters_and_leaves_a_box_on_time),
        IN_A_WORLD(crouching_keeps_the_handle_and_the_contact),
        IN_A_WORLD(mirroring_turns_a_hitbox_round),
        IN_A_WORLD(events_are_in_the_order_that_colliders_were_made),
        IN_A_WORLD(a_body_that_replaces_another_is_a_new_pair),
        IN_A_WORLD(a_destroyed_collider_touches_until_its_exit),
        IN_A_WORLD(stays_come_from_the_second_step_on_even_at_rest),
        IN_A_WORLD(listeners_go_by_function_and_context),
        IN_A_WORLD(a_listener_that_destroys_bodies_loses_no_exit),
        IN_A_WORLD(destroying_a_world_sends_no_exits),
        IN_A_WORLD(an_exclusion_ends_with_either_body),
        IN_A_WORLD(layers_have_names_and_a_symmetric_matrix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
