#include "geometry/3d/penetration.h"

// An edge in the world's frame. Only a hull's has the normals of its faces.
typedef struct {
    Dvec direction, normals[2];
} Ridge;

static uint32_t ridge_count(const Convex *shape) {
    if (shape->kind == TAC_SHAPE_HULL)
        return shape->hull->rank == 1 ? 1 : shape->hull->edge_count;
    if (shape->kind == TAC_SHAPE_BOX || shape->kind == CORE_TRIANGLE)
        return 3;
    return shape->kind == TAC_SHAPE_BALL ? 0 : 1;
}

static bool has_faces(const Convex *shape) { return shape->hull && shape->hull->rank == 3; }

static Ridge ridge_of(const Convex *shape, uint32_t i) {
    Dvec local = subtract(shape->to, shape->from);
    Ridge ridge = {0};
    if (shape->kind == TAC_SHAPE_BOX || shape->kind == TAC_SHAPE_CYLINDER) {
        local = along_axis(shape->kind == TAC_SHAPE_BOX ? (int)i : 1, 1);
    } else if (shape->kind == CORE_TRIANGLE && i > 0) {
        local = i == 1 ? shape->from : shape->to;
    } else if (shape->hull) {
        HullEdge edge = shape->hull->rank == 1 ? (HullEdge){.ends = {0, 1}} : shape->hull->edges[i];
        local = subtract(hull_vertex(shape, edge.ends[1]), hull_vertex(shape, edge.ends[0]));
        for (int k = 0; k < 2 && has_faces(shape); k++)
            ridge.normals[k] = hull_normal(shape, edge.faces[k]);
    }
    ridge.direction = direction_to_world(&shape->frame, local);
    return ridge;
}

// Whether a hull's edge is on its outline when it is seen along `direction`.
static bool on_silhouette(const Ridge *ridge, Dvec direction) {
    return dot(ridge->normals[0], direction) * dot(ridge->normals[1], direction) <= 0;
}

static void try_both_ways(const Difference *difference, Dvec axis, Penetration *best) {
    if (magnitude(axis) == 0)
        return;
    try_way_out(difference, normalized(axis), best);
    try_way_out(difference, negated(normalized(axis)), best);
}

static void try_faces(const Difference *difference, const Convex *shape, Penetration *best) {
    if (shape->kind == CORE_TRIANGLE) {
        Dvec front = direction_to_world(&shape->frame, cross(shape->from, shape->to));
        try_both_ways(difference, front, best);
        return;
    }
    for (uint32_t i = 0; shape->hull && i < shape->hull->face_count; i++)
        try_both_ways(difference, hull_normal(shape, i), best);
    for (int k = 0; k < 3 && !shape->hull; k++)
        try_both_ways(difference, shape->frame.axis[k], best);
}

static Convex axis_of(const Convex *cylinder, double half_length) {
    Dvec end = along_axis(1, half_length);
    return (Convex){TAC_SHAPE_CAPSULE, cylinder->frame, .from = negated(end), .to = end};
}

// The shortest way out through a cylinder's round side is the same as from its axis, drawn out past
// the other shape. For a parallel cylinder, that is the same again as from that one's axis.
static void try_round_side(const Difference *difference, const Convex *shape, const Convex *other,
                           Penetration *best) {
    if (shape->kind != TAC_SHAPE_CYLINDER)
        return;
    double span = convex_size(shape) + convex_size(other) + magnitude(difference->offset);
    Convex axis = axis_of(shape, 4 * span);
    bool parallel = other->kind == TAC_SHAPE_CYLINDER &&
                    fabs(dot(shape->frame.axis[1], other->frame.axis[1])) > 0.99999;
    Convex core = parallel ? axis_of(other, other->to.at[1]) : *other;
    try_both_ways(difference, convex_separation(&axis, &core).normal, best);
}

void try_every_axis(const Difference *difference, Penetration *best) {
    try_round_side(difference, difference->a, difference->b, best);
    try_round_side(difference, difference->b, difference->a, best);
    try_faces(difference, difference->a, best);
    try_faces(difference, difference->b, best);
    for (uint32_t i = 0; i < ridge_count(difference->a); i++) {
        Ridge a = ridge_of(difference->a, i);
        for (uint32_t j = 0; j < ridge_count(difference->b); j++) {
            Ridge b = ridge_of(difference->b, j);
            if (on_silhouette(&a, b.direction) && on_silhouette(&b, a.direction))
                try_both_ways(difference, cross(a.direction, b.direction), best);
        }
    }
}
