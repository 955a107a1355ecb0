// The limit on pairs is exact, is the same with any index and threads, and changes nothing.
#include "support/arena.h"

enum { SETTINGS = 2 * (TAC_INDEX_BRUTE + 1) };

static int pairs_among(int count) { return count * (count - 1) / 2; }

static TAC(index) *make_index(int number, int max_pairs) {
    WorldDesc settings = arena_settings(number);
    return TAC(index_create)(&(TAC(index_desc)){settings.index, .threads = settings.threads,
                                                .simd = settings.simd, .max_pairs = max_pairs});
}

static void put_box(TAC(index) *index, int id, float x, float size) {
    Aabb box = {vec_xyz(x, 0, 0), vec_xyz(x + size, size, size)};
    EXPECT_OK(TAC(index_set)(index, &(uint32_t){(uint32_t)id}, &box, 1));
}

static void expect_limit(tac_error error, int limit) {
    char words[64];
    snprintf(words, sizeof words, "pairs are past the limit of %d", limit);
    EXPECT_ERROR(error, TAC_ERROR_LIMIT, words);
}

// The heap is of large boxes among many small ones, which some searches find twice.
TEST(an_index_takes_just_as_many_pairs_as_its_limit) {
    enum { HEAP = 150, LONERS = 2100 };
    for (int number = 0; number < SETTINGS; number++) {
        TAC(index) *index = make_index(number, pairs_among(HEAP));
        for (int i = 0; i < LONERS + HEAP; i++)
            put_box(index, i, i < LONERS ? 2 * (float)i : -500, i < LONERS ? 1 : 400);
        for (int frame = 0; frame < (number % 2 ? 1 : 20); frame++) // they may come to rest
            EXPECT(TAC(index_pairs)(index).count == (size_t)pairs_among(HEAP));
        put_box(index, 1, 0.5f, 1);
        for (int frame = 0; frame < 2; frame++)
            EXPECT(TAC(index_pairs)(index).status == TAC_ERROR_LIMIT);
        expect_limit(TAC(index_last_error)(index), pairs_among(HEAP));
        EXPECT_OK(TAC(index_remove)(index, 0));
        EXPECT(TAC(index_pairs)(index).count == (size_t)pairs_among(HEAP));
        TAC(index_destroy)(index);
    }
}

TEST(boxes_that_are_only_near_do_not_count) {
    enum { EACH = 100 };
    TAC(index) *index = make_index(TAC_INDEX_BVH, 10);
    for (int i = 0; i < 2 * EACH; i++) {
        put_box(index, i, i < EACH ? 0 : 50, 1);
        EXPECT_OK(TAC(index_set_layers)(index, (uint32_t)i, i < EACH ? 1 : 2, i < EACH ? 2 : 1));
    }
    for (int frame = 0; frame < 20; frame++)
        EXPECT_OK(TAC(index_pairs)(index).status);
    for (int i = EACH; i < 2 * EACH; i++)
        put_box(index, i, i == EACH ? 9 : 1.01f, 1);
    tac_id_pairs pairs = TAC(index_pairs)(index);
    EXPECT(pairs.status == TAC_OK && pairs.count == 0);
    TAC(index_destroy)(index);
}

// There would be 200 million pairs. A search that went on would show in the time, and one that kept
// them in the memory.
TEST(a_heap_of_any_type_is_refused_early_and_the_world_goes_on) {
    enum { HEAP = 20000, LIMIT = 10000 };
    static Thing things[HEAP];
    for (int number = 0; number < 8; number++) {
        WorldDesc desc = arena_settings(number);
        desc.max_pairs = LIMIT;
        desc.gravity.y = -G;
        World *world = TAC(world_create)(&desc);
        for (int i = 0; i < HEAP; i++)
            things[i] = add_thing(world, (BodyDesc){(tac_body_type)(number % 4)},
                                  (ColliderDesc){ball_of(1)});
        uint64_t before = TAC(world_checksum)(world);
        size_t bytes = TAC(world_stats)(world).bytes;
        EXPECT(TAC(world_step)(world, DT) == TAC_ERROR_LIMIT);
        expect_limit(TAC(world_last_error)(world), LIMIT);
        EXPECT(TAC(world_checksum)(world) == before);
        EXPECT(TAC(world_stats)(world).bytes < bytes + 1000 * (size_t)HEAP);
        for (int i = 3; i < HEAP; i++)
            TAC(body_destroy)(world, things[i].body);
        EXPECT(step(world, 0).count == (number % 4 == TAC_STATIC ? 0 : 3));
        TAC(world_destroy)(world);
    }
}

// This limit is met late in the step, when the newcomer has already woken the sleeper.
TEST(pairs_that_rest_count_toward_a_worlds_limit) {
    World *world = TAC(world_create)(&(WorldDesc){.max_pairs = 5});
    Thing sleeper = add_dynamic(world, vec_xyz(-10, 0, 0), ball_of(1), (Material){0});
    for (int pair = 0; pair < 5; pair++) {
        add_ball(world, 10 * (float)pair);
        add_ball(world, 10 * (float)pair + 1);
        EXPECT(run(world, 30, TAC_ENTER) == 1);
    }
    EXPECT(TAC(world_stats)(world).candidates == 0);
    EXPECT(TAC(body_asleep)(world, sleeper.body));
    add_ball(world, -11.5f);
    uint64_t before = TAC(world_checksum)(world);
    EXPECT(TAC(world_step)(world, DT) == TAC_ERROR_LIMIT);
    expect_limit(TAC(world_last_error)(world), 5);
    EXPECT(TAC(body_asleep)(world, sleeper.body) && TAC(world_checksum)(world) == before);
    TAC(world_destroy)(world);
}

// A target where a body already is stops it, and takes it out of the movers.
TEST(a_step_that_fails_leaves_the_movers_in_their_order) {
    enum { MOVERS = 6, HEAP = 4 };
    World *world = TAC(world_create)(&(WorldDesc){.max_pairs = 5});
    Thing movers[MOVERS], heap[HEAP];
    for (int i = 0; i < MOVERS; i++) {
        movers[i] = add_ball(world, 10 * (float)i);
        EXPECT_OK(TAC(body_set_velocity)(world, movers[i].body, vec_xyz(0, 1, 0)));
    }
    for (int i = 0; i < HEAP; i++)
        heap[i] = add_ball(world, 1000);
    for (int i = 1; i < 4; i += 2)
        EXPECT_OK(TAC(body_move_to)(world, movers[i].body, (Pose){vec_xyz(10 * (float)i, 0, 0)}));
    EXPECT(TAC(world_step)(world, DT) == TAC_ERROR_LIMIT);
    for (int i = 0; i < HEAP; i++)
        TAC(body_destroy)(world, heap[i].body);
    for (int i = 1; i < 4; i += 2)
        EXPECT_OK(TAC(body_move_to)(world, movers[i].body, (Pose){vec_xyz(10 * (float)i, 1, 0)}));
    step(world, DT);
    TAC(placement) moved[MOVERS];
    EXPECT(TAC(world_moved)(world, moved, MOVERS) == MOVERS);
    for (int i = 0; i < MOVERS; i++)
        EXPECT(moved[i].body.id == movers[i].body.id);
    TAC(world_destroy)(world);
}

static void ignore_error(const tac_error *error, void *context) { (void)error, (void)context; }

// The step that fails has already aimed bodies at their targets.
TEST(a_step_that_fails_leaves_no_trace) {
    enum { LIMIT = 600, HEAP = 40 };
    static Arena arenas[2];
    for (int i = 0; i < 2; i++) {
        seed_case(1);
        open_arena(&arenas[i], (WorldDesc){.max_pairs = LIMIT, .on_error = ignore_error}, 40);
    }
    for (uint64_t frame = 0; frame < 100; frame++) {
        for (int i = 0; i < 2; i++) {
            World *world = arenas[i].world;
            Thing heap[HEAP];
            arena_changes(&arenas[i], frame);
            for (int k = 0; k < HEAP; k++)
                heap[k] = add_ball(world, 1000);
            uint64_t before = TAC(world_checksum)(world);
            EXPECT(i == 0 || TAC(world_step)(world, 2 * DT) == TAC_ERROR_LIMIT);
            EXPECT(TAC(world_checksum)(world) == before);
            for (int k = 0; k < HEAP; k++)
                TAC(body_destroy)(world, heap[k].body);
            step(world, 2 * DT);
            see_all(&arenas[i]);
        }
        EXPECT(arenas[0].seen == arenas[1].seen);
        EXPECT(TAC(world_checksum)(arenas[0].world) == TAC(world_checksum)(arenas[1].world));
    }
    for (int i = 0; i < 2; i++)
        close_arena(&arenas[i]);
}

static void keep_error(const tac_error *error, void *kept) { *(tac_error *)kept = *error; }

TEST(a_bad_limit_is_refused) {
    tac_error error = {0};
    EXPECT(!TAC(world_create)(
        &(WorldDesc){.max_pairs = -1, .on_error = keep_error, .error_context = &error}));
    EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, "desc.max_pairs is -1");
    EXPECT(!make_index(0, TAC_MAX_PAIRS + 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_index_takes_just_as_many_pairs_as_its_limit),
        cmocka_unit_test(boxes_that_are_only_near_do_not_count),
        cmocka_unit_test(a_heap_of_any_type_is_refused_early_and_the_world_goes_on),
        cmocka_unit_test(pairs_that_rest_count_toward_a_worlds_limit),
        cmocka_unit_test(a_step_that_fails_leaves_the_movers_in_their_order),
        cmocka_unit_test(a_step_that_fails_leaves_no_trace),
        cmocka_unit_test(a_bad_limit_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
