// What all actors share, and the simplest of them: coins, crates and the flag.
#include "game.h"

Actor *actor_add(Game *game, tac2_body_desc desc, int sprite) {
    Level *level = &game->level;
    for (Actor *actor = level->actors; actor < level->actors + MAX_ACTORS; actor++) {
        if (!tac2_body_exists(level->world, actor->body)) {
            tac2_body body = tac2_body_create(level->world, &desc);
            *actor = (Actor){.body = body, .sprite = sprite, .facing = 1};
            return actor;
        }
    }
    give_up("the level has more actors than MAX_ACTORS");
}

// A skin is a trigger: it reports what it touches, and blocks nothing.
void actor_add_skin(Game *game, Actor *actor, int layer) {
    tac2_collider_desc skin = {
        .shape = game->masks[actor->sprite], .layer = layer, .trigger = true};
    actor->skin = tac2_collider_create(game->level.world, actor->body, &skin);
    actor_show(game, actor, actor->sprite);
}

// Keeps the skin the same as what is drawn. A mask has its origin at its first pixel's corner, and
// is mirrored about that, so the offset that centres it is mirrored too.
void actor_show(Game *game, Actor *actor, int sprite) {
    tac2_world *world = game->level.world;
    tac2_vec corner = {-TILE / 2.0f * actor->facing, -TILE / 2.0f};
    actor->sprite = sprite;
    tac2_collider_set_shape(world, actor->skin, game->masks[sprite]);
    tac2_collider_set_scale(world, actor->skin, (tac2_vec){actor->facing, 1});
    tac2_collider_set_offset(world, actor->skin, (tac2_pose){.position = corner});
}

tac2_vec actor_position(const Game *game, const Actor *actor) {
    return tac2_body_get(game->level.world, actor->body).position;
}

tac_region sprite_region(int sprite) {
    return (tac_region){sprite % SHEET_COLUMNS * TILE, sprite / SHEET_COLUMNS * TILE, TILE, TILE};
}

static Actor *add_trigger(Game *game, tac2_body_desc desc, int sprite, tac2_shape shape) {
    Actor *actor = actor_add(game, desc, sprite);
    tac2_collider_desc zone = {.shape = shape, .layer = game->level.layers.things, .trigger = true};
    tac2_collider_create(game->level.world, actor->body, &zone);
    return actor;
}

static void spin(Game *game, Actor *coin) {
    static const int frames[] = {0, 0, 0, 1, 2, 1};
    coin->sprite = SPRITE_COIN + frames[game->level.frame / 6 % 6];
}

Actor *add_coin(Game *game, tac2_body_desc desc) {
    Actor *coin = add_trigger(game, desc, SPRITE_COIN, tac2_circle(6));
    coin->update = spin;
    game->level.coins_in_all++;
    return coin;
}

static void wave(Game *game, Actor *flag) {
    flag->sprite = SPRITE_FLAG + game->level.frame / 15 % 2;
}

// Its trigger is far taller than its sprite, so that it cannot be jumped over.
Actor *add_flag(Game *game, tac2_body_desc desc) {
    Actor *flag = add_trigger(game, desc, SPRITE_FLAG, tac2_box((tac2_vec){2, 12 * TILE}));
    flag->update = wave;
    return flag;
}

// A character pushes any dynamic body that it walks into, so this is all there is to a crate.
Actor *add_crate(Game *game, tac2_body_desc desc) {
    desc.type = TAC_DYNAMIC;
    Actor *crate = actor_add(game, desc, SPRITE_CRATE);
    tac2_collider_desc box = {.shape = tac2_box((tac2_vec){TILE, TILE}),
                              .layer = game->level.layers.crates};
    tac2_collider_create(game->level.world, crate->body, &box);
    return crate;
}
