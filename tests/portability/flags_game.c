// Stands for a file of the library, and for the game that makes a world with it. It prints the
// refusal if there is one, and else whether its own arithmetic is exact.
#include "base/arithmetic.h"

#include "tactus/tactus.h"

#include <stdio.h>

static void print_refusal(const tac_error *error, void *context) {
    (void)context;
    puts(error->message);
}

int main(void) {
    tac2_world *world = tac2_world_create(&(tac2_world_desc){.on_error = print_refusal});
    if (!world)
        return 0;
    tac2_world_destroy(world);
    // Fused, the sum keeps the 2^-26 that the product's rounding loses.
    volatile float above = 1 + 0x1p-13f, below = 1 - 0x1p-13f, one = 1, seven = 7, large = 1e9f;
    volatile float lost = above * below - one, share = seven / 7 * 3 / 7, huge = large;
    for (int i = 0; i < 3; i++)
        huge *= huge;
    volatile float none = huge - huge;
    bool exact = lost == 0 && share == 0x1.b6db6ep-2f && !(none <= one) && !(none > one);
    puts(exact ? "exact" : "inexact");
    return 0;
}
