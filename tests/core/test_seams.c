// The normals that characters and rigid bodies get from the pieces around them.
#include "geometry/seams.h"
#include "support/concaves.h"

#define WELD 5e-4
#define REACH 0.1

typedef struct {
    PieceSearch search;
    Convex shape;
    NearPiece near[400];
    uint32_t count;
} Nearby;

static void keep_if_near(PieceSearch *search, const Piece *piece) {
    Nearby *nearby = (Nearby *)search;
    Separation apart = convex_separation(&nearby->shape, &piece->convex);
    if (apart.distance > REACH)
        return;
    EXPECT(nearby->count < COUNT_OF(nearby->near));
    uint32_t place = (uint32_t)random_below((int)nearby->count + 1); // any order must do
    nearby->near[nearby->count++] = nearby->near[place];
    nearby->near[place] = (NearPiece){*piece, apart};
}

static Nearby nearby;

static void look_from(const Shape *shape, Pose pose) {
    Placed placed = place(shape, pose);
    nearby.shape = convex_of(&placed);
    nearby.count = 0;
}

static void look_at(const Shape *shape, Pose pose) {
    Placed placed = place(shape, pose);
    nearby.search = (PieceSearch){.margin = REACH, .found = keep_if_near};
    aim_search(&nearby.search, &placed, &nearby.shape, zero_vector());
    find_pieces(&placed, &nearby.search);
}

// Upright, and reaching 0.5 from its origin along each axis.
static Shape random_walker(void) {
    const Shape walkers[] = {
        TAC(box)(vec_xyz(1, 1, 1)), ball_of(0.5f), cylinder_of(0.5f, 1),
        TAC(capsule)(vec_xyz(-0.25f, -0.25f, 0), vec_xyz(0.25f, -0.25f, 0), 0.25f)};
    return walkers[random_below(4)];
}

static double random_gap(void) { return one_in(2) ? 0 : random_float(-0.02f, 0.03f); }

// Often with a side or the middle at a seam, or all but.
static double random_place(double middle) {
    double near = one_in(2) ? 0 : random_float(-0.03f, 0.03f);
    return middle + (one_in(4) ? random_float(-1, 1) : 0.5 * random_below(3) + near);
}

// Each piece has one of the normals, and each normal has a piece with its gap.
static void expect_only(const V3 *outward, const double *gaps, int count, Rotation turn) {
    double least[2] = {INFINITY, INFINITY};
    mend_seams(&nearby.shape, nearby.near, nearby.count, WELD);
    for (uint32_t i = 0; i < nearby.count; i++) {
        Vec normal = narrow(negated(nearby.near[i].apart.normal));
        int which = count == 2 && v3_distance(v3_of(normal), v3_turned(outward[1], turn)) < 2e-3;
        EXPECT_DIRECTION(normal, v3_turned(outward[which], turn), 2e-3);
        least[which] = fmin(least[which], nearby.near[i].apart.distance);
    }
    for (int i = 0; i < count; i++)
        EXPECT_NEAR(least[i], gaps[i], WELD);
}

static const V3 floor_and_wall[] = {{0, 1, 0}, {-1, 0, 0}};

TEST(a_floor_of_any_kind_is_one_plane) {
    for (int kind = 0; kind < CONCAVE_KINDS; kind++) {
        Shape coarse = floor_of(concave_kinds[kind]);
        for (int round = 0; round < 150; round++) {
            seed_case((uint64_t)round);
            float cell = one_in(4) ? 0.25f : 1;
            Shape floor = TAC(shape_scaled)(coarse, vec_xyz(cell, cell, cell));
            Shape walker = random_walker();
            double gap = random_gap(), x = random_place(5), z = random_place(5);
            Pose frame = one_in(2) ? (Pose){0} : random_pose(10);
            look_from(&walker, pose_within(frame, (V3){x, FLOOR_TOP * cell + 0.5 + gap, z}));
            look_at(&floor, frame);
            expect_only(floor_and_wall, &gap, 1, frame.rotation);
        }
        TAC(shape_release)(&coarse);
    }
}

// Unit boxes, each a collider of its own, below y = 0 and from x = 2 on. Odd rows are staggered.
static void look_at_bricks(Pose frame) {
    Shape brick = TAC(box_between)(vec_xyz(0, 0, 0), vec_xyz(1, 1, 1));
    for (int i = 0; i < cells_in(6, DIM); i++) {
        V3 at = v3_of(corner_of_cell(i, 6, -3));
        at.z += i % 2 * 0.5;
        if (at.y < 0 || at.x >= 2)
            look_at(&brick, pose_within(frame, at));
    }
}

TEST(separate_boxes_make_one_floor_and_one_wall) {
    for (int round = 0; round < 600; round++) {
        seed_case((uint64_t)round);
        Shape walker = random_walker();
        Pose frame = one_in(2) ? (Pose){0} : random_pose(10);
        double gaps[2];
        for (int i = 0; i < 2; i++)
            gaps[i] = random_gap();
        bool at_wall = one_in(2);
        double x = at_wall ? 1.5 - gaps[1] : random_place(-1), z = random_place(0);
        look_from(&walker, pose_within(frame, (V3){x, 0.5 + gaps[0], z}));
        look_at_bricks(frame);
        expect_only(floor_and_wall, gaps, 1 + at_wall, frame.rotation);
    }
}

// The ground is level up to x = 4, and then has `slope`.
static Shape bent_ground(tac_shape_kind kind, float slope) {
    float heights[81];
    for (int i = 0; i < 81; i++)
        heights[i] = 5 + slope * fmaxf((float)(i % 9) - 4, 0);
    return terrain_of(kind, heights, 9, NULL);
}

TEST(a_ramp_is_met_by_its_face_and_a_ridge_not_at_all) {
    for (int round = 0; round < 600; round++) {
        seed_case((uint64_t)round);
        tac_shape_kind kind = concave_kinds[CONCAVE_KINDS - 1 - round % 2];
        float slope = random_float(0.03f, 1) * (one_in(3) ? -1.0f : 1.0f);
        Shape ground = bent_ground(kind, slope), walker = random_walker();
        double gap = random_gap(), z = random_place(4);
        Pose frame = one_in(2) ? (Pose){0} : random_pose(10);
        const V3 normals[] = {{0, 1, 0}, v3_unit((V3){-slope, 1, 0})};
        Model model = model_of(&walker, (Pose){0});
        // Where it is `gaps[1]` from the ramp, or with its front over the ridge.
        double gaps[] = {gap, fmax(gap, 0) + random_float(0, 0.05f)};
        double room = model_reach(&model, v3_times(normals[1], -1)) + gaps[1];
        double x = slope > 0 ? 4 + (room - normals[1].y * (0.5 + gap)) / normals[1].x
                             : random_float(3.4f, 3.7f);
        look_from(&walker, pose_within(frame, (V3){x, 5.5 + gap, z}));
        look_at(&ground, frame);
        bool meets_ramp = false;
        for (uint32_t i = 0; i < nearby.count; i++)
            meets_ramp |=
                convex_reach(&nearby.near[i].piece.convex,
                             widen(v3_rounded(v3_turned(normals[0], frame.rotation)))) >
                v3_dot(v3_of(frame.position), v3_turned(normals[0], frame.rotation)) + 5.01;
        expect_only(normals, gaps, 1 + meets_ramp, frame.rotation);
        TAC(shape_release)(&ground);
    }
}

TEST(no_normal_on_rough_ground_is_steeper_than_the_ground) {
    for (int round = 0; round < 300; round++) {
        seed_case((uint64_t)round);
        Shape rough = rough_ground(concave_kinds[CONCAVE_KINDS - 1 - round % 2]);
        float cell = one_in(2) ? 1 : 0.25f;
        Shape ground = TAC(shape_scaled)(rough, vec_xyz(cell, cell, cell));
        Shape walker = random_walker();
        double x = random_place(10 * cell), z = random_place(10 * cell);
        Pose pose = {v3_rounded((V3){x, ROUGH_TOP * cell + 1, z})};
        Cast fall = TAC(sweep)(&walker, pose, vec_xyz(0, -2, 0), &ground, (Pose){0}, NULL);
        pose.position.y += (float)random_gap() - fall.distance;
        look_from(&walker, pose);
        look_at(&ground, (Pose){0});
        mend_seams(&nearby.shape, nearby.near, nearby.count, WELD);
        EXPECT(nearby.count > 0);
        for (uint32_t i = 0; i < nearby.count; i++)
            EXPECT(-nearby.near[i].apart.normal.at[1] >= ROUGH_COSINE);
        TAC(shape_release)(&rough);
    }
}

TEST(a_low_kerb_keeps_its_side) {
    Shape box = TAC(box)(vec_xyz(1, 1, 1));
    Shape floor = TAC(box_between)(vec_xyz(-5, -1, -5), vec_xyz(0.5f, 0, 5));
    Shape kerb = TAC(box_between)(vec_xyz(0.5f, -1, -5), vec_xyz(5, 0.01f, 5));
    look_from(&box, (Pose){vec_xyz(0, 0.5f, 0)});
    look_at(&floor, (Pose){0});
    look_at(&kerb, (Pose){0});
    expect_only(floor_and_wall, (double[]){0, 0}, 2, (Rotation){0});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_floor_of_any_kind_is_one_plane),
        cmocka_unit_test(separate_boxes_make_one_floor_and_one_wall),
        cmocka_unit_test(a_ramp_is_met_by_its_face_and_a_ridge_not_at_all),
        cmocka_unit_test(no_normal_on_rough_ground_is_steeper_than_the_ground),
        cmocka_unit_test(a_low_kerb_keeps_its_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
