// Every kind of index, through random changes, against a model that looks at everything.
#include "support/index_checks.h"

static Model model_with_every_kind(int count, float cell_size) {
    Model model = model_of(count, (IdStyle)random_below(ID_STYLES));
    for (tac_index_kind kind = 0; tac_index_kind_name(kind); kind++) {
        tac_simd simd = TAC_SIMD_AUTO;
        for (int turns = random_below(4); turns > 0; turns--)
            simd = simd_after(simd);
        model_add_subject(&model, (IndexDesc){.kind = kind, .cell_size = cell_size, .simd = simd});
    }
    return model;
}

static void check_all_cells(const Model *model) {
    for (int i = 0; i < model->subject_count; i++)
        check_cells(model, &model->subjects[i]);
}

// A spell is long enough for what stands still in it to come to rest.
static void play_spell(Model *model, const Scene *scene, Motion motion, int frames) {
    bool edits = !one_in(3), queries = !one_in(4);
    for (int frame = 0; frame < frames; frame++) {
        if (!one_in(10))
            move_things(model, scene, motion);
        if (queries && one_in(3))
            check_queries(model, scene);
        if (edits)
            edit_things(model, scene);
        check_pairs(model);
        if (queries && one_in(3))
            check_queries(model, scene);
    }
    check_queries(model, scene);
    check_all_cells(model);
}

static void play(Layout layout, int count, int spells) {
    static const float cell_sizes[] = {1e-4f, 1, 7.3f, 1e6f};
    Model model = model_with_every_kind(count, one_in(4) ? cell_sizes[random_below(4)] : 0);
    Scene scene = scene_of(layout, count);
    check_queries(&model, &scene);
    check_all_cells(&model);
    play_spell(&model, &scene, (Motion){1, false}, 2);
    for (int spell = 0; spell < spells; spell++) {
        static const int strides[] = {1, 2, 3, 10, 50};
        int stride = strides[random_below(5)];
        play_spell(&model, &scene, (Motion){stride, one_in(4)}, stride == 1 ? 3 : 24);
    }
    model_free(&model);
}

TEST(a_few_boxes) {
    for (int round = 0; round < 4 * LAYOUTS; round++) {
        seed_case((uint64_t)round);
        play((Layout)(round % LAYOUTS), 1 + random_below(round < LAYOUTS ? 4 : 70), 4);
    }
}

TEST(hundreds_of_boxes) {
    for (int round = 0; round < LAYOUTS; round++) {
        seed_case(100 + (uint64_t)round);
        play((Layout)round, 320 + random_below(200), 3);
    }
}

// Enough for the sweep to have several buckets, to set many boxes aside, and to give up on a heap.
TEST(thousands_of_boxes) {
    for (int round = 0; round < LAYOUTS; round++) {
        seed_case(200 + (uint64_t)round);
        Model model = model_with_every_kind(2100 + random_below(500), 0);
        Scene scene = scene_of((Layout)round, model.count);
        play_spell(&model, &scene, (Motion){1, false}, 2);
        for (int i = 0; i < 5; i++) {
            edit_things(&model, &scene);
            check_queries(&model, &scene);
        }
        model_free(&model);
    }
}

// Each structure is edited all the way from nothing and back, while the scene changes its nature.
TEST(one_box_at_a_time) {
    for (int round = 0; round < LAYOUTS; round++) {
        seed_case(300 + (uint64_t)round);
        Model model = model_with_every_kind(300, 0);
        Scene scenes[2];
        scenes[0] = scene_of((Layout)round, model.count);
        scenes[1] = scene_of((Layout)random_below(LAYOUTS), model.count);
        for (int step = 0; step < 3 * model.count; step++) {
            int number = step % model.count;
            const Scene *scene = &scenes[step >= model.count];
            Box box = random_box(scene, number);
            if (step < 2 * model.count) {
                model_set(&model, &number, &box, 1);
                give_layers(&model, scene, number);
            } else {
                model_remove(&model, number);
            }
            check_overlap(&model, box, 0);
            if (one_in(50)) {
                check_pairs(&model);
                check_queries(&model, scene);
            }
        }
        check_all_cells(&model);
        model_free(&model);
    }
}

static void set_on_layers(TAC(index) *index, uint32_t id, Vec corner, tac_layers layers) {
    Aabb box = {corner, vec_xyz(corner.x + 0.5f, corner.y + 0.5f, 0.5f)};
    EXPECT(TAC(index_set)(index, &id, &box, 1) == TAC_OK);
    EXPECT(TAC(index_set_layers)(index, id, layers, 0) == TAC_OK);
}

// For some count, the new box splits the cell of the one whose layers change after it.
TEST(a_change_of_layers_is_seen_beside_a_new_box) {
    for (tac_index_kind kind = 0; tac_index_kind_name(kind); kind++) {
        for (uint32_t count = 2; count < 110; count += 2) {
            TAC(index) *index = TAC(index_create)(&(TAC(index_desc)){.kind = kind});
            for (uint32_t id = 0; id < count; id++)
                set_on_layers(
                    index, id,
                    vec_xyz((float)(id / 2 % 8 + id % 2 * 1000), floorf((float)id / 16), 0), 1);
            Aabb first = {{0}, vec_xyz(0.5f, 0.5f, 0.5f)};
            EXPECT(TAC(index_overlap)(index, first, 2, NULL, 0) == 0);
            set_on_layers(index, count, vec_xyz(3, 7, 0), 1);
            EXPECT(TAC(index_set_layers)(index, 0, 2, 0) == TAC_OK);
            EXPECT(TAC(index_overlap)(index, first, 2, NULL, 0) == 1);
            TAC(index_destroy)(index);
        }
    }
}

TEST(what_stands_still_rests_and_its_pairs_stay) {
    seed_case(400);
    Model model = model_with_every_kind(400, 0);
    Scene scene = scene_of(UNIFORM, model.count);
    move_things(&model, &scene, (Motion){1, false});
    for (int frame = 0; frame < 20; frame++)
        check_pairs(&model);
    for (int i = 0; i < model.subject_count; i++) {
        const Subject *subject = &model.subjects[i];
        EXPECT_OF(subject, check_cells(&model, subject) == 400);
        EXPECT_OF(subject, subject->pair_count > 0 && subject->unchanged == subject->pair_count);
    }
    int numbers[] = {7, 8};
    Box boxes[] = {model.things[7].box, model.things[9].box}; // only the second is a move
    model_set(&model, numbers, boxes, 2);
    check_pairs(&model);
    for (int i = 0; i < model.subject_count; i++)
        EXPECT_OF(&model.subjects[i], check_cells(&model, &model.subjects[i]) == 399);
    model_free(&model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_few_boxes),
        cmocka_unit_test(hundreds_of_boxes),
        cmocka_unit_test(thousands_of_boxes),
        cmocka_unit_test(one_box_at_a_time),
        cmocka_unit_test(a_change_of_layers_is_seen_beside_a_new_box),
        cmocka_unit_test(what_stands_still_rests_and_its_pairs_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
