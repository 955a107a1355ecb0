// The shapes that the grid and the tree take, and scenes that no index could finish by testing all
// pairs.
#include "support/index_checks.h"

typedef struct {
    TAC(cell) *at;
    size_t count;
} Cells;

static Cells cells_of(const Index *index) {
    Cells cells = {NULL, TAC(index_cells)(index, NULL, 0)};
    cells.at = new_array(cells.count, sizeof *cells.at);
    EXPECT(TAC(index_cells)(index, cells.at, cells.count) == cells.count);
    return cells;
}

static Box cube_at(float low, float size) {
    return box_of((Aabb){vec_xyz(low, low, low), vec_xyz(low + size, low + size, low + size)});
}

static void set_one(Model *model, int number, Box box) { model_set(model, &number, &box, 1); }

// Some cell that holds boxes is large enough for this one, and has the point `share` of the way
// across it.
static void expect_cell_for(Cells cells, const Box *box, float share) {
    bool found = false;
    for (size_t i = 0; i < cells.count && !found; i++) {
        Box cell = box_of(cells.at[i].box);
        found = cells.at[i].boxes > 0;
        for (int k = 0; k < DIM; k++) {
            float at = box->min[k] * (1 - share) + box->max[k] * share;
            found &= cell.min[k] <= at && at <= cell.max[k] &&
                     box_size(box, k) <= 1.001f * box_size(&cell, k);
        }
    }
    EXPECT(found);
}

TEST(each_box_has_a_cell_that_fits_it) {
    for (int round = 0; round < 8; round++) {
        seed_case((uint64_t)round);
        Model model = model_of(500, DENSE_IDS);
        bool grid = round % 2;
        model_add_subject(&model, (IndexDesc){.kind = grid ? TAC_INDEX_GRID : TAC_INDEX_TREE});
        Scene scene = scene_of(round < 4 ? UNIFORM : ALL_SIZES, model.count);
        for (int frame = 0; frame < 8; frame++) {
            move_things(&model, &scene, (Motion){frame == 0 ? 1 : 20, frame % 2});
            Cells cells = cells_of(model.subjects[0].index);
            for (int i = 0; i < model.count; i++)
                expect_cell_for(cells, &model.things[i].box, grid ? 0 : 0.5f);
            free(cells.at);
        }
        model_free(&model);
    }
}

TEST(a_grid_has_the_cells_it_was_given_and_one_for_a_huge_box) {
    seed_case(10);
    Model model = model_of(3, DENSE_IDS);
    model_add_subject(&model, (IndexDesc){.kind = TAC_INDEX_GRID, .cell_size = 32});
    set_one(&model, 0, cube_at(-20, 32));
    set_one(&model, 1, cube_at(-1, 0));
    set_one(&model, 2, cube_at(-1e9f, 2e9f));
    Cells cells = cells_of(model.subjects[0].index);
    EXPECT(cells.count == 2);
    const TAC(cell) *fine = &cells.at[cells.at[0].depth == 0];
    Box box = box_of(fine->box), wanted = cube_at(-32, 32);
    EXPECT(fine->boxes == 2 && fine->depth > 0 && boxes_equal(&box, &wanted));
    check_pairs(&model);
    free(cells.at);
    model_free(&model);
}

// Boxes of one size, in clusters that would make the count over the bounds a useless measure.
TEST(a_grid_measures_cells_that_hold_a_few_boxes) {
    for (int round = 0; round < 3; round++) {
        seed_case(20 + (uint64_t)round);
        enum { COUNT = 4000 };
        static Aabb boxes[COUNT];
        const float sizes[] = {0, 1e-3f, 1};
        for (int i = 0; i < COUNT; i++) {
            Box box = cube_at((float)(i % 3) * 1e4f, sizes[round]);
            for (int k = 0; k < DIM; k++) {
                float shift = random_float(0, 80);
                box.min[k] += shift;
                box.max[k] += shift;
            }
            boxes[i] = aabb_of(box);
        }
        Index *index = TAC(index_create)(&(IndexDesc){.kind = TAC_INDEX_GRID});
        EXPECT(TAC(index_set)(index, NULL, boxes, COUNT) == TAC_OK);
        size_t cells = TAC(index_cells)(index, NULL, 0);
        EXPECT(COUNT / 40 < cells && cells < COUNT / 2);
        TAC(index_destroy)(index);
    }
}

TEST(a_tree_grows_to_fit_and_does_not_split_a_point) {
    seed_case(30);
    Model model = model_of(3001, DENSE_IDS);
    const Index *index = model_add_subject(&model, (IndexDesc){.kind = TAC_INDEX_TREE})->index;
    for (int i = 0; i < 3000; i++) {
        set_one(&model, i, cube_at(5, 0));
        EXPECT(TAC(index_cells)(index, NULL, 0) == 1);
    }
    set_one(&model, 3000, cube_at(-1e7f, 1));
    Cells cells = cells_of(index);
    Box root = box_of(cells.at[0].box);
    EXPECT(cells.at[0].depth == 0 && cells.count < 200);
    EXPECT(box_holds(&root, &model.things[0].box) && box_holds(&root, &model.things[3000].box));
    free(cells.at);
    model_free(&model);
}

// Box 0 covers the heap, and so has all the pairs. Testing the rest would take billions of steps.
static void check_heap(tac_index_kind kind, bool bullets) {
    enum { COUNT = 60000 };
    static Aabb boxes[COUNT];
    Index *index = TAC(index_create)(&(IndexDesc){.kind = kind});
    for (int i = 0; i < COUNT; i++)
        boxes[i] = aabb_of(i == 0 ? cube_at(0, 1.5f) : cube_at(1, bullets ? 1 : 0));
    EXPECT(TAC(index_set)(index, NULL, boxes, COUNT) == TAC_OK);
    for (uint32_t id = 1; bullets && id < COUNT; id++)
        EXPECT(TAC(index_set_layers)(index, id, TAC_LAYER(1), ~TAC_LAYER(1)) == TAC_OK);
    tac_id_pairs found = TAC(index_pairs)(index);
    uint64_t sum = 0;
    for (size_t i = 0; i < found.count; i++) {
        EXPECT(found.pairs[i].a == 0 || found.pairs[i].b == 0);
        sum += found.pairs[i].a + found.pairs[i].b;
    }
    EXPECT(found.count == COUNT - 1 && sum == (uint64_t)COUNT * (COUNT - 1) / 2);
    TAC(index_destroy)(index);
}

TEST(heaps_with_few_pairs) {
    for (tac_index_kind kind = 0; kind != TAC_INDEX_BRUTE; kind++) {
        check_heap(kind, false);
        check_heap(kind, true);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_box_has_a_cell_that_fits_it),
        cmocka_unit_test(a_grid_has_the_cells_it_was_given_and_one_for_a_huge_box),
        cmocka_unit_test(a_grid_measures_cells_that_hold_a_few_boxes),
        cmocka_unit_test(a_tree_grows_to_fit_and_does_not_split_a_point),
        cmocka_unit_test(heaps_with_few_pairs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
