// Every builder of shapes, fed from a tape. Each also lists convex shapes that make up the same
// thing, as far as it can.
#ifndef TACTUS_TESTS_FUZZ_BUILDERS_H
#define TACTUS_TESTS_FUZZ_BUILDERS_H

#include "fuzz/core/tape.h"
#include "support/concaves.h"

enum { MOST_POINTS = 32, MOST_CELLS = 256 };

typedef struct {
    Tape *tape;
    tac_allocator allocator;
    tac_error error;
    Compound made;
    bool listed; // whether `made` has all of its convex shapes
    Vec points[MOST_POINTS];
    size_t point_count;
} Work;

static inline void take_points(Work *work) {
    work->point_count = (size_t)take_below(work->tape, MOST_POINTS + 1);
    take_numbers(work->tape, work->points, DIM * (int)work->point_count);
}

static inline float take_size(Work *work) {
    return take_below(work->tape, 2) ? fabsf(take_number(work->tape)) : 0;
}

static inline Shape build_simple(Work *work) {
    int kind = take_below(work->tape, 4);
    Vec from = take_vec(work->tape), to = take_vec(work->tape);
    float radius = fabsf(take_number(work->tape));
    Shape shapes[] = {ball_of(radius), TAC(capsule)(from, to, radius), TAC(box_between)(from, to),
                      cylinder_of(radius, fabsf(to.x))};
    return shapes[kind];
}

static inline Shape build_hull(Work *work) {
    take_points(work);
    TAC(hull_desc) desc = {work->points, work->point_count, take_size(work), work->allocator};
    return TAC(hull)(&desc, &work->error);
}

// A segment with no length, or a triangle with no area, meets nothing.
static inline void list_facet(Work *work, const Vec *corners) {
    V3 side = v3_sub(v3_of(corners[1]), v3_of(corners[0]));
    V3 other = DIM == 2 ? v3_axes[2] : v3_sub(v3_of(corners[DIM - 1]), v3_of(corners[0]));
    double area = v3_length(v3_cross(side, other));
    if (area > 1e-12 * v3_length(side) * v3_length(other))
        add_convex(&work->made, hull_around(corners, DIM, 0), 0);
    else if (v3_length(side) > 0 && v3_length(other) > 0)
        work->listed = false; // too close to call in doubles
}

static inline void move_some_points(Work *work, Shape *shape) {
    if (shape->kind == TAC_SHAPE_NONE || take_below(work->tape, 4) > 0)
        return;
    Vec moved[] = {take_vec(work->tape), {0}};
    size_t first = (size_t)take_below(work->tape, MOST_POINTS);
    size_t count = (size_t)take_below(work->tape, 3);
    if (TAC(shape_set_vertices)(shape, first, moved, count, NULL) == TAC_OK && count > 0)
        memcpy(&work->points[first], moved, count * sizeof *moved);
}

// Fills `cells`, and returns how many there are on each axis. One side may pass a word's 64 bits.
static inline TAC(coords) take_cells(Work *work, uint8_t cells[MOST_CELLS]) {
    TAC(coords) size;
    int room = MOST_CELLS, longest = take_below(work->tape, DIM), bits = 0;
    for (int k = 0; k < DIM; k++) {
        int most = k == 0 && take_below(work->tape, 4) == 0 ? 80 : 9;
        int side = 1 + take_below(work->tape, most < room ? most : room);
        size.at[(longest + k) % DIM] = side;
        room /= side;
    }
    for (int i = 0; i < MOST_CELLS; i++) {
        bits = i % 8 == 0 && i < MOST_CELLS / room ? take_byte(work->tape) : bits >> 1;
        cells[i] = bits & 1 ? 255 : 0;
    }
    return size;
}

static inline int take_coordinate(Tape *tape) {
    int form = take_byte(tape);
    return form == 255 ? (int)take_bytes(tape, 4) : form % 12 - 2;
}

static inline void edit_cells(Work *work, Shape *shape) {
    for (int edits = take_below(work->tape, 4); edits > 0; edits--) {
        uint32_t value = (uint32_t)take_below(work->tape, 3);
        if (take_below(work->tape, 2)) {
            Shape brush = build_simple(work);
            TAC(shape_paint)(shape, &brush, take_pose(work->tape), value, NULL);
            continue;
        }
        TAC(coords) first, size;
        for (int k = 0; k < DIM; k++) {
            first.at[k] = take_coordinate(work->tape);
            size.at[k] = take_coordinate(work->tape);
        }
        TAC(shape_fill)(shape, first, size, value, NULL);
    }
}

static inline void list_cells(Work *work, const Shape *shape, Vec cell_size) {
    TAC(coords) size = TAC(shape_cells)(shape, NULL);
    int count = size.at[0] * size.at[1] * (DIM == 3 ? size.at[DIM - 1] : 1);
    work->listed = true;
    for (int i = 0; i < count && work->listed; i++) {
        TAC(coords) cell = TAC(shape_cell_of)(shape, (uint32_t)i, NULL);
        if (TAC(shape_cell)(shape, cell, NULL) == 0)
            continue;
        Vec low = vec_xyz((float)cell.at[0], (float)cell.at[1], (float)cell.at[DIM - 1]);
        Shape box = TAC(box_between)(low, v3_rounded(v3_add(v3_of(low), (V3){1, 1, 1})));
        work->listed = work->made.count < MAX_CONVEXES;
        if (work->listed)
            add_convex(&work->made, TAC(shape_scaled)(box, cell_size), i);
    }
}

#if DIM == 2
static inline Shape build_polygon(Work *work) {
    take_points(work);
    return tac2_polygon(&(tac2_polygon_desc){work->points, work->point_count, work->allocator},
                        &work->error);
}

static inline Shape build_chain(Work *work) {
    take_points(work);
    size_t count = work->point_count;
    tac2_chain_desc desc = {work->points, count, take_below(work->tape, 2), work->allocator};
    Shape chain = tac2_chain(&desc, &work->error);
    move_some_points(work, &chain);
    work->listed = chain.kind != TAC_SHAPE_NONE;
    for (size_t i = 0; work->listed && i + !desc.loop < count; i++)
        list_facet(work, (Vec[]){work->points[i], work->points[(i + 1) % count]});
    return chain;
}

static inline Shape build_mask(Work *work) {
    uint8_t cells[MOST_CELLS];
    tac2_coords size = take_cells(work, cells);
    tac_mask_options options = {.cell_size = take_size(work), .allocator = work->allocator};
    if (take_below(work->tape, 8) == 0) {
        int at[4];
        for (int i = 0; i < 4; i++)
            at[i] = take_coordinate(work->tape);
        options.region = (tac_region){at[0], at[1], at[2], at[3]};
    }
    tac_image image = {cells, size.at[0], size.at[1], TAC_PIXELS_ALPHA};
    Shape mask = tac2_mask(&image, &options, &work->error);
    edit_cells(work, &mask);
    list_cells(work, &mask, (Vec){options.cell_size, options.cell_size});
    return mask;
}

static inline Shape build_tilemap(Work *work) {
    static Shape (*const builders[])(Work *) = {build_simple, build_hull, build_polygon,
                                                build_chain, build_mask};
    uint8_t solid[MOST_CELLS];
    uint32_t cells[MOST_CELLS], kinds[4];
    tac2_coords size = take_cells(work, solid);
    tac2_tile_shape shapes[2];
    tac2_tile tiles[2] = {{&shapes[0], 1}, {&shapes[0], 2}};
    tac2_tilemap_desc desc = {size.at[0], size.at[1], cells, .tiles = tiles};
    desc.tile_count = (size_t)take_below(work->tape, 3);
    for (size_t i = 0; i < desc.tile_count; i++) {
        Work inner = {work->tape, work->allocator};
        shapes[i].shape = builders[take_below(work->tape, 5)](&inner);
        shapes[i].offset = take_pose(work->tape);
        release_compound(&inner.made);
        if (take_below(work->tape, 4) == 0)
            take_numbers(work->tape, &tiles[i].frame, 4);
    }
    for (int i = 0; i < 4; i++) {
        uint32_t choice = take_bytes(work->tape, 1);
        kinds[i] = (1 + choice % 3) | (choice & 0xE0) << 24;
    }
    for (int i = 0; i < MOST_CELLS; i++)
        cells[i] = solid[i] ? kinds[i % 7 % 4] : 0;
    desc.cell_size.x = take_size(work);
    desc.cell_size.y = take_size(work);
    desc.isometric = take_below(work->tape, 4) == 3;
    desc.allocator = work->allocator;
    Shape map = tac2_tilemap(&desc, &work->error);
    for (size_t i = 0; i < desc.tile_count; i++)
        tac2_shape_release(&shapes[i].shape);
    edit_cells(work, &map);
    if (desc.tile_count == 0 && !desc.isometric)
        list_cells(work, &map, desc.cell_size);
    return map;
}

static Shape (*const shape_builders[])(Work *) = {build_simple, build_hull, build_polygon,
                                                  build_chain,  build_mask, build_tilemap};
#else
static inline Shape build_voxels(Work *work) {
    uint8_t cells[MOST_CELLS];
    tac3_coords size = take_cells(work, cells);
    float side = take_size(work);
    tac3_voxels_desc desc = {size.at[0], size.at[1], size.at[2], cells, side, work->allocator};
    Shape voxels = tac3_voxels(&desc, &work->error);
    edit_cells(work, &voxels);
    list_cells(work, &voxels, (Vec){side, side, side});
    return voxels;
}

static inline Shape build_mesh(Work *work) {
    take_points(work);
    uint32_t indices[3 * MOST_POINTS];
    size_t count = (size_t)take_below(work->tape, MOST_POINTS + 1);
    for (size_t i = 0; i < 3 * count; i++) {
        uint32_t index = take_bytes(work->tape, 1);
        indices[i] = index == 255 || work->point_count == 0 ? index : index % work->point_count;
    }
    tac3_mesh_desc desc = {work->points, work->point_count, indices, count, work->allocator};
    Shape mesh = tac3_mesh(&desc, &work->error);
    move_some_points(work, &mesh);
    work->listed = mesh.kind != TAC_SHAPE_NONE;
    for (const uint32_t *at = indices; work->listed && at < indices + 3 * count; at += 3)
        list_facet(work, (Vec[]){work->points[at[0]], work->points[at[1]], work->points[at[2]]});
    return mesh;
}

static inline Shape build_heightfield(Work *work) {
    float heights[6 * 6];
    int width = 1 + take_below(work->tape, 6), depth = 1 + take_below(work->tape, 6);
    take_numbers(work->tape, heights, width * depth);
    tac3_heightfield_desc desc = {heights, width, depth, take_size(work), work->allocator};
    Shape field = tac3_heightfield(&desc, &work->error);
    float side = desc.cell_size == 0 ? 1 : desc.cell_size;
    work->listed = field.kind != TAC_SHAPE_NONE;
    for (int cell = 0; work->listed && cell < (width - 1) * (depth - 1); cell++) {
        Vec corners[4];
        for (int i = 0; i < 4; i++) {
            int x = cell % (width - 1) + i % 2, z = cell / (width - 1) + i / 2;
            corners[i] = (Vec){(float)x * side, heights[z * width + x], (float)z * side};
        }
        list_facet(work, corners);
        list_facet(work, corners + 1);
    }
    return field;
}

static Shape (*const shape_builders[])(Work *) = {build_simple, build_hull, build_voxels,
                                                  build_mesh, build_heightfield};
#endif

#endif
