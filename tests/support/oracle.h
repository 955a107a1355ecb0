// Convex geometry by slow and plain means, to judge the pair tests by. It shares no code with the
// library, and takes from it only a built hull's vertices, edges and faces, which have their own
// test. All is in three dimensions; in 2D, z is 0.
#ifndef TACTUS_TESTS_ORACLE_H
#define TACTUS_TESTS_ORACLE_H

#include "geometry/hull.h"
#include "support/shapes.h"

#include <float.h>

typedef struct {
    double x, y, z;
} V3;

static const V3 v3_axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static inline V3 v3_of(Vec v) {
    float at[3] = {0};
    memcpy(at, &v, sizeof v);
    return (V3){at[0], at[1], at[2]};
}

// Without the additions, GCC 12's vectorizer drops the rounding when the result is widened again.
static inline Vec v3_rounded(V3 v) {
    return vec_xyz((float)v.x + 0.0f, (float)v.y + 0.0f, (float)v.z + 0.0f);
}

static inline V3 v3_add(V3 a, V3 b) { return (V3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline V3 v3_sub(V3 a, V3 b) { return (V3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline V3 v3_times(V3 v, double k) { return (V3){v.x * k, v.y * k, v.z * k}; }
static inline V3 v3_step(V3 from, V3 along, double k) { return v3_add(from, v3_times(along, k)); }
static inline double v3_dot(V3 a, V3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double v3_length(V3 v) { return sqrt(v3_dot(v, v)); }
static inline double v3_distance(V3 a, V3 b) { return v3_length(v3_sub(a, b)); }
static inline double v3_largest(V3 v) { return fmax(fabs(v.x), fmax(fabs(v.y), fabs(v.z))); }
static inline V3 v3_unit(V3 v) { return v3_length(v) > 0 ? v3_times(v, 1 / v3_length(v)) : v; }

static inline V3 v3_cross(V3 a, V3 b) {
    return (V3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

#if DIM == 2
static inline V3 v3_turned(V3 v, Rotation by) {
    V3 x = by.c == 0 && by.s == 0 ? v3_axes[0] : v3_unit((V3){by.c, by.s, 0});
    return (V3){v.x * x.x - v.y * x.y, v.x * x.y + v.y * x.x, 0};
}
#else
static inline V3 v3_turned(V3 v, Rotation by) {
    V3 axis = {by.x, by.y, by.z}, across = v3_cross(axis, v);
    double square = v3_dot(axis, axis) + (double)by.w * by.w;
    return square > 0 ? v3_step(v, v3_step(v3_cross(axis, across), across, by.w), 2 / square) : v;
}
#endif

// A placed shape: the hull of `points`, grown by a disc, a ball and a sweep.
typedef struct {
    V3 points[MAX_RANDOM_POINTS];
    int count;
    V3 disc_axis; // a cylinder is its axis, grown by a disc
    double disc_radius, radius;
    V3 sweep;
    const Hull *hull;
    V3 axes[3];      // of its frame
    double size;     // its longest side, in its frame
    double farthest; // the largest coordinate that it involves
} Model;

static inline int local_points(const Shape *shape, V3 *points) {
    V3 from = v3_of(shape->from), to = v3_of(shape->to), scale = v3_of(shape->scale);
    if (shape->kind == TAC_SHAPE_HULL) {
        const Hull *hull = (const Hull *)shape->geometry;
        for (uint32_t i = 0; i < hull->vertex_count; i++) {
            V3 v = v3_of(hull->vertices[i]);
            points[i] = (V3){v.x * scale.x, v.y * scale.y, v.z * scale.z};
        }
        return (int)hull->vertex_count;
    }
    if (shape->kind == TAC_SHAPE_BOX) {
        for (int i = 0; i < 1 << DIM; i++)
            points[i] = (V3){i & 1 ? to.x : from.x, i & 2 ? to.y : from.y, i & 4 ? to.z : from.z};
        return 1 << DIM;
    }
    points[0] = from;
    points[1] = to;
    return shape->kind == TAC_SHAPE_BALL ? 1 : 2;
}

// A point that is farthest along `direction`, leaving out the radius.
static inline V3 model_support(const Model *model, V3 direction) {
    V3 best = model->points[0];
    for (int i = 1; i < model->count; i++)
        if (v3_dot(v3_sub(model->points[i], best), direction) > 0)
            best = model->points[i];
    if (model->disc_radius > 0) {
        V3 tangent = v3_unit(v3_cross(model->disc_axis, direction));
        best = v3_step(best, v3_unit(v3_cross(tangent, model->disc_axis)), model->disc_radius);
    }
    return v3_dot(model->sweep, direction) > 0 ? v3_add(best, model->sweep) : best;
}

static inline double model_reach(const Model *model, V3 unit) {
    return v3_dot(model_support(model, unit), unit) + model->radius;
}

static inline Model model_of(const Shape *shape, Pose pose) {
    Model model = {.hull = (const Hull *)shape->geometry};
    model.count = local_points(shape, model.points);
    for (int i = 0; i < model.count; i++) {
        model.points[i] = v3_add(v3_of(pose.position), v3_turned(model.points[i], pose.rotation));
        model.farthest = fmax(model.farthest, v3_largest(model.points[i]) + shape->radius);
    }
    model.farthest = fmax(model.farthest, v3_largest(v3_of(pose.position)));
    model.disc_axis = v3_turned(v3_axes[1], pose.rotation);
    *(shape->kind == TAC_SHAPE_CYLINDER ? &model.disc_radius : &model.radius) = shape->radius;
    for (int k = 0; k < DIM; k++) {
        V3 axis = model.axes[k] = v3_turned(v3_axes[k], pose.rotation);
        model.size =
            fmax(model.size, model_reach(&model, axis) + model_reach(&model, v3_times(axis, -1)));
    }
    return model;
}

static inline Model model_of_point(V3 point) {
    return (Model){.points = {point}, .count = 1, .farthest = v3_largest(point)};
}

static inline void model_move(Model *model, V3 by) {
    for (int i = 0; i < model->count; i++)
        model->points[i] = v3_add(model->points[i], by);
}

// The room between two shapes, along a unit vector from `a` toward `b`. Whatever the vector, they
// are at least this far apart, or overlap by no more than its negative.
static inline double room_along(const Model *a, const Model *b, V3 unit) {
    return -model_reach(a, unit) - model_reach(b, v3_times(unit, -1));
}

// Finds the point nearest the origin on the flat through some corners, if it lies between them.
static inline bool nearest_between(const V3 *corners, int count, V3 *nearest) {
    V3 p = corners[0], u = v3_sub(corners[count > 1], p), v = v3_sub(corners[count > 2 ? 2 : 0], p);
    V3 normal = v3_cross(u, v);
    double s = 0, t = 0, r = 0;
    if (count == 2) {
        s = -v3_dot(p, u) / v3_dot(u, u);
    } else if (count > 2) {
        V3 w = count == 4 ? v3_sub(corners[3], p) : normal;
        double volume = v3_dot(normal, w);
        s = -v3_dot(v3_cross(p, v), w) / volume;
        t = -v3_dot(v3_cross(u, p), w) / volume;
        r = count == 4 ? -v3_dot(normal, p) / volume : 0;
        p = v3_step(p, w, r);
    }
    *nearest = v3_step(v3_step(p, u, s), v, t);
    return s >= 0 && t >= 0 && r >= 0 && s + t + r <= 1;
}

// Tries every subset that has the last corner, and keeps the one nearest the origin.
static inline V3 shrink_simplex(V3 *corners, int *count) {
    V3 all[4], best = {INFINITY, 0, 0};
    int total = *count;
    memcpy(all, corners, sizeof all);
    for (int subset = 1 << (total - 1); subset < 1 << total; subset++) {
        V3 chosen[4] = {{0}}, nearest;
        int size = 0;
        for (int i = 0; i < total; i++)
            if (subset >> i & 1)
                chosen[size++] = all[i];
        if (nearest_between(chosen, size, &nearest) && v3_length(nearest) < v3_length(best)) {
            best = nearest;
            memcpy(corners, chosen, sizeof chosen);
            *count = size;
        }
    }
    return best;
}

// Each bound is proved by a witness, so a search that goes badly can only leave them far apart.
typedef struct {
    double least; // the room along `normal`
    double most;  // the length between a point of each core, less the radii
    V3 normal;
} Room;

static inline void try_direction(const Model *a, const Model *b, V3 direction, Room *room) {
    direction.z *= DIM == 3;
    if (v3_length(direction) == 0)
        return;
    double along = room_along(a, b, v3_unit(direction));
    if (along > room->least)
        *room = (Room){along, room->most, v3_unit(direction)};
}

// Gilbert's walk toward the nearest points. The bounds meet if the cores are apart.
static inline Room walk_closer(const Model *a, const Model *b) {
    Room room = {-INFINITY, INFINITY, v3_axes[0]};
    V3 corners[4] = {{0}}, nearest = v3_axes[0];
    double enough = 1e-9 * (a->size + b->size), radii = a->radius + b->radius;
    for (int count = 0, round = 0; round < 100 && count <= DIM; round++) {
        try_direction(a, b, nearest, &room);
        if (room.most - fmax(room.least, -radii) <= enough)
            break;
        corners[count++] =
            v3_sub(model_support(b, v3_times(nearest, -1)), model_support(a, nearest));
        nearest = shrink_simplex(corners, &count);
        room.most = fmin(room.most, v3_length(nearest) - radii);
    }
    return room;
}

// No less than how far a point is outside a shape.
static inline double distance_outside(const Model *model, V3 point) {
    Model dot = model_of_point(point);
    return fmax(0, walk_closer(model, &dot).most);
}

typedef struct {
    V3 start, run;
} Edge;

enum { MAX_EDGES = 3 * MAX_RANDOM_POINTS };

static inline int model_edges(const Model *model, Edge *edges) {
    const V3 *points = model->points;
    int count = 0;
    if (model->hull && model->hull->edge_count > 0) {
        for (uint32_t i = 0; i < model->hull->edge_count; i++) {
            const uint32_t *ends = model->hull->edges[i].ends;
            edges[count++] = (Edge){points[ends[0]], v3_sub(points[ends[1]], points[ends[0]])};
        }
    } else if (model->hull) {
        for (int i = 0; i < model->count; i++)
            edges[count++] = (Edge){points[i], v3_sub(points[(i + 1) % model->count], points[i])};
    } else {
        for (int i = 0; i < model->count; i++)
            for (int bit = 1; i + bit < model->count; bit *= 2)
                if (!(i & bit))
                    edges[count++] = (Edge){points[i], v3_sub(points[i + bit], points[i])};
    }
    return count;
}

static inline void try_both_ways(const Model *a, const Model *b, V3 axis, Room *room) {
    try_direction(a, b, axis, room);
    try_direction(a, b, v3_times(axis, -1), room);
}

// Tries the normals of the faces of `owner`, and of those that its edges make with a few lines.
static inline void try_faces(const Model *a, const Model *b, const Model *owner, Room *room) {
    const Hull *hull = owner->hull;
    for (uint32_t face = 0; hull && DIM == 3 && face < hull->face_count; face++) {
        const uint32_t *starts = &hull->face_vertices.starts[face], *at = hull->face_vertices.items;
        V3 first = owner->points[at[starts[0]]], normal = {0};
        for (uint32_t i = starts[0] + 2; i < starts[1]; i++)
            normal = v3_add(normal, v3_cross(v3_sub(owner->points[at[i - 1]], first),
                                             v3_sub(owner->points[at[i]], first)));
        try_both_ways(a, b, normal, room);
    }
    for (int k = 0; k < DIM; k++)
        try_both_ways(a, b, owner->axes[k], room);
    Edge edges[MAX_EDGES + 1] = {{.run = a->sweep}};
    int count = 1 + model_edges(owner, edges + 1);
    for (int i = 0; i < count; i++) {
        try_both_ways(a, b, v3_cross(edges[i].run, a->sweep), room);
        for (int k = DIM == 2 || owner->count > 2 ? 2 : 0; k < 3; k++)
            try_both_ways(a, b, v3_cross(edges[i].run, v3_axes[k]), room);
    }
}

static inline bool is_outermost(const Model *model, V3 point, V3 direction) {
    double slack = 1e-6 * model->size * v3_length(direction);
    for (int i = 0; i < model->count; i++)
        if (v3_dot(v3_sub(model->points[i], point), direction) > slack)
            return false;
    return true;
}

static inline void try_edge_pairs(const Model *a, const Model *b, Room *room) {
    Edge of_a[MAX_EDGES], of_b[MAX_EDGES];
    int count_a = model_edges(a, of_a), count_b = model_edges(b, of_b);
    for (int i = 0; i < count_a; i++) {
        for (int j = 0; j < 2 * count_b; j++) {
            V3 axis = v3_times(v3_cross(of_a[i].run, of_b[j / 2].run), j % 2 ? -1 : 1);
            if (is_outermost(a, of_a[i].start, axis) &&
                is_outermost(b, of_b[j / 2].start, v3_times(axis, -1)))
                try_direction(a, b, axis, room);
        }
    }
}

// Pulls `b` just clear along a direction, and sees which way `a` then lies. Repeated, this settles
// on a direction that no near one beats.
static inline void settle_direction(const Model *a, const Model *b, V3 normal, Room *room) {
    Model moved = *b;
    double margin =
        0.3 * fmin(a->size + a->radius, b->size + b->radius) + 1e-3 * (a->size + b->size);
    for (int round = 0; round < 8; round++) {
        double cores = room_along(a, &moved, normal) + a->radius + b->radius;
        model_move(&moved, v3_times(normal, margin - cores));
        normal = walk_closer(a, &moved).normal;
        try_direction(a, b, normal, room);
        memcpy(moved.points, b->points, (size_t)b->count * sizeof *b->points);
        margin /= 3;
    }
}

// `least` is the distance, or minus the depth: exactly for polytopes, by trying every separating
// axis, and by a search where a cylinder's core overlaps. Only `a` may be swept.
static inline Room room_between(const Model *a, const Model *b) {
    Room room = walk_closer(a, b);
    if (room.most - room.least <= 1e-8 * (a->size + b->size))
        return room;
    try_faces(a, b, a, &room);
    try_faces(a, b, b, &room);
    if (DIM == 3)
        try_edge_pairs(a, b, &room);
    if (a->disc_radius == 0 && b->disc_radius == 0)
        return room;
    settle_direction(a, b, room.normal, &room);
    for (int start = 0; start < 3; start++) {
        Room sampled = {.least = -INFINITY};
        for (int i = 0; i < 30; i++)
            try_direction(a, b, v3_of(random_vec_of_length(1)), &sampled);
        settle_direction(a, b, sampled.normal, &room);
    }
    return room;
}

#endif
