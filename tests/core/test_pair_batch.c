// A batch gives just what single calls do, on every instruction set.
#include "geometry/any_shape.h"
#include "geometry/batch.h"
#include "support/pair_cases.h"

enum { POOL = 600 };

static Case cases[POOL];

static void check_kernels(tac_simd simd, const Pair *pairs, size_t count, const uint32_t *hits,
                          size_t hit_count, const Contact *contacts) {
    uint32_t *own_hits = malloc(count * sizeof *own_hits);
    Contact *own_contacts = malloc(count * sizeof *own_contacts);
    for (int with_contacts = 0; with_contacts < 2; with_contacts++) {
        EXPECT(test_pairs(simd, pairs, count, own_hits, with_contacts ? own_contacts : NULL,
                          NULL) == hit_count);
        EXPECT(same_bits(own_hits, hits, hit_count * sizeof *hits));
    }
    EXPECT(same_bits(own_contacts, contacts, count * sizeof *contacts));
    free(own_hits);
    free(own_contacts);
}

static void check_batch(const Pair *pairs, size_t count) {
    // Of just the size promised, so that a sanitizer sees any write past the end.
    uint32_t *overlaps = malloc(count * sizeof *overlaps), *hits = malloc(count * sizeof *hits);
    Contact *contacts = malloc(count * sizeof *contacts);
    memset(contacts, 0xFF, count * sizeof *contacts);
    tac_error error = {0};
    size_t overlap_count = TAC(overlap_batch)(pairs, count, overlaps, &error);
    size_t hit_count = TAC(collide_batch)(pairs, count, hits, contacts, &error), found = 0;
    EXPECT(error.status == TAC_OK && hit_count == overlap_count);
    for (size_t i = 0; i < count; i++) {
        const Pair *pair = &pairs[i];
        Contact contact = TAC(collide)(pair->a, pair->pose_a, pair->b, pair->pose_b, NULL);
        EXPECT(same_bits(&contact, &contacts[i], sizeof contact));
        if (TAC(overlap)(pair->a, pair->pose_a, pair->b, pair->pose_b, NULL)) {
            EXPECT(found < hit_count && hits[found] == i && overlaps[found] == i);
            found++;
        }
    }
    EXPECT(found == hit_count);
    for (tac_simd simd = TAC_SIMD_SCALAR; tac_simd_name(simd); simd++)
        if (tac_simd_available(simd))
            check_kernels(simd, pairs, count, hits, hit_count, contacts);
    free(overlaps);
    free(hits);
    free(contacts);
}

static int make_cases(void **state __attribute__((unused))) {
    for (int i = 0; i < POOL; i++) {
        make_case(&cases[i], i);
        if (one_in(2))
            bring_near_touch(&cases[i]);
    }
    return 0;
}

static int release_cases(void **state __attribute__((unused))) {
    for (int i = 0; i < POOL; i++)
        release_case(&cases[i]);
    return 0;
}

TEST(mixed_kinds_in_any_count) {
    static Pair pairs[1500];
    for (size_t count = 1; count <= COUNT_OF(pairs); count += count < 70 ? 1 : count / 2) {
        seed_case(count);
        for (size_t i = 0; i < count; i++)
            pairs[i] = cases[random_below(POOL)].pair;
        check_batch(pairs, count);
    }
}

TEST(long_runs_of_one_pair_of_forms) {
    for (int forms = 0; forms < rounds_for(1); forms++) {
        Case run[40];
        Pair pairs[COUNT_OF(run)];
        int count = (int)COUNT_OF(run) - forms % 9;
        for (int i = 0; i < count; i++) {
            make_case(&run[i], forms + rounds_for(i));
            if (i % 8 == 0)
                bring_near_touch(&run[i]);
            pairs[i] = run[i].pair;
        }
        check_batch(pairs, (size_t)count);
        for (int i = 0; i < count; i++)
            release_case(&run[i]);
    }
}

// A kernel has shorter ways for pairs that come in a row, or that share their corners.
static void check_run_of(const Shape *a, const Shape *b) {
    Pair pairs[35];
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        pairs[i] = (Pair){a, b, random_pose(1), random_pose(1)};
        arrange_rotations(&pairs[i]);
    }
    check_batch(pairs, COUNT_OF(pairs));
}

TEST(balls_and_boxes_in_a_row) {
    const Shape shapes[] = {ball_of(0.6f), TAC(box)(vec_xyz(1, 1.5f, 2))};
    for (int round = 0; round < 40; round++) {
        seed_case((uint64_t)round);
        check_run_of(&shapes[round % 2], &shapes[round / 2 % 2]);
    }
}

// In 3D, a pyramid on it.
static Shape regular_polygon(int sides) {
    Vec points[MAX_RANDOM_POINTS];
    for (int i = 0; i < sides; i++) {
        float angle = 6.2831853f * (float)i / (float)sides;
        points[i] = vec_xyz(cosf(angle), sinf(angle), 0);
    }
    points[sides] = vec_xyz(0, 0, 1);
    return hull_around(points, sides + 1, 0);
}

// A lone pair has its sides spread over the lanes, up to the most that the kernel takes.
TEST(polygons_of_every_number_of_sides) {
    const Shape box = TAC(box)(vec_xyz(1, 1.5f, 2));
    for (int sides = 3; sides <= 33; sides++) {
        seed_case((uint64_t)sides);
        Shape polygon = regular_polygon(sides), other = regular_polygon(3 + random_below(30));
        Shape mirrored = TAC(shape_scaled)(other, vec_xyz(-1, 0.5f, 1));
        check_run_of(&polygon, &polygon);
        check_run_of(&polygon, &mirrored);
        check_run_of(&box, &polygon);
        TAC(shape_release)(&polygon);
        TAC(shape_release)(&other);
    }
}

// Whether the solver gets a contact there hangs on the last bit, and no reference settles it.
TEST(pairs_at_their_margin_are_judged_alike_on_every_instruction_set) {
    enum { COUNT = BATCH_CHUNK };
    static Contact contacts[2][COUNT];
    const Shape shapes[] = {ball_of(0.5f), TAC(capsule)((Vec){-1}, (Vec){1}, 0.1f),
                            TAC(box)(vec_xyz(1, 1.5f, 2))};
    for (int round = 0; round < 9; round++) {
        seed_case((uint64_t)round);
        Pair pairs[COUNT];
        float margins[COUNT];
        uint8_t verdicts[2][COUNT];
        for (int i = 0; i < COUNT; i++) {
            pairs[i] =
                (Pair){&shapes[round % 3], &shapes[round / 3], random_pose(0), random_pose(3)};
            margins[i] = 100;
        }
        const Batch scalar = {pairs, verdicts[0], contacts[0], margins};
        test_near_pairs(TAC_SIMD_SCALAR, &scalar, COUNT);
        for (int i = 0; i < COUNT; i++)
            margins[i] = fabsf(contacts[0][i].depth);
        test_near_pairs(TAC_SIMD_SCALAR, &scalar, COUNT);
        FOR_EACH_SIMD (simd) {
            test_near_pairs(simd, &(Batch){pairs, verdicts[1], contacts[1], margins}, COUNT);
            EXPECT(same_bits(verdicts[0], verdicts[1], sizeof verdicts[0]));
            EXPECT(same_bits(contacts[0], contacts[1], sizeof contacts[0]));
        }
    }
}

static double distance_to_points(Vec point, const Contact *contact) {
    double least = INFINITY;
    for (int i = 0; i < contact->point_count; i++)
        least = fmin(least, length_of(subtract(widen(point), widen(contact->points[i].position))));
    return least;
}

// Where the reference has to choose among more corners than a contact holds, it may choose others.
// Only it clips a box to the flank of a capsule.
TEST(kernels_find_the_points_that_the_reference_does) {
    const Shape box = TAC(box)(vec_xyz(1, 1.5f, 2)),
                capsule = TAC(capsule)((Vec){-1}, (Vec){1}, 0.1f);
    int with_several = 0;
    for (int round = 0; round < 3000; round++) {
        seed_case((uint64_t)round);
        Pair pair = {&box, round % 2 ? &box : &capsule, random_pose(0.8f), random_pose(0.8f)};
        Contact found = TAC(collide)(pair.a, pair.pose_a, pair.b, pair.pose_b, NULL);
        Placed a = place(pair.a, pair.pose_a), b = place(pair.b, pair.pose_b);
        Contact reference = shapes_contact(&a, &b);
        bool on_face = magnitude(direction_to_local(&a.frame, widen(found.normal))) >
                       (1 - 1e-10) * length_of(widen(found.normal));
        if (reference.point_count == 0 || reference.depth > 0.3f ||
            (pair.b == &capsule && !on_face))
            continue;
        EXPECT(found.point_count == reference.point_count);
        with_several += found.point_count > 1;
        for (int i = 0; i < reference.point_count && found.point_count > 1 && found.point_count < 4;
             i++)
            EXPECT_NEAR(distance_to_points(reference.points[i].position, &found), 0, 1e-3);
    }
    EXPECT(with_several > 50);
}

TEST(an_empty_batch_needs_no_arrays) {
    tac_error error = {0};
    EXPECT(TAC(overlap_batch)(NULL, 0, NULL, &error) == 0);
    EXPECT(TAC(collide_batch)(NULL, 0, NULL, NULL, &error) == 0);
    EXPECT(error.status == TAC_OK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(mixed_kinds_in_any_count, make_cases, release_cases),
        cmocka_unit_test(long_runs_of_one_pair_of_forms),
        cmocka_unit_test(balls_and_boxes_in_a_row),
        cmocka_unit_test(polygons_of_every_number_of_sides),
        cmocka_unit_test(pairs_at_their_margin_are_judged_alike_on_every_instruction_set),
        cmocka_unit_test(kernels_find_the_points_that_the_reference_does),
        cmocka_unit_test(an_empty_batch_needs_no_arrays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
