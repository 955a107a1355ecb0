// Runs a world's work on OpenMP's threads, and shows that the events are those of one thread.
//
//     cc -fopenmp examples/openmp.c -Iinclude build/libtactus.a -lm -pthread && ./a.out
#include <stdio.h>
#include <stdlib.h>
#include <tactus/tactus.h>

enum { SIDE = 80, BALLS = SIDE * SIDE, STEPS = 30, THREADS = 4 };

// The whole hook. Any job system that can run some tasks and wait for them will do.
static void run_on_openmp(int count, tac_task_fn *run, void *work, void *loops) {
    ++*(int *)loops;
#pragma omp parallel for num_threads(THREADS)
    for (int task = 0; task < count; task++)
        run(task, work);
}

static void stop(const tac_error *error, void *context) {
    (void)context;
    fprintf(stderr, "%s\n", error->message);
    exit(EXIT_FAILURE);
}

// Handles belong to one world, so a ball goes by its user data: the address of its item here.
static char balls[BALLS];

// A square of balls that drift through each other.
static tac2_world *make_world(tac_threads threads) {
    tac2_world *world = tac2_world_create(&(tac2_world_desc){.threads = threads, .on_error = stop});
    for (int i = 0; i < BALLS; i++) {
        int column = i % SIDE, row = i / SIDE;
        tac2_body_desc desc = {.type = TAC_KINEMATIC,
                               .position = {(float)column, (float)row},
                               .velocity = {(float)(i % 7 - 3), (float)(i % 11 - 5)},
                               .user_data = &balls[i]};
        tac2_body body = tac2_body_create(world, &desc);
        tac2_collider_create(world, body, &(tac2_collider_desc){.shape = tac2_circle(0.4f)});
    }
    return world;
}

static bool same_event(const tac2_event *a, const tac2_event *b) {
    return a->type == b->type && a->self.body_data == b->self.body_data &&
           a->other.body_data == b->other.body_data && a->depth == b->depth &&
           a->point.x == b->point.x && a->point.y == b->point.y && a->normal.x == b->normal.x &&
           a->normal.y == b->normal.y;
}

int main(void) {
    int loops = 0;
    tac2_world *serial = make_world((tac_threads){0});
    tac2_world *parallel = make_world(
        (tac_threads){.count = THREADS, .parallel_for = run_on_openmp, .context = &loops});

    size_t events = 0;
    bool same = true;
    for (int step = 0; step < STEPS; step++) {
        tac2_world_step(serial, 1.0f / 60);
        tac2_world_step(parallel, 1.0f / 60);
        tac2_events a = tac2_world_events(serial), b = tac2_world_events(parallel);
        same = same && a.count == b.count;
        for (size_t i = 0; same && i < a.count; i++)
            same = same_event(&a.events[i], &b.events[i]);
        events += a.count;
    }
    printf("%zu events, %s on one thread and in %d OpenMP loops\n", events,
           same ? "the same" : "NOT the same", loops);

    tac2_world_destroy(serial);
    tac2_world_destroy(parallel);
    return same && events > 0 && loops > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
