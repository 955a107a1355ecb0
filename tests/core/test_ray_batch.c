// A batch of rays gives what each would alone, to the bit.
#include "support/surfaces.h"

enum { MAX_RAYS = 200 };

static Sheet sheet;
static Ray rays[MAX_RAYS];
static Cast casts[MAX_RAYS + 1];

// A cast has padding.
static bool same_cast(const Cast *a, const Cast *b) {
    return a->hit == b->hit && a->back_face == b->back_face &&
           same_bits(&a->distance, &b->distance, sizeof *a - offsetof(Cast, distance));
}

static void spoil_casts(void) {
    for (size_t i = 0; i < COUNT_OF(casts); i++)
        casts[i] = (Cast){true, true, -1, -1, .part = NONE};
}

static void expect_casts(size_t count, const Shape *shape, Pose pose, size_t hits) {
    for (size_t i = 0; i < count; i++) {
        Cast alone = TAC(raycast)(rays[i], shape, pose, NULL);
        EXPECT(same_cast(&casts[i], &alone));
        hits -= alone.hit;
    }
    EXPECT(hits == 0 && casts[count].part == NONE);
}

// Returns how many hit.
static size_t check_batch(size_t count, const Shape *shape, Pose pose) {
    tac_error error = {0};
    spoil_casts();
    size_t hits = TAC(raycast_batch)(rays, count, shape, pose, casts, &error);
    EXPECT(error.status == TAC_OK);
    expect_casts(count, shape, pose, hits);
    return hits;
}

static size_t check_batch_on_sheet(size_t count) {
    FOR_EACH_SIMD (simd) {
        spoil_casts();
        size_t hits =
            surface_kernels_for(simd)->raycast_batch(rays, count, &sheet.shape, &sheet.pose, casts);
        expect_casts(count, &sheet.shape, sheet.pose, hits);
    }
    return check_batch(count, &sheet.shape, sheet.pose);
}

static Ray ray_between(Vec from, Vec to) {
    V3 way = v3_sub(v3_of(to), v3_of(from));
    return (Ray){from, v3_length(way) > 0 ? v3_rounded(way) : vec_xyz(1, 0, 0),
                 one_in(3) ? random_float(0.1f, 9) : 0};
}

TEST(random_rays_on_surfaces) {
    static const float ranges[] = {0, 4, 4, 4, 300, 1e6f};
    size_t hits = 0, total = 0;
    for (int round = 0; round < 60; round++) {
        seed_case(round);
        make_random_sheet(&sheet);
        size_t count = (size_t)random_below(one_in(3) ? 20 : MAX_RAYS);
        for (size_t i = 0; i < count; i++) {
            Vec from = random_point_near(&sheet, ranges[random_below(COUNT_OF(ranges))]);
            rays[i] = ray_between(from, random_point_near(&sheet, 1));
        }
        hits += check_batch_on_sheet(count);
        total += count;
        TAC(shape_release)(&sheet.shape);
    }
    EXPECT(hits > total / 4 && hits < total);
}

// These meet several facets at once, start on the surface, and run along it.
TEST(rays_through_vertices) {
    size_t hits = 0;
    for (int round = 0; round < 30; round++) {
        seed_case(round);
        make_ground(&sheet, DIM == 2 ? 300 : 25, 25, 0.5f, one_in(2) ? 0 : 0.3f);
        for (int i = 0; i < MAX_RAYS; i++) {
            Vec from = sheet.vertices[random_below(sheet.vertex_count)];
            Vec to = sheet.vertices[random_below(sheet.vertex_count)];
            from = one_in(3) ? to : from;
            from.x -= one_in(4) ? 200 : 0;
            from.y += one_in(2) ? 3 : 0;
            rays[i] = ray_between(from, to);
        }
        hits += check_batch_on_sheet(MAX_RAYS);
        TAC(shape_release)(&sheet.shape);
    }
    EXPECT(hits > 2000);
}

TEST(rays_that_pass_too_far_off_to_walk) {
    seed_case(0);
    make_ground(&sheet, 9, 9, 1, 0);
    sheet.shape = TAC(shape_scaled)(sheet.shape, vec_xyz(1e-15f, 1e-15f, 1e-15f));
    for (int i = 0; i < MAX_RAYS; i++)
        rays[i] = (Ray){vec_xyz(i % 2 ? 1e9f : 4.5e-15f, 1e-15f, 4.25e-15f), vec_xyz(0, -1, 0)};
    EXPECT(check_batch_on_sheet(MAX_RAYS) == MAX_RAYS / 2);
    TAC(shape_release)(&sheet.shape);
}

TEST(random_rays_on_convex_shapes) {
    size_t hits = 0;
    for (int round = 0; round < 2 * FORM_COUNT; round++) {
        seed_case(round);
        Shape shape = random_shape_of((Form)(round % FORM_COUNT), 1);
        for (int i = 0; i < 40; i++)
            rays[i] = ray_between(random_vec(4), random_vec(1));
        hits += check_batch(40, &shape, random_pose(0.5f));
        TAC(shape_release)(&shape);
    }
    EXPECT(hits > 40);
}

static void expect_refusal(const Ray *list, const Shape *shape, Pose pose, Cast *to,
                           const char *words) {
    tac_error error = {0};
    spoil_casts();
    EXPECT(TAC(raycast_batch)(list, 50, shape, pose, to, NULL) == 0);
    EXPECT(TAC(raycast_batch)(list, 50, shape, pose, to, &error) == 0);
    EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, words);
    for (size_t i = 0; i < COUNT_OF(casts); i++)
        EXPECT(casts[i].part == NONE);
}

TEST(bad_input_is_named_and_nothing_is_cast) {
    seed_case(0);
    make_ground(&sheet, 9, 9, 1, 0);
    const Shape *shape = &sheet.shape;
    Pose pose = {0};
    for (int i = 0; i < MAX_RAYS; i++)
        rays[i] = (Ray){vec_xyz(2, 1, 2), vec_xyz(0, -1, 0)};
    expect_refusal(NULL, shape, pose, casts, "rays is null");
    expect_refusal(rays, shape, pose, NULL, "casts is null");
    expect_refusal(rays, NULL, pose, casts, "shape is null");
    expect_refusal(rays, shape, (Pose){vec_xyz(NAN, 0, 0)}, casts, "pose.position holds NaN");
    rays[49].max_distance = -1;
    expect_refusal(rays, shape, pose, casts, "rays[49].max_distance is negative");
    rays[31].direction = (Vec){0};
    expect_refusal(rays, shape, pose, casts, "rays[31].direction is zero");
    rays[7].origin.y = INFINITY;
    expect_refusal(rays, shape, pose, casts, "rays[7].origin holds infinity");
    EXPECT(check_batch(7, shape, pose) == 7);
    tac_error error = {0};
    EXPECT(TAC(raycast_batch)(NULL, 0, shape, pose, NULL, &error) == 0 && error.status == TAC_OK);
    TAC(shape_release)(&sheet.shape);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_rays_on_surfaces),
        cmocka_unit_test(rays_through_vertices),
        cmocka_unit_test(rays_that_pass_too_far_off_to_walk),
        cmocka_unit_test(random_rays_on_convex_shapes),
        cmocka_unit_test(bad_input_is_named_and_nothing_is_cast),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
