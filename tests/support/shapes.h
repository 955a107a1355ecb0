// Seeded random vectors, poses and convex shapes, in the dimension that DIM says.
#ifndef TACTUS_TESTS_SHAPES_H
#define TACTUS_TESTS_SHAPES_H

#include "math/dim.h"
#include "support/test.h"

// Each call that draws random numbers here is a statement of its own: C leaves the order of
// arguments open, and a seed must mean the same case under every compiler.

// `at` has DIM numbers.
static inline Vec vec_from(const float *at) {
    Vec v;
    memcpy(&v, at, sizeof v);
    return v;
}

// In 2D, `z` is dropped.
static inline Vec vec_xyz(float x, float y, float z) { return vec_from((float[]){x, y, z}); }

static inline float coordinate_of(Vec v, int axis) {
    float at[DIM];
    memcpy(at, &v, sizeof at);
    return at[axis];
}

static inline Vec random_vec_between(float low, float high) {
    float at[DIM];
    for (int k = 0; k < DIM; k++)
        at[k] = random_float(low, high);
    return vec_from(at);
}

static inline Vec random_vec(float range) { return random_vec_between(-range, range); }

// Fills `at` with a point of the sphere of this radius, all directions being alike.
static inline void random_on_sphere(float *at, int count, float radius) {
    double square;
    do {
        square = 0;
        for (int k = 0; k < count; k++) {
            at[k] = random_float(-1, 1);
            square += (double)at[k] * at[k];
        }
    } while (square > 1 || square < 0.01);
    for (int k = 0; k < count; k++)
        at[k] = (float)(at[k] / sqrt(square) * radius);
}

static inline Vec random_vec_of_length(float length) {
    float at[DIM];
    random_on_sphere(at, DIM, length);
    return vec_from(at);
}

static inline Rotation random_rotation(void) {
    float at[ROTATION_FLOATS];
    random_on_sphere(at, ROTATION_FLOATS, 1);
    Rotation rotation;
    memcpy(&rotation, at, sizeof rotation);
    return rotation;
}

// Within `range` of the origin on each axis. One in four is not rotated.
static inline Pose random_pose(float range) {
    Pose pose = {.position = random_vec(range)};
    if (!one_in(4))
        pose.rotation = random_rotation();
    return pose;
}

static inline Shape ball_of(float radius) { return (Shape){TAC_SHAPE_BALL, .radius = radius}; }

// In 2D, where there is none, the box that is its side view.
static inline Shape cylinder_of(float radius, float height) {
#if DIM == 3
    return tac3_cylinder(radius, height);
#else
    return tac2_box((Vec){2 * radius, height});
#endif
}

static inline Shape hull_around(const Vec *points, int count, float radius) {
    tac_error error = {0};
    TAC(hull_desc) desc = {.points = points, .count = (size_t)count, .radius = radius};
    Shape hull = TAC(hull)(&desc, &error);
    if (error.status != TAC_OK)
        fail_case(__FILE__, __LINE__, "%s", error.message);
    return hull;
}

typedef enum {
    FORM_BALL,
    FORM_CAPSULE,
    FORM_BOX,
    FORM_OFF_CENTRE_BOX,
    FORM_CYLINDER,
    FORM_HULL,
    FORM_ROUNDED_HULL,
    FORM_SCALED_HULL, // and maybe mirrored
    FORM_FLAT_HULL,   // from here on, a shape may have no inside
    FORM_TINY_HULL,   // of one, two or three points
    FORM_LARGE_HULL,  // of up to several hundred corners
    FORM_COUNT
} Form;

enum { MAX_RANDOM_POINTS = 300 };

static inline int random_point_count(Form form) {
    if (form == FORM_TINY_HULL)
        return 1 + random_below(3);
    if (form == FORM_LARGE_HULL)
        return one_in(4) ? 100 + random_below(MAX_RANDOM_POINTS - 99) : 17 + random_below(40);
    return DIM + 1 + random_below(12);
}

static inline Shape random_hull(Form form, float size) {
    Vec points[MAX_RANDOM_POINTS];
    int count = random_point_count(form), flat_axis = random_below(DIM);
    bool all_corners = form == FORM_LARGE_HULL || one_in(2);
    for (int i = 0; i < count; i++) {
        points[i] = all_corners ? random_vec_of_length(size / 2) : random_vec(size / 2);
        if (form == FORM_FLAT_HULL)
            memset((char *)&points[i] + (size_t)flat_axis * sizeof(float), 0, sizeof(float));
    }
    bool rounded = form == FORM_ROUNDED_HULL || (form > FORM_ROUNDED_HULL && one_in(3));
    Shape hull = hull_around(points, count, rounded ? size * random_float(0.02f, 0.3f) : 0);
    if (form != FORM_SCALED_HULL && !(form > FORM_SCALED_HULL && one_in(4)))
        return hull;
    float scale[DIM];
    for (int k = 0; k < DIM; k++) {
        scale[k] = random_float(0.3f, 1.2f);
        scale[k] *= one_in(2) ? -1 : 1;
    }
    return TAC(shape_scaled)(hull, vec_from(scale));
}

// A shape about `size` across, which reaches no farther than 1.5 `size` from its origin. The caller
// releases it.
static inline Shape random_shape_of(Form form, float size) {
    float radius = size * random_float(0.1f, 0.5f);
    Vec from = random_vec(size / 2), to = random_vec(size / 2);
    Vec sides = random_vec_between(0.1f * size, size);
    switch (form) {
    case FORM_BALL:
        return ball_of(radius);
    case FORM_CAPSULE:
        if (one_in(3))
            return TAC(capsule)(vec_xyz(0, -sides.y / 2, 0), vec_xyz(0, sides.y / 2, 0), radius);
        return TAC(capsule)(from, one_in(10) ? from : to, radius / 2);
    case FORM_BOX:
        return TAC(box)(sides);
    case FORM_OFF_CENTRE_BOX: {
        float low[DIM], high[DIM];
        for (int k = 0; k < DIM; k++) {
            low[k] = coordinate_of(from, k) / 2 - coordinate_of(sides, k) / 2;
            high[k] = low[k] + coordinate_of(sides, k);
        }
        return TAC(box_between)(vec_from(low), vec_from(high));
    }
    case FORM_CYLINDER:
        return cylinder_of(radius, sides.y);
    default:
        return random_hull(form, size);
    }
}

// A shape of any form. The caller releases it.
static inline Shape random_shape(float size) {
    return random_shape_of((Form)random_below(FORM_COUNT), size);
}

#endif
