// Builds two shapes of any kind from any numbers, edits them, and runs every pair test on them.
#include "fuzz/core/builders.h"
#include "support/compound_checks.h"

enum { BUILDERS = sizeof shape_builders / sizeof *shape_builders, MOST_CONVEX_PAIRS = 400 };

static bool is_convex_kind(const Shape *shape) { return shape->kind < TAC_SHAPE_MASK; }

static void check_hull_holds_its_points(const Work *work, const Shape *hull) {
    double tolerance = tolerance_of_pair(&(Pair){hull, hull});
    for (size_t i = 0; i < work->point_count; i++)
        expect_on_shape(hull, (Pose){0}, work->points[i], tolerance);
}

// Returns whether the shape can be used.
static bool build(Work *work) {
    Shape *shape = &work->made.shape;
    *shape = shape_builders[take_below(work->tape, BUILDERS)](work);
    EXPECT((shape->kind == TAC_SHAPE_NONE) == (work->error.status != TAC_OK));
    EXPECT(work->error.status != TAC_ERROR_MEMORY);
    if (shape->geometry && !TAC(shape_check)(shape, &work->error))
        fail_case(__FILE__, __LINE__, "a builder made a bad shape: %s", work->error.message);
    if (shape->kind == TAC_SHAPE_HULL)
        check_hull_holds_its_points(work, shape);
    if (is_convex_kind(shape)) {
        work->made = compound_of_convex(*shape);
        work->listed = true;
    }
    if (take_below(work->tape, 4) == 3)
        scale_compound(&work->made, take_vec(work->tape));
    return TAC(shape_check)(shape, NULL);
}

static void test_pair_of(const Work *a, const Work *b, Tape *tape) {
    Pair pair = {&a->made.shape, &b->made.shape, take_pose(tape)};
    pair.pose_b = take_pose(tape);
    Vec motion = take_vec(tape);
    tac_error error = {0};
    TAC(sweep)(pair.a, pair.pose_a, motion, pair.b, pair.pose_b, &error);
    if (error.status != TAC_OK)
        return;
    check_tests_agree(&pair);
    if (a->listed && b->listed && a->made.count * b->made.count <= MOST_CONVEX_PAIRS)
        check_against_convexes(&a->made, &b->made, &pair);
    if (v3_length(v3_of(motion)) > 0)
        check_casts_agree(&pair, motion);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Tape tape = {data, size};
    Heap heap = {0};
    Work a = {&tape, allocator_on(&heap)}, b = a;
    bool with_itself = take_below(&tape, 8) == 7;
    if (build(&a) && (with_itself || build(&b)))
        test_pair_of(&a, with_itself ? &a : &b, &tape);
    release_compound(&a.made);
    release_compound(&b.made);
    EXPECT(heap.bytes == 0);
    return 0;
}
