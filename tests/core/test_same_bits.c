// Each scene has one hash, however it is run. With --print, this prints the hashes instead, which
// scripts/portability.sh compares between builds.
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

// Tries each index, instruction set and thread count, though not each with each. The first run has
// the defaults.
static uint64_t expect_one_hash(Scene *play) {
    static const int thread_counts[] = {2, 3, 4, 1, 8};
    Take take = {0};
    uint64_t hash = hash_of(play, take);
    for (int i = 0; tac_index_kind_name(++take.index); i++) {
        take.simd = simd_after(take.simd);
        take.threads.count = thread_counts[i % LENGTH(thread_counts)];
        if (hash_of(play, take) != hash)
            fail_msg("the hash differs with %s, the %s index and %d threads",
                     tac_simd_name(take.simd), tac_index_kind_name(take.index), take.threads.count);
    }
    return hash;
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

TEST(levels_give_one_hash) {
    uint64_t hash = expect_one_hash(play_levels);
    EXPECT(hash_of(play_levels, (Take){.step_mode = ODD_MODE}) == hash);
}

TEST(a_crowd_gives_one_hash) {
    int most_tasks = 0;
    uint64_t hash = expect_one_hash(play_crowd);
    EXPECT(hash_of(play_crowd, (Take){.threads = {5, run_in_odd_mode, &most_tasks}}) == hash);
    EXPECT(most_tasks >= 2);
}

TEST(indexes_give_one_hash) { expect_one_hash(play_indexes); }

static void print_hash(const char *name, Scene *play) {
    unsigned long long hash = hash_of(play, (Take){.threads.count = 2});
    printf("hash %dd %s %016llx\n", DIM, name, hash);
}

// Pair tests have no settings to try: test_pair_batch.c holds their kernels to one another.
static void print_hashes(void) {
    print_hash("shapes", play_shapes);
    print_hash("levels", play_levels);
    print_hash("crowd", play_crowd);
    print_hash("indexes", play_indexes);
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--print") == 0)
        return print_hashes(), 0;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_odd_mode_changes_arithmetic), cmocka_unit_test(levels_give_one_hash),
        cmocka_unit_test(a_crowd_gives_one_hash), cmocka_unit_test(indexes_give_one_hash)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
