// Sweeps, by Newton's method on the signed distance. That is a convex function of time, so a step
// to where its tangent reaches a level never passes where the function does.
#include "geometry/convex.h"

enum { MAX_STEPS = 64 };

// A sweep hits only if it would get this share of the shapes' sizes deep. Aiming below the surface
// is what tells running into a face from sliding along it, or past a flush corner.
#define HIT_DEPTH 1e-8

Impact convex_sweep(const Convex *a, Dvec motion, const Convex *b) {
    Convex mover = *a, target = *b;
    mover.frame.origin = subtract(a->frame.origin, b->frame.origin);
    target.frame.origin = zero_vector();
    const Dvec start = mover.frame.origin;
    Separation now = convex_separation(&mover, &target);
    if (now.overlap)
        return (Impact){true, 0, add(now.point_a, b->frame.origin), negated(normalized(motion))};
    double depth = HIT_DEPTH * (convex_size(a) + convex_size(b)) + 1e-14 * magnitude(start), t = 0;
    for (int step = 0; step < MAX_STEPS; step++) {
        double approach = dot(motion, now.normal);
        if (!(approach * (1 - t) >= now.distance + depth) || approach <= 0)
            break;
        Separation before = now;
        double touch = t + before.distance / approach;
        t += (before.distance + depth) / approach;
        mover.frame.origin = advance(start, motion, t);
        now = convex_separation(&mover, &target);
        if (now.distance <= -depth / 2)
            return (Impact){true, greater(touch, 0), add(now.point_b, b->frame.origin),
                            negated(before.normal)};
    }
    return (Impact){0};
}
