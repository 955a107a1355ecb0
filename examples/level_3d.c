// How do I walk a 3D level? A character climbs a ramp of triangles, and slides along a wall.
// For an OBJ, STL or glTF file, call tac3_mesh_load() of <tactus/io.h> instead of tac3_mesh().
#include <math.h>
#include <stdio.h>
#include <tactus/tactus.h>

static void add_level(tac3_world *world) {
    // With y up: a floor to x = 2, a ramp to x = 6, and a terrace 2 high.
    tac3_vec vertices[] = {{-2, 0, -4}, {-2, 0, 4}, {2, 0, -4},  {2, 0, 4},
                           {6, 2, -4},  {6, 2, 4},  {20, 2, -4}, {20, 2, 4}};
    uint32_t indices[] = {0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5, 4, 5, 6, 6, 5, 7};
    tac3_shape ground = tac3_mesh(&(tac3_mesh_desc){vertices, 8, indices, 6}, NULL);
    tac3_shape wall = tac3_box_between((tac3_vec){-2, 0, 2}, (tac3_vec){20, 6, 3});

    tac3_body level = tac3_body_create(world, NULL);
    tac3_collider_create(world, level, &(tac3_collider_desc){.shape = ground});
    tac3_collider_create(world, level, &(tac3_collider_desc){.shape = wall});
    tac3_shape_release(&ground); // the collider has its own reference
}

int main(void) {
    tac3_world *world = tac3_world_create(&(tac3_world_desc){.gravity = {0, -10, 0}});
    add_level(world);

    // The body's origin is at its feet.
    tac3_body hero = tac3_body_create(world, &(tac3_body_desc){.type = TAC_CHARACTER});
    tac3_shape capsule = tac3_capsule((tac3_vec){0, 0.4f, 0}, (tac3_vec){0, 1.4f, 0}, 0.4f);
    tac3_collider_create(world, hero, &(tac3_collider_desc){.shape = capsule});

    tac3_body_set_velocity(world, hero, (tac3_vec){4, 0, 1});
    for (int frame = 0; frame < 180; frame++)
        tac3_world_step(world, 1.0f / 60);

    tac3_move move = tac3_character_get(world, hero, NULL, 0);
    tac3_vec at = move.position;
    printf("At (%.1f, %.1f, %.1f), on triangle %u.\n", at.x, at.y, at.z,
           (unsigned)move.floor.other.part);

    tac3_world_destroy(world);
    bool there = fabsf(at.x - 12) < 0.1f && fabsf(at.y - 2) < 0.02f && fabsf(at.z - 1.6f) < 0.02f;
    return there && move.on_floor && move.on_wall ? 0 : 1;
}
