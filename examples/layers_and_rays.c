// Who collides with whom, and what does a ray see? A guard looks at a thief through a window.
#include <stdio.h>
#include <tactus/tactus.h>

static tac2_body add(tac2_world *world, const char *name, tac_body_type type, float x, int layer) {
    tac2_body body =
        tac2_body_create(world, &(tac2_body_desc){.type = type, .position = {x, 0}, .name = name});
    tac2_collider_desc box = {.shape = tac2_box((tac2_vec){1, 2}), .layer = layer};
    tac2_collider_create(world, body, &box);
    return body;
}

int main(void) {
    tac2_world *world = tac2_world_create(NULL);
    int people = tac2_layer_add(world, "people"), walls = tac2_layer_add(world, "walls");
    int glass = tac2_layer_add(world, "glass"), ghosts = tac2_layer_add(world, "ghosts");
    tac2_body guard = add(world, "guard", TAC_KINEMATIC, 0, people);
    tac2_body window = add(world, "window", TAC_STATIC, 3, glass);
    tac2_body thief = add(world, "thief", TAC_KINEMATIC, 6, people);
    tac2_body wall = add(world, "wall", TAC_STATIC, 9, walls);
    tac2_body ghost = add(world, "ghost", TAC_KINEMATIC, 9, ghosts);

    // The matrix says which layers give events. When one does not come, ask why.
    tac2_layer_set_collides(world, ghosts, walls, false);
    tac_explanation why = tac2_world_explain(world, ghost, wall);
    puts(why.message);

    // A ray goes by its own filter instead. It starts inside the guard, so it ignores him.
    tac2_ray ahead = {.origin = {0, 0}, .direction = {1, 0}};
    tac2_filter anything = {.ignore = &guard, .ignore_count = 1}, opaque = anything;
    opaque.layers = TAC_LAYER(people) | TAC_LAYER(walls);
    tac2_hit shot = tac2_world_raycast(world, ahead, anything);
    tac2_hit look = tac2_world_raycast(world, ahead, opaque);
    printf("A shot hits the %s at %g. A look finds the %s at %g.\n",
           tac2_body_get(world, shot.other.body).name, shot.distance,
           tac2_body_get(world, look.other.body).name, look.distance);

    tac2_world_destroy(world);
    bool right = shot.other.body.id == window.id && look.other.body.id == thief.id;
    return right && look.distance == 5.5f && why.reason == TAC_REASON_LAYERS ? 0 : 1;
}
