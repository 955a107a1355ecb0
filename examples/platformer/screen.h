// Drawing the game with SDL.
#ifndef PLATFORMER_SCREEN_H
#define PLATFORMER_SCREEN_H

#include "game.h"

#include <SDL.h>

enum { SCREEN_WIDTH = 400, SCREEN_HEIGHT = 240 };

typedef struct {
    SDL_Renderer *renderer;
    SDL_Texture *sprites, *backdrop;
    int left; // where in the level the view starts
    bool shows_colliders;
} Screen;

// The textures go when `renderer` is destroyed.
Screen screen_open(SDL_Renderer *renderer, const char *folder);

void screen_draw(Screen *screen, const Game *game);

#endif
