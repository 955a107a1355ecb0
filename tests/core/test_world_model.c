// Random games against a brute-force model, and the same games under every setting.
#include "support/world_play.h"

static Tally total;

static void add_to_total(const Tally *tally) {
    for (int reason = 0; reason < LENGTH(total.exits); reason++)
        total.exits[reason] += tally->exits[reason];
    total.stays += tally->stays;
    total.hits += tally->hits;
    total.listener_changes += tally->listener_changes;
    total.resting_steps += tally->resting_steps;
    total.waking_steps += tally->waking_steps;
}

static void expect_full_games(void) {
    static const tac_reason reasons[] = {TAC_REASON_APART,    TAC_REASON_LAYERS,
                                         TAC_REASON_EXCLUDED, TAC_REASON_DISABLED,
                                         TAC_REASON_REMOVED,  TAC_REASON_TRIGGER_CHANGED};
    for (int i = 0; i < LENGTH(reasons); i++)
        EXPECT(total.exits[reasons[i]] > 0);
    EXPECT(total.stays > 0 && total.hits > 0 && total.listener_changes > 0);
    EXPECT(total.resting_steps > 0 && total.waking_steps > 0);
    total = (Tally){0};
}

static void expect_same_game(uint64_t seed, Scenario scenario, WorldDesc desc, uint64_t digest) {
    seed_case(seed);
    if (play(new_game(scenario, false), strict_world(desc)) != digest)
        fail_case(__FILE__, __LINE__, "the game differs with index %s and instruction set %s",
                  tac_index_kind_name(desc.index), tac_simd_name(desc.simd));
}

static int index_kind_count(void) {
    int count = TAC_INDEX_AUTO + 1;
    while (tac_index_kind_name((tac_index_kind)count))
        count++;
    return count;
}

static uint64_t check_game(uint64_t seed, Scenario scenario, WorldDesc desc) {
    seed_case(seed);
    Game *game = new_game(scenario, true);
    uint64_t digest = play(game, strict_world(desc));
    add_to_total(&game->tally);
    return digest;
}

static void check_under_every_setting(uint64_t seed, Scenario scenario) {
    uint64_t digest = check_game(seed, scenario, (WorldDesc){0});
    for (tac_index_kind kind = TAC_INDEX_AUTO + 1; tac_index_kind_name(kind); kind++)
        expect_same_game(seed, scenario, (WorldDesc){.index = kind}, digest);
    for (tac_simd simd = TAC_SIMD_AUTO + 1; tac_simd_name(simd); simd++)
        if (tac_simd_available(simd))
            expect_same_game(seed, scenario, (WorldDesc){.simd = simd}, digest);
}

static Scenario small_scenario(int round) {
    return (Scenario){.bodies = round % 9 == 0 ? 110 : 3 + round * 7 % 30,
                      .steps = 2 * STEPS_IN_ROUND,
                      .changes = 6,
                      .queries = 4,
                      .spacing = DIM == 2 ? 1.6f : 1.4f,
                      .centre = round % 5 == 4 ? 3000 : 0,
                      .on_grid = round % 3 == 2,
                      .listens = round % 4 != 3};
}

TEST(small_games_follow_the_model) {
    for (int round = 0; round < 20; round++) {
        WorldDesc desc = {.index = (tac_index_kind)(round / 2 % index_kind_count()),
                          .cell_size = round % 6 == 5 ? 0.7f : 0};
        check_game((uint64_t)round, small_scenario(round), desc);
    }
    expect_full_games();
}

TEST(small_games_are_the_same_under_every_setting) {
    for (int round = 1; round < 5; round++)
        check_under_every_setting(100 + (uint64_t)round, small_scenario(round));
}

TEST(large_games_follow_the_model_under_every_setting) {
    total = (Tally){0};
    for (int round = 0; round < 2; round++)
        check_under_every_setting(200 + (uint64_t)round,
                                  (Scenario){.bodies = round == 0 ? 2500 : 700,
                                             .steps = STEPS_IN_ROUND + 2,
                                             .changes = round == 0 ? 200 : 100,
                                             .queries = 4,
                                             .spacing = DIM == 2 ? 2.4f : 1.9f,
                                             .on_grid = round == 1,
                                             .plain = true,
                                             .listens = round == 1});
    expect_full_games();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_games_follow_the_model),
        cmocka_unit_test(small_games_are_the_same_under_every_setting),
        cmocka_unit_test(large_games_follow_the_model_under_every_setting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
