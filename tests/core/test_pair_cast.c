// Rays and sweeps, against every convex shape.
#include "support/pair_cases.h"
#include "support/pair_checks.h"

// A corner, a point of an edge or of a rim, or one farther in.
static V3 random_point_of(const Model *model) {
    V3 point = model_support(model, v3_of(random_vec_of_length(1)));
    for (int blends = random_below(4); blends > 0; blends--) {
        V3 other = model_support(model, v3_of(random_vec_of_length(1)));
        point = v3_step(point, v3_sub(other, point), random_float(0, 1));
    }
    return v3_add(point, v3_of(random_vec_of_length((float)model->radius)));
}

// Moves `a` back from where it would meet `b`, and returns a motion that takes it there or near.
static Vec aim(Case *made) {
    Pair *pair = &made->pair;
    Model a = model_of(pair->a, pair->pose_a), b = model_of(pair->b, pair->pose_b);
    V3 heading =
        one_in(3) ? v3_times(b.axes[random_below(DIM)], -1) : v3_of(random_vec_of_length(1));
    V3 goal = random_point_of(&b), leader = random_point_of(&a);
    if (one_in(3))
        goal = v3_add(goal, v3_of(random_vec(made->size)));
    double run_up = made->size * powf(10, random_float(-1, one_in(4) ? 3 : 1));
    pair->pose_a.position =
        vec_moved(pair->pose_a.position, v3_step(v3_sub(goal, leader), heading, -run_up));
    return v3_rounded(v3_times(heading, run_up * random_float(0.5f, 2)));
}

// Brings the shapes near to touching, and returns a motion that is nearly along their surfaces.
// `a` then starts there, or passes there on its way.
static Vec graze(Case *made) {
    Pair *pair = &made->pair;
    bring_near_touch(made);
    Model a = model_of(pair->a, pair->pose_a), b = model_of(pair->b, pair->pose_b);
    V3 normal = room_between(&a, &b).normal, along = v3_of(random_vec_of_length(1));
    along = v3_step(along, normal, -v3_dot(along, normal));
    double slope = one_in(3) ? 0 : powf(10, random_float(-7, 0));
    V3 motion = v3_times(v3_step(along, normal, one_in(2) ? slope : -slope), 4 * made->size);
    if (one_in(2))
        pair->pose_a.position = vec_moved(pair->pose_a.position, v3_times(motion, -0.5));
    return v3_largest(motion) > 0 ? v3_rounded(motion) : random_vec_of_length(made->size);
}

static void check_sweeps(Vec (*plan)(Case *), int rounds) {
    int hits = 0;
    for (int round = 0; round < rounds; round++) {
        Case made;
        make_case(&made, round);
        Vec motion = plan(&made);
        hits += check_sweep(&made.pair, motion).fraction > 0;
        Pair other_way = swapped(&made.pair);
        check_sweep(&other_way, v3_rounded(v3_times(v3_of(motion), -1)));
        release_case(&made);
    }
    EXPECT(hits > rounds / 10 && hits < rounds * 9 / 10);
}

static void check_rays(Vec (*plan)(Case *), int rounds) {
    Shape tip = hull_around(&(Vec){0}, 1, 0);
    int hits = 0;
    for (int round = 0; round < rounds; round++) {
        Case made;
        make_case(&made, round);
        made.pair.a = &tip;
        V3 motion = v3_of(plan(&made));
        Ray ray = {made.pair.pose_a.position,
                   v3_rounded(v3_times(motion, powf(10, random_float(-6, 6)) / made.size)),
                   (float)v3_length(motion)};
        if (one_in(2))
            ray.max_distance = one_in(2) ? 0 : INFINITY;
        hits += check_raycast(ray, &made.b, made.pair.pose_b).distance > 0;
        release_case(&made);
    }
    EXPECT(hits > rounds / 10 && hits < rounds * 9 / 10);
    TAC(shape_release)(&tip);
}

TEST(aimed_sweeps) { check_sweeps(aim, rounds_for(10)); }
TEST(grazing_sweeps) { check_sweeps(graze, rounds_for(6)); }
TEST(aimed_rays) { check_rays(aim, rounds_for(20)); }
TEST(grazing_rays) { check_rays(graze, rounds_for(10)); }

TEST(a_ray_from_inside_hits_at_its_origin) {
    int inside = 0;
    for (int round = 0; round < rounds_for(8); round++) {
        Case made;
        make_case(&made, round);
        Model shape = model_of(&made.a, made.pair.pose_a);
        Ray ray = {.origin = v3_rounded(random_point_of(&shape))};
        ray.direction = random_vec_of_length(3);
        Model origin = model_of_point(v3_of(ray.origin));
        if (room_between(&origin, &shape).least < -tolerance_for(&origin, &shape)) {
            Cast cast = check_raycast(ray, &made.a, made.pair.pose_a);
            EXPECT(cast.hit && cast.distance == 0);
            EXPECT_NEAR(v3_dot(v3_of(cast.normal), v3_of(ray.direction)), -3, roundings_of(3));
            inside++;
        }
        release_case(&made);
    }
    EXPECT(inside > rounds_for(1));
}

// Two boxes share a face, and the ray is aimed at a point of the seam on their surface.
TEST(no_ray_slips_between_abutting_boxes) {
    for (int round = 0; round < 3000; round++) {
        seed_case((uint64_t)round);
        float seam = random_float(-3, 3);
        Shape left = TAC(box_between)(vec_xyz(-9, -1, -9), vec_xyz(seam, 0, 9));
        Shape right = TAC(box_between)(vec_xyz(seam, -1, -9), vec_xyz(9, 0, 9));
        Pose pose = random_pose(one_in(2) ? 0 : 100);
        V3 goal = {seam, 0, v3_of(random_vec(3)).z}, back = v3_of(random_vec(1));
        back = (V3){one_in(2) ? 0 : back.x, 2, back.z};
        Ray ray = {vec_moved(pose.position, v3_turned(v3_add(goal, back), pose.rotation)),
                   .direction = v3_rounded(v3_turned(v3_times(back, -1), pose.rotation))};
        Cast on_left = TAC(raycast)(ray, &left, pose, NULL);
        Cast on_right = TAC(raycast)(ray, &right, pose, NULL);
        double nearest = fminf(on_left.hit ? on_left.distance : INFINITY,
                               on_right.hit ? on_right.distance : INFINITY);
        EXPECT_NEAR(nearest, v3_length(back), 1e-3);
    }
}

TEST(a_ray_from_the_floor_does_not_slip_down_a_seam) {
    Shape tile = TAC(box_between)(vec_xyz(0, -1, 0), vec_xyz(1, 0, 1));
    Ray down = {vec_xyz(1, 0, 0.5f), .direction = vec_xyz(0, -1, 0)};
    Cast cast = TAC(raycast)(down, &tile, (Pose){0}, NULL);
    EXPECT(cast.hit && cast.distance == 0 && cast.normal.y == 1);
    down.origin.y = -0.5f; // on the side, and along it
    EXPECT(!TAC(raycast)(down, &tile, (Pose){0}, NULL).hit);
}

TEST(a_small_move_into_a_huge_floor_hits) {
    Shape ground = TAC(box_between)(vec_xyz(-1e6f, -1, -1e6f), vec_xyz(1e6f, 0, 1e6f));
    Shape crate = TAC(box_between)(vec_xyz(0, 0, 0), vec_xyz(1, 1, 1));
    Cast cast = TAC(sweep)(&crate, (Pose){0}, vec_xyz(0, -5e-4f, 0), &ground, (Pose){0}, NULL);
    EXPECT(cast.hit && cast.fraction == 0 && cast.normal.y == 1);
    EXPECT(!TAC(sweep)(&crate, (Pose){0}, vec_xyz(9, 0, 3), &ground, (Pose){0}, NULL).hit);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(aimed_sweeps),
        cmocka_unit_test(grazing_sweeps),
        cmocka_unit_test(a_small_move_into_a_huge_floor_hits),
        cmocka_unit_test(a_ray_from_the_floor_does_not_slip_down_a_seam),
        cmocka_unit_test(aimed_rays),
        cmocka_unit_test(grazing_rays),
        cmocka_unit_test(a_ray_from_inside_hits_at_its_origin),
        cmocka_unit_test(no_ray_slips_between_abutting_boxes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
