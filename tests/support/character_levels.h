// Random levels of every kind, each a closed room from the origin to ROOM on each axis.
#ifndef TACTUS_TESTS_CHARACTER_LEVELS_H
#define TACTUS_TESTS_CHARACTER_LEVELS_H

#include "support/characters.h"

enum { ROOM = DIM == 2 ? 24 : 12, ROOM_DEPTH = DIM == 2 ? 1 : ROOM };

// The colliders of a level go on one body, at one scale.
typedef struct {
    World *world;
    BodyHandle body;
    Vec scale; // its y is negative if y points down
} Level;

static inline Vec in_level(const Level *level, Vec v) {
    return vec_xyz(v.x * level->scale.x, v.y * level->scale.y,
                   coordinate_of(v, DIM - 1) * level->scale.x);
}

static inline void add_to_level(const Level *level, ColliderDesc desc) {
    EXPECT(desc.shape.kind != TAC_SHAPE_NONE);
    desc.scale = level->scale;
    desc.offset.position = in_level(level, desc.offset.position);
    desc.one_way = in_level(level, desc.one_way);
    TAC(collider_create)(level->world, level->body, &desc);
    TAC(shape_release)(&desc.shape);
}

// Whether a cell of a room with `side` cells on a side is in a wall.
static inline bool is_rim(int cell, int side) {
    for (int k = 0; k < DIM; k++, cell /= side)
        if (cell % side == 0 || cell % side == side - 1)
            return true;
    return false;
}

static inline bool random_cell(int cell) {
    return is_rim(cell, ROOM) || one_in(cell / ROOM % ROOM == 1 ? 3 : 6 * DIM);
}

// Walls a hundredth of a unit thick.
static inline void add_thin_walls(const Level *level) {
    for (int side = 0; side < 2 * DIM; side++) {
        float low[3] = {0}, high[3] = {ROOM, ROOM, ROOM};
        low[side / 2] = side % 2 ? ROOM - 0.01f : 0;
        high[side / 2] = side % 2 ? ROOM : 0.01f;
        add_to_level(level, (ColliderDesc){TAC(box_between)(vec_from(low), vec_from(high))});
    }
}

static inline void build_boxes(const Level *level) {
    for (int cell = 0; cell < ROOM * ROOM * ROOM_DEPTH; cell++) {
        int x = cell % ROOM, y = cell / ROOM % ROOM, z = cell / ROOM / ROOM;
        Vec low = vec_xyz((float)x, (float)y, (float)z);
        Vec size = vec_xyz(1, y == 1 && one_in(2) ? 0.25f : 1, 1);
        if (y == 0 || (!is_rim(cell, ROOM) && random_cell(cell)))
            add_to_level(level, (ColliderDesc){TAC(box_between)(xy(0, 0), size), {low}});
    }
    add_thin_walls(level);
}

static inline void add_clutter(const Level *level) {
    for (int i = 0; i < 8; i++) {
        Pose pose = {random_vec_between(0, ROOM), random_rotation()};
        pose.position.y /= 3;
        add_to_level(level, (ColliderDesc){random_shape(1.5f), pose});
    }
}

static inline void add_ledges(const Level *level, int layer) {
    for (int i = 0; i < 6; i++) {
        Pose pose = {random_vec_between(1, ROOM - 1), about_z(one_in(2) ? 0 : 0.3f)};
        pose.position.y /= 2;
        add_to_level(level, (ColliderDesc){TAC(box)(vec_xyz(4, 0.2f, 4)), pose, .layer = layer,
                                           .one_way = xy(0, 1)});
    }
}

#if DIM == 2
// Round hills and holes, in pixels an eighth of a unit wide.
static inline void build_mask(const Level *level) {
    enum { SIDE = 8 * ROOM };
    static uint8_t alpha[SIDE * SIDE];
    float phase = random_float(0, 6), swell = random_float(2, 25);
    for (int i = 0; i < SIDE * SIDE; i++) {
        int column = i % SIDE, row = i / SIDE;
        float x = (float)column, y = (float)row;
        bool solid =
            y < 30 + swell * sinf(x / 14 + phase) || sinf(x / 9) * sinf(y / 7 + phase) > 0.8f;
        alpha[i] = solid || is_rim(i, SIDE) ? 255 : 0;
    }
    add_to_level(level, (ColliderDesc){tac2_mask(&(tac_image){alpha, SIDE, SIDE, TAC_PIXELS_ALPHA},
                                                 &(tac_mask_options){.cell_size = 0.125f}, NULL)});
}

// Whole tiles, slopes of 45 and 27 degrees and half tiles, flipped every way.
static inline void build_tiles(const Level *level) {
    tac2_tile_shape shapes[] = {{hull_around((Vec[]){{0, 0}, {1, 0}, {1, 1}}, 3, 0)},
                                {hull_around((Vec[]){{0, 0}, {1, 0}, {1, 0.5f}}, 3, 0)},
                                {tac2_box_between(xy(0, 0), xy(1, 0.5f))}};
    tac2_tile tiles[] = {{&shapes[0], 1}, {&shapes[1], 1}, {&shapes[2], 1}};
    uint32_t cells[ROOM * ROOM];
    for (int i = 0; i < ROOM * ROOM; i++) {
        uint32_t tile = (uint32_t)(1 + random_below(4)) | (uint32_t)random_below(8) << 29;
        cells[i] = is_rim(i, ROOM) ? 4 : random_cell(i) || i < 2 * ROOM ? tile : 0;
    }
    tac2_tilemap_desc desc = {ROOM, ROOM, cells, .tiles = tiles, .tile_count = 3};
    add_to_level(level, (ColliderDesc){tac2_tilemap(&desc, NULL)});
    for (int i = 0; i < 3; i++)
        tac2_shape_release(&shapes[i].shape);
}

enum { SKYLINE = 2 * ROOM + 3 };

// Jagged ground, and then two corners at `closing_y`.
static inline void draw_skyline(Vec points[SKYLINE], float closing_y) {
    float roughness = random_float(0.1f, 1.5f), y = 3;
    for (int i = 0; i <= 2 * ROOM; i++) {
        y = one_in(3) ? y : fminf(fmaxf(y + random_float(-roughness, roughness), 0.5f), 7);
        points[i] = xy((float)i / 2, y);
    }
    points[SKYLINE - 2] = xy(ROOM, closing_y);
    points[SKYLINE - 1] = xy(0, closing_y);
}

static inline void build_polygon(const Level *level) {
    Vec points[SKYLINE];
    draw_skyline(points, 0);
    add_to_level(level, (ColliderDesc){tac2_polygon(&(tac2_polygon_desc){points, SKYLINE}, NULL)});
    add_thin_walls(level);
}

static inline void build_chain(const Level *level) {
    Vec points[SKYLINE];
    draw_skyline(points, ROOM);
    add_to_level(level,
                 (ColliderDesc){tac2_chain(&(tac2_chain_desc){points, SKYLINE, true}, NULL)});
}

static inline void build_gentle_ground(const Level *level) {
    Vec points[SKYLINE];
    draw_skyline(points, 0);
    for (int i = 0; i <= 2 * ROOM; i++)
        points[i].y = one_in(3) ? 1 : random_float(1, 1.3f);
    Shape shape = one_in(2) ? tac2_polygon(&(tac2_polygon_desc){points, SKYLINE}, NULL)
                            : tac2_chain(&(tac2_chain_desc){points, SKYLINE}, NULL);
    add_to_level(level, (ColliderDesc){shape});
}

static void (*const level_builders[])(const Level *) = {build_boxes, build_mask, build_tiles,
                                                        build_polygon, build_chain};
#else
static inline void build_voxels(const Level *level) {
    uint8_t cells[ROOM * ROOM * ROOM];
    for (int i = 0; i < LENGTH(cells); i++)
        cells[i] = random_cell(i);
    tac3_voxels_desc desc = {ROOM, ROOM, ROOM, cells};
    add_to_level(level, (ColliderDesc){tac3_voxels(&desc, NULL)});
}

enum { SAMPLES = ROOM + 1 };

static inline void add_heightfield(const Level *level, float roughness) {
    float heights[SAMPLES * SAMPLES];
    for (int i = 0; i < LENGTH(heights); i++)
        heights[i] = one_in(3) ? 1 : 1 + random_float(0, roughness);
    tac3_heightfield_desc desc = {heights, SAMPLES, SAMPLES};
    add_to_level(level, (ColliderDesc){tac3_heightfield(&desc, NULL)});
}

static inline void build_gentle_ground(const Level *level) {
    add_heightfield(level, one_in(2) ? 0.01f : 0.6f);
}

static inline void build_heightfield(const Level *level) {
    add_heightfield(level, random_float(0.1f, 2.5f));
    add_thin_walls(level);
}

// A crumpled sheet, whose rim is drawn up into walls, under a lid.
static inline void build_mesh(const Level *level) {
    enum { LAST = SAMPLES * SAMPLES - 1 };
    Vec vertices[SAMPLES * SAMPLES];
    uint32_t indices[6 * ROOM * ROOM + 6] = {0, ROOM, LAST, 0, LAST, LAST - ROOM}, count = 6;
    float roughness = random_float(0.1f, 2);
    for (uint32_t i = 0; i <= LAST; i++) {
        uint32_t x = i % SAMPLES, z = i / SAMPLES;
        vertices[i] = (Vec){(float)x, ROOM, (float)z};
        if (x % ROOM != 0 && z % ROOM != 0)
            vertices[i] = (Vec){(float)x + random_float(-0.3f, 0.3f),
                                one_in(3) ? 1 : 1 + random_float(0, roughness),
                                (float)z + random_float(-0.3f, 0.3f)};
        uint32_t quad[] = {i, i + SAMPLES, i + 1, i + 1, i + SAMPLES, i + SAMPLES + 1};
        for (int k = 0; k < 6 && x < ROOM && z < ROOM; k++)
            indices[count++] = quad[k];
    }
    tac3_mesh_desc desc = {vertices, LAST + 1, indices, count / 3};
    add_to_level(level, (ColliderDesc){tac3_mesh(&desc, NULL)});
}

static void (*const level_builders[])(const Level *) = {build_boxes, build_voxels,
                                                        build_heightfield, build_mesh};
#endif

#endif
