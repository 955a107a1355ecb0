// What the tests of characters share: small levels in the plane of x and y, which are as deep as
// need be in 3D, and a character of each convex shape.
#ifndef TACTUS_TESTS_CHARACTERS_H
#define TACTUS_TESTS_CHARACTERS_H

#include "support/worlds.h"

typedef TAC(move) Move;
typedef TAC(move_desc) MoveDesc;

#define DT (1.0f / 60)

static inline Vec xy(float x, float y) { return vec_xyz(x, y, 0); }

static inline Vec plus_times(Vec a, Vec b, float factor) {
    float sum[3] = {0};
    for (int k = 0; k < DIM; k++)
        sum[k] = coordinate_of(a, k) + factor * coordinate_of(b, k);
    return vec_from(sum);
}

static inline Vec scaled_by(Vec v, float factor) { return plus_times(xy(0, 0), v, factor); }

static inline float inner(Vec a, Vec b) {
    float sum = 0;
    for (int k = 0; k < DIM; k++)
        sum += coordinate_of(a, k) * coordinate_of(b, k);
    return sum;
}

static inline float apart(Vec a, Vec b) {
    Vec between = plus_times(a, b, -1);
    return sqrtf(inner(between, between));
}

#if DIM == 2
static inline Rotation about_z(float angle) { return tac2_rotation_of(angle); }
static inline Spin spin_about_z(float rate) { return rate; }
#else
static inline Rotation about_z(float angle) { return tac3_rotation_of((Vec){0, 0, 1}, angle); }
static inline Spin spin_about_z(float rate) { return (Spin){0, 0, rate}; }
#endif

typedef enum { CAPSULE, BLOCK, BALL, GEM, PILLOW, DRUM } Figure;
enum { FIGURES = DIM == 2 ? DRUM : DRUM + 1 };

// Each is 0.8 wide and 1.8 high around its origin, but for the ball, which is 0.8 high.
static inline Shape figure_shape(Figure figure) {
    if (figure == CAPSULE)
        return TAC(capsule)(xy(0, -0.5f), xy(0, 0.5f), 0.4f);
    if (figure == BLOCK)
        return TAC(box)(vec_xyz(0.8f, 1.8f, 0.8f));
    if (figure == BALL)
        return ball_of(0.4f);
    if (figure == DRUM)
        return cylinder_of(0.4f, 1.8f);
    float radius = figure == PILLOW ? 0.1f : 0;
    Vec points[16];
    for (int i = 0; i < 16; i++) {
        float wide = (i & 8 ? 0.4f : 0.3f) - radius, high = (i & 8 ? 0.4f : 0.9f) - radius;
        points[i] = vec_xyz(i & 1 ? wide : -wide, i & 2 ? high : -high, i & 4 ? wide : -wide);
    }
    return hull_around(points, 16, radius);
}

static inline float half_height(Figure figure) { return figure == BALL ? 0.4f : 0.9f; }

static inline World *world_with_gravity(void) {
    return strict_world((WorldDesc){.gravity = xy(0, -10)});
}

static inline Shape slab(float left, float bottom, float right, float top) {
    return TAC(box_between)(vec_xyz(left, bottom, -50), vec_xyz(right, top, 50));
}

// The world takes over the shape.
static inline Thing give_shape(World *world, BodyDesc body, ColliderDesc collider) {
    Thing thing = add_thing(world, body, collider);
    TAC(shape_release)(&collider.shape);
    return thing;
}

static inline Thing add_slab(World *world, float left, float bottom, float right, float top) {
    return add_thing(world, (BodyDesc){0}, (ColliderDesc){slab(left, bottom, right, top)});
}

// Its top is at y = 0.
static inline Thing add_ground(World *world) { return add_slab(world, -500, -1, 500, 0); }

// Its top goes through `from`, at `angle`.
static inline Thing add_ramp(World *world, Vec from, float angle, float length) {
    return add_thing(world, (BodyDesc){.position = from, .rotation = about_z(angle)},
                     (ColliderDesc){slab(0, -1, length, 0)});
}

// With its lowest point at `foot`.
static inline BodyHandle add_hero(World *world, Figure figure, Vec foot, float step_height) {
    BodyDesc body = {TAC_CHARACTER, plus_times(foot, xy(0, 1), half_height(figure)),
                     .gait.step_height = step_height};
    return give_shape(world, body, (ColliderDesc){figure_shape(figure)}).body;
}

static inline Move report_of(const World *world, BodyHandle hero) {
    return TAC(character_get)(world, hero, NULL, 0);
}

static inline void steer(World *world, BodyHandle body, float x, float y) {
    EXPECT_OK(TAC(body_set_velocity)(world, body, xy(x, y)));
}

static inline Move run_for(World *world, BodyHandle hero, int steps) {
    while (steps-- > 0)
        step(world, DT);
    return report_of(world, hero);
}

// It must be on a floor after every step.
static inline Move walk_for(World *world, BodyHandle hero, int steps) {
    while (steps-- > 0)
        EXPECT(run_for(world, hero, 1).on_floor);
    return report_of(world, hero);
}

// It must not move by a bit.
static inline void expect_still(World *world, BodyHandle hero) {
    Move first = report_of(world, hero);
    for (int i = 0; i < 20; i++) {
        Move next = run_for(world, hero, 1);
        EXPECT(same_bits(&first.position, &next.position, sizeof(Vec)));
        EXPECT(next.on_floor == first.on_floor);
    }
}

// Runs `check` in a new world for each figure. A failure prints the figure as its seed.
static inline void for_each_figure(void (*check)(World *world, Figure figure)) {
    for (int figure = 0; figure < FIGURES; figure++) {
        seed_case((uint64_t)figure);
        World *world = world_with_gravity();
        check(world, (Figure)figure);
        TAC(world_destroy)(world);
    }
}

#endif
