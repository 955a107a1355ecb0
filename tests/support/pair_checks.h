// Holds the answers of the pair tests to what tactus/2d/pair.h promises, for any convex shapes.
#ifndef TACTUS_TESTS_PAIR_CHECKS_H
#define TACTUS_TESTS_PAIR_CHECKS_H

#include "support/oracle.h"

static inline void expect_at_most(double got, double most, const char *text, const char *file,
                                  int line) {
    if (!(got <= most))
        fail_case(file, line, "%s is %.9g, more than %.9g", text, got, most);
}

#define EXPECT_AT_MOST(got, most) expect_at_most(got, most, #got, __FILE__, __LINE__)

static inline double roundings_of(double coordinate) { return 4 * FLT_EPSILON * coordinate; }

// The promise: 1e-4 of the larger shape's size, and a few roundings of the coordinates.
static inline double tolerance_for(const Model *a, const Model *b) {
    return 1e-4 * fmax(a->size, b->size) + roundings_of(fmax(a->farthest, b->farthest));
}

static inline bool is_all_zero(const Contact *contact) {
    return same_bits(contact, &(Contact){0}, sizeof *contact);
}

static inline void check_contact(const Model *a, const Model *b, Room room,
                                 const Contact *contact) {
    double tolerance = tolerance_for(a, b);
    V3 normal = v3_of(contact->normal);
    EXPECT_NEAR(v3_length(normal), 1, 16 * FLT_EPSILON);
    EXPECT(contact->depth >= 0);
    EXPECT_NEAR(contact->depth, -room_along(a, b, v3_unit(normal)), tolerance);
    EXPECT_AT_MOST(contact->depth, tolerance - room.least);
    EXPECT(contact->point_count >= 1 && contact->point_count <= MAX_CONTACT_POINTS);
    for (int i = 0; i < contact->point_count; i++) {
        const ContactPoint *point = &contact->points[i];
        EXPECT_NEAR(distance_outside(a, v3_of(point->position)), 0, tolerance);
        EXPECT_NEAR(distance_outside(b, v3_of(point->position)), 0, tolerance);
        EXPECT(point->depth >= 0 && point->depth <= contact->depth + tolerance);
    }
}

static inline void check_gap(const Model *a, const Model *b, Room room, Gap gap) {
    double tolerance = tolerance_for(a, b);
    EXPECT(gap.distance >= 0);
    EXPECT_NEAR(gap.distance, fmax(room.least, 0), tolerance);
    EXPECT_NEAR(v3_distance(v3_of(gap.point_a), v3_of(gap.point_b)), gap.distance, tolerance);
    EXPECT_NEAR(distance_outside(a, v3_of(gap.point_a)), 0, tolerance);
    EXPECT_NEAR(distance_outside(b, v3_of(gap.point_b)), 0, tolerance);
}

static inline bool check_one_way(const Pair *pair, const Model *a, const Model *b, Room room) {
    tac_error error = {0};
    bool overlap = TAC(overlap)(pair->a, pair->pose_a, pair->b, pair->pose_b, &error);
    Contact contact = TAC(collide)(pair->a, pair->pose_a, pair->b, pair->pose_b, &error);
    Gap gap = TAC(distance)(pair->a, pair->pose_a, pair->b, pair->pose_b, &error);
    Cast still = TAC(sweep)(pair->a, pair->pose_a, (Vec){0}, pair->b, pair->pose_b, &error);
    EXPECT(error.status == TAC_OK);
    EXPECT_AT_MOST(overlap ? room.least : -room.least, tolerance_for(a, b));
    EXPECT(still.hit == overlap && still.fraction == 0);
    check_gap(a, b, room, gap);
    if (overlap) {
        check_contact(a, b, room, &contact);
        EXPECT(gap.distance == 0 && same_bits(&gap.point_a, &gap.point_b, sizeof(Vec)));
    } else {
        EXPECT(is_all_zero(&contact));
    }
    return overlap;
}

static inline Pair swapped(const Pair *pair) {
    return (Pair){pair->b, pair->a, pair->pose_b, pair->pose_a};
}

// Checks overlap, collide and distance, with the shapes in both orders. Returns the overlap.
static inline bool check_both_ways(const Pair *pair) {
    Model a = model_of(pair->a, pair->pose_a), b = model_of(pair->b, pair->pose_b);
    Room room = room_between(&a, &b);
    Pair other_way = swapped(pair);
    bool overlap = check_one_way(pair, &a, &b, room);
    EXPECT(check_one_way(&other_way, &b, &a, room) == overlap);
    return overlap;
}

// Checks a cast of `mover` by `motion`, which went `share` of the way. Moves `mover` there.
static inline void check_cast(Model *mover, V3 motion, const Model *target, Cast cast,
                              double share) {
    double tolerance = tolerance_for(mover, target);
    if (!cast.hit) {
        mover->sweep = motion;
        EXPECT_AT_MOST(-room_between(mover, target).least, tolerance);
        return;
    }
    V3 normal = v3_of(cast.normal), heading = v3_unit(motion);
    EXPECT_NEAR(v3_length(normal), 1, 16 * FLT_EPSILON);
    EXPECT_AT_MOST(v3_dot(normal, heading), 4 * FLT_EPSILON);
    model_move(mover, v3_times(motion, share));
    tolerance += roundings_of(cast.distance);
    EXPECT_NEAR(distance_outside(target, v3_of(cast.point)), 0, tolerance);
    EXPECT_NEAR(distance_outside(mover, v3_of(cast.point)), 0, tolerance);
    // The normal's plane parts the shapes now, so it did all the way here: this is the first touch.
    bool began_inside = share == 0 && v3_distance(normal, v3_times(heading, -1)) < 4 * FLT_EPSILON;
    if (!began_inside)
        EXPECT_AT_MOST(-room_along(target, mover, v3_unit(normal)), tolerance);
}

static inline Cast check_sweep(const Pair *pair, Vec motion) {
    tac_error error = {0};
    Cast cast = TAC(sweep)(pair->a, pair->pose_a, motion, pair->b, pair->pose_b, &error);
    EXPECT(error.status == TAC_OK && cast.fraction >= 0 && cast.fraction <= 1);
    double length = v3_length(v3_of(motion));
    EXPECT_NEAR(cast.distance, cast.fraction * length, roundings_of(length));
    if (TAC(overlap)(pair->a, pair->pose_a, pair->b, pair->pose_b, NULL)) {
        EXPECT(cast.hit && cast.fraction == 0);
        EXPECT_NEAR(v3_dot(v3_of(cast.normal), v3_of(motion)), -length, roundings_of(length));
    }
    Model a = model_of(pair->a, pair->pose_a), b = model_of(pair->b, pair->pose_b);
    check_cast(&a, v3_of(motion), &b, cast, cast.fraction);
    return cast;
}

static inline Cast check_raycast(Ray ray, const Shape *shape, Pose pose) {
    tac_error error = {0};
    Cast cast = TAC(raycast)(ray, shape, pose, &error);
    EXPECT(error.status == TAC_OK && cast.distance >= 0);
    Model tip = model_of_point(v3_of(ray.origin)), target = model_of(shape, pose);
    bool endless = ray.max_distance == 0 || isinf(ray.max_distance);
    double past_all = 2 * v3_distance(tip.points[0], target.points[0]) + 4 * target.size + FLT_MIN;
    double length = endless ? past_all : ray.max_distance;
    EXPECT(cast.distance <= length);
    EXPECT_NEAR(cast.fraction, endless ? 0 : cast.distance / length, 4 * FLT_EPSILON);
    check_cast(&tip, v3_times(v3_unit(v3_of(ray.direction)), length), &target, cast,
               cast.distance / length);
    if (cast.hit && cast.distance == 0)
        EXPECT(v3_distance(v3_of(cast.point), v3_of(ray.origin)) == 0);
    return cast;
}

#endif
