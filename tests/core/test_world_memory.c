// What a world allocates, and what it does when it cannot.
#include "support/world_play.h"

// The world, or null if the heap failed first, which must leak nothing.
static World *world_on(Heap *heap, WorldDesc desc) {
    desc.allocator = allocator_on(heap);
    World *world = TAC(world_create)(&desc);
    EXPECT(world || (heap->fail_count > 0 && heap->bytes == 0));
    return world;
}

static uint64_t play_on(Heap *heap, World *world, Scenario scenario, bool keeps_failing) {
    Game *game = new_game(scenario, true);
    game->heap = heap;
    game->keeps_failing = keeps_failing;
    uint64_t digest = play(game, world);
    EXPECT(heap->bytes == 0);
    return digest;
}

static void keep_error(const tac_error *error, void *context) { *(tac_error *)context = *error; }

TEST(creation_survives_each_failure) {
    for (tac_index_kind kind = 0; tac_index_kind_name(kind); kind++) {
        World *world = NULL;
        Heap heap = {0};
        for (long call = 1; !world; call++) {
            tac_error error = {0};
            heap = (Heap){.fail_from = call};
            world = world_on(&heap, (WorldDesc){.index = kind,
                                                .threads.count = 3,
                                                .on_error = keep_error,
                                                .error_context = &error});
            EXPECT_ERROR(error, world ? TAC_OK : TAC_ERROR_MEMORY, world ? "" : "out of memory");
        }
        EXPECT(heap.calls > 1 && TAC(world_stats)(world).bytes == heap.bytes);
        TAC(world_destroy)(world);
        EXPECT(heap.bytes == 0);
    }
}

// The game makes a call that failed again, after checking the world against its model.
TEST(a_small_game_survives_each_failure) {
    Scenario scenario = {.bodies = 12,
                         .steps = 4,
                         .changes = 8,
                         .queries = 2,
                         .spacing = 1.1f,
                         .plain = true,
                         .listens = true};
    Heap clean = {0};
    seed_case(1);
    uint64_t digest = play_on(&clean, world_on(&clean, (WorldDesc){0}), scenario, false);
    long refusals = 0;
    for (long call = 1; call <= clean.calls; call++) {
        Heap heap = {.fail_from = call};
        World *world = world_on(&heap, (WorldDesc){0});
        if (!world)
            continue;
        seed_case(1);
        EXPECT(play_on(&heap, world, scenario, false) == digest);
        EXPECT(heap.fail_count > 0);
        refusals += current_game.tally.refusals;
    }
    EXPECT(refusals > clean.calls / 2);
}

static void check_relentless_failures(Scenario scenario, WorldDesc desc, uint64_t digest) {
    Heap heap = {0};
    World *world = world_on(&heap, desc);
    heap.fail_from = heap.calls + 1;
    seed_case(2);
    Game *game = new_game(scenario, false);
    game->checks = desc.index == TAC_INDEX_AUTO && desc.threads.count == 0;
    game->heap = &heap;
    game->keeps_failing = true;
    if (play(game, world) != digest)
        fail_case(__FILE__, __LINE__, "the game differs with %s", tac_index_kind_name(desc.index));
    EXPECT(heap.bytes == 0 && game->tally.refusals > 50);
}

// Here each allocation of a game fails before it succeeds, and queries get no memory at all.
TEST(a_larger_game_survives_every_failure) {
    Scenario scenario = {.bodies = 400,
                         .steps = STEPS_IN_ROUND + 2,
                         .changes = 30,
                         .queries = 3,
                         .spacing = 1.8f,
                         .plain = true,
                         .listens = true};
    seed_case(2);
    uint64_t digest = play(new_game(scenario, false), strict_world((WorldDesc){0}));
    for (tac_index_kind kind = 0; tac_index_kind_name(kind); kind++)
        check_relentless_failures(scenario, (WorldDesc){.index = kind}, digest);
}

TEST(tasks_survive_every_failure) {
    Scenario scenario = {.bodies = 3000, .steps = 2, .changes = 100, .spacing = 2, .plain = true};
    seed_case(2);
    uint64_t digest = play(new_game(scenario, false), strict_world((WorldDesc){0}));
    check_relentless_failures(scenario, (WorldDesc){.threads = {3, run_backwards, NULL}}, digest);
}

static void count_call(World *world, const Event *event, void *calls) {
    (void)world, (void)event;
    ++*(long *)calls;
}

enum { CROWD = 900, SWING = 8 };

static void add_crowd(World *world, Thing *crowd, float range) {
    for (int i = 0; i < CROWD; i++) {
        BodyDesc body = {i % 3 ? TAC_KINEMATIC : TAC_STATIC, .position = random_vec(range)};
        body.velocity = i % 3 ? random_vec(1) : (Vec){0};
        Shape shape = random_shape_of((Form)(i % (FORM_HULL + 1)), 1.5f);
        crowd[i] = add_thing(world, body, (ColliderDesc){shape, .trigger = i % 5 == 0});
        TAC(shape_release)(&shape);
    }
}

static void query_in_every_way(const World *world, float range) {
    static Event touching[8 * CROWD];
    Hit hits[8];
    Party found[8];
    Shape ball = ball_of(2);
    Vec origin = random_vec(range);
    Ray ray = {origin, random_vec_of_length(5), 0};
    TAC(world_raycast)(world, ray, (Filter){0});
    TAC(world_raycast_any)(world, ray, (Filter){0});
    TAC(world_raycast_all)(world, ray, (Filter){0}, hits, 8);
    TAC(world_raycast_batch)(world, &ray, 1, (Filter){0}, hits);
    TAC(world_sweep)(world, &ball, (Pose){.position = origin}, ray.direction, (Filter){0});
    TAC(world_overlap)(world, &ball, (Pose){.position = origin}, (Filter){0}, found, 8);
    TAC(world_point)(world, origin, (Filter){0}, found, 8);
    EXPECT(TAC(world_nearest)(world, origin, (Filter){0}, hits, 8) == 8);
    EXPECT(TAC(world_touching)(world, touching, LENGTH(touching)) <= LENGTH(touching));
}

// The crowd goes to and fro, and one bullet is made and destroyed in each step.
static void swing(World *world, const Thing *crowd, float range, bool queries) {
    for (int i = 0; i < SWING; i++) {
        Thing bullet = add_ball(world, random_float(-range, range));
        EXPECT(step(world, 0.1f).count > 0);
        EXPECT_OK(TAC(body_destroy)(world, bullet.body));
        if (queries)
            query_in_every_way(world, range);
    }
    for (int i = 0; i < CROWD; i++) {
        Vec back = vec_advanced((Vec){0}, TAC(body_get)(world, crowd[i].body).velocity, -1);
        EXPECT_OK(TAC(body_set_velocity)(world, crowd[i].body, back));
    }
}

static void check_steady_steps(WorldDesc desc, bool queries) {
    static Thing crowd[CROWD];
    Heap heap = {0};
    long heard = 0;
    float range = DIM == 2 ? 28 : 10;
    desc.allocator = allocator_on(&heap);
    World *world = strict_world(desc);
    seed_case(3);
    add_crowd(world, crowd, range);
    EXPECT_OK(TAC(world_listen)(world, TAC_ENTER | TAC_EXIT, count_call, &heard));
    EXPECT_OK(TAC(body_listen)(world, crowd[1].body, TAC_STAY, count_call, &heard));
    for (int i = 0; i < 6; i++) // long enough for the static third to come to rest
        swing(world, crowd, range, queries);
    long calls = heap.calls;
    for (int i = 0; i < 4; i++)
        swing(world, crowd, range, queries);
    if (heap.calls != calls)
        fail_case(__FILE__, __LINE__, "%ld allocations with %s, %s queries", heap.calls - calls,
                  tac_index_kind_name(desc.index), queries ? "with" : "without");
    EXPECT(heard > 0 && TAC(world_stats)(world).bytes == heap.bytes);
    TAC(world_destroy)(world);
    EXPECT(heap.bytes == 0);
}

TEST(a_steady_step_allocates_nothing) {
    for (tac_index_kind kind = 0; tac_index_kind_name(kind); kind++)
        check_steady_steps((WorldDesc){.index = kind}, true);
    check_steady_steps((WorldDesc){0}, false);
    check_steady_steps((WorldDesc){.threads.count = 2}, true);
}

TEST(colliders_hold_built_shapes_only_while_they_need_them) {
    Heap heap = {0};
    Vec points[] = {vec_xyz(-1, 0, 0), vec_xyz(1, 0, 0)};
    Shape hull = TAC(hull)(&(TAC(hull_desc)){points, 2, 1, allocator_on(&heap)}, NULL);
    World *world = strict_world((WorldDesc){0}), *second = strict_world((WorldDesc){0});
    Thing reshaped = add_thing(world, (BodyDesc){0}, (ColliderDesc){.shape = hull});
    Thing destroyed =
        add_thing(world, (BodyDesc){.type = TAC_KINEMATIC}, (ColliderDesc){.shape = hull});
    add_thing(second, (BodyDesc){0}, (ColliderDesc){.shape = hull});
    TAC(shape_release)(&hull);
    TAC(world_destroy)(second);
    EXPECT(step(world, 0).count == 1);
    EXPECT_OK(TAC(collider_set_shape)(world, reshaped.collider, ball_of(1)));
    Shape on_loan = TAC(collider_get)(world, destroyed.collider).shape;
    EXPECT_OK(TAC(collider_set_shape)(world, destroyed.collider, on_loan));
    EXPECT(step(world, 0).count == 0 && heap.bytes > 0);
    EXPECT_OK(TAC(body_destroy)(world, destroyed.body));
    EXPECT(step(world, 0).count == 1 && heap.bytes == 0);
    TAC(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(creation_survives_each_failure),
        cmocka_unit_test(a_small_game_survives_each_failure),
        cmocka_unit_test(a_larger_game_survives_every_failure),
        cmocka_unit_test(tasks_survive_every_failure),
        cmocka_unit_test(a_steady_step_allocates_nothing),
        cmocka_unit_test(colliders_hold_built_shapes_only_while_they_need_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
