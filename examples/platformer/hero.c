// The hero: a character that runs and jumps, and what happens when it touches something.
#include "game.h"

#include <string.h>

// In pixels a second.
static const float run_speed = 90, jump_speed = 280, hop_speed = 120, bounce_speed = 220;

// A jump still works this many frames after running off an edge.
enum { FRAMES_OF_GRACE = 5 };

static void end_play(Game *game, State state) {
    Level *level = &game->level;
    level->state = state;
    tac2_body_set_velocity(level->world, level->hero->body, (tac2_vec){0, -bounce_speed});
    if (state == DYING) { // with nothing to stand on, it falls off the screen
        tac2_collider colliders[2];
        size_t count = tac2_body_colliders(level->world, level->hero->body, colliders, 2);
        for (size_t i = 0; i < count; i++)
            tac2_collider_set_enabled(level->world, colliders[i], false);
        game->deaths++;
    }
}

static bool lands_on(const tac2_world *world, const tac2_event *event) {
    tac2_body_desc hero = tac2_body_get(world, event->self.body);
    return hero.velocity.y > 0 &&
           hero.position.y < tac2_body_get(world, event->other.body).position.y;
}

static void on_touch(tac2_world *world, const tac2_event *event, void *context) {
    Game *game = context;
    const char *tag = event->other.tag;
    // An earlier event of this step may have ended the game, or destroyed the other body.
    if (game->level.state != PLAYING || !tac2_body_exists(world, event->other.body))
        return;

    if (strcmp(tag, "Coin") == 0) {
        tac2_body_destroy(world, event->other.body);
        game->level.coins++;
    } else if (strcmp(tag, "Flag") == 0) {
        end_play(game, WON);
    } else if (strcmp(tag, "Slime") == 0 && lands_on(world, event)) {
        tac2_body_destroy(world, event->other.body);
        tac2_body_set_velocity(world, event->self.body, (tac2_vec){0, -bounce_speed});
    } else { // a slime from the side, spikes, a bolt or water
        end_play(game, DYING);
    }
}

// The world keeps the speed of a character's fall, and a velocity with a y of 0 leaves it alone.
static float jump(const Game *game, Actor *hero, bool on_floor) {
    hero->timer = on_floor ? FRAMES_OF_GRACE : hero->timer - 1;
    if (game->new_keys & KEY_JUMP && hero->timer > 0) {
        hero->timer = 0;
        return -jump_speed;
    }
    bool rises_fast = tac2_body_get(game->level.world, hero->body).velocity.y < -hop_speed;
    return rises_fast && !(game->keys & KEY_JUMP) ? -hop_speed : 0; // letting go cuts it short
}

static void steer(Game *game, Actor *hero) {
    tac2_world *world = game->level.world;
    if (game->level.state != PLAYING)
        return;
    bool on_floor = tac2_character_get(world, hero->body, NULL, 0).on_floor;
    float way = (game->keys & KEY_RIGHT ? 1.0f : 0) - (game->keys & KEY_LEFT ? 1.0f : 0);
    tac2_vec velocity = {way * run_speed, jump(game, hero, on_floor)};
    tac2_body_set_velocity(world, hero->body, velocity);
    if (game->keys & KEY_DOWN)
        tac2_character_drop(world, hero->body);

    int stride = SPRITE_HERO_RUNS + game->level.frame / 6 % 2;
    hero->facing = way != 0 ? way : hero->facing;
    actor_show(game, hero, !on_floor ? SPRITE_HERO_JUMPS : way != 0 ? stride : SPRITE_HERO);
}

Actor *add_hero(Game *game, tac2_body_desc desc) {
    Level *level = &game->level;
    desc.type = TAC_CHARACTER; // by default it walks slopes of up to just over 45 degrees
    Actor *hero = level->hero = actor_add(game, desc, SPRITE_HERO);
    hero->update = steer;

    tac2_collider_desc feet = {.shape = tac2_box_between((tac2_vec){-4, -6}, (tac2_vec){4, 8}),
                               .layer = level->layers.feet};
    tac2_collider_create(level->world, hero->body, &feet);
    actor_add_skin(game, hero, level->layers.skin);
    tac2_body_listen(level->world, hero->body, TAC_TRIGGER_ENTER, on_touch, game);
    return hero;
}
