// Layers, and the other rules on which colliders may report.
#include "world/world.h"

bool check_layer(const World *world, int layer, const char *name, tac_error *error) {
    return (layer >= 0 && layer < world->layer_count) ||
           tac_fail(error, TAC_ERROR_ARGUMENT, "%s is %d, but the world's layers are 0 to %d", name,
                    layer, world->layer_count - 1);
}

const char *TAC(layer_name)(const World *world, int layer) {
    if (!world || !check_layer(world, layer, "layer", NULL))
        return NULL;
    return layer == 0 ? "default" : world->layer_names[layer];
}

int TAC(layer_find)(const World *world, const char *name) {
    for (int layer = 0; world && name && layer < world->layer_count; layer++)
        if (strcmp(TAC(layer_name)(world, layer), name) == 0)
            return layer;
    return -1;
}

static bool add_layer(World *world, const char *name, tac_error *error) {
    if (!check_pointer(world, "world", error) || !check_pointer(name, "name", error))
        return false;
    if (!*name)
        return tac_fail(error, TAC_ERROR_ARGUMENT, "name is empty");
    if (world->layer_count == TAC_MAX_LAYERS)
        return tac_fail(error, TAC_ERROR_LIMIT,
                        "a world has at most %d layers, \"default\" among them", TAC_MAX_LAYERS);
    const char *copy = tac_pool_text(&world->memory, &world->tags, name);
    if (copy)
        world->layer_names[world->layer_count++] = copy;
    return check_memory(copy != NULL, error);
}

int TAC(layer_add)(World *world, const char *name) {
    tac_error error;
    if (TAC(layer_find)(world, name) < 0 && !add_layer(world, name, &error))
        refuse(world, __func__, &error);
    return TAC(layer_find)(world, name);
}

tac_status TAC(layer_set_collides)(World *world, int a, int b, bool collides) {
    tac_error error;
    if (!check_pointer(world, "world", &error) || !check_layer(world, a, "a", &error) ||
        !check_layer(world, b, "b", &error))
        return refuse(world, __func__, &error);
    if (((world->collides_with[a] & TAC_LAYER(b)) != 0) == collides)
        return TAC_OK;
    world->collides_with[a] ^= TAC_LAYER(b);
    world->collides_with[b] ^= a == b ? 0 : TAC_LAYER(a);
    for (uint32_t slot = 0; slot < world->solids.count; slot++) {
        int layer = world->solids.at[slot].layer;
        if ((layer == a || layer == b) && slot_lives(&world->collider_handles, slot))
            refresh_collider(world, slot);
    }
    return TAC_OK;
}

tac_layers TAC(layer_collides_with)(const World *world, int layer) {
    tac_error error;
    if (!check_pointer(world, "world", &error) || !check_layer(world, layer, "layer", &error))
        return refuse(world, __func__, &error), 0;
    return world->collides_with[layer];
}

tac_reason obstacle_between(const World *world, uint32_t a, uint32_t b) {
    const Solid *first = &world->solids.at[a], *second = &world->solids.at[b];
    if (!slot_lives(&world->collider_handles, a) || !slot_lives(&world->collider_handles, b))
        return TAC_REASON_REMOVED;
    if (first->body == second->body)
        return TAC_REASON_SAME_BODY;
    if (!is_enabled(world, first) || !is_enabled(world, second))
        return TAC_REASON_DISABLED;
    if (first->type == TAC_STATIC && second->type == TAC_STATIC)
        return TAC_REASON_BOTH_STATIC;
    if (bodies_excluded(world, first->body, second->body))
        return TAC_REASON_EXCLUDED;
    if (!(world->collides_with[first->layer] & TAC_LAYER(second->layer)))
        return TAC_REASON_LAYERS;
    return TAC_REASON_TOUCHING;
}
