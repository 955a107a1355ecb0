// A convex piece as the faces and edges of its skin.
#include "geometry/3d/draw_parts.h"

static void draw_box(const Pen *pen, const Convex *box) {
    Fan fan = {.pen = pen};
    for (int face = 0; face < 6; face++) {
        int axis = face / 2, high = face % 2, u = (axis + 2 - high) % 3, v = 3 - axis - u;
        for (int i = 0; i < 4; i++) {
            Dvec corner = high ? box->to : box->from;
            corner.at[u] = i == 1 || i == 2 ? box->to.at[u] : box->from.at[u];
            corner.at[v] = i >= 2 ? box->to.at[v] : box->from.at[v];
            fan_add(&fan, point_to_world(&box->frame, corner));
        }
        fan_finish(&fan);
    }
    draw_box_edges(pen, &box->frame, box->from, box->to);
}

static void draw_triangle(const Pen *pen, const Piece *piece) {
    const Convex *shape = &piece->convex;
    Dvec first = shape->frame.origin, second = point_to_world(&shape->frame, shape->from);
    Dvec third = point_to_world(&shape->frame, shape->to);
    Dvec normal = direction_to_world(&shape->frame, cross(shape->from, shape->to));
    bool forward = dot(normal, piece->front) > 0;
    Dvec corners[] = {first, forward ? second : third, forward ? third : second};
    Fan fan = {.pen = pen};
    for (int i = 0; i < 3; i++) {
        fan_add(&fan, corners[i]);
        draw_line(pen, corners[i], corners[(i + 1) % 3]);
    }
    fan_finish(&fan);
}

// A corner of a face, moved out by the radius. They run the right way even if it is mirrored.
static Dvec face_corner(const Convex *shape, uint32_t face, uint32_t number) {
    const Lists *lists = &shape->hull->face_vertices;
    uint32_t first = lists->starts[face], count = lists->starts[face + 1] - first;
    bool mirrored = shape->scale.at[0] * shape->scale.at[1] * shape->scale.at[2] < 0;
    uint32_t vertex = lists->items[first + (mirrored ? count - number : number) % count];
    Dvec normal = local_hull_normal(shape, face);
    return point_to_world(&shape->frame,
                          advance(hull_vertex(shape, vertex), normal, shape->radius));
}

static void draw_hull_face(const Pen *pen, const Convex *shape, uint32_t face) {
    const uint32_t *starts = shape->hull->face_vertices.starts;
    Fan fan = {.pen = pen};
    for (uint32_t i = 0; i < starts[face + 1] - starts[face]; i++) {
        fan_add(&fan, face_corner(shape, face, i));
        if (shape->radius > 0)
            draw_line(pen, face_corner(shape, face, i), face_corner(shape, face, i + 1));
    }
    fan_finish(&fan);
}

static Rod rod_of_hull(const Convex *shape, uint32_t from, uint32_t to) {
    return rod_between(&shape->frame, hull_vertex(shape, from), hull_vertex(shape, to),
                       shape->radius);
}

static void draw_hull_edge(const Pen *pen, const Convex *shape, uint32_t from, uint32_t to) {
    draw_line(pen, point_to_world(&shape->frame, hull_vertex(shape, from)),
              point_to_world(&shape->frame, hull_vertex(shape, to)));
}

// Its rounding is a whole tube on each edge and a whole ball on each vertex, mostly out of sight.
static void draw_hull(const Pen *pen, const Convex *shape) {
    const Hull *hull = shape->hull;
    for (uint32_t face = 0; face < hull->face_count; face++)
        draw_hull_face(pen, shape, face);
    for (const HullEdge *edge = hull->edges; edge < hull->edges + hull->edge_count; edge++) {
        Rod rod = rod_of_hull(shape, edge->ends[0], edge->ends[1]);
        if (shape->radius > 0)
            draw_tube(pen, &rod);
        else
            draw_hull_edge(pen, shape, edge->ends[0], edge->ends[1]);
    }
    for (uint32_t vertex = 0; vertex < hull->vertex_count && shape->radius > 0; vertex++) {
        Rod ball = rod_of_hull(shape, vertex, vertex);
        draw_domes(pen, &ball);
    }
}

static void draw_point_or_segment(const Pen *pen, const Convex *shape) {
    uint32_t last = shape->hull->vertex_count - 1;
    Rod rod = rod_of_hull(shape, 0, last);
    if (shape->radius > 0)
        draw_capsule(pen, &rod);
    else
        draw_hull_edge(pen, shape, 0, last);
}

static void draw_round(const Pen *pen, const Convex *shape) {
    if (shape->kind == TAC_SHAPE_CYLINDER) {
        Dvec top = along_axis(1, shape->to.at[1]);
        Rod rod = rod_between(&shape->frame, negated(top), top, shape->to.at[0]);
        draw_cylinder(pen, &rod);
    } else {
        Rod rod = rod_between(&shape->frame, shape->from, shape->to, shape->radius);
        draw_capsule(pen, &rod);
    }
}

void draw_piece(const Pen *pen, const Placed *whole, const Piece *piece) {
    const Convex *shape = &piece->convex;
    if (whole->shape->kind == TAC_SHAPE_VOXELS)
        draw_voxel_box(pen, whole, piece);
    else if (shape->kind == CORE_TRIANGLE)
        draw_triangle(pen, piece);
    else if (shape->kind == TAC_SHAPE_BOX)
        draw_box(pen, shape);
    else if (shape->kind != TAC_SHAPE_HULL)
        draw_round(pen, shape);
    else if (shape->hull->rank < 2)
        draw_point_or_segment(pen, shape);
    else
        draw_hull(pen, shape);
}
