// A triangle or a segment as a core, against the flat hull of the same corners, which takes other
// ways through every routine, and against the oracle.
#include "geometry/convex.h"
#include "support/oracle.h"

typedef struct {
    Shape hull, shape;
    Pose hull_pose, pose;
    Convex facet, flat, other;
} Case;

static Convex convex_at(const Shape *shape, Pose pose) {
    Placed placed = place(shape, pose);
    return convex_of(&placed);
}

static Convex facet_at(const Vec *corners, Pose pose) {
    Dvec wide[DIM];
    for (int i = 0; i < DIM; i++)
        wide[i] = widen(corners[i]);
    Frame frame = frame_of(pose);
    return convex_facet(&frame, wide);
}

static Vec on_grid(int range) {
    float at[DIM];
    for (int k = 0; k < DIM; k++)
        at[k] = (float)(random_below(2 * range + 1) - range) / 2;
    return vec_from(at);
}

// On a grid, shapes often touch exactly, lie flush or run parallel.
static Shape grid_shape(void) {
    Vec from = on_grid(1);
    if (one_in(2))
        return TAC(box_between)(from, v3_rounded(v3_add(v3_of(from), (V3){1, 0.5, 2})));
    return one_in(3) ? ball_of(0.5f) : TAC(capsule)(from, on_grid(2), 0.5f);
}

static Case random_case(void) {
    bool exact = one_in(3);
    Case c = {0};
    if (!exact)
        c.hull_pose = random_pose(0.3f);
    Vec corners[DIM];
    do {
        TAC(shape_release)(&c.hull);
        for (int i = 0; i < DIM; i++)
            corners[i] = exact ? on_grid(2) : random_vec(one_in(10) ? 20 : 1);
        c.hull = hull_around(corners, DIM, 0);
    } while (hull_of(&c.hull)->rank != DIM - 1);
    c.shape = exact ? grid_shape() : random_shape_of((Form)random_below(FORM_LARGE_HULL), 1);
    c.pose = exact ? (Pose){.position = on_grid(1)} : random_pose(0.6f);
    c.facet = facet_at(corners, c.hull_pose);
    c.flat = convex_at(&c.hull, c.hull_pose);
    c.other = convex_at(&c.shape, c.pose);
    return c;
}

static void release_case(Case *c) {
    TAC(shape_release)(&c->hull);
    TAC(shape_release)(&c->shape);
}

static void check_separation(const Convex *a, const Convex *b, Separation want, double error) {
    Separation got = convex_separation(a, b);
    EXPECT(got.overlap == want.overlap && convex_overlap(a, b) == want.overlap);
    EXPECT_NEAR(got.distance, want.distance, error);
    EXPECT_NEAR(length_of(got.normal), 1, 1e-12);
    EXPECT_NEAR(-convex_reach(a, got.normal) - convex_reach(b, negated(got.normal)), got.distance,
                10 * error);
    EXPECT(convex_contains(a, got.point_a, 1e-7) && convex_contains(b, got.point_b, 1e-7));
    EXPECT_NEAR(length_of(subtract(got.point_a, got.point_b)), fmax(got.distance, 0), error);
}

TEST(separations_agree_with_a_flat_hull) {
    int overlaps = 0, touches = 0;
    for (int round = 0; round < 6000; round++) {
        seed_case(round);
        Case c = random_case();
        Separation want = convex_separation(&c.other, &c.flat);
        double error = c.shape.kind == TAC_SHAPE_CYLINDER ? 1e-4 : 1e-8;
        check_separation(&c.other, &c.facet, want, error);
        check_separation(&c.facet, &c.other, want, error);
        Contact contact = convex_contact(&c.other, &c.facet);
        EXPECT((contact.point_count > 0) == want.overlap);
        for (int i = 0; i < contact.point_count; i++) {
            Dvec point = widen(contact.points[i].position);
            EXPECT(convex_contains(&c.other, point, 1e-4) && convex_contains(&c.flat, point, 1e-4));
        }
        overlaps += want.overlap;
        touches += !want.overlap && want.distance == 0;
        release_case(&c);
    }
    EXPECT(overlaps > 1000 && overlaps < 5000 && touches > 100);
}

TEST(distances_agree_with_the_oracle) {
    for (int round = 0; round < 300; round++) {
        seed_case(round);
        Case c = random_case();
        if (c.shape.kind != TAC_SHAPE_CYLINDER) {
            Model shape = model_of(&c.shape, c.pose), facet = model_of(&c.hull, c.hull_pose);
            EXPECT_NEAR(convex_separation(&c.other, &c.facet).distance,
                        room_between(&shape, &facet).least, 1e-6);
        }
        release_case(&c);
    }
}

static void expect_same_impact(Impact got, Impact want) {
    EXPECT(got.hit == want.hit);
    EXPECT_NEAR(got.at, want.at, 1e-4);
}

TEST(sweeps_and_rays_agree_with_a_flat_hull) {
    int hits = 0;
    for (int round = 0; round < 2000; round++) {
        seed_case(round);
        Case c = random_case();
        Dvec back = widen(one_in(2) ? on_grid(5) : random_vec(3)), motion = times(back, -1.77);
        c.other.frame.origin = add(c.other.frame.origin, back);
        Impact want = convex_sweep(&c.other, motion, &c.flat);
        expect_same_impact(convex_sweep(&c.other, motion, &c.facet), want);
        expect_same_impact(convex_sweep(&c.facet, negated(motion), &c.other), want);
        hits += want.hit;
        Line ray = {widen(random_vec(3)), .reach = INFINITY};
        ray.direction = normalized(subtract(widen(random_vec(0.5f)), ray.origin));
        expect_same_impact(convex_raycast(&ray, &c.facet), convex_raycast(&ray, &c.flat));
        release_case(&c);
    }
    EXPECT(hits > 500);
}

// It stands on the segment between two points of the plane z = 0.
static Convex upright(float x0, float y0, float x1, float y1) {
    const Vec corners[] = {vec_xyz(x0, y0, -1), vec_xyz(x1, y1, -1), vec_xyz(x0, y0, 9)};
    return facet_at(corners, (Pose){0});
}

TEST(facets_overlap_only_by_crossing) {
    Convex level = upright(0, 0, 4, 0), crossing = upright(1, -1, 1, 2);
    EXPECT(convex_overlap(&level, &crossing));
    EXPECT_NEAR(convex_separation(&level, &crossing).distance, -1, 1e-9);
    const Convex touching[] = {upright(1, 0, 1, 2), upright(1, 0, 7, 0), level,
                               upright(0, 0, -1, 3)};
    for (size_t i = 0; i < COUNT_OF(touching); i++) {
        Separation apart = convex_separation(&level, &touching[i]);
        EXPECT(!convex_overlap(&level, &touching[i]) && !apart.overlap && apart.distance == 0);
    }
}

TEST(a_facet_far_out_in_a_level_keeps_its_own_tolerance) {
    Convex floor = upright(1e6f, 0, 1e6f + 4, 0);
    Shape ball = ball_of(0.5f);
    Convex resting = convex_at(&ball, (Pose){.position = vec_xyz(1e6f + 1, 0.5f, 0)});
    EXPECT(!convex_overlap(&resting, &floor));
    resting.frame.origin.at[1] -= 1e-8;
    Separation apart = convex_separation(&resting, &floor);
    EXPECT(apart.overlap && apart.normal.at[0] == 0 && apart.normal.at[1] == -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(separations_agree_with_a_flat_hull),
        cmocka_unit_test(distances_agree_with_the_oracle),
        cmocka_unit_test(sweeps_and_rays_agree_with_a_flat_hull),
        cmocka_unit_test(facets_overlap_only_by_crossing),
        cmocka_unit_test(a_facet_far_out_in_a_level_keeps_its_own_tolerance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
