#include "geometry/manifold.h"

// The functions up to facing_feature() work in the shape's own frame.

static void segment_feature(Dvec from, Dvec to, Dvec direction, Feature *feature) {
    Dvec axis = normalized(subtract(to, from));
    feature->corners[0] = from;
    feature->corners[1] = to;
    feature->count = magnitude(axis) == 0 ? 1 : 2;
    feature->normal = normalized(advance(direction, axis, -dot(direction, axis)));
}

static void box_feature(const Convex *shape, Dvec direction, Feature *feature) {
    int axis = fabs(direction.at[1]) > fabs(direction.at[0]);
    axis = fabs(direction.at[2]) > fabs(direction.at[axis]) ? 2 : axis;
    int high = direction.at[axis] >= 0;
    int u = (axis + 2 - high) % 3, v = (axis + 1 + high) % 3;
    const Dvec *ends[2] = {&shape->from, &shape->to};
    for (int i = 0; i < 4; i++) {
        feature->corners[i].at[axis] = ends[high]->at[axis];
        feature->corners[i].at[u] = ends[i == 1 || i == 2]->at[u];
        feature->corners[i].at[v] = ends[i >= 2]->at[v];
    }
    feature->count = 4;
    feature->normal = along_axis(axis, 2 * high - 1);
}

static void triangle_feature(const Convex *shape, Dvec direction, Feature *feature) {
    Dvec front = normalized(cross(shape->from, shape->to));
    bool behind = dot(front, direction) < 0;
    feature->corners[0] = zero_vector();
    feature->corners[1] = behind ? shape->to : shape->from;
    feature->corners[2] = behind ? shape->from : shape->to;
    feature->count = 3;
    feature->normal = behind ? negated(front) : front;
}

// A cap is an octagon with a corner on the leading point of its rim.
static void cylinder_feature(const Convex *shape, Dvec direction, Feature *feature) {
    static const double cosines[8] = {1,  0.7071067811865475,  0, -0.7071067811865475,
                                      -1, -0.7071067811865475, 0, 0.7071067811865475};
    Dvec across = {{direction.at[0], 0, direction.at[2]}};
    Dvec spoke =
        times(magnitude(across) > 0 ? normalized(across) : along_axis(0, 1), shape->to.at[0]);
    Dvec up = along_axis(1, direction.at[1] < 0 ? -1 : 1), centre = times(up, shape->to.at[1]);
    if (dot(across, across) > 0.5) {
        segment_feature(subtract(spoke, centre), add(spoke, centre), direction, feature);
        return;
    }
    for (int i = 0; i < 8; i++)
        feature->corners[i] =
            advance(advance(centre, spoke, cosines[i]), cross(up, spoke), cosines[(i + 6) % 8]);
    feature->count = 8;
    feature->normal = up;
}

static uint32_t most_facing(const Convex *shape, uint32_t vertex, Dvec direction, Dvec *normal) {
    const Lists *faces = &shape->hull->vertex_faces;
    Dvec inverse = over_each((Dvec){{1, 1, 1}}, shape->scale);
    uint32_t best = 0;
    double most = -(double)INFINITY;
    for (uint32_t i = faces->starts[vertex]; i < faces->starts[vertex + 1]; i++) {
        Dvec scaled = times_each(shape->hull->planes[faces->items[i]].normal, inverse);
        double along = dot(scaled, direction), score = along * fabs(along) / dot(scaled, scaled);
        best = score > most ? faces->items[i] : best;
        most = greater(score, most);
    }
    *normal = normalized(times_each(shape->hull->planes[best].normal, inverse));
    return best;
}

static void hull_feature(const Convex *shape, Dvec direction, Feature *feature) {
    const Hull *hull = shape->hull;
    if (hull->rank < 2) {
        segment_feature(hull_vertex(shape, 0), hull_vertex(shape, hull->vertex_count - 1),
                        direction, feature);
        return;
    }
    uint32_t top = hull_support(shape, direction);
    uint32_t face = most_facing(shape, top, direction, &feature->normal);
    const uint32_t *ring = hull->face_vertices.items + hull->face_vertices.starts[face];
    uint32_t count = hull->face_vertices.starts[face + 1] - hull->face_vertices.starts[face];
    uint32_t taken = min_u32(count, MAX_FEATURE_CORNERS), first = 0;
    while (taken < count && ring[first] != top)
        first++;
    bool mirrored = shape->scale.at[0] * shape->scale.at[1] * shape->scale.at[2] < 0;
    for (uint32_t i = 0; i < taken; i++) {
        uint64_t at = taken == count ? i : (first + (uint64_t)i * count / taken) % count;
        feature->corners[mirrored ? taken - 1 - i : i] = hull_vertex(shape, ring[at]);
    }
    feature->count = (int)taken;
}

void facing_feature(const Convex *shape, Dvec direction, Feature *feature) {
    Dvec local = direction_to_local(&shape->frame, direction);
    if (shape->kind == TAC_SHAPE_BOX)
        box_feature(shape, local, feature);
    else if (shape->kind == TAC_SHAPE_HULL)
        hull_feature(shape, local, feature);
    else if (shape->kind == TAC_SHAPE_CYLINDER)
        cylinder_feature(shape, local, feature);
    else if (shape->kind == CORE_TRIANGLE)
        triangle_feature(shape, local, feature);
    else
        segment_feature(shape->from, shape->to, local, feature);
    feature->normal = direction_to_world(&shape->frame, feature->normal);
    for (int i = 0; i < feature->count; i++)
        feature->corners[i] = point_to_world(&shape->frame, feature->corners[i]);
}

void clip_to_feature(Feature *feature, const Feature *reference) {
    if (reference->count == 2) {
        clip_to_segment(feature, reference);
        return;
    }
    for (int i = 0, before = reference->count - 1; i < reference->count; before = i++) {
        Dvec side = subtract(reference->corners[i], reference->corners[before]);
        clip_to_plane(feature, reference->corners[i], cross(side, reference->normal));
    }
}

// The other end of the edge from a hull's vertex that drops least along `direction`.
static uint32_t level_neighbour(const Convex *shape, uint32_t vertex, Dvec direction) {
    const Lists *faces = &shape->hull->vertex_faces, *rings = &shape->hull->face_vertices;
    Dvec unscaled = times_each(direction, shape->scale);
    uint32_t best = vertex;
    double highest = -(double)INFINITY;
    for (uint32_t i = faces->starts[vertex]; i < faces->starts[vertex + 1]; i++) {
        uint32_t first = rings->starts[faces->items[i]], end = rings->starts[faces->items[i] + 1];
        uint32_t next = rings->items[first];
        for (uint32_t k = first; k + 1 < end; k++)
            next = rings->items[k] == vertex ? rings->items[k + 1] : next;
        double height = dot(widen(shape->hull->vertices[next]), unscaled);
        best = height > highest ? next : best;
        highest = greater(height, highest);
    }
    return best;
}

// Gives a point of the edge that leads along `direction`, and the vector to its other end.
static bool leading_edge(const Convex *shape, Dvec direction, Dvec *start, Dvec *edge) {
    Dvec local = direction_to_local(&shape->frame, direction), from, to;
    if (shape->kind == TAC_SHAPE_BOX) {
        int axis = fabs(local.at[1]) < fabs(local.at[0]);
        axis = fabs(local.at[2]) < fabs(local.at[axis]) ? 2 : axis;
        from = to = local_support(shape, local);
        from.at[axis] = shape->from.at[axis];
        to.at[axis] = shape->to.at[axis];
    } else if (shape->kind == TAC_SHAPE_HULL && has_only_faces(shape)) {
        uint32_t top = hull_support(shape, local);
        from = hull_vertex(shape, top);
        to = hull_vertex(shape, level_neighbour(shape, top, local));
    } else if (shape->kind == CORE_TRIANGLE) {
        double from_height = dot(shape->from, local), to_height = dot(shape->to, local);
        bool origin_lowest = lesser(from_height, to_height) > 0;
        from = origin_lowest || from_height > to_height ? shape->from : shape->to;
        to = origin_lowest ? shape->to : zero_vector();
    } else {
        return false;
    }
    *start = point_to_world(&shape->frame, from);
    *edge = direction_to_world(&shape->frame, subtract(to, from));
    return true;
}

bool guess_meeting_point(const Convex *a, const Convex *b, Dvec normal, Dvec *point) {
    Dvec start_a, edge_a, start_b, edge_b;
    if (!leading_edge(a, normal, &start_a, &edge_a) ||
        !leading_edge(b, negated(normal), &start_b, &edge_b))
        return false;
    Dvec across_b = cross(edge_b, normal), apart = subtract(start_b, start_a);
    Dvec on_a =
        advance(start_a, edge_a, clamped(dot(apart, across_b) / dot(edge_a, across_b), 0, 1));
    *point = advance(on_a, normal, dot(apart, normal) / 2);
    return true;
}
