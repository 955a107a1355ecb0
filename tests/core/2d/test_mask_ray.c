// Rays and points against masks.
#include "support/masks.h"

TEST(rays_and_points_agree_with_the_pixels_as_boxes) {
    int hits = 0, inside = 0;
    for (int round = 0; round < 1500; round++) {
        seed_case(round);
        Sprite sprite = round % 20 ? random_sprite_up_to(16) : random_sprite(70, 70);
        Vec cell = random_cell(), local;
        sprite.shape = tac2_shape_scaled(sprite.shape, cell);
        Pose pose = random_pose(50);
        local.x = random_float(-3, (float)sprite.width + 3) * cell.x;
        local.y = random_float(-3, (float)sprite.height + 3) * cell.y;
        Ray ray = {placed_point(pose, local), .direction = random_vec_of_length(3)};
        ray.max_distance = one_in(3) ? random_float(1, 10) : 0;
        Cast want = {0};
        bool contained = false;
        for (int i = 0; i < sprite.width * sprite.height; i++) {
            if (!sprite.alpha[i])
                continue;
            Shape box = pixel_box(&sprite, i % sprite.width, i / sprite.width);
            Cast cast = tac2_raycast(ray, &box, pose, NULL);
            want = cast.hit && (!want.hit || cast.distance < want.distance) ? cast : want;
            contained |= tac2_contains(&box, pose, ray.origin, NULL);
        }
        Cast got = tac2_raycast(ray, &sprite.shape, pose, NULL);
        EXPECT(got.hit == want.hit);
        EXPECT_NEAR(got.distance, want.distance, 1e-4);
        EXPECT_VEC(got.point, want.point, 1e-4);
        EXPECT_VEC(got.normal, want.normal, 1e-6);
        EXPECT(tac2_contains(&sprite.shape, pose, ray.origin, NULL) == contained);
        hits += want.hit && !contained;
        inside += contained;
        free_sprite(&sprite);
    }
    EXPECT(hits > 100 && inside > 100);
}

// Places are whole eighths of a pixel here, so a walk along a ray is exact.
typedef struct {
    int x, y;
} Eighths;

static int pixel_of(int eighths) { return (eighths + 8000) / 8 - 1000; }

// Bit 0 is the quarter toward lower x and y, bit 1 has a higher x, and bits 2 and 3 a higher y.
static unsigned solid_around(const Sprite *sprite, Eighths at) {
    unsigned quarters = 0;
    for (int i = 0; i < 4; i++)
        quarters |=
            (unsigned)solid_at(sprite, pixel_of(at.x - 1 + i % 2), pixel_of(at.y - 1 + i / 2)) << i;
    return quarters;
}

static Eighths stepped(Eighths from, Eighths step, int count) {
    return (Eighths){from.x + step.x * count, from.y + step.y * count};
}

// How many steps a ray takes to its hit, or -1. Lines are crossed only at even steps.
static int walk(const Sprite *sprite, Eighths from, Eighths step) {
    unsigned face = solid_around(sprite, stepped(from, step, 1));
    bool face_begins = face & ~solid_around(sprite, stepped(from, step, -1));
    if (face == 15 || face_begins)
        return 0;
    for (int count = 2; count < 200; count++) {
        unsigned around = solid_around(sprite, stepped(from, step, count));
        if (around & ~face)
            return count;
        face =
            count % 2 ? face & around : face; // a face that it started on is no hit, until it ends
    }
    return -1;
}

// There is a face at the hit, with a solid quarter behind it and an empty one in front.
static bool is_exposed(unsigned around, Vec normal) {
    unsigned solid = around, empty = ~around;
    if (normal.x != 0)
        return (normal.x > 0 ? solid & empty >> 1 : solid >> 1 & empty) & 5;
    return (normal.y > 0 ? solid & empty >> 2 : solid >> 2 & empty) & 3;
}

static void check_lattice_ray(const Sprite *sprite, Pose pose, Eighths from, Eighths step) {
    Vec cell = sprite->shape.scale, along = {(float)step.x * cell.x, (float)step.y * cell.y};
    Vec origin = {(float)from.x / 8 * cell.x, (float)from.y / 8 * cell.y};
    Ray ray = {placed_point(pose, origin), turned(along, pose.rotation), 0};
    Cast got = tac2_raycast(ray, &sprite->shape, pose, NULL);
    unsigned around = solid_around(sprite, from);
    EXPECT(tac2_contains(&sprite->shape, pose, ray.origin, NULL) == (around != 0));
    int steps = walk(sprite, from, step);
    EXPECT(got.hit == (steps >= 0));
    if (!got.hit)
        return;
    float length = hypotf(along.x, along.y);
    EXPECT_NEAR(got.distance, steps * length / 8, 1e-5);
    Vec normal = turned(got.normal, (Rotation){pose.rotation.c, -pose.rotation.s});
    if (around == 15) {
        EXPECT_VEC(normal, ((Vec){-along.x / length, -along.y / length}), 1e-6);
        return;
    }
    EXPECT(normal.x * normal.y == 0 && normal.x * along.x + normal.y * along.y < 0);
    EXPECT(is_exposed(solid_around(sprite, stepped(from, step, steps)),
                      (Vec){normal.x * cell.x, normal.y * cell.y}));
}

// These start on faces, seams and corners, run along lines, and pass between diagonal pixels.
TEST(rays_on_the_lattice_follow_the_conventions) {
    static const Rotation quarter_turns[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int round = 0; round < 1000; round++) {
        seed_case(round);
        Sprite sprite = random_sprite_up_to(12);
        sprite.shape = tac2_shape_scaled(sprite.shape, random_cell());
        Pose pose = {{-7, 2.5f}, quarter_turns[round % 4]};
        for (int i = 0; i < 100; i++) {
            Eighths from, step;
            from.x = 4 * random_below(2 * sprite.width + 5) - 8;
            from.y = 4 * random_below(2 * sprite.height + 5) - 8;
            step.x = random_below(5) - 2;
            step.y = random_below(5) - 2;
            if (step.x != 0 || step.y != 0)
                check_lattice_ray(&sprite, pose, from, step);
        }
        free_sprite(&sprite);
    }
}

TEST(no_ray_leaks_through_the_corners_of_a_turned_diagonal) {
    Sprite wall = blank_sprite(100, 100);
    for (int i = 0; i < 100; i++)
        paint(&wall, i, i, true);
    wall = finish_sprite(wall);
    for (int round = 0; round < 5000; round++) {
        seed_case(round);
        Pose pose = random_pose(100);
        float at = (float)(1 + random_below(99));
        Vec corner = placed_point(pose, (Vec){at, at});
        Vec origin = placed_point(pose, (Vec){at + 20, at - random_float(1, 40)});
        Ray ray = {origin, {corner.x - origin.x, corner.y - origin.y}, 0};
        Cast cast = tac2_raycast(ray, &wall.shape, pose, NULL);
        EXPECT(cast.hit);
        EXPECT_VEC(cast.point, corner, 1e-2);
    }
    free_sprite(&wall);
}

TEST(the_longest_masks_work_to_their_last_pixel) {
    const float side = TAC_MAX_MASK_SIDE;
    for (int tall = 0; tall < 2; tall++) {
        Sprite line = blank_sprite(tall ? 1 : TAC_MAX_MASK_SIDE, tall ? TAC_MAX_MASK_SIDE : 1);
        for (int gap = 1; gap <= TAC_MAX_MASK_SIDE; gap *= 2)
            line.alpha[TAC_MAX_MASK_SIDE - gap] = 255;
        line = finish_sprite(line);
        Ray ray = {tall ? (Vec){0.5f, side + 3} : (Vec){side + 3, 0.5f},
                   tall ? (Vec){0, -1} : (Vec){-1, 0}, 0};
        EXPECT(tac2_raycast(ray, &line.shape, pose_at(0, 0), NULL).distance == 3);
        Pose beyond = tall ? pose_at(0, side + 2) : pose_at(side + 2, 0);
        EXPECT(tac2_distance(&line.shape, beyond, &line.shape, pose_at(0, 0), NULL).distance == 2);
        free_sprite(&line);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_and_points_agree_with_the_pixels_as_boxes),
        cmocka_unit_test(rays_on_the_lattice_follow_the_conventions),
        cmocka_unit_test(no_ray_leaks_through_the_corners_of_a_turned_diagonal),
        cmocka_unit_test(the_longest_masks_work_to_their_last_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
