// Loading the game, and one frame of it.
#include "game.h"

#include <stdio.h>
#include <stdlib.h>

enum { FRAMES_OF_DYING = 50 };

_Noreturn void give_up(const char *message) {
    fprintf(stderr, "platformer: %s\n", message);
    exit(EXIT_FAILURE);
}

void game_open(Game *game, const char *folder) {
    char path[FILENAME_MAX];
    tac_error error = {0};
    snprintf(path, sizeof path, "%s/level.tmx", folder);
    *game = (Game){.map = tac_tiled_load(path, &error)};

    snprintf(path, sizeof path, "%s/sprites.png", folder);
    for (int sprite = SPRITE_HERO; sprite < SPRITE_COUNT && error.status == TAC_OK; sprite++) {
        tac_mask_options options = {.region = sprite_region(sprite)};
        game->masks[sprite] = tac2_mask_load(path, &options, &error);
    }
    if (error.status != TAC_OK)
        give_up(error.message);
    level_start(game);
}

void game_step(Game *game, unsigned keys) {
    Level *level = &game->level;
    game->new_keys = keys & ~game->keys;
    game->keys = keys;
    bool dead = level->state == DYING && level->frame > level->last_frame_played + FRAMES_OF_DYING;
    if (dead || game->new_keys & KEY_RESTART)
        level_start(game);

    level->frame++;
    if (level->state == PLAYING)
        level->last_frame_played = level->frame;
    for (Actor *actor = level->actors; actor < level->actors + MAX_ACTORS; actor++)
        if (actor->update && tac2_body_exists(level->world, actor->body))
            actor->update(game, actor);

    // Moves everything, and then calls the listeners of hero.c and enemies.c.
    tac2_world_step(level->world, 1.0f / FRAMES_A_SECOND);
}

void game_close(Game *game) {
    tac2_world_destroy(game->level.world);
    for (int sprite = 0; sprite < SPRITE_COUNT; sprite++)
        tac2_shape_release(&game->masks[sprite]);
    tac_tiled_destroy(game->map);
}
