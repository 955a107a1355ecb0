// How do I take back a wrong guess in a networked game? One player guesses that the other stands
// still, learns better, and replays. Its world then has the same bits as the other player's.
#include <stdio.h>
#include <tactus/tactus.h>

typedef struct {
    tac2_world *world;
    tac2_body paddle;
} Game;

static Game start(void) {
    tac2_world *world = tac2_world_create(NULL);
    tac2_collider_desc disc = {.shape = tac2_circle(0.5f)};
    tac2_body paddle = tac2_body_create(world, &(tac2_body_desc){.type = TAC_KINEMATIC});
    tac2_body puck =
        tac2_body_create(world, &(tac2_body_desc){.type = TAC_DYNAMIC, .position = {1.5f, 0.2f}});
    tac2_collider_create(world, paddle, &disc);
    tac2_collider_create(world, puck, &disc);
    return (Game){world, paddle};
}

// Plays 20 frames, and returns the checksum that players would compare.
static uint64_t play(Game game, float input) {
    for (int frame = 0; frame < 20; frame++) {
        tac2_body_set_velocity(game.world, game.paddle, (tac2_vec){input, 0});
        tac2_world_step(game.world, 1.0f / 60);
    }
    return tac2_world_checksum(game.world);
}

int main(void) {
    Game theirs = start(), ours = start();
    play(theirs, 0);
    uint64_t truth = play(theirs, 6);

    tac2_snapshot *snapshot = NULL; // a real game saves each frame, into a ring of these
    play(ours, 0);
    tac2_world_save(ours.world, &snapshot);
    uint64_t guessed = play(ours, 0);

    tac2_world_restore(ours.world, snapshot);
    uint64_t corrected = play(ours, 6);
    printf("The guess agrees: %d. The replay agrees: %d.\n", guessed == truth, corrected == truth);

    tac2_snapshot_destroy(snapshot);
    tac2_world_destroy(ours.world);
    tac2_world_destroy(theirs.world);
    return guessed != truth && corrected == truth ? 0 : 1;
}
