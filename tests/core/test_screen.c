// Where the first look at a pair is sure, it agrees with the reference, on every instruction set.
#include "geometry/any_shape.h"
#include "geometry/screen.h"
#include "support/pair_cases.h"

enum { MOST = 45 };

typedef struct {
    Shape shape;
    Pose pose;
} Record;

static Record records[2 * MOST];
static tac_id_pair pairs[MOST];

static Record record_of(Shape shape, Pose pose) {
    if (is_built(&shape))
        fit_corners(&shape);
    return (Record){shape, pose};
}

// Half are of the forms that it takes, and a third of those all but touch. Returns whether it is
// one that it should settle.
static bool draw_pair(Case *made, size_t place, int round) {
    int forms = one_in(2) ? FORM_OFF_CENTRE_BOX + 1 : FORM_COUNT;
    int form_a = random_below(forms), form_b = random_below(forms);
    make_case(made, rounds_for(round) + form_a + FORM_COUNT * form_b);
    Pair *pair = &made->pair;
    pair->pose_a.rotation = rotation_normalized(pair->pose_a.rotation);
    pair->pose_b.rotation = rotation_normalized(pair->pose_b.rotation);
    bool is_close = one_in(3);
    if (is_close)
        bring_near_touch(made);
    records[2 * place] = record_of(made->a, pair->pose_a);
    records[2 * place + 1] = record_of(made->b, pair->pose_b);
    pairs[place] = (tac_id_pair){(uint32_t)(2 * place), (uint32_t)(2 * place + 1)};
    return !is_close && made->a.kind <= TAC_SHAPE_BOX && made->b.kind <= TAC_SHAPE_BOX;
}

static void screen_alike_everywhere(uint32_t count, uint8_t verdicts[MOST + 1]) {
    PosedShapes shapes = {(const char *)records, sizeof(Record)};
    memset(verdicts, 0xFF, MOST + 1);
    screen_pairs(TAC_SIMD_SCALAR, shapes, pairs, count, count, verdicts);
    FOR_EACH_SIMD (simd) {
        uint8_t own[MOST + 1];
        memset(own, 0xFF, sizeof own);
        screen_pairs(simd, shapes, pairs, count, count, own);
        EXPECT(same_bits(own, verdicts, sizeof own) && own[count] == 0xFF);
    }
}

static Verdict reference_verdict(const Pair *pair) {
    Placed a = place(pair->a, pair->pose_a), b = place(pair->b, pair->pose_b);
    return shapes_overlap(&a, &b) ? OVERLAPPING : APART;
}

TEST(a_sure_verdict_is_right_and_most_are_sure) {
    int plain = 0, settled = 0;
    for (int round = 0, drawn = 0; round < 400; round++) {
        Case cases[MOST];
        bool is_plain[MOST];
        uint32_t count = 1 + (uint32_t)round % MOST;
        seed_case((uint64_t)round);
        for (size_t i = 0; i < count; i++)
            is_plain[i] = draw_pair(&cases[i], i, drawn++);
        uint8_t verdicts[MOST + 1];
        screen_alike_everywhere(count, verdicts);
        for (size_t i = 0; i < count; i++) {
            EXPECT(verdicts[i] == UNSURE || verdicts[i] == reference_verdict(&cases[i].pair));
            plain += is_plain[i];
            settled += is_plain[i] && verdicts[i] != UNSURE;
            release_case(&cases[i]);
        }
    }
    EXPECT(plain > 300 && settled > plain * 0.9);
}

static Verdict verdict_on(Shape a, Pose pose_a, Shape b, Pose pose_b) {
    records[0] = record_of(a, pose_a);
    records[1] = record_of(b, pose_b);
    pairs[0] = (tac_id_pair){0, 1};
    uint8_t verdicts[MOST + 1];
    screen_alike_everywhere(1, verdicts);
    return verdicts[0];
}

static Pose unturned_at(float x, float y) { return (Pose){vec_xyz(x, y, 0), {.COSINE = 1}}; }

// The ball is in the corner of the box that the hull leaves empty.
TEST(the_box_around_a_hull_can_only_part_it) {
    const Vec points[] = {vec_xyz(0, 0, 1), vec_xyz(4, 0, 0), vec_xyz(0, 4, 0), vec_xyz(0, 0, -1)};
    Shape hull = hull_around(points, 4, 0), ball = {TAC_SHAPE_BALL, 0.5f};
    Shape mirrored = TAC(shape_scaled)(hull, vec_xyz(-1, 1, 1));
    EXPECT(verdict_on(hull, unturned_at(0, 0), ball, unturned_at(3.5f, 3.5f)) == UNSURE);
    EXPECT(verdict_on(hull, unturned_at(0, 0), ball, unturned_at(4.4f, 4.4f)) == APART);
    EXPECT(verdict_on(mirrored, unturned_at(0, 0), ball, unturned_at(-1, 1)) == UNSURE);
    EXPECT(verdict_on(mirrored, unturned_at(0, 0), ball, unturned_at(1, 1)) == APART);
    TAC(shape_release)(&hull);
}

// Their edges are parallel, so no axis crosses them.
TEST(boxes_that_are_turned_alike_are_settled) {
    Shape box = TAC(box)(vec_xyz(2, 2, 2));
    for (int round = 0; round < 100; round++) {
        seed_case((uint64_t)round);
        Pose first = {.rotation = rotation_normalized(random_rotation())}, second = first;
        bool overlaps = round % 2;
        V3 way = v3_turned(v3_axes[round % DIM], first.rotation);
        second.position = v3_rounded(v3_times(way, overlaps ? 1.99 : 2.01));
        EXPECT(verdict_on(box, first, box, second) == (overlaps ? OVERLAPPING : APART));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_sure_verdict_is_right_and_most_are_sure),
                                       cmocka_unit_test(the_box_around_a_hull_can_only_part_it),
                                       cmocka_unit_test(boxes_that_are_turned_alike_are_settled)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
