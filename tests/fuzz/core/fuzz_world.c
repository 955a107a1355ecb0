// Any sequence of calls on a world of static and kinematic bodies, checked against a brute-force
// model. Each call takes four bytes: what to do, and the seed of its arguments.
#include "fuzz/core/tape.h"
#include "support/world_play.h"

enum { MOST_CALLS = 150, MOST_BODIES = 80, MOST_LULLS = 2 };

static int lulls; // in this input

static WorldDesc take_settings(Tape *tape) {
    WorldDesc desc = {.index = (tac_index_kind)take_below(tape, TAC_INDEX_BRUTE + 1)};
    desc.simd = (tac_simd)take_below(tape, 8);
    desc.simd = tac_simd_available(desc.simd) ? desc.simd : TAC_SIMD_AUTO;
    desc.cell_size = take_below(tape, 4) == 3 ? ldexpf(1, take_below(tape, 12) - 6) : 0;
    if (take_below(tape, 4) == 3)
        desc.threads = (tac_threads){3, run_backwards, NULL};
    return desc;
}

static Scenario take_scenario(Tape *tape) {
    int traits = take_byte(tape);
    return (Scenario){.bodies = 2 + take_below(tape, 30),
                      .changes = traits & 1,
                      .queries = 3,
                      .spacing = traits & 2 ? 1.5f : 0.7f,
                      .centre = (traits & 12) == 12 ? 3000 : 0,
                      .on_grid = traits & 16,
                      .plain = traits & 96,
                      .listens = traits & 128};
}

static void listen_anew(Game *game) {
    game->world_hears = game->scenario.listens ? random_types(game, 0) : 0;
    PERSIST(game, TAC(world_listen)(game->model.world, game->world_hears, hear, NULL) == TAC_OK);
}

// Long enough for colliders to go to rest.
static void fall_quiet(Game *game) {
    if (lulls++ >= MOST_LULLS)
        return;
    set_crowd_going(game, false);
    for (int i = 0; i < WAKING_FROM - QUIET_FROM; i++)
        play_step(game, 0.5f);
}

static void make_call(Game *game, int choice) {
    if (choice < 120)
        change_something(game);
    else if (choice < 170)
        play_step(game, one_in(10) ? 0 : game->scenario.on_grid ? 0.5f : random_float(0, 0.3f));
    else if (choice < 205)
        ask_something(game);
    else if (choice < 220)
        inspect(game);
    else if (choice < 235)
        make_body(game);
    else if (choice < 242)
        game->heap->fail_from = game->heap->calls + 1 + random_below(4);
    else if (choice < 248)
        listen_anew(game);
    else if (choice < 254)
        set_crowd_going(game, one_in(2));
    else
        fall_quiet(game);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Tape tape = {data, size};
    Heap heap = {0};
    WorldDesc desc = take_settings(&tape);
    desc.allocator = allocator_on(&heap);
    reseed(&tape);
    Game *game = new_game(take_scenario(&tape), true);
    game->heap = &heap;
    lulls = 0;
    start_game(game, TAC(world_create)(&desc));
    for (int i = 0; i < MOST_CALLS && tape.left > 0 && game->model.body_count < MOST_BODIES; i++) {
        int choice = take_byte(&tape);
        reseed(&tape);
        make_call(game, choice);
    }
    finish(game);
    EXPECT(heap.bytes == 0);
    return 0;
}
