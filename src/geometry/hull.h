// A built convex hull, before its shape's scale and radius.
#ifndef TACTUS_GEOMETRY_HULL_H
#define TACTUS_GEOMETRY_HULL_H

#include "geometry/shape.h"

// The points p with dot(normal, p) <= offset are behind it.
typedef struct {
    Dvec normal; // a unit vector
    double offset;
} Plane;

// 3D only. faces[0] runs from ends[0] to ends[1], and faces[1] the other way.
typedef struct {
    uint32_t ends[2], faces[2];
} HullEdge;

// Lists of numbers, laid end to end: list i is items[starts[i]] up to items[starts[i + 1]].
typedef struct {
    const uint32_t *starts, *items;
} Lists;

typedef struct {
    Geometry geometry;
    // 0 for a point, 1 for a segment, 2 for a polygon, 3 for a polyhedron. A hull of rank DIM has
    // an inside. One of rank DIM - 1 has two faces, back to back, and one below that has none.
    int rank;
    uint32_t vertex_count, face_count, edge_count;
    // Corners only, each one of the points given. In 2D they run counter-clockwise, with y up, face
    // i runs from vertex i to the next, and a copy of the first follows the last.
    const Vec *vertices;
    const Plane *planes; // each has every vertex behind it
    Lists face_vertices; // counter-clockwise, seen from outside
    Lists vertex_faces;
    const HullEdge *edges;
    // For the kernel of polyhedra, or null: a row for each coordinate of the vertices, then for
    // each of the planes' normals, and one of their offsets. A row is padded by repeating its last.
    const float *rows;
} Hull;

// Separating axes cost the product of the sizes, so past this GJK is the faster.
enum { MAX_KERNEL_VERTICES = DIM == 2 ? 32 : 64 };

static inline uint32_t hull_row_length(uint32_t count) { return (count + 7) / 8 * 8; }

static inline const Hull *hull_of(const Shape *shape) { return (const Hull *)shape->geometry; }

#endif
