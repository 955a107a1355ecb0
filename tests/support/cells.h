// Seeded random masks, tile maps and voxels, each kept beside the plain cells that it was made
// from.
#ifndef TACTUS_TESTS_CELLS_H
#define TACTUS_TESTS_CELLS_H

#include "geometry/cells.h"
#include "support/shapes.h"

// The kind that stores its cells sparsely, and in 2D the other.
#if DIM == 2
static const tac_shape_kind cell_kinds[] = {TAC_SHAPE_TILEMAP, TAC_SHAPE_MASK};
#else
static const tac_shape_kind cell_kinds[] = {TAC_SHAPE_VOXELS};
#endif

// In 2D, `z` is dropped.
static inline Coords coords_xyz(int x, int y, int z) {
    Coords coords;
    memcpy(&coords, (int[]){x, y, z}, sizeof coords);
    return coords;
}

// `cells` may be null but for a mask.
#if DIM == 2
static inline Shape build_cells(tac_shape_kind kind, Coords size, const uint8_t *cells,
                                tac_allocator allocator, tac_error *error) {
    if (kind == TAC_SHAPE_MASK)
        return tac2_mask(&(tac_image){cells, size.at[0], size.at[1], .format = TAC_PIXELS_ALPHA},
                         &(tac_mask_options){.threshold = 1, .allocator = allocator}, error);
    size_t count = cells ? cells_count(all_cells(size)) : 0;
    uint32_t *values = count > 0 ? malloc(count * sizeof *values) : NULL;
    for (size_t i = 0; values && i < count; i++)
        values[i] = cells[i];
    Shape shape = tac2_tilemap(
        &(tac2_tilemap_desc){size.at[0], size.at[1], values, .allocator = allocator}, error);
    free(values);
    return shape;
}
#else
static inline Shape build_cells(tac_shape_kind kind, Coords size, const uint8_t *cells,
                                tac_allocator allocator, tac_error *error) {
    (void)kind;
    return tac3_voxels(
        &(tac3_voxels_desc){size.at[0], size.at[1], size.at[2], cells, .allocator = allocator},
        error);
}
#endif

typedef struct {
    Coords size;
    uint8_t *cells;
    Shape shape;
} Ground;

static inline bool solid_in(const Ground *ground, Coords cell) {
    return cells_hold(all_cells(ground->size), cell) &&
           ground->cells[cell_number(ground->size, cell)];
}

static inline uint32_t count_of(const Ground *ground) {
    return cells_count(all_cells(ground->size));
}

static inline void set_cells(Ground *ground, Cells block, uint8_t value) {
    block = cells_shared(block, all_cells(ground->size));
    Coords cell = first_cell(block);
    for (bool more = !cells_empty(block); more; more = next_cell(block, &cell))
        ground->cells[cell_number(ground->size, cell)] = value;
}

// It may reach outside `size`. Some lie on the lines where the cubes of a summary meet.
static inline Cells random_block(Coords size) {
    Cells block;
    int grain = one_in(3) ? 1 << (2 + random_below(5)) : 1;
    for (int k = 0; k < DIM; k++) {
        block.low[k] = (random_below(size.at[k] + 2) - 2) / grain * grain;
        block.high[k] = block.low[k] + (random_below(size.at[k]) / grain + 1) * grain;
    }
    return block;
}

// Factors that keep products exact, often unequal or negative.
static inline Vec random_exact_scale(void) {
    static const float sizes[] = {1, 1, 0.5f, 2, 1.5f, 3};
    float at[DIM];
    bool plain = one_in(2);
    for (int k = 0; k < DIM; k++) {
        at[k] = plain ? 1 : sizes[random_below(6)];
        at[k] *= !plain && one_in(3) ? -1 : 1;
    }
    return vec_from(at);
}

// Set its cells, then call finish_ground().
static inline Ground blank_ground(Coords size) {
    Ground ground = {size, .cells = calloc(cells_count(all_cells(size)), 1)};
    EXPECT(ground.cells);
    return ground;
}

static inline Ground finish_ground(Ground ground, tac_shape_kind kind) {
    ground.shape = build_cells(kind, ground.size, ground.cells, (tac_allocator){0}, NULL);
    EXPECT(ground.shape.kind == kind);
    return ground;
}

static inline tac_shape_kind random_cell_kind(void) {
    return cell_kinds[random_below((int)COUNT_OF(cell_kinds))];
}

// Blocks with holes, and some dust. One side may be much longer than `side`.
static inline Ground random_ground(int side) {
    Coords size;
    int longest = random_below(3 * DIM);
    for (int k = 0; k < DIM; k++)
        size.at[k] = 1 + random_below(k == longest ? 6 * side : side);
    Ground ground = blank_ground(size);
    for (int blocks = random_below(7); blocks > 0; blocks--) {
        Cells block = random_block(size);
        set_cells(&ground, block, !one_in(3));
    }
    int count = (int)count_of(&ground);
    for (int dust = random_below(one_in(4) ? count / 2 + 1 : 6); dust > 0; dust--)
        ground.cells[random_below(count)] ^= 1;
    ground = finish_ground(ground, random_cell_kind());
    ground.shape = TAC(shape_scaled)(ground.shape, random_exact_scale());
    return ground;
}

static inline void free_ground(Ground *ground) {
    free(ground->cells);
    TAC(shape_release)(&ground->shape);
}

// A cell as a box in the shape's frame.
static inline Shape cell_box(const Ground *ground, Coords cell) {
    Aabb box = bounds_of_cells(cube_around(cell, 0));
    return TAC(shape_scaled)(TAC(box_between)(box.min, box.max), ground->shape.scale);
}

// In the shape's frame, in or near it. If `exact`, it is a multiple of half a cell.
static inline Dvec random_spot(const Ground *ground, bool exact) {
    Dvec spot;
    for (int k = 0; k < DIM; k++)
        spot.at[k] = exact ? random_below(2 * ground->size.at[k] + 9) / 2.0 - 2
                           : random_float(-3, (float)ground->size.at[k] + 3);
    return times_each(spot, widen(ground->shape.scale));
}

static inline Vec in_world(Pose pose, Dvec local) {
    Frame frame = frame_of(pose);
    return narrow(point_to_world(&frame, local));
}

#endif
