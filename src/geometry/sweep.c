// Sweeps, by Newton's method on the signed distance. That is a convex function of time, so a step
// to where its tangent reaches a level never passes where the function does.
#include "geometry/convex.h"

enum { MAX_STEPS = 64 };

// A sweep hits only if it would get this share of the smaller shape's size deep. Aiming below the
// surface is what tells running into a face from sliding along it, or past a flush corner.
#define HIT_DEPTH 1e-8

// A grazing sweep goes a long way between touching and getting that deep. Past this share of the
// sizes, the point of the hit is found anew where it touches.
#define POINT_DRIFT 2e-7

// Whether a step went right through a surface or a sliver, which has no depth to stop in.
static bool passed_through(const Separation *before, const Separation *after) {
    return before->distance > 0 && dot(before->normal, after->normal) < -1 + 1e-7;
}

Impact convex_sweep(const Convex *a, Dvec motion, const Convex *b) {
    Convex mover = *a, target = *b;
    mover.frame.origin = subtract(a->frame.origin, b->frame.origin);
    target.frame.origin = zero_vector();
    const Dvec start = mover.frame.origin;
    Separation now = convex_separation(&mover, &target);
    if (now.overlap)
        return (Impact){true, 0, add(now.point_a, b->frame.origin), negated(normalized(motion))};
    double size = convex_size(a) + convex_size(b), t = 0;
    double depth = HIT_DEPTH * lesser(convex_size(a), convex_size(b)) +
                   16 * TOUCH_TOLERANCE * size + 1e-14 * magnitude(start);
    for (int step = 0; step < MAX_STEPS; step++) {
        double approach = dot(motion, now.normal);
        if (!(approach * (1 - t) >= now.distance + depth) || approach <= 0)
            break;
        Separation before = now;
        double touch = t + greater(before.distance, 0) / approach;
        t += (before.distance + depth) / approach;
        mover.frame.origin = advance(start, motion, t);
        now = convex_separation(&mover, &target);
        if (now.distance > -depth / 2 && !passed_through(&before, &now))
            continue;
        if ((t - touch) * magnitude(motion) > POINT_DRIFT * size) {
            mover.frame.origin = advance(start, motion, touch);
            now = convex_separation(&mover, &target);
        }
        return (Impact){true, touch, add(now.point_b, b->frame.origin), negated(before.normal)};
    }
    return (Impact){0};
}
