// Bad input to an index: an error that names it, and no change.
#include "support/index_checks.h"

static void keep_error(const tac_error *error, void *context) { *(tac_error *)context = *error; }

static void expect_no_index(IndexDesc desc, const char *words) {
    tac_error heard = {0};
    desc.on_error = keep_error;
    desc.error_context = &heard;
    EXPECT(TAC(index_create)(&desc) == NULL);
    EXPECT_ERROR(heard, TAC_ERROR_ARGUMENT, "index_create: ");
    EXPECT_ERROR(heard, TAC_ERROR_ARGUMENT, words);
}

static void run_nothing(int count, tac_task_fn *run, void *work, void *context) {
    (void)count, (void)run, (void)work, (void)context;
}

TEST(bad_descs) {
    expect_no_index((IndexDesc){.kind = (tac_index_kind)99}, "99, not a tac_index_kind");
    expect_no_index((IndexDesc){.simd = (tac_simd)99}, "desc.simd is 99");
    expect_no_index((IndexDesc){.threads.count = TAC_MAX_THREADS + 1}, "desc.threads.count is 65");
    expect_no_index((IndexDesc){.threads.parallel_for = run_nothing}, "needs a count");
}

// An index with boxes in it, and the last error that its callback heard.
typedef struct {
    Model model;
    Scene scene;
    Index *index;
    tac_error heard;
} Fixture;

static void set_up(Fixture *fixture) {
    seed_case(1);
    *fixture = (Fixture){.model = model_of(60, DENSE_IDS), .scene = scene_of(UNIFORM, 60)};
    IndexDesc desc = {.on_error = keep_error, .error_context = &fixture->heard};
    fixture->index = model_add_subject(&fixture->model, desc)->index;
    move_things(&fixture->model, &fixture->scene, (Motion){1, false});
    EXPECT(TAC(index_last_error)(fixture->index).status == TAC_OK);
}

static void expect_refusal(Fixture *fixture, tac_status status, const char *words) {
    EXPECT_ERROR(fixture->heard, status, words);
    EXPECT_ERROR(TAC(index_last_error)(fixture->index), status, words);
    fixture->heard = (tac_error){0};
    check_pairs(&fixture->model);
    check_nearest(&fixture->model, vec_xyz(0, 0, 0), 0, 100);
}

// The good boxes before the bad one, of an old id and a new one, are not set either.
static void expect_box_refused(Fixture *fixture, Box bad, const char *words) {
    Aabb good = {vec_xyz(0, 0, 0), vec_xyz(9, 9, 9)}, boxes[] = {good, good, aabb_of(bad), good};
    uint32_t ids[] = {3, 1000, 4, 5};
    char message[80];
    EXPECT(TAC(index_set)(fixture->index, ids, boxes, 4) == TAC_ERROR_ARGUMENT);
    snprintf(message, sizeof message, "index_set: boxes[2]%s", words);
    expect_refusal(fixture, TAC_ERROR_ARGUMENT, message);
    EXPECT(TAC(index_overlap)(fixture->index, aabb_of(bad), 0, ids, 4) == 0);
    snprintf(message, sizeof message, "index_overlap: region%s", words);
    expect_refusal(fixture, TAC_ERROR_ARGUMENT, message);
}

TEST(bad_boxes) {
    Fixture fixture;
    set_up(&fixture);
    for (int k = 0; k < DIM; k++) {
        Box bad[5] = {0};
        bad[0].min[k] = NAN;
        bad[1].max[k] = NAN;
        bad[2].min[k] = -INFINITY;
        bad[3].max[k] = 2e15f;
        bad[4].min[k] = 1;
        expect_box_refused(&fixture, bad[0], ".min holds NaN");
        expect_box_refused(&fixture, bad[1], ".max holds NaN");
        expect_box_refused(&fixture, bad[2], ".min holds infinity");
        expect_box_refused(&fixture, bad[3], ".max holds 2e+15, past the limit");
        expect_box_refused(&fixture, bad[4], " is inside out");
    }
    model_free(&fixture.model);
}

TEST(bad_ids_and_arrays) {
    Fixture fixture;
    set_up(&fixture);
    Index *index = fixture.index;
    Aabb box = {0};
    model_remove(&fixture.model, 7);
    EXPECT(TAC(index_remove)(index, 7) == TAC_ERROR_HANDLE);
    expect_refusal(&fixture, TAC_ERROR_HANDLE, "index_remove: id 7 is not in the index");
    EXPECT(TAC(index_set_layers)(index, ~7u, 1, 1) == TAC_ERROR_HANDLE);
    expect_refusal(&fixture, TAC_ERROR_HANDLE, "index_set_layers: id 4294967288 is not in");
    EXPECT(TAC(index_set)(index, NULL, NULL, 0) == TAC_OK);
    EXPECT(TAC(index_set)(index, NULL, NULL, 1) == TAC_ERROR_ARGUMENT);
    expect_refusal(&fixture, TAC_ERROR_ARGUMENT, "boxes is null");
    EXPECT(TAC(index_set)(index, NULL, &box, PTRDIFF_MAX) == TAC_ERROR_LIMIT);
    expect_refusal(&fixture, TAC_ERROR_LIMIT, "an index holds under");
    model_free(&fixture.model);
}

static float refuse_hit(uint32_t id, float distance, float reach, void *context) {
    (void)reach, (void)context;
    fail_case(__FILE__, __LINE__, "a bad ray met %u at %g", id, distance);
}

TEST(a_ray_with_no_direction) {
    Fixture fixture;
    set_up(&fixture);
    EXPECT(TAC(index_raycast)(fixture.index, (Ray){0}, 0, refuse_hit, NULL) == TAC_ERROR_ARGUMENT);
    expect_refusal(&fixture, TAC_ERROR_ARGUMENT, "ray.direction is zero");
    model_free(&fixture.model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_descs),
        cmocka_unit_test(bad_boxes),
        cmocka_unit_test(bad_ids_and_arrays),
        cmocka_unit_test(a_ray_with_no_direction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
