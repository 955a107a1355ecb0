// What must hold for any built hull: its topology, and how near it is to the points given.
#ifndef TACTUS_TESTS_HULL_CHECKS_H
#define TACTUS_TESTS_HULL_CHECKS_H

#include "geometry/hull.h"
#include "support/test.h"

#include <float.h>

static inline Dvec vertex_of(const Hull *hull, uint32_t vertex) {
    return widen(hull->vertices[vertex]);
}

static inline uint32_t length_of_list(Lists lists, uint32_t list) {
    return lists.starts[list + 1] - lists.starts[list];
}

// Places wrap around.
static inline uint32_t item_of(Lists lists, uint32_t list, uint32_t place) {
    return lists.items[lists.starts[list] + place % length_of_list(lists, list)];
}

static inline uint32_t place_in_list(Lists lists, uint32_t list, uint32_t item) {
    for (uint32_t i = lists.starts[list]; i < lists.starts[list + 1]; i++)
        if (lists.items[i] == item)
            return i - lists.starts[list];
    fail_case(__FILE__, __LINE__, "list %u lacks %u", list, item);
}

static inline Dvec face_point(const Hull *hull, uint32_t face, uint32_t place) {
    return vertex_of(hull, item_of(hull->face_vertices, face, place));
}

static inline double height_over(const Hull *hull, uint32_t face, Dvec point) {
    return dot(hull->planes[face].normal, point) - hull->planes[face].offset;
}

static inline double size_of(const Hull *hull) {
    return length_of(subtract(widen(hull->geometry.bounds.max), widen(hull->geometry.bounds.min)));
}

static inline double double_rounding(const Hull *hull) {
    return 8 * DBL_EPSILON * (size_of(hull) + magnitude(vertex_of(hull, 0)));
}

static inline double distance_to_segment(Dvec point, Dvec from, Dvec to) {
    Dvec run = subtract(to, from), offset = subtract(point, from);
    double t = dot(run, run) > 0 ? clamped(dot(offset, run) / dot(run, run), 0, 1) : 0;
    return length_of(advance(offset, run, -t));
}

#if DIM == 2
static inline double distance_to_face(const Hull *hull, uint32_t face, Dvec point) {
    return distance_to_segment(point, face_point(hull, face, 0), face_point(hull, face, 1));
}

static inline void check_topology(const Hull *hull) {
    uint32_t count = hull->vertex_count;
    EXPECT(!hull->edges && hull->edge_count == 0);
    EXPECT(hull->face_count == (count > 1 ? count : 0));
    EXPECT(same_bits(&hull->vertices[0], &hull->vertices[count], sizeof(Vec)));
    for (uint32_t i = 0; i < hull->face_count; i++) {
        EXPECT(length_of_list(hull->face_vertices, i) == 2);
        EXPECT(item_of(hull->face_vertices, i, 0) == i);
        EXPECT(item_of(hull->face_vertices, i, 1) == (i + 1) % count);
        Dvec side = subtract(vertex_of(hull, i + 1), vertex_of(hull, i));
        EXPECT(cross(hull->planes[i].normal, side) > 0);
        Dvec next = subtract(vertex_of(hull, (i + 2) % count), vertex_of(hull, i + 1));
        EXPECT(hull->rank < 2 || cross(side, next) > 0);
    }
}
#else
static inline double distance_to_face(const Hull *hull, uint32_t face, Dvec point) {
    double nearest = INFINITY;
    bool over_face = true;
    for (uint32_t i = 0; i < length_of_list(hull->face_vertices, face); i++) {
        Dvec from = face_point(hull, face, i), to = face_point(hull, face, i + 1);
        Dvec turn = cross(subtract(to, from), subtract(point, from));
        over_face = over_face && dot(turn, hull->planes[face].normal) >= 0;
        nearest = lesser(nearest, distance_to_segment(point, from, to));
    }
    return over_face ? lesser(nearest, fabs(height_over(hull, face, point))) : nearest;
}

static inline void check_edges(const Hull *hull) {
    uint32_t sides = hull->face_vertices.starts[hull->face_count];
    EXPECT(2 * hull->edge_count == sides);
    bool *taken = calloc(sides + 1, sizeof *taken);
    for (uint32_t i = 0; i < 2 * hull->edge_count; i++) {
        const HullEdge *edge = &hull->edges[i / 2];
        uint32_t face = edge->faces[i % 2];
        uint32_t place = place_in_list(hull->face_vertices, face, edge->ends[i % 2]);
        EXPECT(edge->faces[0] != edge->faces[1]);
        EXPECT(item_of(hull->face_vertices, face, place + 1) == edge->ends[1 - i % 2]);
        EXPECT(!taken[hull->face_vertices.starts[face] + place]);
        taken[hull->face_vertices.starts[face] + place] = true;
    }
    free(taken);
}

static inline void check_topology(const Hull *hull) {
    check_edges(hull);
    EXPECT(hull->rank == 3 ? hull->face_count >= 4 : hull->face_count == (hull->rank == 2) * 2u);
    EXPECT(hull->rank < 2 || hull->vertex_count + hull->face_count == hull->edge_count + 2);
    for (uint32_t face = 0; face < hull->face_count; face++) {
        EXPECT(length_of_list(hull->face_vertices, face) >= 3);
        for (uint32_t i = 0; i < length_of_list(hull->face_vertices, face); i++) {
            Dvec corner = face_point(hull, face, i + 1);
            Dvec turn = cross(subtract(corner, face_point(hull, face, i)),
                              subtract(face_point(hull, face, i + 2), corner));
            EXPECT(dot(turn, hull->planes[face].normal) > 0);
        }
    }
}
#endif

static inline void check_vertex_faces(const Hull *hull) {
    EXPECT(hull->vertex_faces.starts[hull->vertex_count] ==
           hull->face_vertices.starts[hull->face_count]);
    for (uint32_t face = 0; face < hull->face_count; face++)
        for (uint32_t i = 0; i < length_of_list(hull->face_vertices, face); i++)
            place_in_list(hull->vertex_faces, item_of(hull->face_vertices, face, i), face);
    for (uint32_t vertex = 0; vertex < hull->vertex_count && hull->rank == DIM; vertex++)
        EXPECT(length_of_list(hull->vertex_faces, vertex) >= DIM);
}

// The checks that compare all with all take every n-th item of a large hull.
static inline uint32_t stride_for(uint32_t count, uint32_t others) {
    return 1 + (uint32_t)((uint64_t)count * others / 1000000);
}

static inline void check_planes(const Hull *hull, double tolerance) {
    uint32_t stride = stride_for(hull->face_count, hull->vertex_count);
    double rounding = double_rounding(hull);
    for (uint32_t face = 0; face < hull->face_count; face++) {
        EXPECT_NEAR(length_of(hull->planes[face].normal), 1, 4 * DBL_EPSILON);
        for (uint32_t i = 0; i < length_of_list(hull->face_vertices, face); i++)
            EXPECT_NEAR(height_over(hull, face, face_point(hull, face, i)), 0, tolerance);
        for (uint32_t vertex = 0; vertex < hull->vertex_count && face % stride == 0; vertex++)
            EXPECT(height_over(hull, face, vertex_of(hull, vertex)) <= rounding);
    }
}

static inline bool is_behind_all_planes(const Hull *hull, Dvec point) {
    for (uint32_t face = 0; face < hull->face_count; face++)
        if (height_over(hull, face, point) > 0)
            return false;
    return true;
}

static inline double distance_to_surface(const Hull *hull, Dvec point) {
    double nearest =
        distance_to_segment(point, vertex_of(hull, 0), vertex_of(hull, hull->vertex_count - 1));
    for (uint32_t face = 0; face < hull->face_count; face++)
        nearest = lesser(nearest, distance_to_face(hull, face, point));
    return nearest;
}

static inline void check_points(const Hull *hull, const Vec *points, uint32_t count,
                                double tolerance) {
    for (uint32_t i = 0; i < count; i += stride_for(count, 10 * hull->face_count))
        if (hull->rank < DIM || !is_behind_all_planes(hull, widen(points[i])))
            EXPECT_NEAR(distance_to_surface(hull, widen(points[i])), 0, tolerance);
    for (uint32_t v = 0; v < hull->vertex_count; v += stride_for(hull->vertex_count, count)) {
        uint32_t i = 0;
        while (i < count && magnitude(subtract(widen(points[i]), vertex_of(hull, v))) > 0)
            i++;
        EXPECT(i < count);
    }
}

static inline void check_bounds(const Hull *hull) {
    for (int k = 0; k < DIM; k++) {
        double low = INFINITY, high = -INFINITY;
        for (uint32_t vertex = 0; vertex < hull->vertex_count; vertex++) {
            low = lesser(low, vertex_of(hull, vertex).at[k]);
            high = greater(high, vertex_of(hull, vertex).at[k]);
        }
        EXPECT(widen(hull->geometry.bounds.min).at[k] == low);
        EXPECT(widen(hull->geometry.bounds.max).at[k] == high);
    }
}

// The planes must not enclose more than the vertices do, as they might beyond a sharp rim.
static inline void check_overhang(const Hull *hull) {
    Dvec centre = zero_vector();
    for (uint32_t vertex = 0; vertex < hull->vertex_count; vertex++)
        centre = advance(centre, vertex_of(hull, vertex), 1.0 / hull->vertex_count);
    uint32_t stride = stride_for(hull->vertex_count, hull->face_count);
    for (uint32_t vertex = 0; vertex < hull->vertex_count; vertex += stride) {
        Dvec out = normalized(subtract(vertex_of(hull, vertex), centre));
        Dvec beyond = advance(vertex_of(hull, vertex), out, 1e-4 * size_of(hull));
        if (is_behind_all_planes(hull, beyond))
            EXPECT_NEAR(distance_to_surface(hull, beyond), 0, 5e-5 * size_of(hull));
    }
}

// The hull is that of `points`, to `share` of its size.
static inline void check_hull(const Hull *hull, const Vec *points, uint32_t count, double share) {
    double tolerance = share * size_of(hull) + double_rounding(hull);
    EXPECT(hull->rank < 2 ? hull->vertex_count == (uint32_t)hull->rank + 1
                          : hull->vertex_count > (uint32_t)hull->rank);
    check_topology(hull);
    check_vertex_faces(hull);
    check_planes(hull, tolerance);
    check_points(hull, points, count, tolerance);
    check_bounds(hull);
    if (hull->rank == DIM)
        check_overhang(hull);
}

#endif
