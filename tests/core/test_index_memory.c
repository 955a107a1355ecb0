// An index that runs out of memory changes nothing and recovers, and a steady one asks for none.
#include "index/structure.h"
#include "support/index_checks.h"

static void run_in_order(int count, tac_task_fn *run, void *work, void *context) {
    (void)context;
    for (int task = 0; task < count; task++)
        run(task, work);
}

// One index, whose allocations fail from some call on until it has reported that once.
typedef struct {
    Heap heap;
    Model model;
    Scene scene;
    Subject *subject;
} Trial;

// While memory is still short, queries must see the boxes as they were.
static void recover(Trial *trial) {
    EXPECT_ERROR(TAC(index_last_error)(trial->subject->index), TAC_ERROR_MEMORY, "out of memory");
    EXPECT(trial->heap.fail_count > 0);
    uint64_t random_state = test_random_state;
    check_queries(&trial->model, &trial->scene);
    check_nearest(&trial->model, vec_xyz(0, 0, 0), 0, (size_t)trial->model.count);
    test_random_state = random_state;
    trial->heap.fail_from = 0;
}

static void set_each(Trial *trial, int first, int end, int stride) {
    Model *model = &trial->model;
    uint32_t *ids = new_array((size_t)end, sizeof *ids);
    Aabb *boxes = new_array((size_t)end, sizeof *boxes);
    size_t count = 0;
    for (int i = first; i < end; i += stride, count++) {
        const Thing *thing = &model->things[i];
        ids[count] = id_of(model, i);
        boxes[count] = aabb_of(thing->present && !one_in(8) ? nudged(&trial->scene, thing->box, i)
                                                            : random_box(&trial->scene, i));
    }
    if (TAC(index_set)(trial->subject->index, ids, boxes, count) != TAC_OK) {
        recover(trial);
        EXPECT(TAC(index_set)(trial->subject->index, ids, boxes, count) == TAC_OK);
    }
    count = 0;
    for (int i = first; i < end; i += stride) {
        bool fresh = !model->things[i].present;
        thing_set(&model->things[i], box_of(boxes[count++]));
        if (fresh)
            give_layers(model, &trial->scene, i);
    }
    free(ids);
    free(boxes);
}

// The pairs are checked if this is the last frame, or if an allocation failed in it.
static void find_pairs(Trial *trial, bool last) {
    long failures = trial->heap.fail_count;
    tac_id_pairs found = TAC(index_pairs)(trial->subject->index);
    if (found.status != TAC_OK) {
        EXPECT(found.status == TAC_ERROR_MEMORY && found.count == 0);
        trial->subject->pair_count = 0;
        recover(trial);
        found = TAC(index_pairs)(trial->subject->index);
    }
    keep_pairs(trial->subject, found);
    if (last || trial->heap.fail_count > failures)
        check_kept_pairs(&trial->model, trial->subject, count_pairs(&trial->model));
}

// The index grows in two steps. Then, over enough frames, most of it rests.
static void play(Trial *trial, int frames) {
    int count = trial->model.count;
    set_each(trial, 0, count / 4, 1);
    find_pairs(trial, false);
    set_each(trial, 0, count, 1);
    for (int frame = 1; frame < frames; frame++) {
        find_pairs(trial, false);
        model_remove(&trial->model, frame % 3);
        set_each(trial, 0, count, 12);
        if (frame % 6 == 1)
            check_overlap(&trial->model, random_box(&trial->scene, 0), 0);
    }
    if (TAC(index_cells)(trial->subject->index, NULL, 0) == 0)
        recover(trial);
    find_pairs(trial, true);
}

static void fail_each_allocation(IndexDesc desc, Layout layout, int count, int frames) {
    for (long failing = 1;; failing++) {
        seed_case((uint64_t)layout);
        Trial trial = {.heap.fail_from = failing, .model = model_of(count, SPARSE_IDS)};
        trial.scene = scene_of(layout, count);
        desc.allocator = allocator_on(&trial.heap);
        trial.subject = &trial.model.subjects[trial.model.subject_count++];
        *trial.subject = (Subject){.index = TAC(index_create)(&desc), .kind = desc.kind};
        if (trial.subject->index)
            play(&trial, frames);
        model_free(&trial.model);
        EXPECT(trial.heap.bytes == 0);
        if (trial.heap.fail_count == 0) {
            EXPECT(failing > 20);
            return;
        }
    }
}

TEST(each_allocation_fails_in_turn) {
    for (tac_index_kind kind = 0; tac_index_kind_name(kind); kind++)
        fail_each_allocation((IndexDesc){.kind = kind}, UNIFORM, 150, 16);
    fail_each_allocation((IndexDesc){.threads.count = 3}, BULLETS, 350, 2);
    fail_each_allocation((IndexDesc){.kind = TAC_INDEX_SWEEP}, ALL_SIZES, 500, 2);
}

// Only the allocations of one frame, which is large enough to be shared among tasks.
TEST(each_allocation_of_a_shared_frame_fails_in_turn) {
    static const Layout layouts[] = {ALL_SIZES, HEAP};
    for (int round = 0; round < 2; round++) {
        size_t pair_count = 0;
        for (long failing = 1, failed = 1; failed > 0; failing++) {
            seed_case(100 + (uint64_t)round);
            Trial trial = {.model = model_of(2100, DENSE_IDS)};
            trial.scene = scene_of(layouts[round], trial.model.count);
            IndexDesc desc = {.threads = {2, run_in_order, NULL},
                              .allocator = allocator_on(&trial.heap)};
            Subject *subject = trial.subject = model_add_subject(&trial.model, desc);
            set_each(&trial, 0, trial.model.count, 1);
            pair_count = failing == 1 ? count_pairs(&trial.model) : pair_count;
            trial.heap.fail_from = trial.heap.calls + failing;
            tac_id_pairs found = TAC(index_pairs)(subject->index);
            failed = trial.heap.fail_count;
            trial.heap.fail_from = 0;
            keep_pairs(subject, found.status == TAC_OK ? found : TAC(index_pairs)(subject->index));
            check_kept_pairs(&trial.model, subject, pair_count);
            model_free(&trial.model);
            // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it loses count of the subjects
            EXPECT(trial.heap.bytes == 0);
        }
    }
}

static void play_steadily(Trial *trial, int stride, int frames) {
    Aabb region = {vec_xyz(0, 0, 0), vec_xyz(3, 3, 3)};
    for (int frame = 0; frame < frames; frame++) {
        model_remove(&trial->model, stride * random_below(trial->model.count / stride));
        set_each(trial, 0, trial->model.count, stride);
        EXPECT(TAC(index_pairs)(trial->subject->index).count > 0);
        TAC(index_overlap)(trial->subject->index, region, 0, NULL, 0);
    }
}

TEST(steady_frames_allocate_nothing) {
    for (tac_index_kind kind = 0; tac_index_kind_name(kind); kind++) {
        for (int stride = 1; stride <= 6; stride += 5) {
            seed_case(200 + (uint64_t)kind);
            Trial trial = {.model = model_of(1200, HUGE_IDS), .scene = scene_of(UNIFORM, 1200)};
            IndexDesc desc = {.kind = kind, .allocator = allocator_on(&trial.heap)};
            trial.subject = model_add_subject(&trial.model, desc);
            set_each(&trial, 0, trial.model.count, 1);
            play_steadily(&trial, stride, 40);
            long calls = trial.heap.calls;
            play_steadily(&trial, stride, 40);
            EXPECT_OF(trial.subject, trial.heap.calls == calls);
            model_free(&trial.model);
        }
    }
}

// Each beam is far from each block, for its thickness, but near for its length.
TEST(thin_movers_near_resting_boxes_take_linear_memory) {
    enum { EACH = 1000 };
    static Aabb boxes[2 * EACH];
    Heap heap = {0};
    TAC(index) *index = TAC(index_create)(&(TAC(index_desc)){.allocator = allocator_on(&heap)});
    for (int frame = 0; frame < 60; frame++) {
        for (int i = 0; i < EACH; i++) {
            float x = (float)i, y = 10 + 0.02f * x + 0.001f * (float)frame;
            boxes[i] = (Aabb){vec_xyz(x, 0, 0), vec_xyz(x + 1, 1, 1)};
            float start = frame < 30 ? 0 : 0.1f * (float)frame;
            boxes[EACH + i] = (Aabb){vec_xyz(start, y, 0), vec_xyz(start + EACH, y + 0.01f, 1)};
        }
        EXPECT(TAC(index_set)(index, NULL, boxes, frame < 30 ? EACH : 2 * EACH) == TAC_OK);
        tac_id_pairs found = TAC(index_pairs)(index);
        EXPECT(found.status == TAC_OK && found.count == 0);
    }
    EXPECT(heap.bytes < 2 * EACH * 1000);
    TAC(index_destroy)(index);
}

enum { CROWD = LANDSLIDE + 1000, ROW = 128 };

// Boxes 2n and 2n + 1 overlap each other alone. A prime `stride` deals the couples to other places.
static void set_couples(Index *index, uint32_t count, uint32_t stride, float shift) {
    static Aabb boxes[CROWD];
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = i / 2 * stride % (CROWD / 2), row = place / ROW;
        float x = 3 * (float)(place % ROW) + 0.5f * (float)(i % 2) + shift, y = 3 * (float)row;
        boxes[i] = (Aabb){vec_xyz(x, y, 0), vec_xyz(x + 1, y + 1, 1)};
    }
    EXPECT(TAC(index_set)(index, NULL, boxes, count) == TAC_OK);
}

// Returns how many of the pairs are unchanged.
static size_t check_couples(Index *index) {
    static bool seen[CROWD / 2];
    memset(seen, 0, sizeof seen);
    tac_id_pairs found = TAC(index_pairs)(index);
    EXPECT(found.status == TAC_OK && found.count == CROWD / 2);
    for (const tac_id_pair *pair = found.pairs; pair < found.pairs + found.count; pair++) {
        EXPECT((pair->a ^ pair->b) == 1 && !seen[pair->a / 2]);
        seen[pair->a / 2] = true;
    }
    Aabb first_place = {vec_xyz(0, 0, 0), vec_xyz(2, 2, 2)};
    EXPECT(TAC(index_overlap)(index, first_place, 0, NULL, 0) == 2);
    return found.unchanged;
}

// The index gives back the sweep's memory, and has to get it again.
TEST(a_crowd_comes_to_rest_at_once_and_then_wakes) {
    Heap heap = {0};
    Index *index = TAC(index_create)(&(IndexDesc){.allocator = allocator_on(&heap)});
    set_couples(index, CROWD, 1, 0);
    for (int frame = 0; check_couples(index) < CROWD / 2; frame++)
        EXPECT(frame < 20);
    set_couples(index, 2 * ROW, 1, 0.1f);
    EXPECT(check_couples(index) < CROWD / 2);
    set_couples(index, CROWD, 1, 0.2f);
    EXPECT(check_couples(index) == 0);
    TAC(index_destroy)(index);
    EXPECT(heap.bytes == 0);
}

// Its tree is refitted for a while, and built again only once the boxes have mingled.
TEST(a_crowd_that_keeps_moving_allocates_nothing) {
    Heap heap = {0};
    Index *index = TAC(index_create)(&(IndexDesc){.allocator = allocator_on(&heap)});
    for (int frame = 0; frame < 3; frame++) {
        set_couples(index, CROWD, 1, 0.1f * (float)frame);
        check_couples(index);
    }
    long calls = heap.calls;
    set_couples(index, CROWD, 1009, 0);
    check_couples(index);
    EXPECT(heap.calls == calls);
    TAC(index_destroy)(index);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_fails_in_turn),
        cmocka_unit_test(each_allocation_of_a_shared_frame_fails_in_turn),
        cmocka_unit_test(steady_frames_allocate_nothing),
        cmocka_unit_test(thin_movers_near_resting_boxes_take_linear_memory),
        cmocka_unit_test(a_crowd_comes_to_rest_at_once_and_then_wakes),
        cmocka_unit_test(a_crowd_that_keeps_moving_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
