// Any sequence of moves in a game with characters, rigid bodies, levels and edits, with numbers of
// any size, and memory that runs out now and then. Each move takes four bytes.
#include "fuzz/core/tape.h"
#include "support/full_game_moves.h"

enum { MOST_MOVES = 100 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static FullGame game;
    Tape tape = {data, size};
    Heap heap = {0};
    game = (FullGame){.heap = &heap, .wild = take_below(&tape, 2)};
    WorldDesc desc = {.index = (tac_index_kind)take_below(&tape, TAC_INDEX_BRUTE + 1)};
    reseed(&tape);
    desc.unit = any_size(&game, 1);
    start_full_game(&game, desc);
    for (int i = 0; i < MOST_MOVES && tape.left > 0; i++) {
        int choice = take_byte(&tape);
        reseed(&tape);
        if (choice >= 240)
            heap.fail_from = heap.calls + 1 + random_below(4);
        else
            game_moves[choice % LENGTH(game_moves)](&game);
    }
    end_full_game(&game);
    return 0;
}
