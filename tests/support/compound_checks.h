// Holds the pair tests of any two shapes, however odd, to agree with each other, and with the tests
// of the convex shapes that they are made of.
#ifndef TACTUS_TESTS_COMPOUND_CHECKS_H
#define TACTUS_TESTS_COMPOUND_CHECKS_H

#include "support/concaves.h"
#include "support/pair_checks.h"

static inline bool is_finite_vec(Vec v) { return isfinite(v3_length(v3_of(v))); }

static inline void expect_unit(Vec normal) { EXPECT_NEAR(v3_length(v3_of(normal)), 1, 1e-5); }

// As tolerance_for(). The smallest floats have few digits.
static inline double tolerance_of_pair(const Pair *pair) {
    const Pose poses[4] = {pair->pose_a, pair->pose_b}; // and each in its own frame
    double size = 0, farthest = 0;
    for (int i = 0; i < 4; i++) {
        Aabb box = TAC(bounds)(i % 2 ? pair->b : pair->a, poses[i], NULL);
        size = fmax(size, v3_distance(v3_of(box.min), v3_of(box.max)));
        farthest = fmax(farthest, fmax(v3_largest(v3_of(box.min)), v3_largest(v3_of(box.max))));
    }
    return 1e-4 * size + 2 * roundings_of(farthest) + FLT_MIN;
}

static inline void expect_on_shape(const Shape *shape, Pose pose, Vec point, double tolerance) {
    Shape speck = ball_of(FLT_MIN);
    EXPECT(is_finite_vec(point));
    EXPECT_AT_MOST(TAC(distance)(&speck, (Pose){point}, shape, pose, NULL).distance, tolerance);
}

static inline void check_sound_contact(const Pair *pair, const Contact *contact) {
    double tolerance = tolerance_of_pair(pair);
    expect_unit(contact->normal);
    EXPECT(contact->depth >= 0 && isfinite(contact->depth));
    EXPECT(contact->point_count >= 1 && contact->point_count <= MAX_CONTACT_POINTS);
    for (int i = 0; i < contact->point_count; i++) {
        EXPECT(contact->points[i].depth >= 0);
        expect_on_shape(pair->a, pair->pose_a, contact->points[i].position, tolerance);
        expect_on_shape(pair->b, pair->pose_b, contact->points[i].position, tolerance);
    }
}

// Returns whether they overlap.
static inline bool check_tests_agree(const Pair *pair) {
    const Shape *a = pair->a, *b = pair->b;
    tac_error error = {0};
    bool overlap = TAC(overlap)(a, pair->pose_a, b, pair->pose_b, &error);
    Contact contact = TAC(collide)(a, pair->pose_a, b, pair->pose_b, &error), in_batch;
    Gap gap = TAC(distance)(a, pair->pose_a, b, pair->pose_b, &error);
    EXPECT(TAC(collide_batch)(pair, 1, &(uint32_t){0}, &in_batch, &error) == overlap);
    EXPECT(error.status == TAC_OK && same_bits(&contact, &in_batch, sizeof contact));
    EXPECT(gap.distance >= 0 && is_finite_vec(gap.point_a) && is_finite_vec(gap.point_b));
    if (!overlap) {
        EXPECT(is_all_zero(&contact));
        return false;
    }
    EXPECT_AT_MOST(gap.distance, tolerance_of_pair(pair));
    check_sound_contact(pair, &contact);
    TAC(part_contact) parts[4];
    size_t count = TAC(collide_parts)(a, pair->pose_a, b, pair->pose_b, parts, 4, NULL);
    for (size_t i = 0; i < count && i < 4; i++) {
        expect_unit(parts[i].normal);
        EXPECT(parts[i].depth >= 0 && isfinite(parts[i].depth) && is_finite_vec(parts[i].point));
    }
    return true;
}

// `pair` places the two compounds.
static inline void check_against_convexes(const Compound *a, const Compound *b, const Pair *pair) {
    double nearest = INFINITY, deepest = 0, tolerance = tolerance_of_pair(pair);
    for (int i = 0; i < a->count * b->count; i++) {
        const Shape *one = &a->convexes[i % a->count], *other = &b->convexes[i / a->count];
        tac_error error = {0};
        float distance = TAC(distance)(one, pair->pose_a, other, pair->pose_b, &error).distance;
        if (error.status != TAC_OK)
            return; // a cell is too small, or too far out, to be a box of floats
        nearest = fmin(nearest, distance);
        if (distance == 0 && deepest <= tolerance)
            deepest = TAC(collide)(one, pair->pose_a, other, pair->pose_b, NULL).depth;
    }
    float distance = TAC(distance)(pair->a, pair->pose_a, pair->b, pair->pose_b, NULL).distance;
    if (distance != nearest)
        EXPECT_NEAR(distance, nearest, tolerance);
    if (deepest > tolerance)
        EXPECT(TAC(overlap)(pair->a, pair->pose_a, pair->b, pair->pose_b, NULL));
}

static inline void check_sound_cast(const Pair *pair, Cast cast, Vec from) {
    double far = cast.distance + v3_largest(v3_of(from));
    EXPECT(cast.distance >= 0 && isfinite(cast.distance));
    EXPECT(cast.fraction >= 0 && cast.fraction <= 1);
    if (!cast.hit)
        return;
    expect_unit(cast.normal);
    expect_on_shape(pair->b, pair->pose_b, cast.point, tolerance_of_pair(pair) + roundings_of(far));
}

// Casts `a`, and a ray from its origin, at `b`. `motion` is not zero.
static inline void check_casts_agree(const Pair *pair, Vec motion) {
    Ray ray = {pair->pose_a.position, motion};
    Cast hit = TAC(raycast)(ray, pair->b, pair->pose_b, NULL), in_batch;
    EXPECT(TAC(raycast_batch)(&ray, 1, pair->b, pair->pose_b, &in_batch, NULL) == hit.hit);
    EXPECT(hit.distance == in_batch.distance && hit.part == in_batch.part);
    check_sound_cast(pair, hit, ray.origin);
    Cast sweep = TAC(sweep)(pair->a, pair->pose_a, motion, pair->b, pair->pose_b, NULL);
    check_sound_cast(pair, sweep, motion);
    if (TAC(overlap)(pair->a, pair->pose_a, pair->b, pair->pose_b, NULL))
        EXPECT(sweep.hit && sweep.fraction == 0);
}

#endif
