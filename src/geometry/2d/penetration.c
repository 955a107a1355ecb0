// Depth in 2D, by separating axes: the shortest way out is along the normal of some side.
#include "geometry/2d/outline.h"
#include "geometry/gjk.h"

// Tries the sides of `own`. As they turn, the deepest corner of `other` moves steadily around it,
// so the whole takes linear time. `offset` is from the origin of `own` to that of `other`.
static void try_sides(const Convex *own, const Convex *other, Dvec offset, double sign,
                      Penetration *best) {
    uint32_t deepest = 0;
    for (uint32_t i = 0; i < outline_count(own); i++) {
        Dvec local = outline_normal(own, i);
        if (magnitude(local) == 0)
            continue;
        Dvec normal = direction_to_world(&own->frame, local);
        Dvec inward = direction_to_local(&other->frame, negated(normal));
        deepest = outline_climb(other, inward, deepest);
        double depth = dot(local, outline_corner(own, i)) - dot(normal, offset) +
                       dot(inward, outline_corner(other, deepest));
        if (depth < best->depth)
            *best = (Penetration){times(normal, sign), depth, depth};
    }
}

Penetration core_penetration(const Difference *difference, const Simplex *simplex) {
    (void)simplex;
    Penetration best = {.depth = (double)INFINITY};
    try_sides(difference->a, difference->b, difference->offset, 1, &best);
    try_sides(difference->b, difference->a, negated(difference->offset), -1, &best);
    return isinf(best.depth) ? (Penetration){.normal = along_axis(0, 1)} : best;
}
