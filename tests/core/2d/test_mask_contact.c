// The normals and depths of contacts with masks, where geometry says what they must be.
#include "geometry/2d/mask_silhouette.h"
#include "support/masks.h"

// Moves `shape` along y until its lowest point is at `level`. Here y points down, as in an image.
static Pose lowered_to(const Shape *shape, Pose pose, float level) {
    Shape floor = tac2_box_between((Vec){-500, 200}, (Vec){500, 201});
    float gap = tac2_distance(shape, pose, &floor, pose_at(0, 0), NULL).distance;
    return moved_pose(pose, (Vec){0, 1}, level - (200 - gap));
}

// `pose`, which is in the frame of `outer`, in the world.
static Pose within(Pose outer, Pose pose) {
    Vec axis = turned(turned((Vec){1, 0}, pose.rotation), outer.rotation);
    return (Pose){placed_point(outer, pose.position), {axis.x, axis.y}};
}

// `pose` and `normal` are in the ground's frame. Tries the pair in both orders.
static void expect_contact(const Shape *shape, Pose pose, const Shape *ground, Pose ground_pose,
                           Vec normal, float depth) {
    Vec want = turned(normal, ground_pose.rotation);
    pose = within(ground_pose, pose);
    Contact contact = tac2_collide(shape, pose, ground, ground_pose, NULL);
    EXPECT_VEC(contact.normal, want, 1e-4);
    EXPECT_NEAR(contact.depth, depth, 1e-3);
    contact = tac2_collide(ground, ground_pose, shape, pose, NULL);
    EXPECT_VEC(contact.normal, ((Vec){-want.x, -want.y}), 1e-4);
    EXPECT_NEAR(contact.depth, depth, 1e-3);
}

static Sprite disc_sprite(int side) {
    Sprite disc = blank_sprite(side, side);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            paint(&disc, x, y, hypot(2 * x + 1 - side, 2 * y + 1 - side) <= side);
    return finish_sprite(disc);
}

TEST(flat_ground_gives_its_normal_and_the_depth_even_when_buried) {
    Sprite ground = filled_sprite(300, 150);
    for (int round = 0; round < 1500; round++) {
        seed_case(round);
        Vec cell = random_cell();
        Shape scaled = tac2_shape_scaled(ground.shape, (Vec){cell.x, fabsf(cell.y)});
        Sprite sunk = {0};
        if (round % 3 == 0)
            sunk = one_in(2) ? disc_sprite(2 + random_below(12)) : filled_sprite(1 + round % 7, 5);
        else
            sunk.shape = random_shape(random_float(1, 15));
        float depth = one_in(3) ? random_float(1, 25) : random_float(0.01f, 1);
        Pose pose = random_pose(5);
        pose.position.x += 150 * cell.x;
        pose = lowered_to(&sunk.shape, pose, depth);
        expect_contact(&sunk.shape, pose, &scaled, random_pose(20), (Vec){0, 1}, depth);
        free_sprite(&sunk);
    }
    free_sprite(&ground);
}

// Also at its corners, where the normal is not along an axis.
TEST(a_filled_mask_is_a_box_to_shallow_contacts) {
    int corners = 0;
    for (int round = 0; round < 3000; round++) {
        seed_case(round);
        Sprite block = filled_sprite(8 + round % 5, 9);
        Shape box = tac2_box_between((Vec){0}, (Vec){(float)block.width, 9});
        Shape shape = random_shape_of(round % FORM_FLAT_HULL, 10);
        Pose pose = random_pose(10);
        pose.position = (Vec){pose.position.x + 5, pose.position.y + 5};
        Contact want = tac2_collide(&shape, pose, &box, pose_at(0, 0), NULL);
        if (want.depth > 0.3f) {
            pose = moved_pose(pose, want.normal, random_float(0.01f, 0.2f) - want.depth);
            want = tac2_collide(&shape, pose, &box, pose_at(0, 0), NULL);
        }
        if (want.depth > 0.01f)
            expect_contact(&shape, pose, &block.shape, pose_at(0, 0), want.normal, want.depth);
        corners += want.normal.x * want.normal.y != 0;
        tac2_shape_release(&shape);
        free_sprite(&block);
    }
    EXPECT(corners > 100);
}

// A floor from y = 40 down and a wall from x = 40 rightward.
static Sprite hollow_corner(int thickness) {
    Sprite room = blank_sprite(40 + thickness, 40 + thickness);
    for (int y = 0; y < room.height; y++)
        for (int x = 0; x < room.width; x++)
            paint(&room, x, y, x >= 40 || y >= 40);
    return finish_sprite(room);
}

TEST(a_hollow_corner_gives_the_deeper_face) {
    Sprite block = filled_sprite(10, 10);
    Shape box = tac2_box_between((Vec){0}, (Vec){10, 10});
    Shape ball = tac2_capsule((Vec){5, 5}, (Vec){5, 5}, 5);
    const Shape *shapes[] = {&block.shape, &box, &ball};
    for (int round = 0; round < 600; round++) {
        seed_case(round);
        Sprite room = hollow_corner(one_in(2) ? 1 : 12);
        Vec sunk = random_vec_between(0.01f, 3);
        expect_contact(shapes[round % 3], pose_at(30 + sunk.x, 30 + sunk.y), &room.shape,
                       random_pose(20), sunk.x > sunk.y ? (Vec){1, 0} : (Vec){0, 1},
                       fmaxf(sunk.x, sunk.y));
        free_sprite(&room);
    }
    free_sprite(&block);
}

TEST(pits_and_bumps_do_not_push_a_wide_box_sideways) {
    Sprite ground = drawn_sprite("..................#..................... "
                                 "######################.################# "
                                 "######################.################# "
                                 "######################################## "
                                 "########################################");
    Sprite block = filled_sprite(20, 12);
    Shape box = tac2_box_between((Vec){0}, (Vec){20, 12});
    for (int round = 0; round < 200; round++) {
        seed_case(round);
        float depth = random_float(0.01f, 3.5f), x = random_float(8, 12);
        expect_contact(round % 2 ? &box : &block.shape, pose_at(x, depth - 12), &ground.shape,
                       random_pose(20), (Vec){0, 1}, depth);
    }
    free_sprite(&ground);
    free_sprite(&block);
}

TEST(a_ball_on_stairs_leaves_their_nearest_corner) {
    Sprite stairs = blank_sprite(200, 100);
    for (int y = 0; y < 100; y++)
        for (int x = 0; x < 2 * y; x++)
            paint(&stairs, x, y, true);
    stairs = finish_sprite(stairs);
    for (int round = 0; round < 200; round++) {
        seed_case(round);
        Vec centre = {random_float(90, 110), 0}, nearest = {1000, 0};
        centre.y = centre.x / 2 - 30;
        for (int y = 1; y < 100; y++) {
            Vec to_corner = {2 * (float)y - centre.x, (float)y - centre.y};
            if (hypotf(to_corner.x, to_corner.y) < hypotf(nearest.x, nearest.y))
                nearest = to_corner;
        }
        float gap = hypotf(nearest.x, nearest.y), depth = random_float(0.01f, 5);
        Shape ball = tac2_circle(gap + depth);
        expect_contact(&ball, (Pose){.position = centre}, &stairs.shape, pose_at(0, 0),
                       (Vec){nearest.x / gap, nearest.y / gap}, depth);
    }
    free_sprite(&stairs);
}

TEST(a_box_rests_on_two_points) {
    Sprite ground = drawn_sprite("###...##...### ##############"), block = filled_sprite(12, 4);
    Shape box = tac2_box_between((Vec){0}, (Vec){12, 4});
    for (int i = 0; i < 2; i++) {
        Contact contact = tac2_collide(i ? &box : &block.shape, pose_at(1, -3.75f), &ground.shape,
                                       pose_at(0, 0), NULL);
        EXPECT(contact.point_count == 2 && contact.depth == 0.25f && contact.normal.y == 1);
        EXPECT(contact.points[0].depth == 0.25f && contact.points[1].depth == 0.25f);
        EXPECT(fabsf(contact.points[0].position.x - contact.points[1].position.x) >= 10);
    }
    free_sprite(&ground);
    free_sprite(&block);
}

TEST(a_buried_shape_is_free_after_its_contact) {
    for (int round = 0; round < 300; round++) {
        seed_case(round);
        Sprite rock = disc_sprite(40 + random_below(100)), buried = {0};
        if (round % 2)
            buried = filled_sprite(1 + round % 5, 3);
        else
            buried.shape = random_shape(4);
        Pose pose = random_pose(7), home = pose_at(0, 0);
        pose = moved_pose(pose, (Vec){0.5f, 0.5f}, (float)rock.width);
        Contact contact = tac2_collide(&buried.shape, pose, &rock.shape, home, NULL);
        EXPECT(contact.depth > 0 && contact.depth < (float)rock.width / 2 + 6);
        Pose short_of = moved_pose(pose, contact.normal, -contact.depth + 1e-2f);
        EXPECT(tac2_overlap(&buried.shape, short_of, &rock.shape, home, NULL));
        pose = moved_pose(pose, contact.normal, -contact.depth - 1e-3f);
        EXPECT(!tac2_overlap(&buried.shape, pose, &rock.shape, home, NULL));
        free_sprite(&rock);
        free_sprite(&buried);
    }
}

// Every other case is on a lattice, where shapes often just touch.
TEST(closed_forms_against_a_pixel_agree_with_the_reference) {
    const Frame home = frame_at(zero_vector());
    for (int round = 0; round < 6000; round++) {
        seed_case(round);
        Shape exact = one_in(2) ? tac2_box((Vec){2, 3})
                                : tac2_capsule((Vec){0, 0}, (Vec){(float)random_below(3), 0}, 2.5f);
        Shape shape = round % 2 ? random_shape(5) : exact;
        Pose pose = round % 2 ? random_pose(4) : pose_at(random_multiple(0.5f, 5), 0);
        pose.position.y += random_multiple(0.5f, 4);
        Placed placed = place(&shape, pose);
        Upright box = upright_of((Cells){{0, -1}, {1 + round % 3, 0}}, widen(random_cell()));
        Convex convex = convex_of(&placed), piece = convex_of_upright(box, &home);
        Silhouette silhouette;
        trace_convex(&silhouette, &convex);
        Separation want = convex_separation(&convex, &piece);
        Sinking got = sinking_in(&silhouette, box);
        EXPECT(sinks_in(&silhouette, box) == want.overlap && (got.depth > 0) == want.overlap);
        if (want.overlap) {
            EXPECT_NEAR(got.depth, -want.distance, 1e-9);
            EXPECT_NEAR(convex_reach(&convex, got.normal) +
                            convex_reach(&piece, negated(got.normal)),
                        got.depth, 1e-7);
        }
        tac2_shape_release(&shape);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_ground_gives_its_normal_and_the_depth_even_when_buried),
        cmocka_unit_test(a_filled_mask_is_a_box_to_shallow_contacts),
        cmocka_unit_test(a_hollow_corner_gives_the_deeper_face),
        cmocka_unit_test(pits_and_bumps_do_not_push_a_wide_box_sideways),
        cmocka_unit_test(a_ball_on_stairs_leaves_their_nearest_corner),
        cmocka_unit_test(a_box_rests_on_two_points),
        cmocka_unit_test(a_buried_shape_is_free_after_its_contact),
        cmocka_unit_test(closed_forms_against_a_pixel_agree_with_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
