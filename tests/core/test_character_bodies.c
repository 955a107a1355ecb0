// Characters among bodies that move, their velocities and reports, and the world's promises.
#include "support/character_levels.h"

#define CLOSE 0.003

typedef TAC(bump) PublicBump;

static BodyHandle add_mover(World *world, Shape shape, Vec one_way) {
    return add_thing(world, (BodyDesc){TAC_KINEMATIC}, (ColliderDesc){shape, .one_way = one_way})
        .body;
}

TEST(it_rides_a_platform_any_way_at_any_speed) {
    for (int round = 0; round < 10 * FIGURES; round++) {
        seed_case((uint64_t)round);
        World *world = world_with_gravity();
        Figure figure = (Figure)(round % FIGURES);
        BodyHandle lift = add_mover(world, slab(-2, -0.1f, 2, 0), xy(0, one_in(2) ? 1 : 0));
        BodyHandle hero = add_hero(world, figure, xy(0, 0), 0);
        walk_for(world, hero, 1);
        for (int i = 0; i < 10; i++) {
            EXPECT_OK(TAC(body_set_velocity)(world, lift, random_vec(one_in(2) ? 3 : 300)));
            Vec at = walk_for(world, hero, 3).position;
            Vec under = TAC(body_get)(world, lift).position;
            EXPECT_NEAR(apart(at, plus_times(under, xy(0, 1), half_height(figure))), 0, CLOSE);
        }
        TAC(world_destroy)(world);
    }
}

TEST(a_platform_carries_it_from_the_step_that_it_is_made_or_teleported) {
    for (int round = 0; round < 8 * FIGURES; round++) {
        seed_case((uint64_t)round);
        World *world = world_with_gravity();
        Figure figure = (Figure)(round / 8);
        BodyHandle lift = add_mover(world, slab(-2, -0.1f, 2, 0), xy(0, round & 1 ? 1 : 0));
        BodyHandle hero = add_hero(world, figure, xy(round & 2 ? 50 : 0, 0), 0);
        Vec start = xy(0, half_height(figure)), velocity = random_vec(round & 4 ? 3 : 300);
        if (round & 2) {
            step(world, DT);
            EXPECT_OK(TAC(body_set_position)(world, hero, start));
        }
        EXPECT_OK(TAC(body_set_velocity)(world, lift, velocity));
        Vec at = walk_for(world, hero, 3).position;
        EXPECT_NEAR(apart(at, plus_times(start, velocity, 3 * DT)), 0, CLOSE);
        TAC(world_destroy)(world);
    }
}

static void check_first_push(World *world, Figure figure) {
    add_ground(world);
    steer(world, add_mover(world, slab(-0.7f, 0, -0.5f, 3), xy(0, 0)), 300, 0);
    EXPECT_NEAR(walk_for(world, add_hero(world, figure, xy(0, 0), 0), 1).position.x, 4.9, CLOSE);
}

TEST(it_is_pushed_in_its_first_step) { for_each_figure(check_first_push); }

static void check_seesaw(World *world, Figure figure) {
    BodyHandle plank = add_mover(world, slab(-5, -0.1f, 5, 0), xy(0, 1));
    BodyHandle hero = add_hero(world, figure, xy(3, 0), 0);
    walk_for(world, hero, 1);
    for (int i = 0; i < 4; i++) {
        EXPECT_OK(TAC(body_set_angular_velocity)(world, plank, spin_about_z(i % 3 ? -2 : 2)));
        walk_for(world, hero, 15);
    }
    EXPECT_NEAR(apart(report_of(world, hero).position, xy(3, half_height(figure))), 0, 0.05);
    Rotation rotation = TAC(body_get)(world, hero).rotation, level = about_z(0);
    EXPECT(same_bits(&rotation, &level, sizeof level));
}

#if DIM == 3
static void check_turntable(World *world, Figure figure) {
    BodyHandle table = add_mover(world, cylinder_of(9, 2), xy(0, 0));
    BodyHandle hero = add_hero(world, figure, xy(5, 1), 0);
    walk_for(world, hero, 1);
    EXPECT_OK(tac3_body_set_angular_velocity(world, table, (Spin){0, 4, 0}));
    Vec expected = {5 * cosf(8), 1 + half_height(figure), -5 * sinf(8)};
    EXPECT_NEAR(apart(walk_for(world, hero, 120).position, expected), 0, CLOSE);
}
#endif

TEST(it_stays_on_a_platform_that_turns_and_does_not_turn) {
    for_each_figure(check_seesaw);
#if DIM == 3
    for_each_figure(check_turntable);
#endif
}

static void check_jump_on_train(World *world, Figure figure) {
    BodyHandle train = add_mover(world, slab(-1, -1, 1, 0), xy(0, 0));
    BodyHandle hero = add_hero(world, figure, xy(0, 0), 0);
    walk_for(world, hero, 1);
    steer(world, train, 20, 8);
    steer(world, hero, 0, 4);
    EXPECT(!run_for(world, hero, 20).on_floor);
    Move move = run_for(world, hero, 40);
    EXPECT(move.on_floor);
    EXPECT_NEAR(move.position.x, 20, 0.7);
}

TEST(a_jump_takes_the_velocity_of_its_floor_along) { for_each_figure(check_jump_on_train); }

static void check_crate(World *world, Figure figure) {
    add_ground(world);
    Shape crate = TAC(box)(vec_xyz(2, 1, 2));
    BodyHandle pushed = add_thing(world, (BodyDesc){TAC_DYNAMIC, xy(2, 0.5f)},
                                  (ColliderDesc){crate, .material.density = 0.1f})
                            .body;
    BodyHandle sled = add_thing(world, (BodyDesc){TAC_DYNAMIC, xy(20, 0.5f)},
                                (ColliderDesc){crate, .material.friction = TAC_ZERO})
                          .body;
    BodyHandle hero = add_hero(world, figure, xy(0, 0), 0),
               rider = add_hero(world, figure, xy(20, 1), 0);
    run_for(world, rider, 10);
    steer(world, hero, 2, 0);
    steer(world, sled, 3, 0);
    walk_for(world, rider, 120);
    EXPECT_NEAR(report_of(world, rider).position.x, TAC(body_get)(world, sled).position.x, 0.01);
    EXPECT(report_of(world, rider).position.x > 25);
    float x = report_of(world, hero).position.x;
    EXPECT(x > 2 && TAC(body_get)(world, pushed).position.x > x + 1.3f);
}

TEST(it_pushes_a_crate_and_rides_one) { for_each_figure(check_crate); }

TEST(a_belt_carries_it) {
    World *world = world_with_gravity();
    add_thing(world, (BodyDesc){0},
              (ColliderDesc){slab(-9, -1, 9, 0), .material.surface_velocity = xy(2, 0)});
    BodyHandle hero = add_hero(world, CAPSULE, xy(0, 0), 0);
    walk_for(world, hero, 1);
    steer(world, hero, 1, 0);
    EXPECT_NEAR(walk_for(world, hero, 60).position.x, 3, CLOSE);
    TAC(world_destroy)(world);
}

TEST(a_pusher_of_any_speed_moves_it_but_not_through_a_wall) {
    for (int round = 0; round < 2 * FIGURES; round++) {
        seed_case((uint64_t)round);
        World *world = world_with_gravity();
        add_ground(world);
        add_slab(world, 20, 0, 20.01f, 9);
        BodyHandle pusher = add_mover(world, slab(-0.1f, 0, 0, 9), xy(0, 0));
        BodyHandle hero = add_hero(world, (Figure)(round / 2), xy(1, 0), 0);
        walk_for(world, hero, 1);
        int steps = round % 2 ? 1 : 100;
        steer(world, pusher, 600 / (float)steps, 0);
        Move move = walk_for(world, hero, steps);
        EXPECT_NEAR(move.position.x, 10.4, CLOSE);
        EXPECT(!move.crushed);
        steer(world, pusher, 6, 0);
        EXPECT(walk_for(world, hero, 94).crushed);
        for (int i = 0; i < 30; i++)
            EXPECT(run_for(world, hero, 1).position.x < 19.603f);
        TAC(world_destroy)(world);
    }
}

static void check_rising_ledge(World *world, Figure figure) {
    add_ground(world);
    BodyHandle ledge = add_mover(world, slab(-2, -2.1f, 2, -2), xy(0, 1));
    BodyHandle hero = add_hero(world, figure, xy(0, 0), 0);
    walk_for(world, hero, 1);
    steer(world, ledge, 0, 90);
    EXPECT_NEAR(walk_for(world, hero, 4).position.y, 4 + half_height(figure), CLOSE);
    steer(world, ledge, 0, -90);
    EXPECT_NEAR(walk_for(world, hero, 4).position.y, half_height(figure), CLOSE);
}

TEST(a_ledge_picks_it_up_and_sets_it_down) { for_each_figure(check_rising_ledge); }

static void check_row(World *world, Figure figure) {
    add_ground(world);
    BodyHandle pusher = add_mover(world, slab(-1, 0, 0, 9), xy(0, 0)), row[4];
    for (int i = 3; i >= 0; i--)
        row[i] = add_hero(world, figure, xy(1 + (float)i, 0), 0);
    steer(world, pusher, 12, 0);
    run_for(world, row[0], 30);
    for (int i = 0; i < 4; i++)
        EXPECT_NEAR(report_of(world, row[i]).position.x, 6.4 + 0.8 * i, 0.01);
}

TEST(a_push_goes_through_a_row_of_characters) { for_each_figure(check_row); }

TEST(a_stack_of_characters_rides_a_lift_and_the_lowest_carries_the_rest) {
    World *world = world_with_gravity();
    BodyHandle lift = add_mover(world, slab(-9, -1, 9, 0), xy(0, 0)), stack[3];
    for (int i = 2; i >= 0; i--)
        stack[i] = add_hero(world, BLOCK, xy(0, 1.8f * (float)i), 0);
    walk_for(world, stack[2], 2);
    steer(world, lift, 1, 5);
    steer(world, stack[0], 2, 0);
    EXPECT_NEAR(apart(walk_for(world, stack[2], 60).position, xy(3, 9.5f)), 0, 0.01);
    TAC(world_destroy)(world);
}

static void check_meeting(World *world, Figure figure) {
    add_ground(world);
    BodyHandle left = add_hero(world, figure, xy(-3, 0), 0);
    BodyHandle right = add_hero(world, figure, xy(3, 0), 0);
    steer(world, left, 600, 0);
    steer(world, right, -600, 0);
    float x = run_for(world, left, 1).position.x;
    EXPECT_NEAR(report_of(world, right).position.x - x, 0.8, CLOSE);
    EXPECT_OK(TAC(body_set_excluded)(world, left, right, true));
    EXPECT_NEAR(run_for(world, left, 1).position.x, x + 10, CLOSE);
    BodyHandle twins[] = {add_hero(world, figure, xy(50, 0), 0),
                          add_hero(world, figure, xy(50, 0), 0)};
    run_for(world, twins[0], 3);
    EXPECT(apart(report_of(world, twins[0]).position, report_of(world, twins[1]).position) > 0.79f);
}

TEST(characters_block_one_another_unless_excluded) { for_each_figure(check_meeting); }

TEST(each_solid_collider_is_blocked_by_its_own_layers) {
    World *world = world_with_gravity();
    int ghost = TAC(layer_add)(world, "ghost"), glass = TAC(layer_add)(world, "glass");
    EXPECT_OK(TAC(layer_set_collides)(world, ghost, glass, false));
    add_ground(world);
    EXPECT_OK(TAC(collider_set_layer)(world, add_slab(world, 5, 0, 6, 9).collider, glass));
    EXPECT_OK(TAC(collider_set_trigger)(world, add_slab(world, 2, 0, 3, 9).collider, true));
    BodyHandle hero = add_hero(world, CAPSULE, xy(0, 0), 0);
    TAC(collider_create)(world, hero, &(ColliderDesc){ball_of(3), .trigger = true});
    TAC(collider_create)(world, hero, &(ColliderDesc){ball_of(0.2f), {xy(2, 0)}, .layer = ghost});
    TAC(collider_create)(world, hero, &(ColliderDesc){ball_of(0.2f), {xy(1, 0)}});
    steer(world, hero, 6, 0);
    EXPECT_NEAR(walk_for(world, hero, 60).position.x, 3.8, CLOSE);
    TAC(world_destroy)(world);
}

TEST(setting_its_walk_each_frame_neither_ends_a_jump_nor_repeats_it) {
    for (int reads_back = 0; reads_back < 2; reads_back++) {
        World *world = world_with_gravity();
        add_ground(world);
        BodyHandle hero = add_hero(world, CAPSULE, xy(0, 0), 0);
        walk_for(world, hero, 1);
        steer(world, hero, 0, 5);
        for (int i = 1; i <= 90; i++) {
            steer(world, hero, 2, reads_back ? TAC(body_get)(world, hero).velocity.y : 0);
            double height = fmax(5.0 * i / 60 - 5.0 * i * (i + 1) / 3600, 0);
            EXPECT_NEAR(run_for(world, hero, 1).position.y, 0.9 + height, CLOSE);
            EXPECT_NEAR(TAC(body_get)(world, hero).velocity.x, 2, 0);
        }
        // After a teleport, a velocity is taken whole.
        steer(world, hero, 0, 50);
        EXPECT_OK(TAC(body_set_position)(world, hero, xy(0, 9)));
        steer(world, hero, 0, 0);
        EXPECT_NEAR(run_for(world, hero, 1).position.y, 9 - 10.0 / 3600, 1e-5);
        TAC(world_destroy)(world);
    }
}

TEST(a_fast_one_is_swept_along_its_way_and_no_farther_back) {
    World *world = strict_world((WorldDesc){0});
    ColliderDesc zone = {ball_of(0.5f), .trigger = true};
    Thing crossed = add_thing(world, (BodyDesc){.position = xy(5, 0)}, zone);
    add_thing(world, (BodyDesc){.position = xy(-5, 0)}, zone);
    add_thing(world, (BodyDesc){TAC_CHARACTER, .velocity = xy(10, 0), .fast = true},
              (ColliderDesc){ball_of(0.5f)});
    step(world, 1);
    TAC(events) all = TAC(world_events)(world);
    EXPECT(all.count == 2 && all.events[0].self.body.id == crossed.body.id);
    EXPECT(TAC(world_stats)(world).candidates == 1);
    TAC(world_destroy)(world);
}

TEST(both_forms_say_what_it_hit) {
    World *world = world_with_gravity();
    Thing ground = add_ground(world), wall = add_slab(world, 1, 0, 2, 9);
    Shape shape = figure_shape(CAPSULE);
    PublicBump bumps[2][3] = {0};
    MoveDesc desc = {xy(2, -1), xy(0, 7)};
    Move moves[2] = {TAC(world_move)(world, &shape, (Pose){xy(0, 1)}, &desc, bumps[0], 3)};
    EXPECT(TAC(world_move)(world, &shape, (Pose){xy(0, 1)}, &desc, NULL, 0).bump_count == 2);
    BodyHandle hero = add_hero(world, CAPSULE, xy(0, 0.1f), 0);
    steer(world, hero, 120, -60);
    step(world, DT);
    moves[1] = TAC(character_get)(world, hero, bumps[1], 3);
    for (int i = 0; i < 2; i++) {
        EXPECT(moves[i].on_floor && moves[i].on_wall && !moves[i].on_ceiling);
        EXPECT(moves[i].bump_count == 2 && bumps[i][0].other.collider.id == wall.collider.id);
        EXPECT(bumps[i][1].other.body.id == ground.body.id && bumps[i][2].other.body.id == 0);
        EXPECT_NEAR(apart(moves[i].floor.point, xy(0.6f, 0)), 0, 1e-5);
        EXPECT_NEAR(apart(moves[i].wall.normal, xy(-1, 0)), 0, 1e-6);
    }
    EXPECT_OK(TAC(body_destroy)(world, ground.body));
    EXPECT(report_of(world, hero).floor.other.body.id == ground.body.id);
    EXPECT(!run_for(world, hero, 1).on_floor);
    TAC(world_destroy)(world);
}

TEST(no_number_of_pieces_is_too_many_and_the_one_call_takes_no_memory) {
    Heap heap = {0};
    World *world = strict_world((WorldDesc){.allocator = allocator_on(&heap)});
    for (int i = 0; i < 600; i++)
        add_slab(world, 0.005f * (float)i, -1, 0.005f * (float)(i + 1), i == 599 ? 1 : 0);
    Shape shape = figure_shape(BLOCK);
    Move move = {xy(0, 0.9f)};
    TAC(world_point)(world, move.position, (Filter){0}, NULL, 0); // builds the index
    long calls = heap.calls;
    for (int i = 1; i <= 10; i++) {
        MoveDesc desc = {xy(0.3f, -0.1f), xy(0, 1), .was_on_floor = move.on_floor};
        move = TAC(world_move)(world, &shape, (Pose){move.position}, &desc, NULL, 0);
        EXPECT(move.on_floor);
        EXPECT_NEAR(apart(move.position, xy(fminf(0.3f * (float)i, 2.595f), 0.9f)), 0, 1e-4);
    }
    EXPECT(heap.calls == calls);
    TAC(world_destroy)(world);
}

static void expect_refusal(const World *world, const Shape *shape, const MoveDesc *desc,
                           size_t capacity, const char *words) {
    Move move = TAC(world_move)(world, shape, (Pose){xy(1, 2)}, desc, NULL, capacity);
    EXPECT(move.position.x == 1 && move.position.y == 2 && !move.on_floor);
    if (world)
        EXPECT_ERROR(TAC(world_last_error)(world), TAC_ERROR_ARGUMENT, words);
}

TEST(bad_arguments_are_refused) {
    World *world = TAC(world_create)(NULL);
    Shape ball = ball_of(1);
    expect_refusal(NULL, &ball, &(MoveDesc){xy(1, 0)}, 0, "");
    expect_refusal(world, NULL, &(MoveDesc){0}, 0, "shape");
    expect_refusal(world, &ball, NULL, 0, "desc is null");
    expect_refusal(world, &ball, &(MoveDesc){0}, 1, "bumps is null");
    expect_refusal(world, &ball, &(MoveDesc){xy(NAN, 0)}, 0, "desc.motion");
    expect_refusal(world, &ball, &(MoveDesc){.up = xy(INFINITY, 0)}, 0, "desc.up");
    expect_refusal(world, &ball, &(MoveDesc){.gait.max_slope = 45}, 0, "desc.gait.max_slope");
    expect_refusal(world, &ball, &(MoveDesc){.gait.step_height = -1}, 0, "desc.gait.step_height");
    Level level = {world, TAC(body_create)(world, NULL), vec_xyz(1, 1, 1)};
    level_builders[1](&level);
    ColliderHandle cells;
    TAC(body_colliders)(world, level.body, &cells, 1);
    Shape concave = TAC(collider_get)(world, cells).shape;
    expect_refusal(world, &concave, &(MoveDesc){0}, 0, "not convex");
    EXPECT(TAC(character_drop)(world, level.body) == TAC_ERROR_ARGUMENT);
    EXPECT(!report_of(world, (BodyHandle){0}).on_floor);
    EXPECT(TAC(world_last_error)(world).status == TAC_ERROR_HANDLE);
    TAC(world_destroy)(world);
}

enum { CROWD = 100 };

typedef struct {
    World *world;
    BodyHandle heroes[CROWD];
    Heap *heap; // unless null, each step fails at each of its allocations before it succeeds
} Crowd;

static void gather_crowd(Crowd *crowd, WorldDesc desc) {
    seed_case(7);
    desc.gravity = xy(0, -10);
    World *world = crowd->world = TAC(world_create)(&desc);
    Level level = {world, TAC(body_create)(world, NULL), vec_xyz(2, 2, 2)};
    level_builders[0](&level);
    steer(world, add_mover(world, slab(0, 5, 6, 5.2f), xy(0, 1)), 3, -1);
    for (int i = 0; i < CROWD; i++) {
        Shape room = TAC(box_between)(vec_xyz(-0.4f, 0, -0.4f), vec_xyz(0.4f, 1.8f, 0.4f));
        Vec foot;
        do
            foot = random_vec_between(2, DIM == 2 ? 30 : 12);
        while (TAC(world_overlap)(world, &room, (Pose){foot}, (Filter){0}, NULL, 0) > 0);
        crowd->heroes[i] = add_hero(world, (Figure)(i % 3), foot, 0.5f);
    }
}

// A sum of what the game can see of them, which any changed bit changes.
static uint64_t digest_of(const Crowd *crowd) {
    uint64_t digest = 0;
    for (int i = 0; i < CROWD; i++) {
        PublicBump bump = {0};
        Move move = TAC(character_get)(crowd->world, crowd->heroes[i], &bump, 1);
        Vec seen[] = {move.position, TAC(body_get)(crowd->world, crowd->heroes[i]).velocity,
                      bump.point, xy(move.on_floor, (float)move.bump_count)};
        uint8_t bytes[sizeof seen];
        memcpy(bytes, seen, sizeof seen);
        for (size_t k = 0; k < sizeof seen; k++)
            digest = digest * 1099511628211u + bytes[k];
    }
    return digest;
}

static void step_crowd(const Crowd *crowd) {
    uint64_t before = digest_of(crowd);
    for (long spared = 0; crowd->heap; spared++) {
        crowd->heap->fail_from = crowd->heap->calls + 1 + spared / 2;
        tac_status status = TAC(world_step)(crowd->world, DT);
        crowd->heap->fail_from = 0;
        if (status == TAC_OK)
            return;
        EXPECT(status == TAC_ERROR_MEMORY && digest_of(crowd) == before);
    }
    step(crowd->world, DT);
}

static void expect_none_in_another(const Crowd *crowd) {
    for (int i = 0; i < CROWD; i++) {
        Shape core = TAC(shape_scaled)(figure_shape((Figure)(i % 3)), vec_xyz(0.97f, 0.97f, 0.97f));
        Party found[8];
        Move move = report_of(crowd->world, crowd->heroes[i]);
        Filter others = {.ignore = &crowd->heroes[i], .ignore_count = 1};
        size_t count =
            TAC(world_overlap)(crowd->world, &core, (Pose){move.position}, others, found, 8);
        for (size_t k = 0; k < count && k < 8; k++)
            EXPECT(TAC(body_get)(crowd->world, found[k].body).type == TAC_KINEMATIC);
    }
}

static uint64_t run_crowd(WorldDesc desc, Heap *heap) {
    Crowd crowd = {.heap = heap};
    gather_crowd(&crowd, desc);
    for (int i = 0; i < 80; i++) {
        for (int k = 0; k < 10; k++) {
            BodyHandle hero = crowd.heroes[random_below(CROWD)];
            EXPECT_OK(TAC(body_set_velocity)(crowd.world, hero, random_vec(8)));
        }
        step_crowd(&crowd);
        if (heap)
            expect_none_in_another(&crowd);
    }
    uint64_t digest = digest_of(&crowd);
    expect_none_in_another(&crowd);
    TAC(world_destroy)(crowd.world);
    return digest;
}

TEST(a_crowd_gives_the_same_bits_under_each_index_and_thread_count) {
    uint64_t expected = run_crowd((WorldDesc){0}, NULL);
    for (int index = TAC_INDEX_SWEEP; index <= TAC_INDEX_BRUTE; index++) {
        tac_threads threads = {1 + index % 3, index > 3 ? run_backwards : NULL};
        EXPECT(run_crowd((WorldDesc){.index = (tac_index_kind)index, .threads = threads}, NULL) ==
               expected);
    }
}

TEST(a_step_that_runs_out_of_memory_is_undone) {
    Heap heap = {0};
    EXPECT(run_crowd((WorldDesc){.allocator = allocator_on(&heap)}, &heap) ==
           run_crowd((WorldDesc){0}, NULL));
    EXPECT(heap.fail_count > 5 && heap.bytes == 0);
}

// Far from its axis, the platform's turn would be a great speed.
TEST(a_floor_that_is_teleported_away_no_longer_carries_it) {
    for (int far = 0; far < 2; far++) {
        World *world = world_with_gravity();
        BodyHandle lift = add_mover(world, slab(-2, -1, 2, 0), xy(0, 0));
        BodyHandle hero = add_hero(world, CAPSULE, xy(0, 0), 0);
        float height = walk_for(world, hero, 2).position.y;
        EXPECT_OK(TAC(body_set_position)(world, lift, xy(far ? -200 : 0.01f, 0)));
        EXPECT_OK(TAC(body_set_angular_velocity)(world, lift, spin_about_z(0.5f)));
        steer(world, lift, 6, 0);
        Move move = run_for(world, hero, 1);
        EXPECT(move.on_floor == !far);
        EXPECT_NEAR(move.position.x, far ? 0 : 6 * DT, 0.02);
        EXPECT_NEAR(move.position.y, height, 0.02);
        TAC(world_destroy)(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_rides_a_platform_any_way_at_any_speed),
        cmocka_unit_test(a_platform_carries_it_from_the_step_that_it_is_made_or_teleported),
        cmocka_unit_test(it_is_pushed_in_its_first_step),
        cmocka_unit_test(it_stays_on_a_platform_that_turns_and_does_not_turn),
        cmocka_unit_test(a_jump_takes_the_velocity_of_its_floor_along),
        cmocka_unit_test(it_pushes_a_crate_and_rides_one),
        cmocka_unit_test(a_belt_carries_it),
        cmocka_unit_test(a_pusher_of_any_speed_moves_it_but_not_through_a_wall),
        cmocka_unit_test(a_ledge_picks_it_up_and_sets_it_down),
        cmocka_unit_test(a_push_goes_through_a_row_of_characters),
        cmocka_unit_test(a_stack_of_characters_rides_a_lift_and_the_lowest_carries_the_rest),
        cmocka_unit_test(characters_block_one_another_unless_excluded),
        cmocka_unit_test(each_solid_collider_is_blocked_by_its_own_layers),
        cmocka_unit_test(setting_its_walk_each_frame_neither_ends_a_jump_nor_repeats_it),
        cmocka_unit_test(a_fast_one_is_swept_along_its_way_and_no_farther_back),
        cmocka_unit_test(both_forms_say_what_it_hit),
        cmocka_unit_test(no_number_of_pieces_is_too_many_and_the_one_call_takes_no_memory),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(a_crowd_gives_the_same_bits_under_each_index_and_thread_count),
        cmocka_unit_test(a_step_that_runs_out_of_memory_is_undone),
        cmocka_unit_test(a_floor_that_is_teleported_away_no_longer_carries_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
