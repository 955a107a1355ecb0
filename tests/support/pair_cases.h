// Random pairs of placed shapes, leaning toward the arrangements that catch algorithms out.
#ifndef TACTUS_TESTS_PAIR_CASES_H
#define TACTUS_TESTS_PAIR_CASES_H

#include "support/oracle.h"

typedef struct {
    Shape a, b;
    Pair pair;  // points to those
    float size; // roughly, of the larger
} Case;

static inline Vec vec_moved(Vec v, V3 by) { return v3_rounded(v3_add(v3_of(v), by)); }

// No turn, or one that takes axes to axes or to diagonals; and not of unit length.
static inline Rotation square_rotation(void) {
    float at[ROTATION_FLOATS];
    for (int k = 0; k < ROTATION_FLOATS; k++)
        at[k] = (float)(random_below(3) - 1);
    Rotation rotation;
    memcpy(&rotation, at, sizeof rotation);
    return rotation;
}

static inline Rotation nudged(Rotation rotation) {
    float at[ROTATION_FLOATS], amount = powf(10, random_float(-7, -2));
    memcpy(at, &rotation, sizeof at);
    if (same_bits(&rotation, &(Rotation){0}, sizeof rotation))
        at[DIM == 2 ? 0 : ROTATION_FLOATS - 1] = 1;
    for (int k = 0; k < ROTATION_FLOATS; k++)
        at[k] += random_float(-amount, amount);
    memcpy(&rotation, at, sizeof rotation);
    return rotation;
}

static inline void arrange_rotations(Pair *pair) {
    int way = random_below(6);
    pair->pose_a.rotation = way < 3    ? random_rotation()
                            : way == 3 ? (Rotation){0}
                                       : square_rotation();
    pair->pose_b.rotation = way < 2   ? random_rotation()
                            : way < 4 ? pair->pose_a.rotation
                                      : square_rotation();
    if (way >= 2 && one_in(3))
        pair->pose_b.rotation = nudged(pair->pose_b.rotation);
}

// From `a` to `b`: anywhere near, along one of the axes of `a`, or nowhere.
static inline V3 random_offset(const Pair *pair, float size) {
    int way = random_below(8);
    if (way > 2)
        return v3_of(random_vec(size * (way == 3 ? 3 : 0.6f)));
    V3 axis = v3_turned(v3_axes[random_below(DIM)], pair->pose_a.rotation);
    return v3_times(axis, way == 0 ? 0 : random_float(-size, size));
}

// Moves `b` until there is about this much room between the shapes; negative for an overlap.
static inline void set_room(Pair *pair, double wanted) {
    Model a = model_of(pair->a, pair->pose_a), b = model_of(pair->b, pair->pose_b);
    Room room = room_between(&a, &b);
    pair->pose_b.position =
        vec_moved(pair->pose_b.position, v3_times(room.normal, wanted - room.least));
}

static inline void bring_near_touch(Case *made) {
    double room = one_in(4) ? 0 : made->size * powf(10, random_float(-7, -1));
    set_room(&made->pair, one_in(3) ? room : -room);
}

// A prism or a cone, which has large faces and parallel edges. Its points may be turned, and so
// rounded, and they lie about `centre`.
static inline Shape modelled_hull(float size, V3 centre, float radius) {
    Vec points[MAX_RANDOM_POINTS];
    int sides = one_in(2) ? 4 : 3 + random_below(one_in(4) ? 100 : 14);
    double height = size * random_float(0.1f, 0.5f), taper = one_in(4) ? random_below(2) * 0.5 : 1;
    Rotation turn = one_in(2) ? random_rotation() : (Rotation){0};
    for (int i = 0; i < 2 * sides; i++) {
        double angle = 3.141592653589793 * (2 * (i % sides) + 1) / sides;
        double spoke = size * 0.4 * (i < sides ? 1 : taper);
        V3 point = {spoke * cos(angle), i < sides ? -height : height, spoke * sin(angle)};
        points[i] = v3_rounded(v3_add(centre, v3_turned(point, turn)));
    }
    return hull_around(points, 2 * sides, radius);
}

// As random_shape_of(), but now and then very thin, or far from its own origin, at `centre`.
static inline Shape awkward_shape(Form form, float size, V3 *centre) {
    Shape shape = random_shape_of(form, size);
    V3 far = v3_of(random_vec(one_in(4) ? size * powf(10, random_float(0, 3)) : 0));
    *centre = (V3){0};
    if ((form == FORM_HULL || form == FORM_ROUNDED_HULL) && one_in(2)) {
        Shape modelled = modelled_hull(size, far, shape.radius);
        TAC(shape_release)(&shape);
        *centre = far;
        return modelled;
    }
    if ((form == FORM_OFF_CENTRE_BOX || form == FORM_CAPSULE) && v3_largest(far) > 0) {
        shape.from = vec_moved(shape.from, far);
        shape.to = vec_moved(shape.to, far);
        *centre = far;
        return shape;
    }
    if (form == FORM_BALL || form == FORM_CAPSULE || form == FORM_TINY_HULL || !one_in(5))
        return shape;
    float thin = powf(10, random_float(-5, -1));
    return TAC(shape_scaled)(shape, one_in(2) ? vec_xyz(1, thin, 1) : vec_xyz(thin, 1, thin));
}

static inline float random_size(void) {
    if (one_in(10))
        return powf(10, random_float(-12, 9));
    return one_in(2) ? 1 : powf(10, random_float(-3, 3));
}

// Successive rounds go through every pair of forms.
static inline void make_case(Case *made, int round) {
    seed_case((uint64_t)round);
    Form form_a = (Form)(test_seed % FORM_COUNT),
         form_b = (Form)(test_seed / FORM_COUNT % FORM_COUNT);
    made->size = random_size();
    float smaller = made->size * (one_in(4) ? powf(10, random_float(-3, 0)) : 1);
    bool a_is_larger = one_in(2);
    V3 centre_a, centre_b;
    made->a = awkward_shape(form_a, a_is_larger ? made->size : smaller, &centre_a);
    if (form_a == form_b && one_in(3)) {
        made->b = made->a;
        centre_b = centre_a;
        made->size = a_is_larger ? made->size : smaller;
        TAC(shape_retain)(&made->b);
    } else {
        made->b = awkward_shape(form_b, a_is_larger ? smaller : made->size, &centre_b);
    }
    Pair *pair = &made->pair;
    *pair = (Pair){.a = &made->a, .b = &made->b};
    arrange_rotations(pair);
    pair->pose_a.position = random_vec(made->size * (one_in(4) ? powf(10, random_float(0, 4)) : 1));
    V3 to_same_centre = v3_sub(v3_turned(centre_a, pair->pose_a.rotation),
                               v3_turned(centre_b, pair->pose_b.rotation));
    pair->pose_b.position =
        vec_moved(pair->pose_a.position, v3_add(to_same_centre, random_offset(pair, made->size)));
}

static inline void release_case(Case *made) {
    TAC(shape_release)(&made->a);
    TAC(shape_release)(&made->b);
}

// `times` rounds for every pair of forms.
static inline int rounds_for(int times) { return times * FORM_COUNT * FORM_COUNT; }

#endif
