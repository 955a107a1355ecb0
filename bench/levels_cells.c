// Turned masks against each other and against convex shapes, and what queries and edits cost on
// small and on huge shapes of cells.
#include "levels.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SPRITE = 100, PAIRS = 5000, QUERIES = 20000 };

static void report_each(const char *subject, const char *what, double start, int count) {
    char line[96];
    double each = (levels_now() - start) / count * 1e9;
    snprintf(line, sizeof line, "%s: %s", subject, what);
    levels_report(line, each, "ns");
}

// A rock with this many lobes.
static tac2_shape make_sprite(float lobes) {
    static uint8_t alpha[SPRITE][SPRITE];
    for (int row = 0; row < SPRITE; row++) {
        for (int column = 0; column < SPRITE; column++) {
            float x = (float)column - SPRITE / 2.0f, y = (float)row - SPRITE / 2.0f;
            float rim = SPRITE * (0.42f + 0.07f * sinf(lobes * atan2f(y, x)));
            alpha[row][column] = hypotf(x, y) < rim ? 255 : 0;
        }
    }
    tac_error error = {0};
    tac2_shape mask =
        tac2_mask(&(tac_image){alpha, SPRITE, SPRITE, TAC_PIXELS_ALPHA}, NULL, &error);
    levels_check(&error, NULL);
    return mask;
}

// Turns a shape at random, with its `centre` at a random place `away` from that of a sprite.
static tac2_pose pose_near_sprite(float centre, float away) {
    float angle = levels_random(0, 6.2832f), bearing = levels_random(0, 6.2832f);
    float c = cosf(angle), s = sinf(angle);
    return (tac2_pose){{SPRITE / 2.0f + away * cosf(bearing) - centre * (c - s),
                        SPRITE / 2.0f + away * sinf(bearing) - centre * (s + c)},
                       {c, s}};
}

// The shapes are up to 15 pixels apart, or about as deep in each other.
static void time_pairs(const char *name, const tac2_shape *shape, float centre, float radius,
                       const tac2_shape *sprite) {
    static tac2_pose poses[PAIRS];
    for (int i = 0; i < PAIRS; i++)
        poses[i] = pose_near_sprite(centre, 0.45f * SPRITE + radius + levels_random(-15, 15));
    tac_error error = {0};
    int overlaps = 0;
    double start = levels_now();
    for (int i = 0; i < PAIRS; i++)
        if (tac2_overlap(shape, poses[i], sprite, (tac2_pose){0}, &error))
            poses[overlaps++] = poses[i];
    report_each(name, "overlap", start, PAIRS);
    start = levels_now();
    for (int i = 0; i < overlaps; i++)
        tac2_collide(shape, poses[i], sprite, (tac2_pose){0}, &error);
    report_each(name, "contact", start, overlaps);
    levels_check(&error, NULL);
}

void bench_turned_masks(void) {
    tac2_shape a = make_sprite(3), b = make_sprite(5);
    tac2_shape larger = tac2_shape_scaled(a, (tac2_vec){-1.5f, -1.5f});
    tac2_shape box = tac2_box((tac2_vec){40, 40}), circle = tac2_circle(20);
    tac2_shape capsule = tac2_capsule((tac2_vec){-10, 0}, (tac2_vec){10, 0}, 15);
    time_pairs("100-pixel masks", &a, SPRITE / 2.0f, 0.42f * SPRITE, &b);
    time_pairs("the same, one scaled", &larger, -0.75f * SPRITE, 0.63f * SPRITE, &b);
    time_pairs("box and mask", &box, 0, 22, &b);
    time_pairs("circle and mask", &circle, 0, 20, &b);
    time_pairs("capsule and mask", &capsule, 0, 20, &b);
    tac2_shape_release(&a);
    tac2_shape_release(&b);
}

// Rolling ground, halfway up a shape that is `side` cells high.
static float ground_at(int side, float x, float z) {
    return (float)side / 2 + 6 * sinf(x / 16) * cosf(z / 12) + 2 * sinf(x / 3 + z / 5);
}

static tac2_shape make_ground(bool as_mask, int side) {
    size_t count = (size_t)side * (size_t)side;
    uint32_t *cells = levels_allocate(count, sizeof *cells);
    for (int x = 0; x < side; x++)
        for (int y = (int)ground_at(side, (float)x, 0); y >= 0; y--)
            cells[(size_t)y * (size_t)side + (size_t)x] = as_mask ? UINT32_MAX : 1;
    tac_error error = {0};
    tac2_shape shape = as_mask ? tac2_mask(&(tac_image){cells, side, side}, NULL, &error)
                               : tac2_tilemap(&(tac2_tilemap_desc){side, side, cells}, &error);
    levels_check(&error, NULL);
    free(cells);
    return shape;
}

static void time_ground(const char *name, bool as_mask, int side) {
    static tac2_ray rays[QUERIES];
    for (int i = 0; i < QUERIES; i++) {
        float x = levels_random(0, (float)side), y = ground_at(side, x, 0) + levels_random(0, 3);
        rays[i] = (tac2_ray){{x, y}, {levels_random(-1, 1), levels_random(-0.5f, 0.5f)}, 30};
    }
    tac2_shape ground = make_ground(as_mask, side), hero = tac2_box((tac2_vec){1, 2});
    tac2_shape brush = tac2_circle(4);
    tac_error error = {0};
    double start = levels_now();
    for (int i = 0; i < QUERIES; i++)
        tac2_raycast(rays[i], &ground, (tac2_pose){0}, &error);
    report_each(name, "ray", start, QUERIES);
    start = levels_now();
    for (int i = 0; i < QUERIES; i++)
        tac2_overlap(&hero, (tac2_pose){rays[i].origin}, &ground, (tac2_pose){0}, &error);
    report_each(name, "overlap", start, QUERIES);
    start = levels_now();
    for (int i = 0; i < QUERIES; i++)
        tac2_shape_paint(&ground, &brush, (tac2_pose){rays[i].origin}, (uint32_t)i % 2, &error);
    report_each(name, "edit of radius 4", start, QUERIES);
    levels_check(&error, NULL);
    tac2_shape_release(&ground);
}

enum { VOXELS_HIGH = 64 };

static tac3_shape make_voxels(int side) {
    size_t slice = (size_t)side * VOXELS_HIGH;
    uint8_t *cells = levels_allocate(slice, (size_t)side);
    for (int z = 0; z < side; z++)
        for (int x = 0; x < side; x++)
            for (int y = (int)ground_at(VOXELS_HIGH, (float)x, (float)z); y >= 0; y--)
                cells[(size_t)z * slice + (size_t)(y * side + x)] = 1;
    tac_error error = {0};
    tac3_shape shape = tac3_voxels(&(tac3_voxels_desc){side, VOXELS_HIGH, side, cells}, &error);
    levels_check(&error, NULL);
    free(cells);
    return shape;
}

static void time_voxels(const char *name, int side) {
    static tac3_ray rays[QUERIES];
    for (int i = 0; i < QUERIES; i++) {
        float x = levels_random(0, (float)side), z = levels_random(0, (float)side);
        float y = ground_at(VOXELS_HIGH, x, z) + levels_random(0, 3),
              turn = levels_random(0, 6.28f);
        rays[i] = (tac3_ray){{x, y, z}, {cosf(turn), levels_random(-0.5f, 0.5f), sinf(turn)}, 30};
    }
    tac3_shape ground = make_voxels(side), hero = tac3_box((tac3_vec){1, 2, 1});
    tac3_shape brush = tac3_sphere(4);
    tac_error error = {0};
    double start = levels_now();
    for (int i = 0; i < QUERIES; i++)
        tac3_raycast(rays[i], &ground, (tac3_pose){0}, &error);
    report_each(name, "ray", start, QUERIES);
    start = levels_now();
    for (int i = 0; i < QUERIES; i++)
        tac3_overlap(&hero, (tac3_pose){rays[i].origin}, &ground, (tac3_pose){0}, &error);
    report_each(name, "overlap", start, QUERIES);
    start = levels_now();
    for (int i = 0; i < QUERIES / 4; i++)
        tac3_shape_paint(&ground, &brush, (tac3_pose){rays[i].origin}, (uint32_t)i % 2, &error);
    report_each(name, "edit of radius 4", start, QUERIES / 4);
    levels_check(&error, NULL);
    tac3_shape_release(&ground);
}

void bench_cell_queries(void) {
    time_ground("100 by 100 tiles", false, 100);
    time_ground("4,000 by 4,000 tiles", false, 4000);
    time_ground("100 by 100 pixels", true, 100);
    time_ground("4,000 by 4,000 pixels", true, 4000);
    time_voxels("64 by 64 by 64 voxels", 64);
    time_voxels("1,000 by 64 by 1,000 voxels", 1000);
}
