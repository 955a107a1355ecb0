// Shapes of every concave kind, each with a list of convex shapes that make up the same thing. The
// convex tests have oracles of their own, so trying every one of those is an oracle for these.
#ifndef TACTUS_TESTS_CONCAVES_H
#define TACTUS_TESTS_CONCAVES_H

#include "support/oracle.h"

enum { MAX_CONVEXES = 100, GRID_SIDE = DIM == 2 ? 7 : 4 };

typedef struct {
    Shape shape;
    Shape convexes[MAX_CONVEXES];
    uint32_t parts[MAX_CONVEXES];
    int count;
} Compound;

#if DIM == 2
static const tac_shape_kind concave_kinds[] = {TAC_SHAPE_MASK, TAC_SHAPE_TILEMAP, TAC_SHAPE_POLYGON,
                                               TAC_SHAPE_CHAIN};
#else
static const tac_shape_kind concave_kinds[] = {TAC_SHAPE_VOXELS, TAC_SHAPE_MESH,
                                               TAC_SHAPE_HEIGHTFIELD};
#endif

enum { CONCAVE_KINDS = sizeof concave_kinds / sizeof *concave_kinds };

static inline bool is_grid_kind(tac_shape_kind kind) {
    return kind == TAC_SHAPE_MASK || kind == TAC_SHAPE_TILEMAP || kind == TAC_SHAPE_VOXELS;
}

static inline bool is_surface_kind(tac_shape_kind kind) {
    return kind == TAC_SHAPE_CHAIN || kind == TAC_SHAPE_MESH || kind == TAC_SHAPE_HEIGHTFIELD;
}

static inline void add_convex(Compound *compound, Shape convex, int part) {
    if (!compound) {
        TAC(shape_release)(&convex);
        return;
    }
    EXPECT(compound->count < MAX_CONVEXES);
    compound->parts[compound->count] = (uint32_t)part;
    compound->convexes[compound->count++] = convex;
}

static inline Shape checked(Shape shape) {
    EXPECT(TAC(shape_check)(&shape, NULL));
    return shape;
}

#if DIM == 2
// `cells` has `side` on each axis.
static inline Shape grid_of(tac_shape_kind kind, const uint8_t *cells, int side) {
    if (kind == TAC_SHAPE_MASK)
        return checked(tac2_mask(&(tac_image){cells, side, side, TAC_PIXELS_ALPHA},
                                 &(tac_mask_options){.threshold = 1}, NULL));
    Shape map = tac2_tilemap(&(tac2_tilemap_desc){side, side}, NULL);
    for (int i = 0; i < side * side; i++)
        tac2_shape_fill(&map, (tac2_coords){{i % side, i / side}}, (tac2_coords){{1, 1}}, cells[i],
                        NULL);
    return checked(map);
}

// Ground with `side` samples a unit apart. A polygon goes down to y = 0. `list` may be null.
static inline Shape terrain_of(tac_shape_kind kind, const float *heights, int side,
                               Compound *list) {
    Vec points[MAX_CONVEXES];
    for (int i = 0; i < side; i++)
        points[i] = (Vec){(float)i, heights[i]};
    for (int i = 0; i + 1 < side && list; i++) {
        const Vec corners[] = {points[i], points[i + 1], {(float)i + 1, 0}, {(float)i, 0}};
        add_convex(list, hull_around(corners, kind == TAC_SHAPE_CHAIN ? 2 : 4, 0), i);
    }
    if (kind == TAC_SHAPE_CHAIN)
        return checked(tac2_chain(&(tac2_chain_desc){points, (size_t)side}, NULL));
    points[side] = (Vec){(float)side - 1, 0};
    points[side + 1] = (Vec){0, 0};
    return checked(tac2_polygon(&(tac2_polygon_desc){points, (size_t)side + 2}, NULL));
}
#else
static inline Shape grid_of(tac_shape_kind kind, const uint8_t *cells, int side) {
    (void)kind;
    return checked(tac3_voxels(&(tac3_voxels_desc){side, side, side, cells}, NULL));
}

static inline Shape terrain_of(tac_shape_kind kind, const float *heights, int side,
                               Compound *list) {
    enum { MOST = 41 * 41 };
    static Vec points[MOST];
    static uint32_t indices[6 * MOST];
    size_t count = 0;
    for (int z = 0, i = 0; z < side; z++) {
        for (int x = 0; x < side; x++, i++) {
            points[i] = (Vec){(float)x, heights[i], (float)z};
            const int corners[] = {i, i + side, i + 1, i + 1, i + side, i + side + 1};
            for (int k = 0; k < 6 && x + 1 < side && z + 1 < side; k++)
                indices[count++] = (uint32_t)corners[k];
        }
    }
    for (size_t i = 0; i < count && list; i += 3) {
        const Vec corners[] = {points[indices[i]], points[indices[i + 1]], points[indices[i + 2]]};
        add_convex(list, hull_around(corners, 3, 0), (int)i / 3);
    }
    if (kind == TAC_SHAPE_HEIGHTFIELD)
        return checked(tac3_heightfield(&(tac3_heightfield_desc){heights, side, side}, NULL));
    return checked(
        tac3_mesh(&(tac3_mesh_desc){points, (size_t)(side * side), indices, count / 3}, NULL));
}
#endif

static inline int cells_in(int side, int dimensions) {
    return dimensions == 1 ? side : dimensions == 2 ? side * side : side * side * side;
}

static inline Vec corner_of_cell(int cell, int side, float offset) {
    int x = cell % side, y = cell / side % side, z = cell / side / side;
    return vec_xyz((float)x + offset, (float)y + offset, (float)z + offset);
}

static inline void scale_compound(Compound *compound, Vec scale) {
    compound->shape = TAC(shape_scaled)(compound->shape, scale);
    for (int i = 0; i < compound->count; i++)
        compound->convexes[i] = TAC(shape_scaled)(compound->convexes[i], scale);
}

// About `size` across, from its origin on; stretched, and maybe mirrored.
static inline Compound random_compound(tac_shape_kind kind, float size) {
    Compound made = {0};
    uint8_t cells[MAX_CONVEXES];
    float heights[MAX_CONVEXES], scale[DIM];
    for (int i = 0; i < cells_in(GRID_SIDE, DIM); i++) {
        cells[i] = i == 0 || one_in(2);
        heights[i] = random_float(0.5f, GRID_SIDE);
        if (cells[i] && is_grid_kind(kind))
            add_convex(
                &made,
                TAC(box_between)(corner_of_cell(i, GRID_SIDE, 0), corner_of_cell(i, GRID_SIDE, 1)),
                i);
    }
    made.shape = is_grid_kind(kind) ? grid_of(kind, cells, GRID_SIDE)
                                    : terrain_of(kind, heights, GRID_SIDE, &made);
    for (int k = 0; k < DIM; k++) {
        scale[k] = random_float(0.7f, 1.3f) * size / GRID_SIDE;
        scale[k] *= one_in(4) ? -1 : 1;
    }
    scale_compound(&made, vec_from(scale));
    return made;
}

// Takes over the reference.
static inline Compound compound_of_convex(Shape convex) {
    TAC(shape_retain)(&convex);
    return (Compound){convex, {convex}, .count = 1};
}

static inline void release_compound(Compound *compound) {
    TAC(shape_release)(&compound->shape);
    for (int i = 0; i < compound->count; i++)
        TAC(shape_release)(&compound->convexes[i]);
}

enum { FLOOR_SIDE = 40, FLOOR_TOP = 20 };

// A level floor of many pieces, FLOOR_SIDE wide and FLOOR_TOP high, in cells of size 1.
static inline Shape floor_of(tac_shape_kind kind) {
    static uint8_t cells[FLOOR_SIDE * FLOOR_SIDE * FLOOR_SIDE];
    static float heights[(FLOOR_SIDE + 1) * (FLOOR_SIDE + 1)];
    for (int i = 0; i < cells_in(FLOOR_SIDE, DIM); i++)
        cells[i] = i / FLOOR_SIDE % FLOOR_SIDE < FLOOR_TOP;
    for (int i = 0; i < cells_in(FLOOR_SIDE + 1, DIM - 1); i++)
        heights[i] = FLOOR_TOP;
#if DIM == 2
    if (kind == TAC_SHAPE_POLYGON) { // a jagged underside makes its cuts reach the top
        Vec points[2 * FLOOR_SIDE + 2];
        for (int i = 0; i <= FLOOR_SIDE; i++) {
            points[i] = (Vec){(float)i, FLOOR_TOP};
            points[2 * FLOOR_SIDE + 1 - i] = (Vec){(float)i, (float)(i % 2)};
        }
        return checked(tac2_polygon(&(tac2_polygon_desc){points, 2 * FLOOR_SIDE + 2}, NULL));
    }
#endif
    return is_grid_kind(kind) ? grid_of(kind, cells, FLOOR_SIDE)
                              : terrain_of(kind, heights, FLOOR_SIDE + 1, NULL);
}

enum { ROUGH_SIDE = 21, ROUGH_TOP = 20 };

// No slope of rough ground has a normal with less of y than this. Nor then has any true contact.
#define ROUGH_COSINE 0.91

static inline Shape rough_ground(tac_shape_kind kind) {
    float heights[ROUGH_SIDE * ROUGH_SIDE];
    for (int i = 0; i < cells_in(ROUGH_SIDE, DIM - 1); i++)
        heights[i] = ROUGH_TOP - random_float(0, 0.3f);
    return terrain_of(kind, heights, ROUGH_SIDE, NULL);
}

// `local`, which is not rotated, in the frame of `frame`.
static inline Pose pose_within(Pose frame, V3 local) {
    V3 at = v3_add(v3_of(frame.position), v3_turned(local, frame.rotation));
    return (Pose){v3_rounded(at), frame.rotation};
}

static inline void expect_direction(Vec got, V3 want, double tolerance, const char *file,
                                    int line) {
    V3 have = v3_of(got);
    if (!(v3_distance(have, want) <= tolerance))
        fail_case(file, line, "(%g, %g, %g) is not (%g, %g, %g)", have.x, have.y, have.z, want.x,
                  want.y, want.z);
}

#define EXPECT_DIRECTION(got, want, tolerance)                                                     \
    expect_direction(got, want, tolerance, __FILE__, __LINE__)

#endif
