// Edits of masks, tile maps and voxels, against plain arrays and against shapes built anew.
#include "geometry/edit.h"
#include "math/box.h"
#include "support/cells.h"

#if DIM == 2
#include "geometry/2d/mask.h"

// A mask is one block, with its summaries after its head.
static void expect_same_summaries(const Shape *edited, const Shape *anew) {
    if (edited->kind != TAC_SHAPE_MASK)
        return;
    const Mask *a = mask_of(edited), *b = mask_of(anew);
    int top = 0;
    while (top + 1 < MAX_LEVELS && a->levels[top + 1])
        top++;
    EXPECT(same_bits(a + 1, b + 1, (size_t)((char *)(a->levels[top] + 1) - (const char *)(a + 1))));
    EXPECT(same_bits(&a->whole, &b->whole, sizeof a->whole));
}
#else
// The same tree takes the same memory.
static void expect_same_summaries(const Shape *edited, const Shape *anew) {
    EXPECT(edited->geometry->memory.bytes == anew->geometry->memory.bytes);
}
#endif

enum { SIDE = DIM == 2 ? 140 : 24 };

typedef struct {
    PieceSearch search;
    uint64_t hash;
} Digest;

static void digest_piece(PieceSearch *search, const Piece *piece) {
    Digest *digest = (Digest *)search;
    digest->hash = digest->hash * 31 + piece->part;
    for (int k = 0; k < DIM; k++)
        digest->hash = digest->hash * 31 + (uint64_t)(2 * piece->convex.to.at[k]);
}

static uint64_t digest_of(const Shape *shape) {
    Digest digest = {.search = {.margin = INFINITY, .limit = 1, .found = digest_piece}};
    Placed placed = place(shape, (Pose){0});
    find_pieces(&placed, &digest.search);
    return digest.hash;
}

static void expect_as_if_new(const Ground *ground) {
    Shape anew = finish_ground(*ground, ground->shape.kind).shape;
    anew.scale = ground->shape.scale;
    for (uint32_t i = 0; i < count_of(ground); i += 1 + count_of(ground) / 2000)
        EXPECT(TAC(shape_cell)(&ground->shape, numbered_cell(ground->size, i), NULL) ==
               ground->cells[i]);
    EXPECT(same_bits(&ground->shape.geometry->bounds, &anew.geometry->bounds, sizeof(Aabb)));
    EXPECT(digest_of(&ground->shape) == digest_of(&anew));
    expect_same_summaries(&ground->shape, &anew);
    TAC(shape_release)(&anew);
}

static Coords sides_of(Cells block) {
    Coords sides;
    for (int k = 0; k < DIM; k++)
        sides.at[k] = cells_side(block, k);
    return sides;
}

// Fills `block` if there is no `brush`, and does the same to the plain cells.
static void edit_both(Ground *ground, Cells block, const Shape *brush, Pose pose, uint8_t value) {
    Aabb reported;
    if (brush) {
        Placed placed = place(brush, pose);
        EXPECT(paint_cells(&ground->shape, &placed, value, &reported, NULL));
    } else {
        EXPECT(
            fill_cells(&ground->shape, first_cell(block), sides_of(block), value, &reported, NULL));
    }
    Box changed = box_of(reported);
    bool any = false;
    Coords cell = {{0}};
    for (uint32_t i = 0; i < count_of(ground); i++, next_cell(all_cells(ground->size), &cell)) {
        if (ground->cells[i] == value || (!brush && !cells_hold(block, cell)))
            continue;
        Aabb unit = bounds_of_cells(cube_around(cell, 0));
        Dvec centre = between(widen(unit.min), widen(unit.max), 0.5);
        Vec scaled = narrow(times_each(centre, widen(ground->shape.scale)));
        if (brush && !TAC(contains)(brush, pose, scaled, NULL))
            continue;
        Box box = box_of(unit);
        EXPECT(box_holds(&changed, &box));
        ground->cells[i] = value;
        any = true;
    }
    EXPECT(any == (changed.min[0] <= changed.max[0]));
}

TEST(a_filled_shape_is_as_if_built_anew) {
    for (int round = 0; round < 60; round++) {
        seed_case((uint64_t)round);
        Ground ground = random_ground(SIDE);
        for (int i = 0; i < 4; i++) {
            Cells block = random_block(ground.size);
            edit_both(&ground, block, NULL, (Pose){0}, one_in(2));
            expect_as_if_new(&ground);
        }
        free_ground(&ground);
    }
}

TEST(a_brush_sets_the_cells_whose_centres_it_holds) {
    for (int round = 0; round < 150; round++) {
        seed_case((uint64_t)round);
        Ground ground = random_ground(round % 10 ? SIDE / 4 : SIDE), stamp = random_ground(5);
        bool exact = round % 3 == 0; // then centres lie on the brush's boundary
        Shape convex = !exact      ? random_shape_of((Form)random_below(FORM_FLAT_HULL), 20)
                       : one_in(2) ? ball_of(5)
                                   : TAC(box)(vec_xyz(4, 3, 6));
        Pose pose = exact ? (Pose){0} : random_pose(0);
        pose.position = narrow(random_spot(&ground, exact));
        edit_both(&ground, (Cells){0}, round % 4 ? &convex : &stamp.shape, pose, one_in(2));
        expect_as_if_new(&ground);
        TAC(shape_release)(&convex);
        free_ground(&stamp);
        free_ground(&ground);
    }
}

TEST(a_shared_shape_is_copied_once) {
    for (int round = 0; round < 10; round++) {
        seed_case((uint64_t)round);
        Ground ground = random_ground(SIDE);
        Shape other = ground.shape;
        TAC(shape_retain)(&other);
        uint64_t before = digest_of(&other);
        edit_both(&ground, cube_around((Coords){{0}}, 0), NULL, (Pose){0}, !ground.cells[0]);
        const Geometry *own = ground.shape.geometry;
        edit_both(&ground, random_block(ground.size), NULL, (Pose){0}, 1);
        EXPECT(own != other.geometry && own == ground.shape.geometry);
        EXPECT(digest_of(&other) == before);
        TAC(shape_release)(&other);
        expect_as_if_new(&ground);
        free_ground(&ground);
    }
}

// Builds the lower half of a grid, and digs or heaps across its surface. Returns whether it could.
static bool try_to_edit(tac_shape_kind kind, Heap *heap, bool shared, uint32_t value) {
    Ground ground = blank_ground(DIM == 2 ? coords_xyz(130, 128, 0) : coords_xyz(34, 32, 16));
    Cells floor = all_cells(ground.size);
    floor.high[1] /= 2;
    set_cells(&ground, floor, 1);
    tac_error error = {0};
    ground.shape = build_cells(kind, ground.size, ground.cells, allocator_on(heap), &error);
    Shape other = shared ? ground.shape : (Shape){0}, brush = ball_of((float)floor.high[1] / 2);
    TAC(shape_retain)(&other);
    Pose pose = {.position = vec_xyz((float)floor.high[1], (float)floor.high[1], 8)};
    if (ground.shape.geometry && TAC(shape_paint)(&ground.shape, &brush, pose, value, &error)) {
        EXPECT(!shared || other.geometry == ground.shape.geometry);
        expect_as_if_new(&ground);
    }
    if (heap->fail_count > 0)
        EXPECT_ERROR(error, TAC_ERROR_MEMORY, "out of memory");
    TAC(shape_release)(&other);
    free_ground(&ground);
    EXPECT(heap->bytes == 0);
    return error.status == TAC_OK;
}

TEST(running_out_of_memory_changes_nothing) {
    for (size_t i = 0; i < 4 * COUNT_OF(cell_kinds); i++) {
        long fail_from = 1;
        while (!try_to_edit(cell_kinds[i / 4], &(Heap){.fail_from = fail_from}, i & 1, i >> 1 & 1))
            fail_from++;
        EXPECT(fail_from > 2);
    }
}

TEST(bad_edits_are_refused) {
    Ground ground = finish_ground(blank_ground(coords_xyz(4, 3, 2)), cell_kinds[0]);
    Shape ball = ball_of(1), *shape = &ground.shape;
    Coords zero = {{0}}, most = coords_xyz(INT32_MAX, INT32_MAX, INT32_MAX);
    tac_error error;
    EXPECT(TAC(shape_fill)(NULL, zero, most, 1, NULL) == TAC_ERROR_ARGUMENT);
    TAC(shape_fill)(&ball, zero, most, 1, &error);
    EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, "shape has no cells");
    TAC(shape_fill)(shape, zero, coords_xyz(1, -1, 1), 1, &error);
    EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, "size is -1 on y");
    TAC(shape_paint)(shape, NULL, (Pose){0}, 1, &error);
    EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, "brush is null");
    TAC(shape_paint)(shape, &ball, (Pose){.position.x = NAN}, 1, &error);
    EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, "pose.position");
    TAC(shape_cell_of)(shape, count_of(&ground), &error);
    EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, "part is");
    Shape vast = TAC(shape_scaled)(*shape, vec_xyz(TAC_MAX_COORDINATE, 1, 1));
    TAC(shape_fill)(&vast, zero, most, 1, &error);
    EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, "once edited and scaled");
    EXPECT(TAC(shape_fill)(shape, most, most, 1, NULL) == TAC_OK);
    EXPECT(TAC(shape_fill)(shape, coords_xyz(INT32_MIN, 0, 0), most, 1, NULL) == TAC_OK);
    EXPECT(TAC(shape_cell)(shape, most, NULL) == 0);
    EXPECT(TAC(shape_cells)(shape, NULL).at[1] == 3);
    expect_as_if_new(&ground);
    free_ground(&ground);
}

TEST(bad_sizes_are_refused) {
    tac_error error;
    build_cells(cell_kinds[0], coords_xyz(3, 0, 3), NULL, (tac_allocator){0}, &error);
    EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, "desc.height is 0");
    build_cells(cell_kinds[0], coords_xyz((1 << 20) + 1, 1, 1), NULL, (tac_allocator){0}, &error);
    EXPECT_ERROR(error, TAC_ERROR_LIMIT, "desc.width is 1048577");
    build_cells(cell_kinds[0], coords_xyz(1 << 20, 2049, 1), NULL, (tac_allocator){0}, &error);
    EXPECT_ERROR(error, TAC_ERROR_LIMIT, "cells, past the limit");
    build_cells(cell_kinds[0], coords_xyz(1, 1, 1), NULL,
                (tac_allocator){.allocate = heap_allocate}, &error);
    EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, "desc.allocator");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_filled_shape_is_as_if_built_anew),
        cmocka_unit_test(a_brush_sets_the_cells_whose_centres_it_holds),
        cmocka_unit_test(a_shared_shape_is_copied_once),
        cmocka_unit_test(running_out_of_memory_changes_nothing),
        cmocka_unit_test(bad_edits_are_refused),
        cmocka_unit_test(bad_sizes_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
