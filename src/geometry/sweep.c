// Sweeps, by Newton's method on the signed distance. That is a convex function of time, so a step
// to where its tangent reaches a level never passes where the function does.
#include "geometry/facet.h"
#include "geometry/facet_gap.h"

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

// Whether `mover` starts on one side of a facet's plane, and sinks less than `depth` into it. That
// settles at once a slide along the ground, where each rim ahead is a graze that takes many steps.
static bool stays_off_plane(const Convex *mover, Dvec motion, const Convex *facet, double depth) {
    const Facet corners = {{facet->from, facet->to}};
    Dvec normal = normalized(direction_to_world(&facet->frame, facet_front(&corners)));
    Dvec on_plane = point_to_world(&facet->frame, facet->from);
    Dvec middle = point_to_world(&mover->frame, between(mover->from, mover->to, 0.5));
    normal = times(normal, copysign(1, dot(subtract(on_plane, middle), normal)));
    double gap = dot(on_plane, normal) - convex_reach(mover, normal);
    double touching = TOUCH_TOLERANCE * (convex_size(mover) + convex_size(facet)) / 2;
    return magnitude(normal) > 0 && gap > -touching && gap - dot(motion, normal) > -depth;
}

Impact convex_sweep(const Convex *a, Dvec motion, const Convex *b) {
    Convex mover = *a, target = *b;
    mover.frame.origin = subtract(a->frame.origin, b->frame.origin);
    target.frame.origin = zero_vector();
    const Dvec start = mover.frame.origin;
    double size = convex_size(a) + convex_size(b), t = 0;
    double depth = HIT_DEPTH * lesser(convex_size(a), convex_size(b)) +
                   16 * TOUCH_TOLERANCE * size + 1e-14 * magnitude(start);
    if (is_facet(b) && stays_off_plane(&mover, motion, &target, depth / 2))
        return (Impact){0};
    Separation now = convex_separation(&mover, &target);
    if (now.overlap)
        return (Impact){true, 0, add(now.point_a, b->frame.origin), negated(normalized(motion))};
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
