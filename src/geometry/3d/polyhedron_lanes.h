// A box or a hull as the kernel of polyhedra takes it: placed, and laid out in rows.
#ifndef TACTUS_GEOMETRY_3D_POLYHEDRON_LANES_H
#define TACTUS_GEOMETRY_3D_POLYHEDRON_LANES_H

#include "geometry/batch_lanes.h"
#include "geometry/manifold.h"

// Euler's formula bounds the faces and edges. Arrays are padded to whole lanes by repeating.
enum { MAX_FACES = 2 * MAX_KERNEL_VERTICES, MAX_EDGES = 3 * MAX_KERNEL_VERTICES + 8 };

// In the world's directions, from the origin of the pair's first shape.
typedef struct {
    const Hull *hull;
    float vertices[3][MAX_KERNEL_VERTICES];
    float normals[3][MAX_FACES], offsets[MAX_FACES];
    float extent;
} Polyhedron;

// A box is this cube, scaled and moved. Only the members that the kernel reads are there.
static const float cube_rows[7][8] = {{0, 1, 0, 1, 0, 1, 0, 1},  {0, 0, 1, 1, 0, 0, 1, 1},
                                      {0, 0, 0, 0, 1, 1, 1, 1},  {-1, 1, 0, 0, 0, 0, 0, 0},
                                      {0, 0, -1, 1, 0, 0, 0, 0}, {0, 0, 0, 0, -1, 1, 1, 1},
                                      {0, 1, 0, 1, 0, 1, 1, 1}};
static const HullEdge cube_edges[] = {{{0, 1}, {2, 4}}, {{2, 3}, {4, 3}}, {{4, 5}, {5, 2}},
                                      {{6, 7}, {3, 5}}, {{0, 2}, {4, 0}}, {{1, 3}, {1, 4}},
                                      {{4, 6}, {0, 5}}, {{5, 7}, {5, 1}}, {{0, 4}, {0, 2}},
                                      {{1, 5}, {2, 1}}, {{2, 6}, {3, 0}}, {{3, 7}, {1, 3}}};
static const Hull unit_cube = {.vertex_count = 8,
                               .face_count = 6,
                               .edge_count = 12,
                               .edges = cube_edges,
                               .rows = (const float *)cube_rows};

#define LOAD_VECS(rows, i)                                                                         \
    ((Vecs){{f_load(&(rows)[0][i]), f_load(&(rows)[1][i]), f_load(&(rows)[2][i])}})
#define SPLAT_VECS(rows, i)                                                                        \
    ((Vecs){{f_splat((rows)[0][i]), f_splat((rows)[1][i]), f_splat((rows)[2][i])}})

ALWAYS_INLINE Vecs load_rows(const float *rows, size_t length) {
    return (Vecs){{f_load(rows), f_load(rows + length), f_load(rows + 2 * length)}};
}

ALWAYS_INLINE void place_vertices(Polyhedron *out, const Bases *scaled, Vecs origin) {
    uint32_t count = out->hull->vertex_count, length = hull_row_length(count);
    const float *rows = out->hull->rows;
    for (uint32_t i = 0; i < count; i += LANES) {
        Vecs placed = v_add(v_to_world(scaled, load_rows(rows + i, length)), origin);
        for (int k = 0; k < 3; k++)
            f_store(&out->vertices[k][i], placed.at[k]);
    }
}

// Normals keep their length under a `scale` that is the same on every axis. It is 0 for any other.
ALWAYS_INLINE void place_faces(Polyhedron *out, const Bases *for_normals, float scale,
                               Vecs origin) {
    uint32_t count = out->hull->face_count, length = hull_row_length(count);
    const float *rows = out->hull->rows + 3 * hull_row_length(out->hull->vertex_count);
    for (uint32_t i = 0; i < count; i += LANES) {
        Vecs normal = v_to_world(for_normals, load_rows(rows + i, length));
        Floats stretch = f_splat(scale);
        if (scale == 0) {
            stretch = f_div(f_splat(1), v_length(normal));
            normal = v_times(normal, stretch);
        }
        for (int k = 0; k < 3; k++)
            f_store(&out->normals[k][i], normal.at[k]);
        f_store(&out->offsets[i],
                f_mul_add(f_load(rows + 3 * length + i), stretch, v_dot(normal, origin)));
    }
}

ALWAYS_INLINE Vecs splat_vec(Vec v) { return (Vecs){{f_splat(v.x), f_splat(v.y), f_splat(v.z)}}; }

// What takes a shape's rows to their places.
typedef struct {
    Bases basis;
    Vecs scale, origin;
    float even_scale; // if it is positive and the same on every axis, or else 0
} Placing;

// Places the vertices, but not yet the faces. Returns the size of the shape's coordinates, or NaN
// if a number is out of the kernel's range.
static float start_polyhedron(Polyhedron *out, const Shape *shape, const Pose *given, Vec origin,
                              Placing *placing) {
    bool box = shape->kind == TAC_SHAPE_BOX;
    Poses pose = splat_pose(given);
    out->hull = box ? &unit_cube : hull_of(shape);
    Vecs low = splat_vec(box ? shape->from : shape->geometry->bounds.min);
    Vecs high = splat_vec(box ? shape->to : shape->geometry->bounds.max);
    Vecs scale = placing->scale = box ? v_sub(high, low) : splat_vec(shape->scale);
    Bases basis = placing->basis = bases_of(pose.rotation), scaled;
    Bools valid = b_and(poses_are_tame(&pose), b_splat(shape->radius == 0));
    for (int k = 0; k < 3; k++) {
        scaled.axis[k] = v_times(basis.axis[k], scale.at[k]);
        valid = b_and(valid, size_is_tame(box ? scale.at[k] : f_abs(scale.at[k])));
    }
    placing->origin = box ? v_add(splat_vec(origin), v_to_world(&basis, low)) : splat_vec(origin);
    place_vertices(out, &scaled, placing->origin);
    Vec by = shape->scale;
    placing->even_scale = !box && by.x > 0 && by.x == by.y && by.x == by.z ? by.x : 0;
    out->extent = f_first_lane(v_size(box ? scale : v_times_each(v_sub(high, low), scale)));
    Vecs corners = v_add(v_abs(low), v_abs(high));
    return b_all(valid) ? f_first_lane(v_size(box ? corners : v_times_each(corners, scale))) : NAN;
}

static void finish_polyhedron(Polyhedron *out, const Placing *placing) {
    if (placing->even_scale > 0) {
        place_faces(out, &placing->basis, placing->even_scale, placing->origin);
        return;
    }
    Bases unscaled;
    for (int k = 0; k < 3; k++)
        unscaled.axis[k] = v_times(placing->basis.axis[k], f_div(f_splat(1), placing->scale.at[k]));
    place_faces(out, &unscaled, 0, placing->origin);
}

// How far the shape extends along `direction`.
ALWAYS_INLINE float reach_along(const Polyhedron *shape, Vecs direction) {
    Floats highest = f_splat(-INFINITY);
    for (uint32_t i = 0; i < shape->hull->vertex_count; i += LANES)
        highest = f_max(v_dot(direction, LOAD_VECS(shape->vertices, i)), highest);
    return -least_lane(f_negate(highest));
}

// Whether a face looks along `direction`, or `point` is more than `slack` in front of one.
ALWAYS_INLINE bool faces_or_excludes(const Polyhedron *shape, Vecs direction, Vecs point,
                                     float slack) {
    Bools any = b_splat(false);
    for (uint32_t i = 0; i < shape->hull->face_count; i += LANES) {
        Vecs normal = LOAD_VECS(shape->normals, i);
        Floats height = f_sub(v_dot(normal, point), f_load(&shape->offsets[i]));
        any = b_or(any, f_greater(v_dot(normal, direction), f_splat((float)PARALLEL_COSINE)));
        any = b_or(any, b_not(f_at_most(height, f_splat(slack))));
    }
    return b_any(any);
}

#endif
