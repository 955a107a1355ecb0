#include "geometry/any_shape.h"

#include "geometry/piecewise.h"

#include <float.h>

// The tests of a shape that is not convex, or null. They take that shape second, so a pair with it
// first is tested the other way round, and the answer turned back.
static const ConcaveTests *concave_tests(const Placed *placed) {
    return is_convex(placed->shape) ? NULL : placed->shape->geometry->concave;
}

static bool needs_swap(const Placed *a, const Placed *b) {
    return concave_tests(a) && !concave_tests(b);
}

// A shape's own tests know only convex shapes and its own kind.
static const ConcaveTests *pair_tests(const Placed *a, const Placed *b) {
    static const ConcaveTests mixed = {PIECEWISE_PAIR_TESTS};
    return concave_tests(a) && a->shape->kind != b->shape->kind ? &mixed : concave_tests(b);
}

bool shapes_overlap(const Placed *a, const Placed *b) {
    if (needs_swap(a, b))
        return shapes_overlap(b, a);
    if (concave_tests(b))
        return pair_tests(a, b)->overlap(a, b);
    Convex first = convex_of(a), second = convex_of(b);
    return convex_overlap(&first, &second);
}

Contact shapes_contact(const Placed *a, const Placed *b) {
    if (needs_swap(a, b))
        return contact_reversed(shapes_contact(b, a));
    if (concave_tests(b))
        return pair_tests(a, b)->contact(a, b);
    Convex first = convex_of(a), second = convex_of(b);
    return convex_contact(&first, &second);
}

Gap shapes_distance(const Placed *a, const Placed *b) {
    if (needs_swap(a, b)) {
        Gap gap = shapes_distance(b, a);
        return (Gap){gap.distance, gap.point_b, gap.point_a};
    }
    if (concave_tests(b))
        return pair_tests(a, b)->distance(a, b);
    Convex first = convex_of(a), second = convex_of(b);
    Separation found = convex_separation(&first, &second);
    return (Gap){(float)greater(found.distance, 0), narrow(found.point_a), narrow(found.point_b)};
}

static Impact sweep_impact(const Placed *a, Dvec motion, const Placed *b) {
    if (needs_swap(a, b)) {
        Impact impact = sweep_impact(b, negated(motion), a);
        return (Impact){impact.hit, impact.at, advance(impact.point, motion, impact.at),
                        negated(impact.normal)};
    }
    if (concave_tests(b))
        return pair_tests(a, b)->sweep(a, motion, b);
    Convex first = convex_of(a), second = convex_of(b);
    return convex_sweep(&first, motion, &second);
}

Cast shapes_sweep(const Placed *a, Dvec motion, const Placed *b) {
    Impact impact = sweep_impact(a, motion, b);
    return cast_of(impact, impact.at * length_of(motion), impact.at);
}

bool shape_contains(const Placed *placed, Dvec point) {
    if (concave_tests(placed))
        return concave_tests(placed)->contains(placed, point);
    Convex convex = convex_of(placed);
    return convex_contains(&convex, point, TOUCH_TOLERANCE * convex_size(&convex));
}

Aabb shape_bounds(const Placed *placed) {
    Convex convex = convex_around(placed);
    Dvec low, high;
    for (int k = 0; k < DIM; k++) {
        low.at[k] = -convex_reach(&convex, along_axis(k, -1));
        high.at[k] = convex_reach(&convex, along_axis(k, 1));
        double reach = greater(fabs(low.at[k]), fabs(high.at[k])) + convex_size(&convex);
        double rounding = (double)FLT_EPSILON * reach + (double)FLT_MIN;
        low.at[k] -= rounding;
        high.at[k] += rounding;
    }
    return (Aabb){narrow(low), narrow(high)};
}
