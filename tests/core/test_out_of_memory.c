// Each allocation of a whole game fails in its turn. The game must go on as if none had.
#include "support/full_game_moves.h"

enum { MOVES = 42, MOVES_AFTER = 5 };

static FullGame game;

// As heap_allocate(), but memory is back at once, even within the call that it failed.
static void *fail_once(size_t size, void *context) {
    Heap *heap = context;
    void *memory = heap_allocate(size, heap);
    heap->fail_from = memory ? heap->fail_from : 0;
    return memory;
}

static void add_one_of_each_shape(void) {
    for (int i = 0; i < SHAPES; i++) {
        BodyDesc body = {i % 4 == 1 ? TAC_CHARACTER : TAC_DYNAMIC,
                         vec_xyz(2.5f * (float)(i - 2), 1.6f, 0)};
        add_player(&game, body, (ColliderDesc){game.shapes[i]});
    }
}

// A game after one of its moves.
typedef struct {
    uint64_t events, state;
    long allocations;
} Moment;

// Makes the move of this number. The first sets the game up.
static Moment play_move(int number, WorldDesc desc) {
    if (number == 0) {
        desc.allocator.context = game.heap;
        start_full_game(&game, desc);
        add_one_of_each_shape();
    } else {
        game_moves[number % LENGTH(game_moves)](&game);
    }
    return (Moment){game.digest, TAC(world_checksum)(game.world), game.heap->calls};
}

static void begin(Heap *heap) {
    seed_case(1);
    *heap = (Heap){0};
    game = (FullGame){.heap = heap};
}

// Plays on for a few moves after the failure, and each must be as it was in the `clean` game.
static void play_with_failure(long allocation, const Moment *clean, WorldDesc desc) {
    for (int i = 0, moves_after = 0; i < MOVES && moves_after < MOVES_AFTER; i++) {
        if (allocation <= clean[i].allocations && moves_after++ == 0)
            game.heap->fail_from = allocation;
        Moment now = play_move(i, desc);
        if (now.events != clean[i].events || now.state != clean[i].state)
            fail_case(__FILE__, __LINE__, "move %d differs once allocation %ld has failed", i,
                      allocation);
    }
    EXPECT(game.heap->fail_count > 0);
}

static void fail_each_in_turn(WorldDesc desc) {
    static Heap heap;
    Moment clean[MOVES];
    begin(&heap);
    for (int i = 0; i < MOVES; i++)
        clean[i] = play_move(i, desc);
    EXPECT(game.enters > 20 && game.sleeps > 0 && game.edits > 0 && game.rollbacks > 0);
    end_full_game(&game);
    long count = clean[MOVES - 1].allocations, failed_calls = 0, failed_steps = 0;
    for (long allocation = 1; allocation <= count; allocation++) {
        begin(&heap);
        play_with_failure(allocation, clean, desc);
        failed_calls += game.failed_calls;
        failed_steps += game.failed_steps;
        end_full_game(&game);
    }
    print_message("%ld allocations failed %ld calls, of which %ld were steps\n", count,
                  failed_calls, failed_steps);
    EXPECT(failed_calls > count / 2 && failed_steps > 10);
}

TEST(memory_is_gone_until_a_call_has_failed) { fail_each_in_turn((WorldDesc){0}); }

TEST(one_allocation_alone_fails) {
    fail_each_in_turn(
        (WorldDesc){.threads = {2, run_backwards}, .allocator = {fail_once, heap_release}});
}

// Rings of bodies that rush together. Some are destroyed before a step in which this `allocation`
// fails, or before no step if that is 0, and some after. Returns whether the step failed.
static bool play_rings(tac_body_type type, long allocation, uint64_t *checksum) {
    Heap heap = {0};
    World *world = TAC(world_create)(&(WorldDesc){.allocator = allocator_on(&heap)});
    BodyHandle bodies[64];
    for (int i = 0; i < 64; i++) {
        int ring = i / 8;
        float x = cosf(0.785f * (float)i), y = sinf(0.785f * (float)i),
              speed = 20 + 0.3f * (float)i;
        BodyDesc body = {
            type, {20 * (float)ring + 1.5f * x, 1.5f * y}, .velocity = {-speed * x, -speed * y}};
        bodies[i] = add_thing(world, body, (ColliderDesc){ball_of(0.5f)}).body;
    }
    for (int i = 8; i < 16; i++)
        EXPECT_OK(TAC(body_destroy)(world, bodies[i]));
    heap.fail_from = heap.calls + allocation;
    bool failed = allocation > 0 && TAC(world_step)(world, 0.02f) == TAC_ERROR_MEMORY;
    heap.fail_from = 0;
    for (int i = 0; i < 2; i++) {
        EXPECT_OK(TAC(body_destroy)(world, bodies[i]));
        EXPECT_OK(TAC(world_step)(world, 0.02f));
    }
    *checksum = TAC(world_checksum)(world);
    TAC(world_destroy)(world);
    return failed;
}

TEST(a_failed_step_that_is_not_tried_again_leaves_no_trace) {
    for (tac_body_type type = TAC_KINEMATIC; type <= TAC_CHARACTER; type++) {
        uint64_t clean, after_failure;
        long allocation = 0;
        play_rings(type, allocation, &clean);
        while (play_rings(type, ++allocation, &after_failure))
            EXPECT(after_failure == clean);
        EXPECT(allocation > 5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_is_gone_until_a_call_has_failed),
        cmocka_unit_test(one_allocation_alone_fails),
        cmocka_unit_test(a_failed_step_that_is_not_tried_again_leaves_no_trace)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
