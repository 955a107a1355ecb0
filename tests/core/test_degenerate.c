// Slivers, coplanar faces, identical shapes and sizes a million to one, in pair tests and worlds.
#include "support/compound_checks.h"
#include "support/pair_cases.h"
#include "support/rigid.h"

enum { MILLION = 1000000 };

static void check_convex_pair(const Pair *pair, float size) {
    check_both_ways(pair);
    check_sweep(pair, random_vec(size));
    Vec from = random_vec(size);
    check_raycast(
        (Ray){vec_advanced(pair->pose_b.position, from, 1), vec_advanced((Vec){0}, from, -1)},
        pair->b, pair->pose_b);
}

// A sheet or a needle, a millionth as thick as it is long.
static Shape sliver_of(Shape shape) {
    return TAC(shape_scaled)(shape, vec_xyz(1, 1.0f / MILLION, one_in(2) ? 1 : 1.0f / MILLION));
}

TEST(convex_slivers_cross_and_lie_on_each_other) {
    static const Form forms[] = {FORM_BOX, FORM_CYLINDER, FORM_HULL, FORM_FLAT_HULL};
    for (int round = 0; round < 160; round++) {
        seed_case((uint64_t)round);
        Shape a = sliver_of(random_shape_of(forms[round % 4], 1));
        Shape b = sliver_of(random_shape_of(forms[round / 4 % 4], 1));
        Pair pair = {&a, &b, .pose_b.position = random_vec(one_in(2) ? 0.1f : 1.0f / MILLION)};
        arrange_rotations(&pair);
        check_convex_pair(&pair, 1);
        TAC(shape_release)(&a);
        TAC(shape_release)(&b);
    }
}

TEST(a_convex_speck_meets_a_shape_a_million_times_its_size) {
    for (int round = 0; round < FORM_LARGE_HULL * FORM_LARGE_HULL; round++) {
        seed_case((uint64_t)round);
        Shape speck = random_shape_of((Form)(round % FORM_LARGE_HULL), 0.001f);
        Shape giant = random_shape_of((Form)(round / FORM_LARGE_HULL), 1000);
        Pair pair = {&speck, &giant, .pose_b.position = random_vec_of_length(3000)};
        arrange_rotations(&pair);
        set_room(&pair, one_in(2) ? 0.002 : -0.002);
        check_convex_pair(&pair, 1000);
        // The promise allows a hundred specks of error here, but overlap is far finer.
        Model a = model_of(&speck, pair.pose_a), b = model_of(&giant, pair.pose_b);
        Room room = room_between(&a, &b);
        bool overlap = TAC(overlap)(&speck, pair.pose_a, &giant, pair.pose_b, NULL);
        EXPECT(room.least < 0.0005 || !overlap);
        EXPECT(room.most > -0.0005 || overlap);
        TAC(shape_release)(&speck);
        TAC(shape_release)(&giant);
    }
}

static Compound any_compound(int number, float size) {
    int kind = number % (CONCAVE_KINDS + FORM_FLAT_HULL);
    return kind < CONCAVE_KINDS
               ? random_compound(concave_kinds[kind], size)
               : compound_of_convex(random_shape_of((Form)(kind - CONCAVE_KINDS), size));
}

TEST(a_solid_overlaps_its_twin_until_it_has_moved_by_the_depth) {
    for (int round = 0; round < 3 * (CONCAVE_KINDS + FORM_FLAT_HULL); round++) {
        seed_case((uint64_t)round);
        Compound one = any_compound(round, 1);
        Pose pose = random_pose(2);
        Pair pair = {&one.shape, &one.shape, pose, pose};
        EXPECT(check_tests_agree(&pair) || is_surface_kind(one.shape.kind));
        check_casts_agree(&pair, random_vec_of_length(1));
        if (one.shape.kind < TAC_SHAPE_MASK) {
            Contact contact = TAC(collide)(pair.a, pose, pair.b, pose, NULL);
            for (int side = -1; side <= 1; side += 2) {
                Pose moved = {vec_advanced(pose.position, contact.normal,
                                           contact.depth + 0.001f * (float)side),
                              pose.rotation};
                EXPECT(TAC(overlap)(pair.a, pose, pair.b, moved, NULL) == (side < 0));
            }
        }
        release_compound(&one);
    }
}

TEST(squashed_and_tiny_levels_answer_as_their_convex_parts_do) {
    for (int round = 0; round < 8 * CONCAVE_KINDS; round++) {
        seed_case((uint64_t)round);
        Compound level = any_compound(round % CONCAVE_KINDS, 1);
        Compound other = compound_of_convex(random_shape(1));
        float small = 1.0f / MILLION;
        int way = round / CONCAVE_KINDS % 4;
        Vec scale = way < 2 ? vec_xyz(1, small, 1) : vec_xyz(small, small, small);
        scale_compound(way % 2 ? &other : &level, scale);
        Pair pair = {&other.shape, &level.shape, random_pose(0.3f)};
        check_tests_agree(&pair);
        check_against_convexes(&other, &level, &pair);
        check_casts_agree(&pair, random_vec_of_length(1));
        release_compound(&level);
        release_compound(&other);
    }
}

// Floors of every kind have their tops in one plane, and a lid is mirrored onto that.
TEST(coplanar_faces_touch_without_overlapping) {
    for (int i = 0; i < CONCAVE_KINDS; i++) {
        Shape floor = floor_of(concave_kinds[i]);
        Shape patch = grid_of(concave_kinds[0], (uint8_t[]){1, 1, 1, 1, 1, 1, 1, 1}, 2);
        Pose flush = {vec_xyz(7.5f, FLOOR_TOP, 7)}, sunk = flush;
        sunk.position.y = nextafterf(FLOOR_TOP, 0);
        EXPECT(!TAC(overlap)(&patch, flush, &floor, (Pose){0}, NULL));
        EXPECT(TAC(distance)(&patch, flush, &floor, (Pose){0}, NULL).distance == 0);
        EXPECT(!TAC(sweep)(&patch, flush, vec_xyz(9, 0, 3), &floor, (Pose){0}, NULL).hit);
        Contact contact = TAC(collide)(&floor, (Pose){0}, &patch, sunk, NULL);
        EXPECT_DIRECTION(contact.normal, v3_axes[1], 1e-6);
        EXPECT_NEAR(contact.depth, FLOOR_TOP - sunk.position.y, 1e-7);
        TAC(shape_release)(&floor);
        TAC(shape_release)(&patch);
    }
}

// Each of their crossings would have all the others searched, which takes minutes.
TEST(rough_grounds_that_cross_everywhere_are_parted_as_a_whole) {
    enum { SIDE = DIM == 2 ? 98 : 32 };
    float heights[SIDE * SIDE];
    Shape grounds[2];
    seed_case(0);
    for (int i = 0; i < 2; i++) {
        for (int k = 0; k < cells_in(SIDE, DIM - 1); k++)
            heights[k] = random_float(1, 2);
        grounds[i] =
            terrain_of(DIM == 2 ? TAC_SHAPE_CHAIN : TAC_SHAPE_HEIGHTFIELD, heights, SIDE, NULL);
    }
    Pose pose = {vec_xyz(0.3f, 0.1f, 0.2f)};
    Contact contact = TAC(collide)(&grounds[0], (Pose){0}, &grounds[1], pose, NULL);
    EXPECT(contact.depth > 0.1f && contact.depth < 1.1f);
    pose.position = vec_advanced(pose.position, contact.normal, contact.depth + 0.001f);
    EXPECT(DIM == 2 || !TAC(overlap)(&grounds[0], (Pose){0}, &grounds[1], pose, NULL));
    TAC(shape_release)(&grounds[0]);
    TAC(shape_release)(&grounds[1]);
}

static float height_of(const World *world, Thing thing) {
    return state_of(world, thing).position.y;
}

TEST(bodies_on_one_spot_all_report_and_then_part) {
    enum { TWINS = 5 };
    for (int round = 0; round < FORM_FLAT_HULL; round++) {
        seed_case((uint64_t)round);
        World *world = strict_world((WorldDesc){0});
        Shape shape = random_shape_of((Form)round, 1);
        Thing twins[TWINS];
        for (int i = 0; i < TWINS; i++)
            twins[i] = add_dynamic(world, (Vec){0}, shape, (Material){0});
        EXPECT(step(world, 0).count == TWINS * (TWINS - 1) / 2);
        run(world, 120, 0);
        Event touching[TWINS * TWINS];
        for (size_t i = TAC(world_touching)(world, touching, TWINS * TWINS); i-- > 0;)
            EXPECT_AT_MOST(touching[i].depth, 0.02);
        for (int i = 0; i < TWINS; i++) // pushed apart, not flung
            EXPECT_AT_MOST(gap_between(state_of(world, twins[i]).velocity, (Vec){0}), 5);
        TAC(shape_release)(&shape);
        TAC(world_destroy)(world);
    }
}

// Lets a crate and a character fall on some floors, whose tops are all at y = 0.
static void check_floor_holds(Vec size, int copies) {
    World *world = falling_world();
    for (int i = 0; i < copies; i++)
        add_thing(world, (BodyDesc){.position.y = -size.y / 2}, (ColliderDesc){TAC(box)(size)});
    Thing crate = add_dynamic(world, vec_xyz(-2, 1.5f, 0), box_of_size(1, 1), (Material){0});
    Thing walker = add_thing(world, (BodyDesc){TAC_CHARACTER, vec_xyz(0, 2, 0), .velocity.x = 2},
                             (ColliderDesc){upright_capsule(0.5f, 0.5f)});
    EXPECT(run(world, 120, TAC_ENTER) == 2 * copies);
    EXPECT(TAC(body_asleep)(world, crate.body));
    EXPECT_NEAR(height_of(world, crate), 0.5, 0.01 + FLT_EPSILON * size.y / 2);
    EXPECT_NEAR(height_of(world, walker), 1, 0.01);
    EXPECT_NEAR(state_of(world, walker).position.x, 4, 0.01);
    Hit hit = TAC(world_raycast)(world, (Ray){vec_xyz(-5, 3, 0), vec_xyz(0, -1, 0)}, (Filter){0});
    EXPECT(hit.distance == 3 && hit.normal.y == 1);
    TAC(world_destroy)(world);
}

TEST(a_floor_holds_however_thin_or_large_or_often_repeated) {
    check_floor_holds(vec_xyz(20, 20.0f / MILLION, 20), 1);
    check_floor_holds(vec_xyz(MILLION, 1, MILLION), 1);
    check_floor_holds(vec_xyz(MILLION, MILLION, MILLION), 1);
    check_floor_holds(vec_xyz(20, 1, 20), 8);
}

TEST(a_sliver_falls_flat_and_sleeps) {
    for (int round = 0; round < 6; round++) {
        seed_case((uint64_t)round);
        World *world = falling_world();
        add_ground(world, 0, (Material){0});
        Shape sheet = box_of_size(1, 1.0f / MILLION);
        Thing thing = add_thing(world, (BodyDesc){TAC_DYNAMIC, vec_xyz(0, 1, 0), random_rotation()},
                                (ColliderDesc){sheet});
        run(world, 300, 0);
        EXPECT_NEAR(height_of(world, thing), 0, 0.01);
        EXPECT(TAC(body_asleep)(world, thing.body));
        TAC(world_destroy)(world);
    }
}

TEST(each_index_finds_specks_beside_giants) {
    for (tac_index_kind kind = 0; tac_index_kind_name(kind); kind++) {
        World *world = strict_world((WorldDesc){.index = kind});
        add_thing(world, (BodyDesc){TAC_KINEMATIC, .position.y = -1000},
                  (ColliderDesc){ball_of(1000)});
        for (int i = 0; i < 40;
             i++) // in a column, each in the next, and the lowest 20 in the giant
            add_thing(world, (BodyDesc){TAC_KINEMATIC, .position.y = 0.0015f * (float)(i - 19)},
                      (ColliderDesc){ball_of(0.001f)});
        EXPECT(step(world, DT).count == 39 + 20);
        TAC(world_destroy)(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(convex_slivers_cross_and_lie_on_each_other),
        cmocka_unit_test(a_convex_speck_meets_a_shape_a_million_times_its_size),
        cmocka_unit_test(a_solid_overlaps_its_twin_until_it_has_moved_by_the_depth),
        cmocka_unit_test(squashed_and_tiny_levels_answer_as_their_convex_parts_do),
        cmocka_unit_test(coplanar_faces_touch_without_overlapping),
        cmocka_unit_test(rough_grounds_that_cross_everywhere_are_parted_as_a_whole),
        cmocka_unit_test(bodies_on_one_spot_all_report_and_then_part),
        cmocka_unit_test(a_floor_holds_however_thin_or_large_or_often_repeated),
        cmocka_unit_test(a_sliver_falls_flat_and_sleeps),
        cmocka_unit_test(each_index_finds_specks_beside_giants),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
