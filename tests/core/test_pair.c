// Overlap, contact, distance, points and bounds, for every pair of convex shapes.
#include "support/pair_cases.h"
#include "support/pair_checks.h"

TEST(shapes_anywhere) {
    int overlaps = 0, rounds = rounds_for(12);
    for (int round = 0; round < rounds; round++) {
        Case made;
        make_case(&made, round);
        overlaps += check_both_ways(&made.pair);
        release_case(&made);
    }
    EXPECT(overlaps > rounds / 5 && overlaps < rounds * 4 / 5);
}

TEST(shapes_that_nearly_touch) {
    for (int round = 0; round < rounds_for(12); round++) {
        Case made;
        make_case(&made, round);
        bring_near_touch(&made);
        check_both_ways(&made.pair);
        release_case(&made);
    }
}

// Near a cylinder's axis, all ways out through its side are about as short.
TEST(small_shapes_deep_in_a_cylinder) {
    for (int round = 0; round < 200; round++) {
        seed_case((uint64_t)round);
        Shape drum = cylinder_of(1, 2.1f), small = random_shape(powf(10, random_float(-3, -1)));
        Pair pair = {&drum, &small, .pose_a = random_pose(0)};
        pair.pose_b = random_pose(powf(10, random_float(-4, -1)));
        EXPECT(check_both_ways(&pair));
        TAC(shape_release)(&small);
    }
}

TEST(a_shape_contains_its_points_and_no_others) {
    Shape dot = hull_around(&(Vec){0}, 1, 0);
    for (int round = 0; round < rounds_for(8); round++) {
        Case made;
        make_case(&made, round);
        Pair *pair = &made.pair;
        pair->b = &dot;
        Model around = model_of(pair->a, pair->pose_a);
        pair->pose_b.position = vec_moved(random_vec(made.size / 2), around.points[0]);
        if (one_in(2))
            bring_near_touch(&made);
        Model shape = model_of(pair->a, pair->pose_a), point = model_of(&dot, pair->pose_b);
        bool inside = TAC(contains)(pair->a, pair->pose_a, pair->pose_b.position, NULL);
        double room = room_between(&shape, &point).least;
        EXPECT_AT_MOST(inside ? room : -room, tolerance_for(&shape, &point));
        release_case(&made);
    }
    TAC(shape_release)(&dot);
}

TEST(bounds_hold_the_shape_and_little_more) {
    for (int round = 0; round < rounds_for(20); round++) {
        Case made;
        make_case(&made, round);
        Model model = model_of(&made.a, made.pair.pose_a);
        Aabb box = TAC(bounds)(&made.a, made.pair.pose_a, NULL);
        for (int k = 0; k < 2 * DIM; k++) {
            V3 out = v3_times(v3_axes[k / 2], k % 2 ? -1 : 1);
            double spare = v3_dot(v3_of(k % 2 ? box.min : box.max), out) - model_reach(&model, out);
            EXPECT_AT_MOST(-spare, 8 * DBL_EPSILON * model.farthest);
            EXPECT_AT_MOST(spare, roundings_of(model.farthest + model.size));
        }
        release_case(&made);
    }
}

static Shape box_or_its_hull(Vec size) {
    Shape box = TAC(box)(size);
    if (one_in(2))
        return box;
    V3 corners[8];
    Vec points[8];
    int count = local_points(&box, corners);
    for (int i = 0; i < count; i++)
        points[i] = v3_rounded(corners[i]);
    return hull_around(points, count, 0);
}

// Something that stands on the top of a floor, 4 wide and 1 thick or flat, sunk by `depth`.
typedef struct {
    Shape shape;
    V3 half;     // of the flat part of its underside, and its height
    V3 position; // in the floor's frame
    double depth;
} Resting;

// Checks that there is a contact point at each corner of where the two meet.
static void check_footprint(const Resting *resting) {
    const Vec top[] = {vec_xyz(-2, 0.5f, -2), vec_xyz(2, 0.5f, -2), vec_xyz(2, 0.5f, 2),
                       vec_xyz(-2, 0.5f, 2)};
    Shape floor = one_in(3) ? hull_around(top, 4, 0) : box_or_its_hull(vec_xyz(4, 1, 4));
    Pose below = random_pose(2), above = below;
    above.position = vec_moved(below.position, v3_turned(resting->position, below.rotation));
    Pair pair = {&floor, &resting->shape, below, above};
    pair = one_in(2) ? pair : swapped(&pair);
    EXPECT(check_both_ways(&pair));
    Contact contact = TAC(collide)(pair.a, pair.pose_a, pair.b, pair.pose_b, NULL);
    EXPECT(contact.point_count == (resting->half.z > 0 ? 4 : 2));
    V3 up = v3_turned(v3_axes[1], below.rotation);
    for (int corner = 0; corner < contact.point_count; corner++) {
        double x = resting->position.x + (corner & 1 ? 1 : -1) * resting->half.x;
        double z = resting->position.z + (corner & 2 ? 1 : -1) * resting->half.z;
        V3 local = {fmax(-2, fmin(x, 2)), 0, fmax(-2, fmin(z, 2))};
        V3 wanted = v3_add(v3_of(below.position), v3_turned(local, below.rotation));
        double nearest = INFINITY;
        for (int i = 0; i < contact.point_count; i++) {
            V3 miss = v3_sub(v3_of(contact.points[i].position), wanted);
            nearest = fmin(nearest, v3_length(v3_cross(miss, up)));
        }
        EXPECT_NEAR(nearest, 0, 4e-4);
        EXPECT_NEAR(contact.points[corner].depth, resting->depth, 4e-4);
    }
    TAC(shape_release)(&floor);
}

// It may hang over the floor's edges.
static void place_on_floor(Resting *resting) {
    resting->depth = powf(10, random_float(-4, -1.5f));
    resting->position = v3_of(random_vec(1.9f));
    resting->position.y = 0.5 + resting->half.y - resting->depth;
}

TEST(a_resting_box_has_a_point_at_each_corner) {
    for (int round = 0; round < 300; round++) {
        seed_case((uint64_t)round);
        Vec size = random_vec_between(0.3f, 6);
        Resting box = {box_or_its_hull(size), .half = v3_times(v3_of(size), 0.5)};
        place_on_floor(&box);
        check_footprint(&box);
        TAC(shape_release)(&box.shape);
    }
}

TEST(a_lying_capsule_has_a_point_at_each_end) {
    for (int round = 0; round < 300; round++) {
        seed_case((uint64_t)round);
        float half = random_float(0.2f, 3), radius = random_float(0.1f, 1);
        Resting capsule = {TAC(capsule)(vec_xyz(-half, 0, 0), vec_xyz(half, 0, 0), radius),
                           .half = {half, radius, 0}};
        place_on_floor(&capsule);
        check_footprint(&capsule);
    }
}

#if DIM == 2
#define balls_overlap tac2_circles_overlap
#else
#define balls_overlap tac3_spheres_overlap
#endif

static Vec random_whole_vec(int low, int high) {
    float at[DIM];
    for (int k = 0; k < DIM; k++)
        at[k] = (float)(low + random_below(high - low + 1));
    return vec_from(at);
}

TEST(the_inline_tests_are_strict_and_agree_with_the_others) {
    for (int round = 0; round < 5000; round++) {
        seed_case((uint64_t)round);
        Pose at = {.position = random_whole_vec(-2, 2)}, to = {.position = random_whole_vec(-2, 2)};
        V3 apart = v3_sub(v3_of(to.position), v3_of(at.position));
        Shape a = ball_of((float)(1 + random_below(2))), b = ball_of((float)(1 + random_below(3)));
        bool overlap = v3_dot(apart, apart) < (a.radius + b.radius) * (a.radius + b.radius);
        EXPECT(balls_overlap(at.position, a.radius, to.position, b.radius) == overlap);
        EXPECT(TAC(overlap)(&a, at, &b, to, NULL) == overlap);

        V3 half_a = v3_of(random_whole_vec(1, 2)), half_b = v3_of(random_whole_vec(1, 2));
        Aabb box_a = {vec_moved(at.position, v3_times(half_a, -1)), vec_moved(at.position, half_a)};
        Aabb box_b = {vec_moved(to.position, v3_times(half_b, -1)), vec_moved(to.position, half_b)};
        overlap = true;
        for (int k = 0; k < DIM; k++)
            overlap &= fabs(v3_dot(apart, v3_axes[k])) < v3_dot(v3_add(half_a, half_b), v3_axes[k]);
        a = TAC(box_between)(box_a.min, box_a.max);
        b = TAC(box_between)(box_b.min, box_b.max);
        EXPECT(TAC(aabbs_overlap)(box_a, box_b) == overlap);
        EXPECT(TAC(overlap)(&a, (Pose){0}, &b, (Pose){0}, NULL) == overlap);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_anywhere),
        cmocka_unit_test(shapes_that_nearly_touch),
        cmocka_unit_test(small_shapes_deep_in_a_cylinder),
        cmocka_unit_test(a_shape_contains_its_points_and_no_others),
        cmocka_unit_test(bounds_hold_the_shape_and_little_more),
        cmocka_unit_test(a_resting_box_has_a_point_at_each_corner),
        cmocka_unit_test(a_lying_capsule_has_a_point_at_each_end),
        cmocka_unit_test(the_inline_tests_are_strict_and_agree_with_the_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
