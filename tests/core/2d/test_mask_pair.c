// The pair tests of masks, against those of their pixels, taken one by one as boxes.
#include "support/masks.h"

#define CLOSE 1e-3

// A mask, or else a convex shape in `sprite.shape`.
typedef struct {
    Sprite sprite;
    Pose pose;
} Thing;

// The caller frees the list.
static Shape *list_pieces(const Thing *thing, int *count) {
    const Sprite *sprite = &thing->sprite;
    Shape *pieces = malloc(sizeof *pieces * (size_t)(sprite->width * sprite->height + 1));
    EXPECT(pieces);
    pieces[0] = sprite->shape;
    *count = sprite->shape.kind != TAC_SHAPE_MASK;
    for (int y = 0; y < sprite->height; y++)
        for (int x = 0; x < sprite->width; x++)
            if (solid_at(sprite, x, y))
                pieces[(*count)++] = pixel_box(sprite, x, y);
    return pieces;
}

typedef struct {
    bool overlap;
    float distance, fraction; // infinite for none
} Truth;

static Truth by_pixels(const Thing *a, Vec motion, const Thing *b) {
    int count_a, count_b;
    Shape *of_a = list_pieces(a, &count_a), *of_b = list_pieces(b, &count_b);
    Truth truth = {false, INFINITY, INFINITY};
    for (int i = 0; i < count_a; i++) {
        for (int k = 0; k < count_b; k++) {
            float gap = tac2_distance(&of_a[i], a->pose, &of_b[k], b->pose, NULL).distance;
            truth.distance = fminf(truth.distance, gap);
            if (gap > hypotf(motion.x, motion.y))
                continue;
            truth.overlap |= tac2_overlap(&of_a[i], a->pose, &of_b[k], b->pose, NULL);
            Cast cast = tac2_sweep(&of_a[i], a->pose, motion, &of_b[k], b->pose, NULL);
            truth.fraction = cast.hit ? fminf(truth.fraction, cast.fraction) : truth.fraction;
        }
    }
    free(of_a);
    free(of_b);
    return truth;
}

static bool touches(const Thing *thing, Vec point) {
    Thing speck = {{.shape = tac2_circle(CLOSE)}, {.position = point}};
    return by_pixels(&speck, (Vec){0}, thing).overlap;
}

static void check_contact(const Thing *a, const Thing *b, bool overlap) {
    Contact contact = tac2_collide(&a->sprite.shape, a->pose, &b->sprite.shape, b->pose, NULL);
    EXPECT((contact.point_count > 0) == overlap && (contact.depth > 0) == overlap);
    EXPECT_NEAR(hypotf(contact.normal.x, contact.normal.y), overlap, 1e-6);
    for (int i = 0; i < contact.point_count; i++) {
        EXPECT(touches(a, contact.points[i].position) && touches(b, contact.points[i].position));
        EXPECT(contact.points[i].depth > 0 && contact.points[i].depth <= contact.depth);
    }
}

static void check_distance(const Thing *a, const Thing *b, float distance) {
    Gap gap = tac2_distance(&a->sprite.shape, a->pose, &b->sprite.shape, b->pose, NULL);
    if (isinf(distance)) {
        EXPECT(isinf(gap.distance));
        return;
    }
    EXPECT_NEAR(gap.distance, distance, CLOSE);
    EXPECT_NEAR(hypotf(gap.point_a.x - gap.point_b.x, gap.point_a.y - gap.point_b.y), distance,
                CLOSE);
    EXPECT(touches(a, gap.point_a) && touches(b, gap.point_b));
}

static void check_sweep(const Thing *a, Vec motion, const Thing *b, Truth truth) {
    Cast cast = tac2_sweep(&a->sprite.shape, a->pose, motion, &b->sprite.shape, b->pose, NULL);
    if (fabsf(fminf(truth.fraction, cast.hit ? cast.fraction : INFINITY) - 1) < 1e-6f)
        return; // a touch at the very end may go either way
    EXPECT(cast.hit == !isinf(truth.fraction));
    if (!cast.hit)
        return;
    EXPECT_NEAR(cast.fraction, truth.fraction, 1e-5);
    Thing arrived = {a->sprite, moved_pose(a->pose, motion, cast.fraction)};
    EXPECT(touches(&arrived, cast.point) && touches(b, cast.point));
    float length = hypotf(motion.x, motion.y);
    if (truth.overlap && length > 0)
        EXPECT_VEC(cast.normal, ((Vec){-motion.x / length, -motion.y / length}), 1e-6);
    if (!truth.overlap)
        EXPECT(cast.normal.x * motion.x + cast.normal.y * motion.y < 0);
}

typedef struct {
    int overlaps, hits, misses;
} Tally;

// Checks both orders, and frees both things.
static void check_pair(Thing a, Vec motion, Thing b, Tally *tally) {
    Truth truth = by_pixels(&a, motion, &b);
    for (int swapped = 0; swapped < 2; swapped++) {
        const Thing *one = swapped ? &b : &a, *other = swapped ? &a : &b;
        EXPECT(tac2_overlap(&one->sprite.shape, one->pose, &other->sprite.shape, other->pose,
                            NULL) == truth.overlap);
        check_contact(one, other, truth.overlap);
        check_distance(one, other, truth.distance);
        check_sweep(one, swapped ? (Vec){-motion.x, -motion.y} : motion, other, truth);
    }
    tally->overlaps += truth.overlap;
    tally->hits += !truth.overlap && !isinf(truth.fraction);
    tally->misses += isinf(truth.fraction) != 0;
    free_sprite(&a.sprite);
    free_sprite(&b.sprite);
}

static void expect_variety(Tally tally, int rounds) {
    EXPECT(tally.overlaps > rounds / 20 && tally.hits > rounds / 20 && tally.misses > rounds / 20);
}

static Thing mask_thing(Sprite sprite, Vec cell, Pose pose) {
    sprite.shape = tac2_shape_scaled(sprite.shape, cell);
    return (Thing){sprite, pose};
}

static Thing random_mask(Sprite sprite) {
    Vec cell = random_cell();
    return mask_thing(sprite, cell, random_pose(20));
}

// Somewhere in or around the mask.
static Vec point_near(const Thing *mask) {
    Vec cell = mask->sprite.shape.scale, local;
    local.x = random_float(-4, (float)mask->sprite.width + 4) * cell.x;
    local.y = random_float(-4, (float)mask->sprite.height + 4) * cell.y;
    return placed_point(mask->pose, local);
}

TEST(convex_shapes_anywhere) {
    Tally tally = {0};
    for (int round = 0; round < 600; round++) {
        seed_case(round);
        Thing b = random_mask(round % 8 ? random_sprite_up_to(14) : random_sprite(130, 4));
        Thing a = {.sprite.shape = random_shape_of(round % FORM_LARGE_HULL, random_float(1, 12))};
        a.pose = random_pose(1);
        a.pose.position = point_near(&b);
        check_pair(a, random_vec(15), b, &tally);
    }
    expect_variety(tally, 600);
}

TEST(masks_anywhere) {
    Tally tally = {0};
    for (int round = 0; round < 400; round++) {
        seed_case(round);
        Thing b = random_mask(random_sprite_up_to(10)), a = random_mask(random_sprite_up_to(7));
        if (round % 3 == 0) {
            a.sprite.shape.scale = b.sprite.shape.scale;
            a.pose.rotation = b.pose.rotation;
        }
        a.pose.position = point_near(&b);
        check_pair(a, random_vec(15), b, &tally);
    }
    expect_variety(tally, 400);
}

static Vec exact_vec(float step, float range) {
    float x = random_multiple(step, range);
    return (Vec){x, random_multiple(step, range)};
}

// All numbers are exact here, so touches and flush slides are common and have one right answer.
TEST(exact_inputs_get_exact_answers) {
    Tally tally = {0};
    for (int round = 0; round < 1500; round++) {
        seed_case(round);
        Vec cell = random_cell();
        Thing a = {.pose.position = exact_vec(0.5f, 5)};
        Thing b = mask_thing(random_sprite_up_to(6), cell, pose_at(-3 * cell.x, -3 * cell.y));
        Vec size = exact_vec(1, 2);
        if (round % 4 == 0)
            a.sprite.shape = tac2_box((Vec){size.x + 3, size.y + 3});
        else if (round % 4 == 1)
            a.sprite.shape = tac2_capsule((Vec){0}, size, 1.5f);
        else
            a = mask_thing(random_sprite_up_to(4), round % 4 == 2 ? cell : random_cell(), a.pose);
        check_pair(a, exact_vec(4, 8), b, &tally);
    }
    expect_variety(tally, 1500);
}

static Sprite mirror_image(const Sprite *sprite, Vec by) {
    Sprite image = blank_sprite(sprite->width, sprite->height);
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++)
            paint(&image, x, y,
                  solid_at(sprite, by.x < 0 ? image.width - 1 - x : x,
                           by.y < 0 ? image.height - 1 - y : y));
    return finish_sprite(image);
}

TEST(a_wide_mirrored_mask_overlaps_as_its_mirror_image_does) {
    int hits = 0;
    for (int round = 0; round < 200; round++) {
        seed_case(round);
        Sprite a = random_sprite(63 + round % 3 + round % 2 * 64, 9), b = random_sprite(150, 9);
        Vec by = {round % 4 ? -1 : 1, one_in(2) ? -1 : 1};
        Sprite image = mirror_image(&a, by);
        Shape mirrored = tac2_shape_scaled(a.shape, by);
        for (int i = 0; i < 100; i++) {
            float x = random_multiple(0.5f, 150), y = random_multiple(0.5f, 9);
            bool want = false;
            for (int k = 0; k < 4; k++)
                want |= tac2_mask_area(&b.shape, &image.shape, (int)(k % 2 ? floorf(x) : ceilf(x)),
                                       (int)(k / 2 ? floorf(y) : ceilf(y)), NULL) > 0;
            Pose pose = pose_at(by.x < 0 ? x + (float)a.width : x, by.y < 0 ? y + 9 : y);
            EXPECT(tac2_overlap(&mirrored, pose, &b.shape, pose_at(0, 0), NULL) == want);
            EXPECT(tac2_overlap(&b.shape, pose_at(0, 0), &mirrored, pose, NULL) == want);
            hits += want;
        }
        free_sprite(&a);
        free_sprite(&b);
        free_sprite(&image);
    }
    EXPECT(hits > 2000 && hits < 18000);
}

TEST(a_small_shape_searches_a_large_mask) {
    Tally tally = {0};
    for (int round = 0; round < 40; round++) {
        seed_case(round);
        Sprite dust = blank_sprite(700, 300);
        for (int i = 0; i < 400; i++)
            dust.alpha[random_below(700 * 300)] = 255;
        Thing b = mask_thing(finish_sprite(dust), (Vec){0.25f, -0.25f}, random_pose(20));
        Thing a = {{.shape = random_shape_of(round % FORM_HULL, 5)}, {.position = point_near(&b)}};
        check_pair(a, random_vec(15), b, &tally);
    }
    expect_variety(tally, 40);
}

// Whether a point, given in quarters of a pixel, is in the mask's interior.
static bool is_buried(const Sprite *sprite, int x, int y) {
    bool buried = true;
    for (int i = 0; i < 4; i++)
        buried &= solid_at(sprite, (x + 400 - i % 2) / 4 - 100, (y + 400 - i / 2) / 4 - 100);
    return buried;
}

// Whether it is where two solid pixels meet by their corners.
static bool is_pinch(const Sprite *sprite, int x, int y) {
    int column = x / 4, row = y / 4;
    return x % 4 == 0 && y % 4 == 0 &&
           ((solid_at(sprite, column - 1, row - 1) && solid_at(sprite, column, row)) ||
            (solid_at(sprite, column - 1, row) && solid_at(sprite, column, row - 1)));
}

TEST(a_point_or_a_segment_in_a_seam_is_inside) {
    for (int round = 0; round < 3000; round++) {
        seed_case(round);
        Sprite sprite = random_sprite_up_to(9);
        int x = 2 * random_below(2 * sprite.width + 1), y = 2 * random_below(2 * sprite.height + 1);
        int dx = round % 2, dy = 1 - dx, length = 2 * random_below(6), entry = -1;
        for (int i = length; i >= 0; i--)
            entry = is_buried(&sprite, x + i * dx, y + i * dy) ? i : entry;
        bool inside = entry >= 0;
        for (int i = 1; i < length; i++)
            inside |= is_pinch(&sprite, x + i * dx, y + i * dy);
        Vec ends[] = {{0, 0}, {(float)(dx * length) / 4, (float)(dy * length) / 4}};
        Shape segment = hull_around(ends, 2, 0), point = hull_around(ends, 1, 0);
        Pose pose = pose_at((float)x / 4, (float)y / 4), home = pose_at(0, 0);
        EXPECT(tac2_overlap(&segment, pose, &sprite.shape, home, NULL) == inside);
        EXPECT((tac2_collide_parts(&segment, pose, &sprite.shape, home, NULL, 0, NULL) > 0) ==
               inside);
        EXPECT((tac2_collide(&segment, pose, &sprite.shape, home, NULL).depth > 0) == inside);
        Cast cast = tac2_sweep(&point, pose, ends[1], &sprite.shape, home, NULL);
        EXPECT(cast.hit == (entry >= 0));
        EXPECT_NEAR(cast.distance, entry > 0 ? (entry - 1) / 4.0 : 0, 1e-6);
        tac2_shape_release(&segment);
        tac2_shape_release(&point);
        free_sprite(&sprite);
    }
}

// The ground's top is at y = 0. Its underside is ragged, so that it falls into many pieces.
TEST(sweeps_meet_flat_ground_with_its_normal) {
    Sprite ground = drawn_sprite("################ #.#.#.#.#.#.#.#."),
           brick = drawn_sprite("#.# ###");
    Shape diamond = hull_around((Vec[]){{0, 0}, {1, -1}, {0, -2}, {-1, -1}}, 4, 0);
    Shape box = tac2_box_between((Vec){0, -1}, (Vec){1, 0});
    Shape capsule = tac2_capsule((Vec){0, -1}, (Vec){1, -1}, 1);
    const Shape *shapes[] = {&diamond, &box, &capsule, &brick.shape};
    for (int round = 0; round < 400; round++) {
        seed_case(round);
        const Shape *shape = shapes[round % 4];
        Pose home = pose_at(0, 0), resting = pose_at(7 + random_multiple(0.5f, 3), 0);
        resting.position.y = shape == &brick.shape ? -2 : 0;
        Vec along = {random_multiple(1, 4), 0}, down = {along.x, 1 + (float)random_below(3)};
        EXPECT(!tac2_sweep(shape, resting, along, &ground.shape, home, NULL).hit);
        float fraction = one_in(2) ? 0 : 0.5f;
        Pose start = moved_pose(resting, down, -fraction);
        Cast cast = tac2_sweep(shape, start, down, &ground.shape, home, NULL);
        EXPECT(cast.hit);
        EXPECT_NEAR(cast.fraction, fraction, 1e-6);
        EXPECT_VEC(cast.normal, ((Vec){0, -1}), 1e-6);
        cast = tac2_sweep(&ground.shape, home, (Vec){-down.x, -down.y}, shape, start, NULL);
        EXPECT_VEC(cast.normal, ((Vec){0, 1}), 1e-6);
    }
    tac2_shape_release(&diamond);
    free_sprite(&ground);
    free_sprite(&brick);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(convex_shapes_anywhere),
        cmocka_unit_test(masks_anywhere),
        cmocka_unit_test(exact_inputs_get_exact_answers),
        cmocka_unit_test(a_wide_mirrored_mask_overlaps_as_its_mirror_image_does),
        cmocka_unit_test(a_small_shape_searches_a_large_mask),
        cmocka_unit_test(a_point_or_a_segment_in_a_seam_is_inside),
        cmocka_unit_test(sweeps_meet_flat_ground_with_its_normal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
