// Spikes, slimes and the watcher. Each hurts only where its pixels meet the hero's.
#include "game.h"

#include <math.h>

static const float slime_speed = 24, bolt_speed = 130, range_of_sight = 13 * TILE;

enum { FRAMES_TO_AIM = 40 };

Actor *add_spikes(Game *game, tac2_body_desc desc) {
    Actor *spikes = actor_add(game, desc, SPRITE_SPIKES);
    actor_add_skin(game, spikes, game->level.layers.things);
    return spikes;
}

// Nothing stops a kinematic body, so a slime feels its way: it turns at a wall or a drop.
static void patrol(Game *game, Actor *slime) {
    const Level *level = &game->level;
    tac2_vec at = actor_position(game, slime);
    tac2_ray feeler = {{at.x + slime->facing * TILE / 2, at.y}, {0, 1}, .max_distance = TILE};
    tac2_filter solid = {TAC_LAYER(level->layers.ground) | TAC_LAYER(level->layers.crates)};
    tac2_hit floor = tac2_world_raycast(level->world, feeler, solid);
    if (!floor.hit || fabsf(floor.distance - TILE / 2.0f) > 1)
        slime->facing = -slime->facing;
    tac2_body_set_velocity(level->world, slime->body, (tac2_vec){slime->facing * slime_speed, 0});
    actor_show(game, slime, SPRITE_SLIME + level->frame / 20 % 2);
}

Actor *add_slime(Game *game, tac2_body_desc desc) {
    desc.type = TAC_KINEMATIC;
    Actor *slime = actor_add(game, desc, SPRITE_SLIME);
    slime->update = patrol;
    actor_add_skin(game, slime, game->level.layers.things);
    return slime;
}

static void burst(tac2_world *world, const tac2_event *event, void *context) {
    (void)context;
    if (tac2_body_exists(world, event->self.body)) // it may hit two things in one step
        tac2_body_destroy(world, event->self.body);
}

static void shoot(Game *game, const Actor *watcher, tac2_ray aim) {
    tac2_world *world = game->level.world;
    float scale = bolt_speed / aim.max_distance;
    tac2_body_desc desc = {.type = TAC_KINEMATIC,
                           .position = aim.origin,
                           .velocity = {aim.direction.x * scale, aim.direction.y * scale},
                           .tag = "Bolt"};
    Actor *bolt = actor_add(game, desc, SPRITE_BOLT);
    actor_add_skin(game, bolt, game->level.layers.bolts);
    tac2_body_set_excluded(world, bolt->body, watcher->body, true); // it starts inside the watcher
    tac2_body_listen(world, bolt->body, TAC_TRIGGER_ENTER, burst, NULL);
}

// The ground and crates hide the hero. Ledges do not, since their layer is not in the filter.
static void watch(Game *game, Actor *watcher) {
    const Level *level = &game->level;
    tac2_vec eye = actor_position(game, watcher), hero = actor_position(game, level->hero);
    tac2_vec way = {hero.x - eye.x, hero.y - eye.y};
    tac2_ray sight = {eye, way, .max_distance = sqrtf(way.x * way.x + way.y * way.y)};
    tac2_filter opaque = {TAC_LAYER(level->layers.ground) | TAC_LAYER(level->layers.crates),
                          .ignore = &watcher->body, .ignore_count = 1};
    bool sees = level->state == PLAYING && sight.max_distance < range_of_sight &&
                !tac2_world_raycast_any(level->world, sight, opaque);

    watcher->sprite = sees ? SPRITE_WATCHER_GLARES : SPRITE_WATCHER;
    watcher->timer = sees ? watcher->timer + 1 : 0;
    if (watcher->timer == FRAMES_TO_AIM) {
        shoot(game, watcher, sight);
        watcher->timer = 0;
    }
}

// A block of the wall, with an eye in it.
Actor *add_watcher(Game *game, tac2_body_desc desc) {
    Actor *watcher = actor_add(game, desc, SPRITE_WATCHER);
    watcher->update = watch;
    tac2_collider_desc block = {.shape = tac2_box((tac2_vec){TILE, TILE}),
                                .layer = game->level.layers.ground};
    tac2_collider_create(game->level.world, watcher->body, &block);
    return watcher;
}
