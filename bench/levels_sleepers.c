// What a few awake rigid bodies cost among many that sleep.
#include "levels.h"

#include <stdio.h>

enum { AWAKE = 100, STACK = 5, STEPS = 2000 };

static void add_box(tac2_world *world, tac2_body_desc body, tac2_vec size) {
    tac2_collider_create(world, tac2_body_create(world, &body),
                         &(tac2_collider_desc){.shape = tac2_box(size)});
}

// Stacks on shelves, a hundred to a shelf. Those of the first bodies never sleep.
static tac2_world *make_warehouse(int count) {
    tac2_world *world =
        tac2_world_create(&(tac2_world_desc){.gravity = {0, -10}, .on_error = levels_check});
    for (int i = 0; i < count; i++) {
        int stack = i / STACK, shelf = stack / 100;
        float floor = 10 * (float)shelf;
        if (i % (100 * STACK) == 0)
            add_box(world, (tac2_body_desc){.position = {100, floor - 1}}, (tac2_vec){204, 1});
        tac2_vec at = {2 * (float)(stack % 100) + levels_random(-0.05f, 0.05f),
                       floor + (float)(i % STACK)};
        add_box(world, (tac2_body_desc){TAC_DYNAMIC, at, .physics.never_sleeps = i < AWAKE},
                (tac2_vec){1, 1});
    }
    return world;
}

void bench_sleepers(void) {
    for (int sleepers = 0; sleepers <= 100000; sleepers += 100000) {
        tac2_world *world = make_warehouse(AWAKE + sleepers);
        for (int i = 0; i < 100; i++)
            tac2_world_step(world, 1.0f / 60);
        double start = levels_now();
        for (int i = 0; i < STEPS; i++)
            tac2_world_step(world, 1.0f / 60);
        char what[64];
        tac_stats stats = tac2_world_stats(world);
        snprintf(what, sizeof what, "a step, with %zu awake among %d", stats.awake,
                 AWAKE + sleepers);
        levels_report(what, (levels_now() - start) / STEPS * 1e6, "us");
        levels_report("memory", (double)stats.bytes / 1e6, "MB");
        tac2_world_destroy(world);
    }
}
