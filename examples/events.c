// What did I just touch, and when did it stop? A hero runs through a coin and over some lava.
#include <stdio.h>
#include <string.h>
#include <tactus/tactus.h>

typedef struct {
    int coins, burns, escapes;
} Score;

// `self` is the body that listens, and the tag says what the other one is.
static void on_touch(tac2_world *world, const tac2_event *event, void *context) {
    Score *score = context;
    if (strcmp(event->other.tag, "Coin") == 0 && event->type & TAC_ENTER) {
        score->coins++;
        tac2_body_destroy(world, event->other.body);
    } else if (strcmp(event->other.tag, "Lava") == 0) {
        score->burns += (event->type & (TAC_ENTER | TAC_STAY)) != 0;
        score->escapes += (event->type & TAC_EXIT) != 0;
    }
}

static tac2_body add(tac2_world *world, tac2_body_desc desc, tac2_collider_desc collider) {
    tac2_body body = tac2_body_create(world, &desc);
    tac2_collider_create(world, body, &collider);
    return body;
}

int main(void) {
    tac2_world *world = tac2_world_create(NULL);
    tac2_body hero = add(world, (tac2_body_desc){.type = TAC_KINEMATIC, .velocity = {1, 0}},
                         (tac2_collider_desc){.shape = tac2_box((tac2_vec){1, 1})});
    add(world, (tac2_body_desc){.position = {2, 0}, .tag = "Coin"},
        (tac2_collider_desc){.shape = tac2_circle(0.25f), .trigger = true});
    add(world, (tac2_body_desc){.position = {6, 0}, .tag = "Lava"},
        (tac2_collider_desc){.shape = tac2_box((tac2_vec){3, 1}), .trigger = true});

    Score score = {0};
    tac2_body_listen(world, hero, TAC_TRIGGER, on_touch, &score);
    for (int step = 1; step <= 10; step++) {
        tac2_world_step(world, 1);

        // The enters and exits are also an array, for a game that prefers a loop to a listener.
        tac2_events all = tac2_world_events(world);
        for (size_t i = 0; i < all.count; i++)
            printf("step %d: %s %s (%s)\n", step, all.events[i].type & TAC_ENTER ? "enter" : "exit",
                   all.events[i].other.tag, tac_reason_name(all.events[i].reason));
    }

    tac2_world_destroy(world);
    return score.coins == 1 && score.burns == 3 && score.escapes == 1 ? 0 : 1; // at x = 5, 6 and 7
}
