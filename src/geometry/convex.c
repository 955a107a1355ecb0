// One convex shape by itself: its support points, and what it contains.
#include "geometry/convex.h"

Convex convex_of(const Placed *placed) { return convex_in_line(placed); }

// A triangle's longest side runs from `from` to `to`, so that these say how large it is.
Convex convex_facet(const Frame *frame, const Dvec corners[DIM]) {
    int first = 0;
    double longest = 0;
    for (int i = 0; i < DIM && DIM == 3; i++) {
        double side = magnitude(subtract(corners[(i + 1) % DIM], corners[(i + 2) % DIM]));
        first = side > longest ? i : first;
        longest = greater(side, longest);
    }
    // Naming every member spares clearing the whole first.
    Convex facet;
    facet.kind = DIM == 2 ? TAC_SHAPE_CAPSULE : CORE_TRIANGLE;
    facet.frame = *frame;
    facet.frame.origin = point_to_world(frame, corners[first]);
    facet.from = subtract(corners[(first + DIM - 2) % DIM], corners[first]);
    facet.to = subtract(corners[(first + DIM - 1) % DIM], corners[first]);
    facet.radius = 0;
    facet.hull = NULL;
    facet.scale = zero_vector();
    return facet;
}

uint32_t hull_support(const Convex *shape, Dvec local) {
    Dvec unscaled = times_each(local, shape->scale);
    uint32_t best = 0;
    double farthest = -(double)INFINITY;
    for (uint32_t i = 0; i < shape->hull->vertex_count; i++) {
        double along = dot(widen(shape->hull->vertices[i]), unscaled);
        best = along > farthest ? i : best;
        farthest = greater(along, farthest);
    }
    return best;
}

Dvec cylinder_support(const Convex *shape, Dvec local) {
    double height = local.at[1] < 0 ? shape->from.at[1] : shape->to.at[1];
    local.at[1] = 0;
    Dvec rim = times(normalized(local), shape->to.at[0]);
    rim.at[1] = height;
    return rim;
}

// Each of these gives how far a local point is outside a core, or near enough for its sign.

static double outside_box(const Convex *shape, Dvec point) {
    double most = -(double)INFINITY;
    for (int k = 0; k < DIM; k++)
        most =
            greater(most, greater(shape->from.at[k] - point.at[k], point.at[k] - shape->to.at[k]));
    return most;
}

static double outside_cylinder(const Convex *shape, Dvec point) {
    double above = fabs(point.at[1]) - shape->to.at[1];
    point.at[1] = 0;
    return greater(above, length_of(point) - shape->to.at[0]);
}

static double outside_segment(const Convex *shape, Dvec point) {
    Dvec axis = subtract(shape->to, shape->from), offset = subtract(point, shape->from);
    double t = clamped(dot(offset, axis) / dot(axis, axis), 0, 1); // 0 if the ends coincide
    return length_of(advance(offset, axis, -t));
}

static bool sharp_hull_contains(const Convex *shape, Dvec point, double slack) {
    Dvec unscaled = over_each(point, shape->scale);
    double allowed = slack / magnitude(shape->scale);
    bool inside = true;
    for (uint32_t i = 0; i < shape->hull->face_count; i++) {
        const Plane *plane = &shape->hull->planes[i];
        inside &= dot(plane->normal, unscaled) - plane->offset <= allowed;
    }
    return inside;
}

bool convex_contains(const Convex *shape, Dvec point, double slack) {
    Dvec local = point_to_local(&shape->frame, point);
    switch (shape->kind) {
    case TAC_SHAPE_BOX:
        return outside_box(shape, local) <= slack;
    case TAC_SHAPE_CYLINDER:
        return outside_cylinder(shape, local) <= slack;
    case CORE_TRIANGLE:
    case TAC_SHAPE_HULL: {
        if (shape->hull && has_only_faces(shape))
            return sharp_hull_contains(shape, local, slack);
        Convex speck = {TAC_SHAPE_BALL, .frame = frame_at(point)};
        return convex_separation(shape, &speck).distance <= slack;
    }
    default:
        return outside_segment(shape, local) <= shape->radius + slack;
    }
}
