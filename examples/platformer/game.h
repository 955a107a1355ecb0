// The rules of the game. They know nothing of SDL, so a test can play without a window.
// Lengths are in pixels, with y down, as in Tiled.
#ifndef PLATFORMER_GAME_H
#define PLATFORMER_GAME_H

#include <tactus/io.h>

enum { FRAMES_A_SECOND = 60, TILE = 16, SHEET_COLUMNS = 16, MAX_ACTORS = 256 };

enum { KEY_LEFT = 1, KEY_RIGHT = 2, KEY_JUMP = 4, KEY_DOWN = 8, KEY_RESTART = 16 };

// Places in sprites.png, in reading order. The frames of an animation follow each other.
enum {
    SPRITE_HERO = 16,
    SPRITE_HERO_RUNS,
    SPRITE_HERO_JUMPS = 19,
    SPRITE_SLIME,
    SPRITE_SPIKES = 22,
    SPRITE_WATCHER,
    SPRITE_WATCHER_GLARES,
    SPRITE_BOLT,
    SPRITE_CRATE,
    SPRITE_FLAG,
    SPRITE_COIN = 29,
    SPRITE_COUNT = 32
};

typedef struct Game Game;
typedef struct Actor Actor;

// Anything with a body and a sprite. Its slot is free again once its body is destroyed.
struct Actor {
    tac2_body body;
    tac2_collider skin; // exactly the pixels of its sprite, for those that have one
    int sprite;
    float facing; // 1 for right, and -1 for left
    int timer;
    void (*update)(Game *game, Actor *actor);
};

// The hero has two colliders. A box on `feet` walks, and never snags. Its pixels, on `skin`, meet
// `things`: coins, enemies, water and the flag.
typedef struct {
    int ground, ledges, crates, feet, skin, things, bolts;
} Layers;

typedef enum { PLAYING, DYING, WON } State;

// All that a restart resets.
typedef struct {
    tac2_world *world;
    Layers layers;
    Actor actors[MAX_ACTORS];
    Actor *hero;
    State state;
    int frame, last_frame_played;
    int coins, coins_in_all;
} Level;

struct Game {
    tac_tiled *map;
    tac2_shape masks[SPRITE_COUNT]; // built once, and shared by every collider that shows one
    Level level;
    unsigned keys, new_keys; // those that are down, and those that went down in this frame
    int deaths;
};

// game.c
void game_open(Game *game, const char *folder);
void game_step(Game *game, unsigned keys);
void game_close(Game *game);
_Noreturn void give_up(const char *message);

// level.c
void level_start(Game *game);

// actors.c
Actor *actor_add(Game *game, tac2_body_desc desc, int sprite);
void actor_add_skin(Game *game, Actor *actor, int layer);
void actor_show(Game *game, Actor *actor, int sprite);
tac2_vec actor_position(const Game *game, const Actor *actor);
tac_region sprite_region(int sprite);
Actor *add_coin(Game *game, tac2_body_desc desc);
Actor *add_crate(Game *game, tac2_body_desc desc);
Actor *add_flag(Game *game, tac2_body_desc desc);

// hero.c
Actor *add_hero(Game *game, tac2_body_desc desc);

// enemies.c
Actor *add_slime(Game *game, tac2_body_desc desc);
Actor *add_spikes(Game *game, tac2_body_desc desc);
Actor *add_watcher(Game *game, tac2_body_desc desc);

#endif
