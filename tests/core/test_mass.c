// Mass, against sampling and closed forms.
#include "geometry/mass.h"
#include "support/concaves.h"

static MassData mass_of(const Shape *shape, Pose pose) {
    Placed placed = place(shape, pose);
    return shape_mass(&placed);
}

static void expect_mass(MassData got, MassData want, double share) {
    double spread = 0;
    for (int k = 0; k < DIM; k++)
        spread += want.spread[k].at[k];
    EXPECT_NEAR(got.mass, want.mass, share * want.mass);
    EXPECT_NEAR(length_of(subtract(got.centre, want.centre)), 0, share * sqrt(spread / want.mass));
    for (int k = 0; k < DIM; k++)
        EXPECT_NEAR(length_of(subtract(got.spread[k], want.spread[k])), 0, share * spread);
}

// At points of Roberts's low-discrepancy sequence.
static MassData sampled_mass(const Shape *shape, Pose pose, int samples) {
    const double root = DIM == 2 ? 1.324717957244746 : 1.220744084605760;
    Aabb bounds = TAC(bounds)(shape, pose, NULL);
    Dvec low = widen(bounds.min), size = subtract(widen(bounds.max), low), share = {{0}}, step;
    double each = 1.0 / samples;
    for (int k = 0; k < DIM; k++) {
        each *= size.at[k];
        step.at[k] = pow(root, -1 - k);
    }
    MassData sum = {0};
    for (int i = 0; i < samples; i++) {
        for (int k = 0; k < DIM; k++)
            share.at[k] = fmod(share.at[k] + step.at[k], 1);
        Dvec point = add(low, times_each(share, size));
        if (TAC(contains)(shape, pose, narrow(point), NULL))
            sum = mass_sum(sum, 1, (MassData){each, point}, 1);
    }
    return sum;
}

TEST(convex_shapes_weigh_what_sampling_finds) {
    for (int round = 0; round < 3 * FORM_LARGE_HULL; round++) {
        seed_case((uint64_t)round);
        Shape shape = random_shape_of((Form)(round % FORM_LARGE_HULL), 2);
        if (round % FORM_LARGE_HULL >= FORM_SCALED_HULL)
            shape.radius = 0.4f;
        Pose pose = random_pose(10);
        expect_mass(mass_of(&shape, pose), sampled_mass(&shape, pose, 40000), 0.03);
        TAC(shape_release)(&shape);
    }
}

static Shape box_as_hull(Vec size, float radius) {
    Vec corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = narrow(times_each(widen(corner_of_cell(i, 2, -0.5f)), widen(size)));
    return hull_around(corners, 1 << DIM, radius);
}

// A rounded cube of side 2 and radius 1, by its cross-sections, which are rounded squares.
TEST(a_rounded_cube_is_exact) {
    MassData want = {0};
    enum { SLICES = 4000 };
    for (int i = 0; i < SLICES; i++) {
        double x = -2 + (i + 0.5) * 4 / SLICES, out = fmax(fabs(x) - 1, 0);
        double radius = sqrt(1 - out * out);
        double area = DIM == 2 ? 2 + 2 * radius : 4 + 8 * radius + acos(-1) * radius * radius;
        want.mass += area * 4 / SLICES;
        for (int k = 0; k < DIM; k++)
            want.spread[k].at[k] += x * x * area * 4 / SLICES;
    }
    Shape cube = box_as_hull(vec_xyz(2, 2, 2), 1);
    Shape mirrored = TAC(shape_scaled)(cube, vec_xyz(-1, 1, 1));
    seed_case(0);
    expect_mass(mass_of(&cube, (Pose){.rotation = random_rotation()}), want, 1e-5);
    expect_mass(mass_of(&mirrored, (Pose){0}), want, 1e-5);
    TAC(shape_release)(&cube);
}

TEST(concave_shapes_weigh_what_their_parts_do) {
    for (int round = 0; round < 24; round++) {
        seed_case((uint64_t)round);
        Compound compound = random_compound(concave_kinds[round % CONCAVE_KINDS], 2);
        Pose pose = random_pose(1000);
        MassData want = {0};
        Aabb bounds = TAC(bounds)(&compound.shape, (Pose){0}, NULL);
        for (int i = 0; i < compound.count; i++) {
            Aabb own = TAC(bounds)(&compound.convexes[i], (Pose){0}, NULL);
            double thicker = v3_distance(v3_of(bounds.min), v3_of(bounds.max)) /
                             v3_distance(v3_of(own.min), v3_of(own.max));
            want = mass_sum(want, 1, mass_of(&compound.convexes[i], pose),
                            is_surface_kind(compound.shape.kind) ? thicker : 1);
        }
        expect_mass(mass_of(&compound.shape, pose), want, 1e-4);
        release_compound(&compound);
    }
}

// The surface of the box from (1, 1, 1) to (2, 2, 2), less `missing` of its sides.
static Shape box_surface(size_t missing) {
    Vec corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = corner_of_cell(i ^ (i >> 1 & 1), 2, 1);
#if DIM == 2
    return tac2_chain(&(tac2_chain_desc){corners, 4, missing == 0}, NULL);
#else
    static const uint32_t indices[] = {0, 2, 1, 0, 3, 2, 4, 5, 6, 4, 6, 7, 0, 1, 5, 0, 5, 4,
                                       1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6, 3, 0, 4, 3, 4, 7};
    return tac3_mesh(&(tac3_mesh_desc){corners, 8, indices, 12 - 2 * missing}, NULL);
#endif
}

TEST(a_closed_surface_is_a_solid_and_an_open_one_a_shell) {
    Shape closed = box_surface(0), open = box_surface(1);
    Shape solid = TAC(box_between)(vec_xyz(1, 1, 1), vec_xyz(2, 2, 2));
    for (int round = 0; round < 10; round++) {
        seed_case((uint64_t)round);
        Vec scale = random_vec(3);
        Pose pose = random_pose(10);
        Shape surface = TAC(shape_scaled)(closed, scale), box = TAC(shape_scaled)(solid, scale);
        expect_mass(mass_of(&surface, pose), mass_of(&box, pose), 1e-6);
    }
    EXPECT_NEAR(mass_of(&open, (Pose){0}).mass, (2 * DIM - 1) * sqrt(DIM) / 100, 1e-9);
    TAC(shape_release)(&closed);
    TAC(shape_release)(&open);
}

TEST(a_flat_hull_is_thin_but_never_weightless) {
    Shape flat = box_as_hull(vec_xyz(3, 0, 4), 0), point = box_as_hull(vec_xyz(0, 0, 0), 0);
    Shape plate = TAC(box)(vec_xyz(3, DIM == 2 ? 0.03f : 0.05f, 4));
    expect_mass(mass_of(&flat, (Pose){0}), mass_of(&plate, (Pose){0}), 1e-6);
    MassData speck = mass_of(&point, (Pose){0});
    EXPECT(speck.mass > 0 && speck.spread[0].at[0] > 0);
    TAC(shape_release)(&flat);
    TAC(shape_release)(&point);
}

TEST(a_sum_weighs_each_by_its_density) {
    Shape cube = TAC(box)(vec_xyz(1, 1, 1));
    MassData sum = mass_sum(mass_of(&cube, (Pose){0}), 3, mass_of(&cube, (Pose){{.x = 4}}), 1);
    MassData want = {4, {{1}}};
    for (int k = 0; k < DIM; k++)
        want.spread[k].at[k] = 4.0 / 12 + (k == 0 ? 3 * 1 + 1 * 9 : 0);
    expect_mass(sum, want, 1e-12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(convex_shapes_weigh_what_sampling_finds),
        cmocka_unit_test(a_rounded_cube_is_exact),
        cmocka_unit_test(concave_shapes_weigh_what_their_parts_do),
        cmocka_unit_test(a_closed_surface_is_a_solid_and_an_open_one_a_shell),
        cmocka_unit_test(a_flat_hull_is_thin_but_never_weightless),
        cmocka_unit_test(a_sum_weighs_each_by_its_density),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
