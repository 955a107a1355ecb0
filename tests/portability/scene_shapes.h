// The scene with no world: each shape against each, in every pair test.
#ifndef TACTUS_TESTS_PORTABILITY_SCENE_SHAPES_H
#define TACTUS_TESTS_PORTABILITY_SCENE_SHAPES_H

#include "portability/hash.h"
#include "support/concaves.h"

enum { SPECIMENS = FORM_COUNT + CONCAVE_KINDS, MEETINGS = SPECIMENS * SPECIMENS };

// Each form of convex shape, and then each concave kind. The caller releases it.
static inline Shape specimen(int number, float size) {
    if (number < FORM_COUNT)
        return random_shape_of((Form)number, size);
    Compound compound = random_compound(concave_kinds[number - FORM_COUNT], size);
    Shape shape = compound.shape;
    TAC(shape_retain)(&shape);
    release_compound(&compound);
    return shape;
}

static inline void hash_pair_tests(Take *take, Pair pair, tac_error *error) {
    TAC(part_contact) parts[8] = {0};
    Contact contact = TAC(collide)(pair.a, pair.pose_a, pair.b, pair.pose_b, error);
    Gap gap = TAC(distance)(pair.a, pair.pose_a, pair.b, pair.pose_b, error);
    hash_number(take, TAC(overlap)(pair.a, pair.pose_a, pair.b, pair.pose_b, error));
    hash_number(take, TAC(collide_parts)(pair.a, pair.pose_a, pair.b, pair.pose_b, parts,
                                         LENGTH(parts), error));
    hash_cast(take, TAC(sweep)(pair.a, pair.pose_a, random_vec(2), pair.b, pair.pose_b, error));
    HASH(take, contact);
    HASH(take, gap);
    HASH(take, parts);
}

static inline void hash_shape_tests(Take *take, const Shape *shape, tac_error *error) {
    Ray rays[40];
    Cast casts[LENGTH(rays)];
    Pose pose = random_pose(0.2f);
    Aabb bounds = TAC(bounds)(shape, pose, error);
    HASH(take, bounds);
    for (int i = 0; i < LENGTH(rays); i++) {
        rays[i] = ray_near(pose.position, 0.8f);
        hash_cast(take, TAC(raycast)(rays[i], shape, pose, error));
        hash_number(take, TAC(contains)(shape, pose, rays[i].origin, error));
    }
    hash_number(take, TAC(raycast_batch)(rays, LENGTH(rays), shape, pose, casts, error));
    for (int i = 0; i < LENGTH(rays); i++)
        hash_cast(take, casts[i]);
}

#if DIM == 2
// Wide enough for the kernels to take several words of a row.
static inline void hash_masks(Take *take, tac_error *error) {
    enum { SIDE = 150 };
    static uint8_t pixels[SIDE * SIDE];
    for (int i = 0; i < LENGTH(pixels); i++)
        pixels[i] = one_in(30);
    Shape mask = grid_of(TAC_SHAPE_MASK, pixels, SIDE);
    for (int i = 0; i < 50; i++) {
        int x = random_below(2 * SIDE) - SIDE, y = random_below(2 * SIDE) - SIDE;
        tac_pixel first = {0};
        hash_number(take, tac2_mask_overlap(&mask, &mask, x, y, &first, error));
        hash_number(take, tac2_mask_area(&mask, &mask, x, y, error));
        HASH(take, first);
    }
    tac2_shape_release(&mask);
}
#endif

static inline void hash_rotations(Take *take) {
    for (int i = 0; i < 100; i++) {
        float radians = random_float(-1, 1) * (float)(1 << i % 20) / 16;
#if DIM == 2
        Rotation rotation = tac2_rotation_of(radians);
        float angle = tac2_angle_of(rotation);
        HASH(take, angle);
#else
        Rotation rotation = tac3_rotation_of(random_vec(1), radians);
#endif
        HASH(take, rotation);
    }
}

static inline void play_shapes(Take *take) {
    static Pair pairs[MEETINGS];
    static Contact contacts[MEETINGS];
    uint32_t hits[MEETINGS];
    Shape shapes[SPECIMENS];
    tac_error error = {0};
    for (int i = 0; i < SPECIMENS; i++) {
        shapes[i] = specimen(i, 1);
        hash_shape_tests(take, &shapes[i], &error);
    }
    for (int i = 0; i < MEETINGS; i++) {
        pairs[i] = (Pair){&shapes[i / SPECIMENS], &shapes[i % SPECIMENS], random_pose(0.4f)};
        pairs[i].pose_b = random_pose(0.4f);
        hash_pair_tests(take, pairs[i], &error);
    }
    size_t overlaps = TAC(collide_batch)(pairs, MEETINGS, hits, contacts, &error);
    HASH(take, contacts);
    hash_rotations(take);
#if DIM == 2
    hash_masks(take, &error);
#endif
    EXPECT(error.status == TAC_OK && overlaps > MEETINGS / 20 && overlaps < MEETINGS);
    for (int i = 0; i < SPECIMENS; i++)
        TAC(shape_release)(&shapes[i]);
}

#endif
