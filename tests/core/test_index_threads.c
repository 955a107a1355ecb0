// An index's pairs come in one order, whatever the instruction set and the threads, and many
// threads may query it at once.
#include "support/index_checks.h"

#include <pthread.h>

// Counts the pieces of work that were shared among all five tasks.
static void run_backwards(int count, tac_task_fn *run, void *work, void *context) {
    EXPECT(count <= 5);
    *(int *)context += count == 5;
    while (count-- > 0)
        run(count, work);
}

static void check_same_lists(Model *model) {
    const Subject *first = &model->subjects[0];
    for (int i = 0; i < model->subject_count; i++) {
        Subject *subject = &model->subjects[i];
        keep_pairs(subject, TAC(index_pairs)(subject->index));
        EXPECT_OF(subject, subject->pair_count == first->pair_count);
        EXPECT_OF(subject, subject->unchanged == first->unchanged);
        EXPECT_OF(subject,
                  same_bits(subject->pairs, first->pairs, first->pair_count * sizeof(tac_id_pair)));
    }
}

static void play(Model *model, Layout layout, int stride, int frames) {
    Scene scene = scene_of(layout, model->count);
    for (int frame = 0; frame < frames; frame++) {
        move_things(model, &scene, (Motion){frame == 0 ? 1 : stride, false});
        if (frame == frames - 1)
            edit_things(model, &scene);
        check_same_lists(model);
    }
}

TEST(every_instruction_set_gives_one_order) {
    for (tac_index_kind kind = 0; tac_index_kind_name(kind); kind++) {
        for (int layout = 0; layout < LAYOUTS; layout++) {
            seed_case(100 * (uint64_t)kind + (uint64_t)layout);
            Model model = model_of(400, DENSE_IDS);
            FOR_EACH_SIMD (simd)
                model_add_subject(&model, (IndexDesc){.kind = kind, .simd = simd});
            play(&model, (Layout)layout, 4, layout == UNIFORM ? 16 : 2);
            check_kept_pairs(&model, &model.subjects[0], count_pairs(&model));
            model_free(&model);
        }
    }
}

static Model model_on_threads(tac_index_kind kind, int count, int *full_shares) {
    const tac_threads ways[] = {
        {.count = 1}, {.count = 2}, {.count = 5}, {5, run_backwards, full_shares}};
    Model model = model_of(count, (IdStyle)random_below(ID_STYLES));
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++)
        model_add_subject(&model, (IndexDesc){.kind = kind, .threads = ways[i]});
    return model;
}

TEST(any_threads_give_one_order) {
    static const Layout layouts[] = {UNIFORM, ALL_SIZES, HEAP, BULLETS};
    for (tac_index_kind kind = 0; tac_index_kind_name(kind); kind++) {
        int full_shares = 0, rounds = kind == TAC_INDEX_BRUTE ? 1 : 4;
        for (int round = 0; round < rounds; round++) {
            seed_case(1000 + 100 * (uint64_t)kind + (uint64_t)round);
            Model model = model_on_threads(kind, 5300, &full_shares);
            play(&model, layouts[round], 1, 2);
            model_free(&model);
        }
        EXPECT(full_shares > 0);
    }
}

TEST(any_threads_give_one_order_where_half_rests) {
    seed_case(2000);
    int full_shares = 0;
    Model model = model_on_threads(TAC_INDEX_BVH, 6000, &full_shares);
    play(&model, UNIFORM, 2, 24);
    EXPECT(check_cells(&model, &model.subjects[0]) > 1000);
    check_kept_pairs(&model, &model.subjects[0], count_pairs(&model));
    model_free(&model);
}

enum { ASKERS = 4, QUESTIONS = 12 };

typedef struct {
    size_t overlaps, ray_hits, cells;
    tac_neighbour nearest[3];
} Answer;

typedef struct {
    const Index *index;
    const Ray *rays;
    int first; // question, so that each kind of query gets to be the first after a change
    Answer answers[QUESTIONS];
} Asker;

static float count_hit(uint32_t id, float distance, float reach, void *context) {
    (void)id, (void)distance;
    ++*(size_t *)context;
    return reach;
}

static void *ask(void *context) {
    Asker *asker = context;
    for (int i = 0; i < QUESTIONS; i++) {
        int question = (asker->first + i) % QUESTIONS;
        Answer *answer = &asker->answers[question];
        Ray ray = asker->rays[question];
        Aabb region = {vec_xyz(-5, -5, -5), vec_xyz((float)question, 5, 5)};
        if (question % 4 == 0)
            answer->overlaps = TAC(index_overlap)(asker->index, region, 0, NULL, 0);
        else if (question % 4 == 1)
            TAC(index_raycast)(asker->index, ray, 0, count_hit, &answer->ray_hits);
        else if (question % 4 == 2)
            TAC(index_nearest)(asker->index, ray.origin, 0, answer->nearest, 3);
        else
            answer->cells = TAC(index_cells)(asker->index, NULL, 0);
    }
    TAC(index_nearest)(asker->index, vec_xyz(NAN, 0, 0), 0, NULL, 0); // errors are shared too
    return NULL;
}

// The first subject is asked by several threads, and its twin by one.
static void check_askers_agree(const Model *model, const Scene *scene) {
    Ray rays[QUESTIONS];
    for (int i = 0; i < QUESTIONS; i++)
        rays[i] = random_ray(model, scene);
    Asker askers[ASKERS], alone = {.index = model->subjects[1].index, .rays = rays};
    pthread_t threads[ASKERS];
    for (int i = 0; i < ASKERS; i++) {
        askers[i] = (Asker){.index = model->subjects[0].index, .rays = rays, .first = i};
        EXPECT(pthread_create(&threads[i], NULL, ask, &askers[i]) == 0);
    }
    ask(&alone);
    for (int i = 0; i < ASKERS; i++)
        EXPECT(pthread_join(threads[i], NULL) == 0);
    for (int i = 0; i < ASKERS; i++)
        EXPECT(same_bits(askers[i].answers, alone.answers, sizeof alone.answers));
    EXPECT(alone.answers[0].overlaps > 0);
}

TEST(many_threads_query_straight_after_a_change) {
    for (tac_index_kind kind = 0; tac_index_kind_name(kind); kind++) {
        seed_case(3000 + (uint64_t)kind);
        Model model = model_of(600, SPARSE_IDS);
        model_add_subject(&model, (IndexDesc){.kind = kind, .threads.count = 2});
        model_add_subject(&model, (IndexDesc){.kind = kind});
        Scene scene = scene_of(UNIFORM, model.count);
        for (int frame = 0; frame < 20; frame++) {
            move_things(&model, &scene, (Motion){frame % 16 == 0 ? 1 : 20, false});
            check_askers_agree(&model, &scene);
            check_same_lists(&model);
        }
        model_free(&model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_set_gives_one_order),
        cmocka_unit_test(any_threads_give_one_order),
        cmocka_unit_test(any_threads_give_one_order_where_half_rests),
        cmocka_unit_test(many_threads_query_straight_after_a_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
