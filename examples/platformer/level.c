// Making a world from the Tiled map: its layers, its ground and its actors.
#include "game.h"

#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

// With this as `on_error`, no other call on the world needs checking.
static void stop(const tac_error *error, void *context) {
    (void)context;
    give_up(error->message);
}

static Layers add_layers(tac2_world *world) {
    Layers on;
    on.ground = tac2_layer_add(world, "ground");
    on.ledges = tac2_layer_add(world, "ledges");
    on.crates = tac2_layer_add(world, "crates");
    on.feet = tac2_layer_add(world, "feet");
    on.skin = tac2_layer_add(world, "skin");
    on.things = tac2_layer_add(world, "things");
    on.bolts = tac2_layer_add(world, "bolts");

    // A new layer collides with all, so part every pair, and then join those that matter.
    for (int a = 0; tac2_layer_name(world, a); a++)
        for (int b = 0; b <= a; b++)
            tac2_layer_set_collides(world, a, b, false);
    const int pairs[][2] = {
        {on.feet, on.ground},   {on.feet, on.ledges},   {on.feet, on.crates},
        {on.crates, on.ground}, {on.crates, on.ledges}, {on.crates, on.crates},
        {on.skin, on.things},   {on.skin, on.bolts},    {on.bolts, on.ground},
        {on.bolts, on.crates},
    };
    for (size_t i = 0; i < COUNT(pairs); i++)
        tac2_layer_set_collides(world, pairs[i][0], pairs[i][1], true);
    return on;
}

// Each of the map's layers becomes a static body. Two of them are not plain ground.
static bool adjust_collider(const tac_tiled_layer *layer, const tac_tiled_object *object,
                            tac2_collider_desc *collider, void *context) {
    (void)object;
    const Layers *on = context;
    if (strcmp(layer->name, "Ledges") == 0) {
        collider->layer = on->ledges;
        collider->one_way = (tac2_vec){0, -1};
    } else if (strcmp(layer->name, "Water") == 0) {
        collider->layer = on->things;
        collider->trigger = true;
    }
    return true;
}

static void add_ground(Game *game) {
    const char *solid[] = {"Ground", "Walls", "Ledges", "Water"};
    tac_tiled_add_desc desc = {.solid = solid,
                               .solid_count = COUNT(solid),
                               .layer = game->level.layers.ground,
                               .on_collider = adjust_collider,
                               .context = &game->level.layers};
    tac_error error = {0};
    if (tac_tiled_add(game->map, game->level.world, &desc, NULL, &error) != TAC_OK)
        give_up(error.message);
}

// An object's class chooses its actor, and becomes its tag. The tileset aligns objects by their
// centres, as the bodies are.
static void add_actor(Game *game, const tac_tiled_object *object) {
    static const struct {
        const char *tag;
        Actor *(*add)(Game *game, tac2_body_desc desc);
    } kinds[] = {{"Hero", add_hero},      {"Coin", add_coin},   {"Crate", add_crate},
                 {"Flag", add_flag},      {"Slime", add_slime}, {"Spikes", add_spikes},
                 {"Watcher", add_watcher}};
    for (size_t i = 0; i < COUNT(kinds); i++) {
        if (strcmp(object->class_name, kinds[i].tag) == 0) {
            tac2_body_desc desc = {.position = object->position, .tag = object->class_name};
            kinds[i].add(game, desc)->facing = object->tile & TAC_TILE_FLIP_X ? -1 : 1;
        }
    }
}

void level_start(Game *game) {
    tac2_world_destroy(game->level.world);
    tac2_world *world =
        tac2_world_create(&(tac2_world_desc){.unit = TILE, .gravity = {0, 900}, .on_error = stop});
    game->level = (Level){.world = world, .layers = add_layers(world)};
    add_ground(game);

    tac_tiled_info map = tac_tiled_get(game->map);
    for (const tac_tiled_layer *layer = map.layers; layer < map.layers + map.layer_count; layer++)
        for (size_t i = 0; layer->objects && i < layer->count; i++)
            add_actor(game, &layer->objects[i]);
    if (!game->level.hero)
        give_up("level.tmx has no object of the class Hero");
}
