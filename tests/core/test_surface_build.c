// Building and deforming surfaces: awkward input, bad input, and memory.
#include "geometry/edit.h"
#include "support/surfaces.h"

static Sheet sheet;

static bool box_has(Aabb box, Vec point) {
    Box outer = box_of(box), inner = box_of((Aabb){point, point});
    return box_holds(&outer, &inner);
}

static void expect_tight_bounds(void) {
    Box all = empty_box(), bounds = box_of(sheet.shape.geometry->bounds);
    for (int i = 0; i < sheet.vertex_count; i++)
        all = box_union(all, box_of((Aabb){sheet.vertices[i], sheet.vertices[i]}));
    EXPECT(boxes_equal(&all, &bounds));
}

// Some vertices land on their neighbours and others leave them, so facets lose and gain area.
static void deform(void) {
    int first = random_below(sheet.vertex_count);
    int count = 1 + random_below(one_in(2) ? 1 : sheet.vertex_count - first);
    Vec *moved = sheet.vertices + first, was = moved[count - 1];
    for (int i = 0; i < count; i++)
        moved[i] = i > 0 && one_in(10) ? moved[i - 1]
                                       : v3_rounded(v3_add(v3_of(moved[i]), v3_of(random_vec(9))));
    Aabb changed;
    EXPECT(move_vertices(&sheet.shape, first, moved, count, &changed, NULL));
    EXPECT(box_has(changed, was) && box_has(changed, moved[0]));
}

TEST(a_deformed_surface_answers_as_brute_force_does) {
    int hits = 0;
    for (int round = 0; round < 25; round++) {
        seed_case(round);
        lay_tangle(&sheet, DIM + random_below(500));
        sheet.shape = shape_of_sheet(&sheet, (tac_allocator){0}, NULL);
        place_at_random(&sheet);
        const Geometry *geometry = sheet.shape.geometry;
        for (int edit = 0; edit < 4; edit++) {
            deform();
            expect_tight_bounds();
            for (int i = 0; i < 12; i++)
                hits += check_random_ray(&sheet);
        }
        EXPECT(sheet.shape.geometry == geometry);
        TAC(shape_release)(&sheet.shape);
    }
    EXPECT(hits > 400);
}

// Each triangle takes three new vertices, or in so many `thirds` of cases shares one.
static void break_up_sheet(int thirds) {
    int used = 0;
    for (sheet.facet_count = 0; used + 3 <= sheet.vertex_count; used += 3) {
        used -= used > 0 && random_below(3) < thirds;
        add_facet(&sheet, used, used + 1, used + 2);
    }
    sheet.vertex_count = used;
}

// A leaf keeps its vertices in one way if its facets share none, and in another if they do. A chain
// has no choice of vertices, so it stays a tangle.
TEST(facets_that_share_few_vertices_or_none) {
    int hits = 0;
    for (int round = 0; round < 12; round++) {
        seed_case(round);
        lay_tangle(&sheet, 300);
        if (DIM == 3)
            break_up_sheet(round % 3);
        sheet.shape = shape_of_sheet(&sheet, (tac_allocator){0}, NULL);
        place_at_random(&sheet);
        deform();
        for (int i = 0; i < 100; i++)
            hits += check_random_ray(&sheet);
        TAC(shape_release)(&sheet.shape);
    }
    EXPECT(hits > 100);
}

TEST(shared_vertices_are_kept_once_in_a_leaf) {
    Heap heap = {0};
    seed_case(0);
    lay_ground(&sheet, DIM == 2 ? MAX_SHEET_VERTICES : 30, 30, 1, 0.3f);
    sheet.shape = shape_of_sheet(&sheet, allocator_on(&heap), NULL);
    EXPECT(sheet.shape.geometry && heap.bytes < (DIM == 2 ? 30 : 38) * (size_t)sheet.facet_count);
    TAC(shape_release)(&sheet.shape);
}

TEST(a_shared_surface_is_copied_before_it_changes) {
    static Sheet before;
    Heap heap = {0};
    seed_case(0);
    lay_tangle(&sheet, 200);
    sheet.shape = shape_of_sheet(&sheet, allocator_on(&heap), NULL);
    before = sheet;
    TAC(shape_retain)(&before.shape);
    for (long calls = 1; calls <= 2; calls++) {
        tac_error error = {0};
        heap.fail_from = heap.calls + calls;
        EXPECT(TAC(shape_set_vertices)(&sheet.shape, 0, &(Vec){0}, 1, &error) == TAC_ERROR_MEMORY);
        EXPECT(error.status == TAC_ERROR_MEMORY && sheet.shape.geometry == before.shape.geometry);
    }
    heap.fail_from = 0;
    deform();
    long calls = heap.calls;
    deform();
    EXPECT(heap.calls == calls && sheet.shape.geometry != before.shape.geometry);
    for (int i = 0; i < 100; i++)
        check_random_ray(i % 2 ? &sheet : &before);
    TAC(shape_release)(&sheet.shape);
    TAC(shape_release)(&before.shape);
    EXPECT(heap.bytes == 0);
}

TEST(a_build_that_runs_out_of_memory_keeps_none) {
    seed_case(0);
    lay_tangle(&sheet, MAX_SHEET_VERTICES);
    for (long fail_from = 1; !sheet.shape.geometry; fail_from++) {
        Heap heap = {.fail_from = fail_from};
        tac_error error = {0};
        Shape shape = sheet.shape = shape_of_sheet(&sheet, allocator_on(&heap), &error);
        EXPECT(error.status == (heap.fail_count > 0 ? TAC_ERROR_MEMORY : TAC_OK));
        EXPECT((shape.kind == TAC_SHAPE_NONE) == (heap.fail_count > 0));
        TAC(shape_release)(&shape);
        EXPECT(heap.bytes == 0);
    }
}

static int height_of(const BoxTree *tree, uint32_t child) {
    int most = 0;
    for (int i = 0; !(child & TREE_LEAF) && tree->nodes[child].lanes >> i; i++) {
        int height = 1 + height_of(tree, tree->nodes[child].children[i]);
        most = height > most ? height : most;
    }
    return most;
}

enum { ALL_ALIKE, ONE_POINT, SLIVERS, EVERY_SIZE, CLUMPS, AWKWARD_KINDS };

static Vec awkward_vertex(int kind, int i) {
    int facet = i / DIM;
    switch (kind) {
    case ALL_ALIKE:
        return v3_rounded((V3){i % DIM == 0, i % DIM == 1, 0});
    case ONE_POINT:
        return vec_xyz(1, 2, 3);
    case SLIVERS:
        return i % DIM == 0 ? random_vec(1e-3f)
                            : v3_rounded(v3_add(v3_of(random_vec(1)), (V3){1e4, 1e4, 1e4}));
    case EVERY_SIZE:
        return random_vec_between(0, ldexpf(1, facet % 160 - 115));
    default:
        return v3_rounded(v3_step(v3_of(random_vec(1)), v3_axes[0], pow(1.02, floor(facet / 9.0))));
    }
}

TEST(awkward_input_gives_a_low_and_small_tree) {
    enum { FACETS = 12000, COUNT = DIM * FACETS };
    static Vec vertices[COUNT];
    static uint32_t indices[COUNT];
    for (int kind = 0; kind < AWKWARD_KINDS; kind++) {
        seed_case(kind);
        for (int i = 0; i < COUNT; i++) {
            vertices[i] = awkward_vertex(kind, i);
            indices[i] = i;
        }
        Heap heap = {0};
        Shape shape = surface_from(vertices, COUNT, indices, FACETS, allocator_on(&heap), NULL);
        EXPECT(shape.geometry && heap.bytes <= 64 * (size_t)(DIM == 2 ? COUNT : FACETS));
        EXPECT(height_of(&((const Surface *)shape.geometry)->tree, 0) < TREE_MAX_HEIGHT);
        Cast cast = TAC(raycast)((Ray){vec_xyz(0.25f, 0.25f, 1), vec_xyz(DIM == 2, 0, -1)}, &shape,
                                 (Pose){0}, NULL);
        EXPECT(kind > ONE_POINT || (cast.hit == (kind == ALL_ALIKE) && cast.part == 0));
        TAC(shape_release)(&shape);
    }
}

static tac_error error_of_build(const Vec *vertices, size_t count, tac_allocator allocator) {
    tac_error error = {0};
    EXPECT(!surface_from(vertices, count, (uint32_t[]){0, 1, 2}, 1, allocator, &error).geometry);
    return error;
}

TEST(bad_vertices_are_refused) {
    Vec vertices[3] = {vec_xyz(0, 0, 0), vec_xyz(1, 0, 0), vec_xyz(0, 1, 0)};
    const tac_allocator none = {0};
    EXPECT_ERROR(error_of_build(NULL, 3, none), TAC_ERROR_ARGUMENT, "is null");
    EXPECT_ERROR(error_of_build(vertices, 0, none), TAC_ERROR_ARGUMENT, "count is 0");
    EXPECT_ERROR(error_of_build(vertices, SIZE_MAX, none), TAC_ERROR_LIMIT, "past the limit");
    EXPECT_ERROR(error_of_build(vertices, 3, (tac_allocator){heap_allocate}), TAC_ERROR_ARGUMENT,
                 "desc.allocator");
    vertices[2].y = NAN;
    EXPECT_ERROR(error_of_build(vertices, 3, none), TAC_ERROR_ARGUMENT, "[2] holds NaN");
}

static tac_error error_of_move(Shape *shape, size_t first, const Vec *vertices, size_t count) {
    tac_error error = {0};
    EXPECT(TAC(shape_set_vertices)(shape, first, vertices, count, NULL) ==
           TAC(shape_set_vertices)(shape, first, vertices, count, &error));
    return error;
}

TEST(a_bad_move_changes_nothing) {
    seed_case(0);
    lay_tangle(&sheet, 10);
    sheet.shape = shape_of_sheet(&sheet, (tac_allocator){0}, NULL);
    Shape ball = ball_of(1), huge = TAC(shape_scaled)(sheet.shape, vec_xyz(1e9f, 1, 1));
    Vec to[2] = {vec_xyz(1e9f, 0, 0), vec_xyz(INFINITY, 0, 0)};
    EXPECT_ERROR(error_of_move(NULL, 0, to, 1), TAC_ERROR_ARGUMENT, "shape is null");
    EXPECT_ERROR(error_of_move(&ball, 0, to, 1), TAC_ERROR_ARGUMENT, "no vertices");
    EXPECT_ERROR(error_of_move(&sheet.shape, 0, NULL, 1), TAC_ERROR_ARGUMENT, "vertices is null");
    EXPECT_ERROR(error_of_move(&sheet.shape, 10, to, 1), TAC_ERROR_ARGUMENT, "has 10 vertices");
    EXPECT_ERROR(error_of_move(&sheet.shape, 2, to, SIZE_MAX), TAC_ERROR_ARGUMENT, "negative");
    EXPECT_ERROR(error_of_move(&sheet.shape, 0, to, 2), TAC_ERROR_ARGUMENT, "vertices[1] holds");
    EXPECT_ERROR(error_of_move(&huge, 0, to, 1), TAC_ERROR_ARGUMENT, "once scaled");
    EXPECT(error_of_move(&sheet.shape, 10, NULL, 0).status == TAC_OK);
    expect_tight_bounds();
    TAC(shape_release)(&sheet.shape);
}

#if DIM == 3
static tac_error error_of_field(tac3_heightfield_desc desc) {
    tac_error error = {0};
    EXPECT(tac3_heightfield(&desc, &error).kind == TAC_SHAPE_NONE);
    return error;
}

TEST(bad_indices_and_heights_are_refused) {
    tac_error error = {0};
    tac3_mesh(&(tac3_mesh_desc){(Vec[3]){0}, 3, (uint32_t[]){0, 1, 2, 2, 3, 0}, 2}, &error);
    EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, "desc.indices[4], of triangle 1, is 3");
    tac3_heightfield(NULL, &error);
    EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, "desc is null");
    typedef tac3_heightfield_desc Desc;
    const float heights[6] = {[5] = NAN};
    EXPECT_ERROR(error_of_field((Desc){NULL, 2, 2}), TAC_ERROR_ARGUMENT, "desc.heights is null");
    EXPECT_ERROR(error_of_field((Desc){heights, 1, 2}), TAC_ERROR_ARGUMENT, "desc.width is 1");
    EXPECT_ERROR(error_of_field((Desc){heights, 2, -2}), TAC_ERROR_ARGUMENT, "desc.depth is -2");
    EXPECT_ERROR(error_of_field((Desc){heights, 99999, 99999}), TAC_ERROR_LIMIT, "99999 by");
    EXPECT_ERROR(error_of_field((Desc){heights, 2, 2, -1}), TAC_ERROR_ARGUMENT, "cell_size is -1");
    EXPECT_ERROR(error_of_field((Desc){heights, 3, 2, 9e14f}), TAC_ERROR_ARGUMENT, "times");
    EXPECT_ERROR(error_of_field((Desc){heights, 3, 2}), TAC_ERROR_ARGUMENT, "x 2 and z 1, is NaN");
    for (long fail_from = 1; fail_from <= 2; fail_from++) {
        Heap heap = {.fail_from = fail_from};
        EXPECT_ERROR(error_of_field((Desc){heights, 2, 2, 1, allocator_on(&heap)}),
                     TAC_ERROR_MEMORY, "out of memory");
        EXPECT(heap.bytes == 0);
    }
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_deformed_surface_answers_as_brute_force_does),
        cmocka_unit_test(facets_that_share_few_vertices_or_none),
        cmocka_unit_test(shared_vertices_are_kept_once_in_a_leaf),
        cmocka_unit_test(a_shared_surface_is_copied_before_it_changes),
        cmocka_unit_test(a_build_that_runs_out_of_memory_keeps_none),
        cmocka_unit_test(awkward_input_gives_a_low_and_small_tree),
        cmocka_unit_test(bad_vertices_are_refused),
        cmocka_unit_test(a_bad_move_changes_nothing),
#if DIM == 3
        cmocka_unit_test(bad_indices_and_heights_are_refused),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
