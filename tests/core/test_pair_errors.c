// Bad input to the pair tests: an error that names it, and a zeroed result.
#include "support/pair_cases.h"
#include "support/pair_checks.h"

typedef struct {
    float value;
    const char *words;
} BadNumber;

static const BadNumber bad_numbers[] = {
    {NAN, "NaN"}, {INFINITY, "infinity"}, {-INFINITY, "infinity"}, {2e15f, "past the limit"}};

static void set_float(void *floats, int place, float value) {
    memcpy((char *)floats + (size_t)place * sizeof value, &value, sizeof value);
}

// The message starts with `name`, and holds `words`. Clears the error for the next call.
static void expect_refusal(tac_error *error, const char *name, const char *words) {
    EXPECT_ERROR(*error, TAC_ERROR_ARGUMENT, words);
    if (strncmp(error->message, name, strlen(name)) != 0)
        fail_case(__FILE__, __LINE__, "\"%s\" does not start with \"%s\"", error->message, name);
    *error = (tac_error){0};
}

// Puts `bad` somewhere in a batch of overlapping pairs.
static void check_batches_refuse(const Pair *bad, const Pair *good, const char *name,
                                 const char *words) {
    enum { MOST = 300 };
    static Pair pairs[MOST];
    static Contact contacts[MOST];
    uint32_t hits[MOST];
    int count = 1 + random_below(one_in(10) ? MOST : 20), place = random_below(count);
    for (int i = 0; i < count; i++)
        pairs[i] = i == place ? *bad : *good;
    char full_name[64];
    snprintf(full_name, sizeof full_name, "pairs[%d].%s", place, name);
    tac_error error = {0};
    EXPECT(TAC(overlap_batch)(pairs, (size_t)count, hits, &error) == 0);
    expect_refusal(&error, full_name, words);
    EXPECT(TAC(collide_batch)(pairs, (size_t)count, hits, contacts, &error) == 0);
    expect_refusal(&error, full_name, words);
    EXPECT(TAC(collide_batch)(pairs, (size_t)count, hits, contacts, NULL) == 0);
}

static void check_pair_refused(const Pair *bad, const char *name, const char *words) {
    tac_error error = {0};
    EXPECT(!TAC(overlap)(bad->a, bad->pose_a, bad->b, bad->pose_b, NULL));
    EXPECT(!TAC(overlap)(bad->a, bad->pose_a, bad->b, bad->pose_b, &error));
    expect_refusal(&error, name, words);
    Contact contact = TAC(collide)(bad->a, bad->pose_a, bad->b, bad->pose_b, &error);
    EXPECT(is_all_zero(&contact));
    expect_refusal(&error, name, words);
    Gap gap = TAC(distance)(bad->a, bad->pose_a, bad->b, bad->pose_b, &error);
    EXPECT(same_bits(&gap, &(Gap){0}, sizeof gap));
    expect_refusal(&error, name, words);
    EXPECT(!TAC(sweep)(bad->a, bad->pose_a, (Vec){.x = 1}, bad->b, bad->pose_b, &error).hit);
    expect_refusal(&error, name, words);
}

// Tries a placed shape in every test and every position, with a partner of any form, near or far.
static void check_refused(const Shape *shape, Pose pose, bool pose_is_bad, const char *words) {
    Shape partner = random_shape(1), ball = ball_of(9);
    Pair first = {shape, &partner, pose, random_pose(one_in(2) ? 0.2f : 50)},
         second = swapped(&first);
    Shape box = TAC(box)(vec_xyz(1, 1, 1));
    Pair good = {one_in(2) ? &ball : &box, &box, .pose_b.position.x = 0.5f};
    check_pair_refused(&first, pose_is_bad ? "pose_a" : "a", words);
    check_pair_refused(&second, pose_is_bad ? "pose_b" : "b", words);
    check_batches_refuse(&first, &good, pose_is_bad ? "pose_a" : "a", words);
    check_batches_refuse(&second, &good, pose_is_bad ? "pose_b" : "b", words);
    TAC(shape_release)(&partner);

    const char *name = pose_is_bad ? "pose" : "shape";
    tac_error error = {0};
    EXPECT(!TAC(raycast)((Ray){.direction.x = 1}, shape, pose, &error).hit);
    expect_refusal(&error, name, words);
    EXPECT(!TAC(contains)(shape, pose, (Vec){0}, &error));
    expect_refusal(&error, name, words);
    Aabb bounds = TAC(bounds)(shape, pose, &error);
    EXPECT(same_bits(&bounds, &(Aabb){0}, sizeof bounds));
    expect_refusal(&error, name, words);
    EXPECT(TAC(shape_check)(shape, NULL) == pose_is_bad);
}

TEST(a_bad_number_in_a_pose) {
    for (int round = 0; round < 1000; round++) {
        seed_case((uint64_t)round);
        BadNumber bad = bad_numbers[random_below(COUNT_OF(bad_numbers))];
        Shape shape = random_shape(1);
        Pose pose = random_pose(0.2f);
        set_float(&pose, random_below(POSE_FLOATS), bad.value);
        check_refused(&shape, pose, true, bad.words);
        TAC(shape_release)(&shape);
    }
}

TEST(a_bad_number_in_a_shape) {
    for (int round = 0; round < 1000; round++) {
        seed_case((uint64_t)round);
        BadNumber bad = bad_numbers[random_below(COUNT_OF(bad_numbers))];
        Shape shape = random_shape(1);
        Vec *used = shape.geometry ? &shape.scale : one_in(2) ? &shape.from : &shape.to;
        if (shape.kind == TAC_SHAPE_BALL || one_in(3))
            shape.radius = bad.value;
        else
            set_float(used, random_below(DIM), bad.value);
        check_refused(&shape, random_pose(0.2f), false, bad.words);
        TAC(shape_release)(&shape);
    }
}

TEST(bad_sizes_and_kinds) {
    Shape hull = random_shape_of(FORM_HULL, 1), shrunk = hull, squashed = hull, released = {0};
    Shape rounded_box = TAC(box)(vec_xyz(1, 1, 1));
    shrunk.radius = -0.01f;
    squashed.scale.y = 0;
    rounded_box.radius = 0.1f;
    const struct {
        Shape shape;
        const char *words;
    } bad[] = {{ball_of(0), "radius is 0"},
               {ball_of(-1), "radius is -1"},
               {TAC(capsule)((Vec){0}, vec_xyz(1, 0, 0), 0), "radius is 0"},
               {TAC(capsule)((Vec){0}, vec_xyz(1, 0, 0), -2), "radius is -2"},
               {TAC(box)(vec_xyz(1, 0, 1)), "size on y is 0"},
               {TAC(box)(vec_xyz(-1, -1, 1)), "size on x is -1"},
               {TAC(box_between)(vec_xyz(0, 2, 0), vec_xyz(1, 1, 1)), "size on y is -1"},
               {cylinder_of(0, 1), "must be positive"},
               {cylinder_of(1, -1), "must be positive"},
               {rounded_box, "box with a radius"},
               {shrunk, "must not be negative"},
               {squashed, "scale is zero on y"},
               {released, "zeroed shape"},
               {{.kind = TAC_SHAPE_HULL}, "no geometry"},
               {{.kind = (tac_shape_kind)13}, "kind is 13"},
               {{.kind = (tac_shape_kind)1000}, "kind is 1000"}};
    for (int round = 0; round < 1000; round++) {
        seed_case((uint64_t)round);
        size_t which = (size_t)round % (COUNT_OF(bad) + 1);
        if (which < COUNT_OF(bad))
            check_refused(&bad[which].shape, random_pose(0.2f), false, bad[which].words);
        else
            check_refused(NULL, (Pose){0}, false, "is null");
    }
    TAC(shape_release)(&hull);
}

static void check_ray_refused(Ray ray, const char *name, const char *words) {
    Shape ball = ball_of(1);
    tac_error error = {0};
    EXPECT(!TAC(raycast)(ray, &ball, (Pose){0}, &error).hit);
    expect_refusal(&error, name, words);
}

TEST(bad_rays_motions_and_points) {
    Shape ball = ball_of(1);
    tac_error error = {0};
    for (int i = 0; i < DIM * (int)COUNT_OF(bad_numbers); i++) {
        const char *words = bad_numbers[i / DIM].words;
        Vec bad = {0};
        set_float(&bad, i % DIM, bad_numbers[i / DIM].value);
        check_ray_refused((Ray){bad, .direction.x = 1}, "ray.origin", words);
        check_ray_refused((Ray){.direction = bad}, "ray.direction", words);
        EXPECT(!TAC(sweep)(&ball, (Pose){0}, bad, &ball, (Pose){0}, &error).hit);
        expect_refusal(&error, "motion", words);
        EXPECT(!TAC(contains)(&ball, (Pose){0}, bad, &error));
        expect_refusal(&error, "point", words);
    }
    check_ray_refused((Ray){0}, "ray.direction", "zero");
    check_ray_refused((Ray){.direction.x = 1, .max_distance = -1}, "ray.max_distance", "negative");
    check_ray_refused((Ray){.direction.x = 1, .max_distance = NAN}, "ray.max_distance", "NaN");
}

TEST(missing_arrays) {
    Shape ball = ball_of(1);
    Pair pair = {&ball, .b = &ball};
    uint32_t hit;
    Contact contact;
    tac_error error = {0};
    EXPECT(TAC(overlap_batch)(NULL, 1, &hit, &error) == 0);
    expect_refusal(&error, "pairs", "is null");
    EXPECT(TAC(collide_batch)(&pair, 1, NULL, &contact, &error) == 0);
    expect_refusal(&error, "hits", "is null");
    EXPECT(TAC(collide_batch)(&pair, 1, &hit, NULL, &error) == 0);
    expect_refusal(&error, "contacts", "is null");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_number_in_a_pose), cmocka_unit_test(a_bad_number_in_a_shape),
        cmocka_unit_test(bad_sizes_and_kinds),    cmocka_unit_test(bad_rays_motions_and_points),
        cmocka_unit_test(missing_arrays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
