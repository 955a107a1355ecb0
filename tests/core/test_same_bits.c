// Each scene has one hash, however it is run. The lines that start with "hash" are also the same in
// every build of one source tree, which scripts/portability.sh checks.
#include "portability/scene_crowds.h"
#include "portability/scene_levels.h"

// Flushes denormals and rounds upward; on x86 it also traps a NaN or a division by zero.
#if defined(__x86_64__) || defined(_M_X64)
#define ODD_MODE 0xC2C0u
#elif defined(__aarch64__) || defined(_M_ARM64)
#define ODD_MODE 0x1400000u
#else
#define ODD_MODE STANDARD_FLOAT_MODE
#endif

typedef void Scene(Take *take);

static uint64_t hash_of(Scene *play, Take take) {
    seed_case(1);
    take.hash = 1;
    play(&take);
    return take.hash;
}

static uint64_t print_hash(const char *name, Scene *play) {
    uint64_t hash = hash_of(play, (Take){.simd = TAC_SIMD_SCALAR, .index = TAC_INDEX_SWEEP});
    printf("hash %dd %s %016llx\n", DIM, name, (unsigned long long)hash);
    return hash;
}

// Tries each index, instruction set and thread count, though not each with each.
static void expect_hash_everywhere(Scene *play, uint64_t hash) {
    static const int thread_counts[] = {2, 3, 4, 1, 8};
    Take take = {.simd = TAC_SIMD_SCALAR};
    for (int i = 0; tac_index_kind_name(take.index); i++) {
        take.simd = simd_after(take.simd);
        take.threads.count = thread_counts[i % LENGTH(thread_counts)];
        if (hash_of(play, take) != hash)
            fail_msg("the hash differs with %s, the %s index and %d threads",
                     tac_simd_name(take.simd), tac_index_kind_name(take.index), take.threads.count);
        take.index += take.index == TAC_INDEX_AUTO ? 2 : 1; // the sweep gave the hash
    }
}

// A job system whose threads are in a mode of their own.
static void run_in_odd_mode(int count, tac_task_fn *task, void *work, void *context) {
    FloatMode own = tac_swap_float_mode(ODD_MODE);
    run_backwards(count, task, work, context);
    EXPECT(tac_swap_float_mode(own) == ODD_MODE);
}

TEST(the_odd_mode_changes_arithmetic) {
    volatile float least = FLT_MIN, one = 1;
    FloatMode own = tac_swap_float_mode(ODD_MODE);
    volatile float half = least / 2, sum = one + least;
    tac_swap_float_mode(own);
    EXPECT(ODD_MODE == STANDARD_FLOAT_MODE ? half > 0 && sum == 1 : half == 0 && sum > 1);
}

// Pair tests have no settings. test_pair_batch.c holds their kernels to one another.
TEST(pair_tests_give_one_hash) {
    EXPECT(print_hash("shapes", play_shapes) == hash_of(play_shapes, (Take){0}));
}

TEST(levels_give_one_hash) {
    uint64_t hash = print_hash("levels", play_levels);
    expect_hash_everywhere(play_levels, hash);
    EXPECT(hash_of(play_levels, (Take){.step_mode = ODD_MODE}) == hash);
}

TEST(a_crowd_gives_one_hash) {
    int most_tasks = 0;
    uint64_t hash = print_hash("crowd", play_crowd);
    expect_hash_everywhere(play_crowd, hash);
    EXPECT(hash_of(play_crowd, (Take){.threads = {5, run_in_odd_mode, &most_tasks}}) == hash);
    EXPECT(most_tasks >= 2);
}

TEST(indexes_give_one_hash) {
    expect_hash_everywhere(play_indexes, print_hash("indexes", play_indexes));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_odd_mode_changes_arithmetic),
        cmocka_unit_test(pair_tests_give_one_hash), cmocka_unit_test(levels_give_one_hash),
        cmocka_unit_test(a_crowd_gives_one_hash), cmocka_unit_test(indexes_give_one_hash)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
