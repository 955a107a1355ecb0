// A thousand characters that walk, turn and jump, on tiles and on a mesh, small and huge.
#include "levels.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { CHARACTERS = 1000, WARM_STEPS = 60, STEPS = 300, STOREY = 5 };

#define DT (1.0f / 60)

static void report_step(const char *level, int side, const char *what, double start) {
    char line[96];
    snprintf(line, sizeof line, "%s %d by %d: %s", level, side, side, what);
    levels_report(line, (levels_now() - start) / STEPS / CHARACTERS * 1e9, "ns each step");
}

// Storeys with walls at their ends. A rough one has a bump of two slopes now and then, and blocks.
static tac2_shape make_storeys(int side, bool rough) {
    tac_error error = {0};
    tac2_vec corners[] = {{0, 0}, {1, 0}, {1, 1}};
    tac2_tile_shape slope = {tac2_hull(&(tac2_hull_desc){corners, 3}, &error)};
    uint32_t *cells = levels_allocate((size_t)side * (size_t)side, sizeof *cells);
    for (int i = 0; i < side * side; i++) {
        int x = i % side, y = i / side;
        static const uint32_t bumps[16] = {0, 0, 1, 1 | TAC_TILE_FLIP_X, [10] = 2};
        bool whole = y % STOREY == 0 || x == 0 || x == side - 1;
        cells[i] = whole ? 2 : rough && y % STOREY == 1 ? bumps[x % 16] : 0;
    }
    tac2_tilemap_desc desc = {side, side, cells, .tiles = &(tac2_tile){&slope, 1}, .tile_count = 1};
    tac2_shape map = tac2_tilemap(&desc, &error);
    levels_check(&error, NULL);
    tac2_shape_release(&slope.shape);
    free(cells);
    return map;
}

// Each character changes its mind about once a second.
static void step_on_tiles(tac2_world *world, const tac2_body *characters, int step, bool jumps) {
    for (int i = step % 60; i < CHARACTERS; i += 60) {
        bool jump = jumps && tac2_character_get(world, characters[i], NULL, 0).on_floor &&
                    levels_random(0, 1) < 0.3f;
        tac2_body_set_velocity(world, characters[i],
                               (tac2_vec){levels_random(-6, 6), jump ? 7 : 0});
    }
    tac2_world_step(world, DT);
}

static void time_one_call(const tac2_world *world, const tac2_body *characters,
                          const tac2_shape *shape, int side) {
    static tac2_vec positions[CHARACTERS];
    for (int i = 0; i < CHARACTERS; i++)
        positions[i] = tac2_body_get(world, characters[i]).position;
    tac2_move_desc desc = {{0, -0.005f}, {0, 1}, {0, 0.3f}, {TAC_LAYER(0)}, true};
    double start = levels_now();
    for (int step = 0; step < STEPS; step++) {
        desc.motion.x = step % 120 < 60 ? 0.1f : -0.1f;
        for (int i = 0; i < CHARACTERS; i++)
            positions[i] =
                tac2_world_move(world, shape, (tac2_pose){positions[i]}, &desc, NULL, 0).position;
    }
    report_step("flat tiles", side, "the one call", start);
}

// The characters pass through each other, so that a small map differs in nothing but its size.
static void time_tiles(int side, bool rough) {
    tac2_world *world =
        tac2_world_create(&(tac2_world_desc){.gravity = {0, -20}, .on_error = levels_check});
    int layer = tac2_layer_add(world, "characters");
    tac2_layer_set_collides(world, layer, layer, false);
    tac2_shape map = make_storeys(side, rough);
    tac2_collider_create(world, tac2_body_create(world, NULL), &(tac2_collider_desc){map});
    tac2_shape capsule = tac2_capsule((tac2_vec){0, -0.5f}, (tac2_vec){0, 0.5f}, 0.4f);
    static tac2_body characters[CHARACTERS];
    for (int i = 0; i < CHARACTERS; i++) {
        float storey = floorf(levels_random(0, (float)side / STOREY - 1));
        tac2_vec position = {levels_random(2, (float)side - 2), storey * STOREY + 3};
        tac2_body_desc body = {TAC_CHARACTER, position, .gait.step_height = 0.3f};
        characters[i] = tac2_body_create(world, &body);
        tac2_collider_create(world, characters[i], &(tac2_collider_desc){capsule, .layer = layer});
    }
    double start = 0;
    for (int step = 0; step < WARM_STEPS + STEPS; step++) {
        start = step == WARM_STEPS ? levels_now() : start;
        step_on_tiles(world, characters, step, rough);
    }
    report_step(rough ? "rough tiles" : "flat tiles", side, "a body", start);
    if (!rough)
        time_one_call(world, characters, &capsule, side);
    tac2_world_destroy(world);
    tac2_shape_release(&map);
}

// Rolling hills of `side` by `side` squares, with a high rim.
static tac3_shape make_hills(uint32_t side) {
    uint32_t row = side + 1;
    tac3_vec *vertices = levels_allocate((size_t)row * row, sizeof *vertices);
    uint32_t *indices = levels_allocate((size_t)6 * side * side, sizeof *indices);
    size_t count = 0;
    for (uint32_t i = 0; i < row * row; i++) {
        uint32_t x = i % row, z = i / row;
        float height = sinf(0.4f * (float)x) * sinf(0.3f * (float)z);
        vertices[i] = (tac3_vec){(float)x, x % side && z % side ? height : 9, (float)z};
        uint32_t square[] = {i, i + row, i + 1, i + 1, i + row, i + row + 1};
        for (int k = 0; k < 6 && x < side && z < side; k++)
            indices[count++] = square[k];
    }
    tac_error error = {0};
    tac3_shape mesh =
        tac3_mesh(&(tac3_mesh_desc){vertices, (size_t)row * row, indices, count / 3}, &error);
    levels_check(&error, NULL);
    free(vertices);
    free(indices);
    return mesh;
}

static void step_on_mesh(tac3_world *world, const tac3_body *characters, int step) {
    for (int i = step % 60; i < CHARACTERS; i += 60) {
        bool jump = tac3_character_get(world, characters[i], NULL, 0).on_floor &&
                    levels_random(0, 1) < 0.3f;
        tac3_vec velocity = {levels_random(-5, 5), jump ? 7 : 0, levels_random(-5, 5)};
        tac3_body_set_velocity(world, characters[i], velocity);
    }
    tac3_world_step(world, DT);
}

static void time_mesh(int side, tac3_shape shape, const char *what) {
    tac3_world *world =
        tac3_world_create(&(tac3_world_desc){.gravity = {0, -20, 0}, .on_error = levels_check});
    int layer = tac3_layer_add(world, "characters");
    tac3_layer_set_collides(world, layer, layer, false);
    tac3_shape mesh = make_hills((uint32_t)side);
    tac3_collider_create(world, tac3_body_create(world, NULL), &(tac3_collider_desc){mesh});
    static tac3_body characters[CHARACTERS];
    for (int i = 0; i < CHARACTERS; i++) {
        tac3_vec position = {levels_random(2, (float)side - 2), 2,
                             levels_random(2, (float)side - 2)};
        tac3_body_desc body = {TAC_CHARACTER, position, .gait.step_height = 0.3f};
        characters[i] = tac3_body_create(world, &body);
        tac3_collider_create(world, characters[i], &(tac3_collider_desc){shape, .layer = layer});
    }
    double start = 0;
    for (int step = 0; step < WARM_STEPS + STEPS; step++) {
        start = step == WARM_STEPS ? levels_now() : start;
        step_on_mesh(world, characters, step);
    }
    report_step("mesh", side, what, start);
    tac3_world_destroy(world);
    tac3_shape_release(&mesh);
}

void bench_characters_on_tiles(void) {
    for (int rough = 0; rough < 2; rough++) {
        time_tiles(100, rough);
        time_tiles(1000, rough);
    }
}

void bench_characters_on_mesh(void) {
    tac3_shape capsule = tac3_capsule((tac3_vec){0, -0.5f, 0}, (tac3_vec){0, 0.5f, 0}, 0.4f);
    time_mesh(100, capsule, "a capsule");
    time_mesh(1000, capsule, "a capsule");
    time_mesh(1000, tac3_box((tac3_vec){0.8f, 1.8f, 0.8f}), "a box");
}
