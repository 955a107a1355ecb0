// Shapes on a lattice, where touching and overlapping must be told apart exactly. The numbers here
// are all whole, and small enough that doubles do integer arithmetic on them.
#include "support/pair_cases.h"
#include "support/pair_checks.h"

// A shape, already at its position.
typedef struct {
    tac_shape_kind kind;
    V3 points[16];
    int count;
    double radius;
    V3 position;
    V3 lines[12]; // that its edges may run along
    int line_count;
} Figure;

typedef enum { OVERLAPPING, TOUCHING, APART } Verdict;

static V3 whole_vector(int range) {
    float at[DIM];
    for (int k = 0; k < DIM; k++)
        at[k] = (float)(random_below(2 * range + 1) - range);
    return v3_of(vec_from(at));
}

// Half run along an axis, where sliding is likely.
static V3 whole_heading(void) {
    V3 heading = {0};
    while (v3_largest(heading) == 0)
        heading = one_in(2) ? whole_vector(2) : v3_axes[random_below(DIM)];
    return one_in(2) ? heading : v3_times(heading, -1);
}

static Figure random_figure(void) {
    Figure figure = {.kind = (tac_shape_kind)(TAC_SHAPE_BALL + random_below(4)), .count = 1};
    if (figure.kind == TAC_SHAPE_BOX) {
        Vec low = v3_rounded(whole_vector(1));
        Shape box = TAC(box_between)(low, vec_moved(low, v3_add(whole_vector(1), (V3){2, 2, 2})));
        figure.count = local_points(&box, figure.points);
        return figure;
    }
    if (figure.kind != TAC_SHAPE_HULL || one_in(4))
        figure.radius = 1 + random_below(3);
    if (figure.kind == TAC_SHAPE_BALL)
        return figure;
    figure.count = figure.kind == TAC_SHAPE_CAPSULE ? 2 : 1 + random_below(5);
    for (int i = 0; i < figure.count; i++) {
        figure.points[i] = i == 1 ? v3_step(figure.points[0], whole_heading(), 2) : whole_vector(2);
        for (int j = 0; j < i; j++)
            figure.lines[figure.line_count++] = v3_sub(figure.points[i], figure.points[j]);
    }
    return figure;
}

static Figure moved(Figure figure, V3 by) {
    figure.position = v3_add(figure.position, by);
    for (int i = 0; i < figure.count; i++)
        figure.points[i] = v3_add(figure.points[i], by);
    return figure;
}

static Figure swept(Figure figure, V3 motion) {
    for (int i = 0; i < figure.count; i++)
        figure.points[figure.count + i] = v3_add(figure.points[i], motion);
    figure.count *= 2;
    figure.lines[figure.line_count++] = motion;
    return figure;
}

static double extent_along(const Figure *figure, V3 axis) {
    double most = -INFINITY;
    for (int i = 0; i < figure->count; i++)
        most = v3_dot(figure->points[i], axis) > most ? v3_dot(figure->points[i], axis) : most;
    return most;
}

static void judge_axis(const Figure *a, const Figure *b, V3 axis, Verdict *verdict) {
    if (*verdict == APART || v3_dot(axis, axis) == 0 || (DIM == 2 && axis.z != 0))
        return;
    double room = -extent_along(a, axis) - extent_along(b, v3_times(axis, -1));
    double radii = a->radius + b->radius, needed = radii * radii * v3_dot(axis, axis);
    if (room >= 0 && room * room >= needed)
        *verdict = room * room > needed ? APART : TOUCHING;
}

// Tries every axis that could be the best: across two edges, and from a vertex to a vertex or edge.
static Verdict judge(const Figure *a, const Figure *b) {
    V3 lines[27] = {v3_axes[0], v3_axes[1], v3_axes[2]};
    int count = 3;
    for (int i = 0; i < a->line_count + b->line_count; i++)
        lines[count++] = i < a->line_count ? a->lines[i] : b->lines[i - a->line_count];
    Verdict verdict = OVERLAPPING;
    for (int i = 0; i < count * count; i++)
        judge_axis(a, b, v3_cross(lines[i / count], lines[i % count]), &verdict);
    for (int i = 0; i < a->count * b->count; i++) {
        V3 across = v3_sub(b->points[i / a->count], a->points[i % a->count]);
        judge_axis(a, b, across, &verdict);
        for (int j = 0; j < count && verdict != APART; j++)
            judge_axis(a, b, v3_cross(v3_cross(lines[j], across), lines[j]), &verdict);
    }
    return verdict;
}

// A map that keeps shapes alike and numbers exact: maybe a 3-4-5 or 1-2-2-3 slant, then a power of
// two, then a shift.
typedef struct {
    V3 axes[3], shift;
    double scale;
    bool slanted;
} Stage;

static Stage random_stage(void) {
    static const V3 slants[3][3] = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                    {{3, 4, 0}, {-4, 3, 0}, {0, 0, 5}},
                                    {{1, 2, 2}, {2, 1, -2}, {-2, 2, -1}}};
    int slant = one_in(2) ? 0 : 1 + random_below(DIM - 1);
    double unit = ldexp(1, random_below(21) - 10);
    Stage stage = {.scale = unit * v3_length(slants[slant][0]), .slanted = slant > 0};
    for (int k = 0; k < 3; k++)
        stage.axes[k] = v3_times(slants[slant][k], unit);
    stage.shift = v3_times(whole_vector(one_in(3) ? 100000 : 0), unit);
    return stage;
}

static Vec staged(const Stage *stage, V3 v) {
    V3 sum = v3_times(stage->axes[0], v.x);
    return v3_rounded(v3_step(v3_step(sum, stage->axes[1], v.y), stage->axes[2], v.z));
}

static Pose staged_pose(const Stage *stage, const Figure *figure) {
    return (Pose){.position = vec_moved(staged(stage, figure->position), stage->shift)};
}

static Shape staged_shape(const Stage *stage, const Figure *figure) {
    Vec points[8] = {{0}};
    for (int i = 0; i < figure->count; i++)
        points[i] = staged(stage, v3_sub(figure->points[i], figure->position));
    float radius = (float)(figure->radius * stage->scale);
    if (figure->kind == TAC_SHAPE_BALL)
        return ball_of(radius);
    if (figure->kind == TAC_SHAPE_CAPSULE)
        return TAC(capsule)(points[0], points[1], radius);
    if (figure->kind == TAC_SHAPE_BOX && !stage->slanted)
        return TAC(box_between)(points[0], points[figure->count - 1]);
    return hull_around(points, figure->count, radius);
}

static void stage_case(Case *made, const Stage *stage, const Figure *a, const Figure *b) {
    made->a = staged_shape(stage, a);
    made->b = staged_shape(stage, b);
    made->pair = (Pair){&made->a, &made->b, staged_pose(stage, a), staged_pose(stage, b)};
}

// Puts `a` somewhere near `b`, and more often than not just in touch with it.
static Figure placed_near(Figure a, const Figure *b) {
    Figure placed = moved(a, whole_vector(3));
    for (int tries = one_in(3) ? 0 : 30; tries > 0 && judge(&placed, b) != TOUCHING; tries--)
        placed = moved(a, whole_vector(4));
    return placed;
}

static bool has_inside(const Shape *shape) {
    return shape->kind != TAC_SHAPE_HULL || shape->radius > 0 || hull_of(shape)->rank == DIM;
}

TEST(touching_is_not_overlapping) {
    int seen[3] = {0};
    for (int round = 0; round < 3000; round++) {
        seed_case((uint64_t)round);
        Figure b = random_figure(), a = placed_near(random_figure(), &b);
        Stage stage = random_stage();
        Case made;
        stage_case(&made, &stage, &a, &b);
        Verdict verdict = judge(&a, &b);
        seen[verdict]++;
        EXPECT(check_both_ways(&made.pair) == (verdict == OVERLAPPING));
        uint32_t hit;
        EXPECT(TAC(overlap_batch)(&made.pair, 1, &hit, NULL) == (verdict == OVERLAPPING));
        release_case(&made);
    }
    EXPECT(seen[OVERLAPPING] > 200 && seen[TOUCHING] > 200 && seen[APART] > 200);
}

// The motion passes through a touch, or starts in one: along a face, past a corner, in or out.
TEST(a_sweep_hits_only_where_it_would_overlap) {
    int slides = 0;
    for (int round = 0; round < 3000; round++) {
        seed_case((uint64_t)round);
        Figure b = random_figure(), a = placed_near(random_figure(), &b);
        V3 heading = whole_heading(), motion = v3_times(heading, 1 + random_below(8));
        a = moved(a, v3_times(heading, one_in(2) ? 0 : -random_below(6)));
        Figure path = swept(a, motion), end = moved(a, motion);
        Stage stage = random_stage();
        Case made;
        stage_case(&made, &stage, &a, &b);
        Cast cast = check_sweep(&made.pair, staged(&stage, motion));
        Verdict verdict = judge(&path, &b);
        bool at_very_end = judge(&end, &b) == TOUCHING && cast.fraction > 1 - 1e-4;
        if ((has_inside(&made.a) || has_inside(&made.b)) && !at_very_end)
            EXPECT(cast.hit == (verdict == OVERLAPPING));
        slides += verdict == TOUCHING;
        release_case(&made);
    }
    EXPECT(slides > 200);
}

// From a corner, along a side: it moves inward of the face that ends there.
static bool heads_into_corner(Figure tip, V3 heading, const Figure *b) {
    Figure behind = moved(tip, v3_times(heading, -1.0 / 1024)),
           ahead = moved(tip, v3_times(heading, 1.0 / 1024));
    return b->radius == 0 && judge(&behind, b) == APART && judge(&ahead, b) != APART;
}

TEST(a_ray_hits_the_boundary_unless_it_starts_there) {
    int grazes = 0;
    for (int round = 0; round < 4000; round++) {
        seed_case((uint64_t)round);
        Figure b = random_figure(), tip = placed_near((Figure){TAC_SHAPE_HULL, .count = 1}, &b);
        V3 heading = whole_heading();
        tip = moved(tip, v3_times(heading, one_in(3) ? 0 : -random_below(6)));
        Figure path = swept(tip, v3_times(heading, 20));
        Stage stage = random_stage();
        Shape shape = staged_shape(&stage, &b);
        Pose pose = staged_pose(&stage, &b);
        Ray ray = {staged_pose(&stage, &tip).position, .direction = staged(&stage, heading)};
        Verdict start = judge(&tip, &b), verdict = judge(&path, &b);
        EXPECT(TAC(contains)(&shape, pose, ray.origin, NULL) == (start != APART));
        Cast cast = check_raycast(ray, &shape, pose);
        if (start == APART)
            EXPECT(cast.hit == (verdict != APART));
        else if (has_inside(&shape))
            EXPECT(cast.hit == (verdict == OVERLAPPING || heads_into_corner(tip, heading, &b)) &&
                   cast.distance == 0);
        grazes += start == APART && verdict == TOUCHING;
        TAC(shape_release)(&shape);
    }
    EXPECT(grazes > 200);
}

// `a` touches `b`, which is at the origin; `outward` is the normal, and `along` a way to slide.
static void check_touch(Shape a, V3 position, Shape b, V3 outward, V3 along) {
    Pair pair = {&a, &b, .pose_a.position = v3_rounded(position)};
    EXPECT(!check_both_ways(&pair));
    EXPECT(!check_sweep(&pair, v3_rounded(outward)).hit);
    EXPECT(!check_sweep(&pair, v3_rounded(along)).hit);
    Cast inward = check_sweep(&pair, v3_rounded(v3_times(outward, -1)));
    EXPECT(inward.hit && inward.fraction <= 1e-4);
    pair.pose_a.position = v3_rounded(v3_step(position, along, -8));
    EXPECT(!check_sweep(&pair, v3_rounded(v3_times(along, 16))).hit);
    for (int k = 0; k < 2 * DIM; k++) {
        double lean = v3_dot(outward, v3_axes[k / 2]) * (k % 2 ? -1 : 1);
        float at[] = {(float)position.x, (float)position.y, (float)position.z};
        at[k / 2] = nextafterf(at[k / 2], k % 2 ? -INFINITY : INFINITY);
        pair.pose_a.position = vec_from(at);
        EXPECT(check_both_ways(&pair) == (lean < 0)); // the least move that a float can make
    }
}

// In 2D these are boxes, and only the cases that stay in the plane are run.
TEST(cylinders_touch_exactly) {
    Shape drum = cylinder_of(5, 4), small = cylinder_of(2, 2), cube = TAC(box)(vec_xyz(2, 2, 2));
    Shape upright = TAC(capsule)(vec_xyz(0, -1, 0), vec_xyz(0, 1, 0), 5);
    Shape lying = TAC(capsule)(vec_xyz(-9, 0, 0), vec_xyz(9, 0, 0), 1);
    V3 x = v3_axes[0], y = v3_axes[1], slant = {3, 0, 4}, tangent = {-4, 0, 3};
    for (int shift = -3; shift <= 3; shift++) {
        test_seed = (uint64_t)shift + 3;
        check_touch(small, (V3){2 * shift, 3, shift}, drum, y, x);
        check_touch(small, (V3){7, shift * 0.5, 0}, drum, x, y);
        check_touch(upright, (V3){10, shift, 0}, drum, x, y);
        check_touch(cube, (V3){shift, 3, 0}, drum, y, x);
        check_touch(cube, (V3){6, shift * 0.5, shift * 0.25}, drum, x, y);
        check_touch(lying, (V3){shift, 3, shift}, drum, y, x);
        check_touch(ball_of(5), (V3){8, 6, 0}, drum, (V3){3, 4, 0}, (V3){-4, 3, 0});
        for (int way = 0; way < 2 && DIM == 3; way++) {
            V3 along = way ? y : tangent;
            check_touch(drum, (V3){6, shift, 8}, drum, slant, along);
            check_touch(upright, (V3){6, shift, 8}, drum, slant, along);
            check_touch(ball_of(5), (V3){6, shift * 0.5, 8}, drum, slant, along);
            check_touch(cube, (V3){4, shift * 0.5, 5}, drum, slant, along);
            check_touch(ball_of(25), (V3){12, 22, 16}, drum, (V3){9, 20, 12}, tangent);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(touching_is_not_overlapping),
        cmocka_unit_test(a_sweep_hits_only_where_it_would_overlap),
        cmocka_unit_test(a_ray_hits_the_boundary_unless_it_starts_there),
        cmocka_unit_test(cylinders_touch_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
