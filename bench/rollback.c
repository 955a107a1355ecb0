// tactus-bench-rollback2 [THREADS], and its twin in 3D: plays scenes in which every body moves, as
// a game with rollback does, and prints the median milliseconds of each call.
#include "tactus/tactus.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#if DIM == 2
#define TAC(name) tac2_##name
#define BALL tac2_circle
#else
#define TAC(name) tac3_##name
#define BALL tac3_sphere
#endif

enum { RING = 8, BACK = 4, WARM_FRAMES = 3 * RING, ROUNDS = 41 };

typedef struct {
    const char *name;
    tac_body_type type;
    int count;
    float room; // for each body, on each axis
    int churn;  // bodies that are replaced in each frame
} Scene;

// The first is as dense as the swarm workloads.
static const Scene scenes[] = {{"swarm", TAC_KINEMATIC, 20000, 2},
                               {"swarm, 1% replaced", TAC_KINEMATIC, 20000, 2, 200},
                               {"swarm, seldom touching", TAC_KINEMATIC, 20000, 8},
                               {"small swarm", TAC_KINEMATIC, 200, 2},
                               {"rigid bodies", TAC_DYNAMIC, 5000, 1.3f},
                               {"characters", TAC_CHARACTER, 1000, 3}};

static void stop(const tac_error *error, void *context) {
    (void)context;
    fprintf(stderr, "%s\n", error->message);
    exit(1);
}

// Milliseconds since the last call.
static double lap(void) {
    static struct timespec last;
    struct timespec before = last;
    timespec_get(&last, TIME_UTC);
    return (double)(last.tv_sec - before.tv_sec) * 1e3 +
           (double)(last.tv_nsec - before.tv_nsec) * 1e-6;
}

// Each coordinate is from `low` to `high`, by Knuth's linear congruential generator.
static TAC(vec) random_vec(float low, float high) {
    static uint64_t state = 1;
    float at[DIM];
    for (int k = 0; k < DIM; k++) {
        state = state * 6364136223846793005u + 1442695040888963407u;
        at[k] = low + (high - low) * (float)(state >> 40) / 16777216.0f;
    }
    TAC(vec) vec;
    return *(TAC(vec) *)memcpy(&vec, at, sizeof vec);
}

static TAC(body) add_body(TAC(world) *world, const Scene *scene, int number) {
    float side = scene->room * powf((float)scene->count, 1.0f / DIM);
    TAC(body_desc) desc = {scene->type, random_vec(0, side),
                           .physics.never_sleeps = scene->type == TAC_DYNAMIC};
    desc.velocity = random_vec(-3, 3);
    TAC(vec) turn = random_vec(-2, 2);
    if (scene->type != TAC_CHARACTER)
        memcpy(&desc.angular_velocity, &turn, sizeof desc.angular_velocity);
    const TAC(shape) shapes[] = {BALL(0.5f), TAC(box)(random_vec(0.8f, 1)),
                                 TAC(capsule)((TAC(vec)){.y = -0.3f}, (TAC(vec)){.y = 0.3f}, 0.3f)};
    TAC(body) body = TAC(body_create)(world, &desc);
    TAC(collider_create)(world, body, &(TAC(collider_desc)){shapes[number % 3]});
    return body;
}

typedef enum { STEP, SAVE, RESTORE, STEP_AFTER, CHECKSUM, CALLS } Call;

typedef struct {
    const Scene *scene;
    TAC(world) *world;
    TAC(snapshot) *ring[RING];
    TAC(body) *bodies; // a row for each snapshot, and then one for now
    int frame;
} Game;

static TAC(body) *row_of(const Game *game, int row) {
    return game->bodies + (size_t)row * (size_t)game->scene->count;
}

static void play_frame(Game *game, double *save, double *step) {
    const Scene *scene = game->scene;
    TAC(body) *now = row_of(game, RING);
    memcpy(row_of(game, game->frame % RING), now, (size_t)scene->count * sizeof *now);
    lap();
    TAC(world_save)(game->world, &game->ring[game->frame++ % RING]);
    *save = lap();
    for (int i = 0; i < scene->churn; i++) {
        int number = (game->frame * scene->churn + i) * 101 % scene->count;
        TAC(body_destroy)(game->world, now[number]);
        now[number] = add_body(game->world, scene, number);
    }
    lap();
    TAC(world_step)(game->world, 1.0f / 60);
    *step = lap();
}

// It goes back some frames, and then plays one more than that.
static void play_round(Game *game, double times[CALLS][ROUNDS], int round) {
    game->frame -= BACK;
    memcpy(row_of(game, RING), row_of(game, game->frame % RING),
           (size_t)game->scene->count * sizeof *game->bodies);
    lap();
    TAC(world_restore)(game->world, game->ring[game->frame % RING]);
    times[RESTORE][round] = lap();
    for (int i = 0; i <= BACK; i++)
        play_frame(game, &times[SAVE][round], &times[i == 0 ? STEP_AFTER : STEP][round]);
    TAC(world_checksum)(game->world);
    times[CHECKSUM][round] = lap();
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void measure(const Scene *scene, int threads) {
    Game game = {scene,
                 TAC(world_create)(&(TAC(world_desc)){.threads.count = threads, .on_error = stop}),
                 .bodies = calloc((size_t)scene->count, (RING + 1) * sizeof *game.bodies)};
    if (!game.bodies)
        stop(&(tac_error){TAC_ERROR_MEMORY, "out of memory"}, NULL);
    for (int i = 0; i < scene->count; i++)
        row_of(&game, RING)[i] = add_body(game.world, scene, i);
    double times[CALLS][ROUNDS];
    while (game.frame < WARM_FRAMES)
        play_frame(&game, times[SAVE], times[STEP]);
    for (int round = 0; round < ROUNDS; round++)
        play_round(&game, times, round);
    printf("%-24s %7d", scene->name, scene->count);
    for (Call call = STEP; call < CALLS; call++) {
        qsort(times[call], ROUNDS, sizeof(double), compare_times);
        printf(" %10.3g", times[call][ROUNDS / 2]);
    }
    size_t bytes = TAC(world_stats)(game.world).bytes;
    for (int i = 0; i < RING; i++)
        TAC(snapshot_destroy)(game.ring[i]);
    printf(" %10.3g\n", (double)(bytes - TAC(world_stats)(game.world).bytes) / RING / 1e6);
    TAC(world_destroy)(game.world);
    free(game.bodies);
}

int main(int argc, char **argv) {
    printf("%-24s %7s %10s %10s %10s %10s %10s %10s\n", "scene", "bodies", "step", "save",
           "restore", "next step", "checksum", "MB each");
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++)
        measure(&scenes[i], argc > 1 ? atoi(argv[1]) : 1);
    return 0;
}
