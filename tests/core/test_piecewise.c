// The pair tests of concave shapes: every kind against every kind, and floors full of seams.
#include "geometry/any_shape.h"
#include "support/concaves.h"
#include "support/pair_checks.h"

#define CLOSE 2e-4

static const V3 up = {0, 1, 0};
static const Pose origin = {0};

typedef struct {
    Compound a, b;
    Pose pose_a, pose_b;
} Scene;

// Case `round` has the next pair of kinds, of which the first may be convex.
static Scene random_scene(int round) {
    seed_case((uint64_t)round);
    int kind_a = round / CONCAVE_KINDS % (2 * CONCAVE_KINDS);
    Scene scene;
    scene.b = random_compound(concave_kinds[round % CONCAVE_KINDS], 2);
    float size = random_float(0.2f, 1.5f);
    scene.a = kind_a < CONCAVE_KINDS ? random_compound(concave_kinds[kind_a], size)
                                     : compound_of_convex(random_shape(size));
    scene.pose_b = random_pose(3);
    scene.pose_a = random_pose(1.3f);
    Aabb bounds = TAC(bounds)(&scene.b.shape, scene.pose_b, NULL);
    V3 middle = v3_times(v3_add(v3_of(bounds.min), v3_of(bounds.max)), 0.5);
    scene.pose_a.position = v3_rounded(v3_add(middle, v3_of(scene.pose_a.position)));
    return scene;
}

static void release_scene(Scene *scene) {
    release_compound(&scene->a);
    release_compound(&scene->b);
}

static double distance_to(const Shape *shape, Pose pose, Vec point) {
    Shape speck = ball_of(1e-6f);
    return TAC(distance)(&speck, (Pose){point}, shape, pose, NULL).distance;
}

// The point is on the shape, and on the part that is named. A polygon's parts have their own test.
static void expect_on_part(const Compound *compound, Pose pose, uint32_t part, Vec point) {
    double least = INFINITY;
    for (int i = 0; i < compound->count; i++)
        if (compound->parts[i] == part || compound->shape.kind == TAC_SHAPE_POLYGON)
            least = fmin(least, distance_to(&compound->convexes[i], pose, point));
    EXPECT_NEAR(least, 0, CLOSE);
}

typedef struct {
    double distance, depth, fraction;
} Extremes;

static Extremes try_every_pair(const Scene *scene, Vec motion) {
    Extremes most = {INFINITY, 0, INFINITY};
    for (int i = 0; i < scene->a.count * scene->b.count; i++) {
        const Shape *a = &scene->a.convexes[i / scene->b.count];
        const Shape *b = &scene->b.convexes[i % scene->b.count];
        double distance = TAC(distance)(a, scene->pose_a, b, scene->pose_b, NULL).distance;
        most.distance = fmin(most.distance, distance);
        if (distance == 0)
            most.depth =
                fmax(most.depth, TAC(collide)(a, scene->pose_a, b, scene->pose_b, NULL).depth);
        if (most.distance == 0)
            continue;
        Cast cast = TAC(sweep)(a, scene->pose_a, motion, b, scene->pose_b, NULL);
        most.fraction = cast.hit ? fmin(most.fraction, cast.fraction) : most.fraction;
    }
    most.fraction = most.depth > 0 ? 0 : most.fraction;
    return most;
}

static void check_concave_contact(const Scene *scene, Extremes want) {
    const Shape *a = &scene->a.shape, *b = &scene->b.shape;
    Contact contact = TAC(collide)(a, scene->pose_a, b, scene->pose_b, NULL);
    EXPECT((contact.point_count > 0) == (want.depth > 0));
    bool is_masks_own = b->kind == TAC_SHAPE_MASK && a->kind <= TAC_SHAPE_MASK;
    if (contact.point_count == 0 || is_masks_own)
        return;
    if (a->kind != TAC_SHAPE_POLYGON && b->kind != TAC_SHAPE_POLYGON) // which are cut another way
        EXPECT(contact.depth >= want.depth - CLOSE);
    EXPECT(contact.depth > 0 && contact.depth < 5);
    EXPECT_NEAR(v3_length(v3_of(contact.normal)), 1, 1e-6);
    if (a->kind == TAC_SHAPE_BALL && want.depth < a->radius)
        EXPECT_NEAR(contact.depth, want.depth, CLOSE);
    for (int i = 0; i < contact.point_count; i++) {
        EXPECT_NEAR(distance_to(a, scene->pose_a, contact.points[i].position), 0, CLOSE);
        EXPECT_NEAR(distance_to(b, scene->pose_b, contact.points[i].position), 0, CLOSE);
        EXPECT(contact.points[i].depth <= contact.depth);
    }
    expect_on_part(&scene->a, scene->pose_a, contact.part_a, contact.points[0].position);
    expect_on_part(&scene->b, scene->pose_b, contact.part_b, contact.points[0].position);
    Contact back = TAC(collide)(b, scene->pose_b, a, scene->pose_a, NULL);
    EXPECT(back.depth == contact.depth);
    EXPECT(back.part_a == contact.part_b && back.part_b == contact.part_a);
    EXPECT_DIRECTION(back.normal, v3_times(v3_of(contact.normal), -1), 0);
}

static void check_part_contacts(const Scene *scene, Extremes want) {
    TAC(part_contact) found[4];
    const Shape *a = &scene->a.shape, *b = &scene->b.shape;
    size_t count = TAC(collide_parts)(a, scene->pose_a, b, scene->pose_b, found, 4, NULL);
    EXPECT((count > 0) == (want.depth > 0));
    EXPECT(count == TAC(collide_parts)(b, scene->pose_b, a, scene->pose_a, NULL, 0, NULL));
    for (size_t i = 0; i < count && i < 4; i++) {
        expect_on_part(&scene->a, scene->pose_a, found[i].a.part, found[i].point);
        expect_on_part(&scene->b, scene->pose_b, found[i].b.part, found[i].point);
        EXPECT(found[i].depth > 0 && found[i].depth < 5);
        EXPECT_NEAR(v3_length(v3_of(found[i].normal)), 1, 1e-6);
    }
}

TEST(every_kind_meets_every_kind_as_its_convex_parts_do) {
    int overlaps = 0, later_hits = 0;
    for (int round = 0; round < (DIM == 2 ? 480 : 108); round++) {
        Scene scene = random_scene(round);
        const Shape *a = &scene.a.shape, *b = &scene.b.shape;
        Vec motion = random_vec(2);
        Extremes want = try_every_pair(&scene, motion);
        EXPECT(TAC(overlap)(a, scene.pose_a, b, scene.pose_b, NULL) == (want.depth > 0));
        Gap gap = TAC(distance)(a, scene.pose_a, b, scene.pose_b, NULL);
        EXPECT_NEAR(gap.distance, want.distance, CLOSE);
        EXPECT_NEAR(v3_distance(v3_of(gap.point_a), v3_of(gap.point_b)), want.distance, CLOSE);
        EXPECT_NEAR(distance_to(a, scene.pose_a, gap.point_a), 0, CLOSE);
        EXPECT_NEAR(distance_to(b, scene.pose_b, gap.point_b), 0, CLOSE);
        Cast cast = TAC(sweep)(a, scene.pose_a, motion, b, scene.pose_b, NULL);
        EXPECT(cast.hit == (want.fraction <= 1));
        if (cast.hit) {
            EXPECT_NEAR(cast.fraction, want.fraction, CLOSE);
            EXPECT(v3_dot(v3_of(cast.normal), v3_of(motion)) < 0);
            expect_on_part(&scene.b, scene.pose_b, cast.part, cast.point);
        }
        check_concave_contact(&scene, want);
        check_part_contacts(&scene, want);
        overlaps += want.depth > 0;
        later_hits += cast.fraction > 0;
        release_scene(&scene);
    }
    EXPECT(overlaps > 30 && later_hits > 5);
}

TEST(rays_and_points_meet_what_the_convex_parts_do) {
    for (int round = 0; round < 400; round++) {
        Scene scene =
            random_scene(round % CONCAVE_KINDS + round * 2 * CONCAVE_KINDS * CONCAVE_KINDS);
        Ray ray = {scene.pose_a.position, random_vec(1)};
        Cast want = {0}, got = TAC(raycast)(ray, &scene.b.shape, scene.pose_b, NULL);
        bool inside = false;
        for (int i = 0; i < scene.b.count; i++) {
            Cast cast = TAC(raycast)(ray, &scene.b.convexes[i], scene.pose_b, NULL);
            want = cast.hit && (!want.hit || cast.distance < want.distance) ? cast : want;
            inside |= TAC(contains)(&scene.b.convexes[i], scene.pose_b, ray.origin, NULL);
        }
        EXPECT(TAC(contains)(&scene.b.shape, scene.pose_b, ray.origin, NULL) == inside);
        EXPECT(got.hit == want.hit);
        EXPECT_NEAR(got.distance, want.distance, CLOSE);
        EXPECT_DIRECTION(got.normal, v3_of(want.normal), CLOSE);
        release_scene(&scene);
    }
}

TEST(a_contact_turns_and_scales_with_its_shapes) {
    int tried = 0, changed = 0;
    for (int round = 0; round < 150; round++) {
        seed_case((uint64_t)round);
        Compound ground = random_compound(concave_kinds[round % CONCAVE_KINDS], 2);
        Shape thing = random_shape_of((Form)random_below(FORM_FLAT_HULL), 0.6f);
        V3 at = v3_of(random_vec_between(0, 2));
        Contact plain = TAC(collide)(&thing, pose_within(origin, at), &ground.shape, origin, NULL);
        float factor = one_in(2) ? 1024 : 1 / 1024.0f;
        Vec scale = vec_xyz(factor, factor, factor);
        Pose frame = random_pose(factor);
        Shape big = TAC(shape_scaled)(thing, scale), land = TAC(shape_scaled)(ground.shape, scale);
        Contact moved =
            TAC(collide)(&big, pose_within(frame, v3_times(at, factor)), &land, frame, NULL);
        V3 normal = v3_turned(v3_of(plain.normal), frame.rotation);
        tried += plain.point_count > 0;
        changed += fabsf(moved.depth / factor - plain.depth) > CLOSE ||
                   v3_distance(v3_of(moved.normal), normal) > 0.01;
        TAC(shape_release)(&thing);
        release_compound(&ground);
    }
    EXPECT(tried > 20);
    EXPECT_NEAR(changed, 0, tried / 50.0); // a tie may go either way
}

static V3 over_floor(double height) {
    V3 at = v3_of(random_vec_between(17, 23));
    if (one_in(2))
        at = (V3){round(2 * at.x) / 2, 0, round(2 * at.z) / 2}; // on the seams
    at.y = FLOOR_TOP + height;
    return at;
}

// How far a shape reaches below its origin.
static double drop_of(const Shape *shape, Rotation rotation) {
    Model model = model_of(shape, (Pose){.rotation = rotation});
    return model_reach(&model, v3_times(up, -1));
}

TEST(a_sunk_or_buried_shape_leaves_a_floor_upward) {
    for (int kind = 0; kind < CONCAVE_KINDS; kind++) {
        Shape floor = floor_of(concave_kinds[kind]);
        for (int round = 0; round < 60; round++) {
            seed_case((uint64_t)round);
            float size = random_float(0.3f, 6);
            Shape thing = random_shape_of((Form)random_below(FORM_OFF_CENTRE_BOX), size);
            Pose pose = random_pose(0);
            Aabb bounds = TAC(bounds)(&thing, pose, NULL);
            double most = is_surface_kind(floor.kind) ? (bounds.max.y - bounds.min.y) / 2 : 6;
            double depth = most * random_float(0.01f, one_in(2) ? 0.1f : 0.98f);
            pose.position = v3_rounded(over_floor(drop_of(&thing, pose.rotation) - depth));
            Contact contact = TAC(collide)(&floor, origin, &thing, pose, NULL);
            EXPECT_DIRECTION(contact.normal, up, CLOSE);
            EXPECT_NEAR(contact.depth, depth, CLOSE);
            TAC(part_contact) parts[16];
            size_t count = TAC(collide_parts)(&floor, origin, &thing, pose, parts, 16, NULL);
            for (size_t i = 0; i < count && i < 16; i++) {
                EXPECT_DIRECTION(parts[i].normal, up, CLOSE);
                EXPECT(parts[i].depth <= depth + CLOSE);
            }
            TAC(shape_release)(&thing);
        }
        TAC(shape_release)(&floor);
    }
}

TEST(a_wide_box_rests_on_its_corners_and_leaves_a_surface_by_the_side_it_is_on) {
    Shape box = TAC(box)(vec_xyz(30, 2, 30));
    for (int kind = 0; kind < CONCAVE_KINDS; kind++) {
        Shape floor = floor_of(concave_kinds[kind]);
        for (int side = 1; side >= (is_surface_kind(floor.kind) ? -1 : 1); side -= 2) {
            Pose pose = {vec_xyz(20.25f, FLOOR_TOP + 0.25f * (float)side, 20.5f)};
            Contact contact = TAC(collide)(&floor, origin, &box, pose, NULL);
            EXPECT_DIRECTION(contact.normal, v3_times(up, side), 1e-6);
            EXPECT_NEAR(contact.depth, 0.75, 1e-6);
            EXPECT(contact.point_count == MAX_CONTACT_POINTS);
            for (int i = 0; i < contact.point_count; i++)
                EXPECT(v3_distance(v3_of(contact.points[i].position), v3_of(pose.position)) > 14);
        }
        TAC(shape_release)(&floor);
    }
}

TEST(a_sweep_slides_along_a_floor_and_lands_on_its_face) {
    const Shape movers[] = {TAC(box)(vec_xyz(1, 2, 1)), ball_of(1), cylinder_of(0.5f, 2),
                            TAC(capsule)(vec_xyz(0, -0.5f, 0), vec_xyz(0, 0.5f, 0), 0.5f)};
    for (int kind = 0; kind < CONCAVE_KINDS; kind++) {
        Shape floor = floor_of(concave_kinds[kind]);
        for (int round = 0; round < 60; round++) {
            seed_case((uint64_t)round);
            const Shape *mover = &movers[round % 4];
            Pose pose = {v3_rounded(over_floor(1))};
            float x = (float)random_below(9) - 4, z = (float)random_below(9) - 4;
            EXPECT(!TAC(overlap)(mover, pose, &floor, origin, NULL));
            EXPECT(!TAC(sweep)(mover, pose, vec_xyz(x, 0, z), &floor, origin, NULL).hit);
            float lift = (float)random_below(2);
            pose.position.y += lift;
            Cast cast = TAC(sweep)(mover, pose, vec_xyz(x, -2, z), &floor, origin, NULL);
            EXPECT(cast.hit);
            EXPECT_NEAR(cast.fraction, lift / 2, 1e-6);
            EXPECT_DIRECTION(cast.normal, up, CLOSE);
        }
        TAC(shape_release)(&floor);
    }
}

TEST(no_normal_on_rough_ground_is_steeper_than_the_ground) {
    for (int round = 0; round < (DIM == 2 ? 4000 : 150); round++) {
        seed_case((uint64_t)round);
        Shape ground = rough_ground(concave_kinds[CONCAVE_KINDS - 1 - round % 2]);
        // A lopsided hull can have its centre below a surface while it is barely sunk.
        Form form = (Form)random_below(is_surface_kind(ground.kind) ? FORM_HULL : FORM_FLAT_HULL);
        Shape thing = random_shape_of(form, random_float(1, 4));
        Pose pose = random_pose(0);
        pose.position = vec_xyz(random_float(8, 12), ROUGH_TOP + 7, 10.3f);
        Cast cast = TAC(sweep)(&thing, pose, vec_xyz(1, -14, 0), &ground, origin, NULL);
        EXPECT(cast.hit && cast.normal.y >= ROUGH_COSINE);
        Aabb bounds = TAC(bounds)(&thing, pose, NULL);
        float sunk = (bounds.max.y - bounds.min.y) * random_float(0.01f, 0.2f);
        pose.position.x += cast.fraction;
        pose.position.y -= 14 * cast.fraction + sunk;
        Contact contact = TAC(collide)(&ground, origin, &thing, pose, NULL);
        EXPECT(contact.normal.y >= ROUGH_COSINE);
        EXPECT_NEAR(contact.depth, sunk, 0.3 * sunk);
        TAC(shape_release)(&thing);
        TAC(shape_release)(&ground);
    }
}

TEST(a_shape_with_no_inside_does_not_slip_into_a_seam) {
    Shape stick = hull_around((Vec[]){vec_xyz(0, 0, 0), vec_xyz(0, 1, 0)}, 2, 0);
    Shape level = hull_around((Vec[]){vec_xyz(0, 0, 0), vec_xyz(3, 0, 0)}, 2, 0);
    for (int kind = 0; kind < CONCAVE_KINDS; kind++) {
        Shape floor = floor_of(concave_kinds[kind]);
        for (int x = 14; x < 19; x++) {
            Pose on = {vec_xyz((float)x, FLOOR_TOP, 16)}, in = on, above = on;
            in.position.y -= 0.5f;
            above.position.y += 1;
            EXPECT(!TAC(overlap)(&stick, on, &floor, origin, NULL));
            EXPECT(!TAC(overlap)(&level, on, &floor, origin, NULL));
            EXPECT(!TAC(sweep)(&level, on, vec_xyz(5, 0, 0), &floor, origin, NULL).hit);
            EXPECT(TAC(overlap)(&stick, in, &floor, origin, NULL));
            EXPECT_NEAR(TAC(collide)(&stick, in, &floor, origin, NULL).depth, 0.5, 1e-5);
            Cast cast = TAC(sweep)(&stick, above, vec_xyz(0, -4, 0), &floor, origin, NULL);
            EXPECT_NEAR(cast.fraction, 0.25, 1e-5);
            EXPECT_DIRECTION(cast.normal, up, 1e-6);
        }
        TAC(shape_release)(&floor);
    }
    TAC(shape_release)(&stick);
    TAC(shape_release)(&level);
}

// Ground that is 2 high, with a block on it from x = 4 on that is 4 high, in cells of `1 / fine`.
static Shape stair_of(tac_shape_kind kind, int fine) {
    static uint8_t cells[32 * 32 * 32];
    int side = 8 * fine;
    for (int i = 0; i < cells_in(side, DIM); i++)
        cells[i] = i / side % side < (i % side < 4 * fine ? 2 : 4) * fine;
    float scale = 1 / (float)fine;
    return TAC(shape_scaled)(grid_of(kind, cells, side), vec_xyz(scale, scale, scale));
}

TEST(a_corner_is_left_by_its_deeper_face_and_a_ledge_by_the_shorter_way) {
    Shape box = TAC(box)(vec_xyz(1, 1, 1));
    for (int round = 0; round < 40; round++) {
        seed_case((uint64_t)round);
        Shape stair = stair_of(DIM == 2 ? TAC_SHAPE_TILEMAP : TAC_SHAPE_VOXELS, 1 + round % 2 * 3);
        double sideways = random_float(0.01f, 0.45f), down = random_float(0.01f, 0.45f);
        const V3 back = {-1, 0, 0};
        Pose frame = random_pose(5);
        for (int ledge = 0; ledge < 2; ledge++) {
            Pose pose = pose_within(frame, (V3){3.5 + sideways, 2.5 + 2 * ledge - down, 4.1});
            Contact contact = TAC(collide)(&stair, frame, &box, pose, NULL);
            bool upward = (down > sideways) != ledge;
            EXPECT_NEAR(contact.depth, upward ? down : sideways, CLOSE);
            EXPECT_DIRECTION(contact.normal, v3_turned(upward ? up : back, frame.rotation), CLOSE);
        }
        TAC(shape_release)(&stair);
    }
}

// All is on a grid, so corners meet corners. Every other mover is itself made of cells.
TEST(a_sweep_into_a_tiled_corner_meets_the_floor_or_the_wall) {
    static const uint8_t full[8] = {1, 1, 1, 1, 1, 1, 1, 1};
    Shape stair = stair_of(DIM == 2 ? TAC_SHAPE_TILEMAP : TAC_SHAPE_VOXELS, 4);
    Shape block = grid_of(concave_kinds[0], full, 2);
    const Shape movers[] = {TAC(box_between)(vec_xyz(0, 0, 0), vec_xyz(0.5f, 0.5f, 0.5f)),
                            TAC(shape_scaled)(block, vec_xyz(0.25f, 0.25f, 0.25f))};
    for (int round = 0; round < 300; round++) {
        seed_case((uint64_t)round);
        double room = random_below(4) / 4.0, height = random_below(3) / 4.0;
        double right = random_below(4) / 2.0, down = random_below(3) / 2.0;
        Vec motion = v3_rounded((V3){right, -down, random_below(3) - 1});
        Pose frame = {one_in(2) ? vec_xyz(0, 0, 0) : vec_xyz(1e5f, -2e5f, 3e5f)};
        Pose pose = pose_within(frame, (V3){3.5 - room, 2 + height, 4});
        Cast cast = TAC(sweep)(&movers[round % 2], pose, motion, &stair, frame, NULL);
        double to_wall = right > 0 ? room / right : 2, to_floor = down > 0 ? height / down : 2;
        if (fmin(to_wall, to_floor) == 1)
            continue;
        EXPECT(cast.hit == (fmin(to_wall, to_floor) < 1));
        if (!cast.hit)
            continue;
        EXPECT_NEAR(cast.fraction, fmin(to_wall, to_floor), 1e-6);
        bool is_wall = to_wall < to_floor || (to_wall == to_floor && cast.normal.x < 0);
        EXPECT_DIRECTION(cast.normal, (is_wall ? (V3){-1, 0, 0} : up), 1e-6);
    }
    TAC(shape_release)(&block);
    TAC(shape_release)(&stair);
}

TEST(crumpled_cloth_in_a_floor_is_lifted_part_by_part) {
    Shape floor = TAC(box_between)(vec_xyz(-500, 0, -500), vec_xyz(500, 19.85f, 500));
    for (int round = 0; round < 4; round++) {
        seed_case((uint64_t)round);
        Shape cloth = rough_ground(DIM == 2 ? TAC_SHAPE_CHAIN : TAC_SHAPE_MESH);
        static TAC(part_contact) parts[2 * ROUGH_SIDE * ROUGH_SIDE];
        size_t count =
            TAC(collide_parts)(&floor, origin, &cloth, origin, parts, COUNT_OF(parts), NULL);
        EXPECT(count > 4);
        for (size_t i = 0; i < count; i++) {
            EXPECT_DIRECTION(parts[i].normal, up, 0.01);
            EXPECT(parts[i].depth > 0 && parts[i].depth < 0.151);
            V3 at = {0};
            for (int k = 0; k < DIM; k++) {
                uint32_t column = parts[i].b.vertices[k] % ROUGH_SIDE;
                uint32_t row = parts[i].b.vertices[k] / ROUGH_SIDE;
                at = v3_step(at, (V3){column, parts[i].point.y, row}, parts[i].b.weights[k]);
            }
            EXPECT_DIRECTION(parts[i].point, at, CLOSE);
        }
        TAC(shape_release)(&cloth);
    }
}

TEST(a_sweep_tells_a_back_face_and_can_pass_through_it) {
    Shape surface = floor_of(concave_kinds[CONCAVE_KINDS - 1]), ball = ball_of(1);
    Placed ground = place(&surface, origin);
    for (int side = -1; side <= 1; side += 2) {
        Placed mover = place(&ball, (Pose){vec_xyz(9, FLOOR_TOP + 3 * (float)side, 9)});
        bool behind = (side > 0) == (DIM == 2); // the chain runs toward +x, so it faces down
        ground.one_sided = false;
        Cast cast = shapes_sweep(&mover, along_axis(1, -8 * side), &ground);
        EXPECT(cast.hit && cast.back_face == behind);
        EXPECT_DIRECTION(cast.normal, v3_times(up, side), 1e-6);
        ground.one_sided = true;
        EXPECT(shapes_sweep(&mover, along_axis(1, -8 * side), &ground).hit == !behind);
    }
    TAC(shape_release)(&surface);
}

TEST(a_list_of_part_contacts_needs_its_room) {
    Shape ball = ball_of(1);
    tac_error error = {0};
    EXPECT(TAC(collide_parts)(&ball, origin, &ball, origin, NULL, 1, &error) == 0);
    EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, "contacts is null");
    TAC(part_contact) contact;
    Pose beside = {vec_xyz(0, 1.5f, 0)};
    EXPECT(TAC(collide_parts)(&ball, origin, &ball, beside, &contact, 1, NULL) == 1);
    EXPECT_NEAR(contact.depth, 0.5, 1e-6);
    EXPECT_DIRECTION(contact.normal, up, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_meets_every_kind_as_its_convex_parts_do),
        cmocka_unit_test(rays_and_points_meet_what_the_convex_parts_do),
        cmocka_unit_test(a_contact_turns_and_scales_with_its_shapes),
        cmocka_unit_test(a_sunk_or_buried_shape_leaves_a_floor_upward),
        cmocka_unit_test(a_wide_box_rests_on_its_corners_and_leaves_a_surface_by_the_side_it_is_on),
        cmocka_unit_test(a_sweep_slides_along_a_floor_and_lands_on_its_face),
        cmocka_unit_test(no_normal_on_rough_ground_is_steeper_than_the_ground),
        cmocka_unit_test(a_shape_with_no_inside_does_not_slip_into_a_seam),
        cmocka_unit_test(a_corner_is_left_by_its_deeper_face_and_a_ledge_by_the_shorter_way),
        cmocka_unit_test(a_sweep_into_a_tiled_corner_meets_the_floor_or_the_wall),
        cmocka_unit_test(crumpled_cloth_in_a_floor_is_lifted_part_by_part),
        cmocka_unit_test(a_sweep_tells_a_back_face_and_can_pass_through_it),
        cmocka_unit_test(a_list_of_part_contacts_needs_its_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
