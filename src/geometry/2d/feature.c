#include "geometry/2d/outline.h"
#include "geometry/manifold.h"

void facing_feature(const Convex *shape, Dvec direction, Feature *feature) {
    Dvec local = direction_to_local(&shape->frame, direction);
    uint32_t top = outline_climb(shape, local, 0), before = outline_previous(shape, top);
    Dvec normal_before = outline_normal(shape, before), normal_after = outline_normal(shape, top);
    bool backward = dot(normal_before, local) > dot(normal_after, local);
    uint32_t first = backward ? before : top;
    feature->normal = direction_to_world(&shape->frame, backward ? normal_before : normal_after);
    feature->count = magnitude(feature->normal) == 0 ? 1 : 2;
    feature->corners[0] = point_to_world(&shape->frame, outline_corner(shape, first));
    feature->corners[1] =
        point_to_world(&shape->frame, outline_corner(shape, outline_next(shape, first)));
}

void clip_to_feature(Feature *feature, const Feature *reference) {
    clip_to_segment(feature, reference);
}

bool guess_meeting_point(const Convex *a, const Convex *b, Dvec normal, Dvec *point) {
    Dvec on_a = advance(convex_support(a, normal), normal, a->radius);
    Dvec on_b = advance(convex_support(b, negated(normal)), normal, -b->radius);
    *point = between(on_a, on_b, 0.5);
    return true;
}
