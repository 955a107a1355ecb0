// A solid hull is built in three steps, none of which can break its topology:
//   1. wrap the points in triangles, with exact predicates;
//   2. find the vertices that are no real corners, and if there are any, wrap the rest again;
//   3. join triangles into convex faces, keeping every vertex.
#ifndef TACTUS_GEOMETRY_3D_HULL_BUILD_H
#define TACTUS_GEOMETRY_3D_HULL_BUILD_H

#include "geometry/3d/exact_volume.h"
#include "geometry/hull_build.h"

// Side k of triangle t, from its corner k to the next, has the number 3 t + k.
typedef struct {
    uint32_t corners[3]; // counter-clockwise from outside; the first is NONE in a free slot
    uint32_t twins[3];   // the same edges, as sides of the neighbours
    uint32_t face;       // for steps 2 and 3 to set; NONE at first
    Dvec normal;         // a unit vector
} Triangle;

// A closed, convex surface of triangles.
typedef struct {
    const Cloud *cloud;
    Dvec centre; // a point well inside
    ARRAY(Triangle) triangles;
    ARRAY(Ranked) largest_first; // the triangles in use
} Wrap;

static inline uint32_t next_side(uint32_t side) { return side % 3 == 2 ? side - 2 : side + 1; }

static inline Triangle *triangle_of(const Wrap *wrap, uint32_t side) {
    return &wrap->triangles.at[side / 3];
}

static inline bool is_in_use(const Wrap *wrap, uint32_t side) {
    return triangle_of(wrap, side)->corners[0] != NONE;
}

static inline uint32_t twin_of(const Wrap *wrap, uint32_t side) {
    return triangle_of(wrap, side)->twins[side % 3];
}

static inline uint32_t start_of(const Wrap *wrap, uint32_t side) {
    return triangle_of(wrap, side)->corners[side % 3];
}

static inline uint32_t end_of(const Wrap *wrap, uint32_t side) {
    return start_of(wrap, next_side(side));
}

// The corner of a side's triangle that is not on it.
static inline uint32_t apex_of(const Wrap *wrap, uint32_t side) {
    return end_of(wrap, next_side(side));
}

// The next side that starts at the same vertex.
static inline uint32_t side_around(const Wrap *wrap, uint32_t side) {
    return next_side(twin_of(wrap, side));
}

// Whether a side lies between two faces.
static inline bool is_border(const Wrap *wrap, uint32_t side) {
    return triangle_of(wrap, side)->face != triangle_of(wrap, twin_of(wrap, side))->face;
}

// Positive if the point is in front of the triangle; the sign is exact.
static inline double volume_over(const Cloud *cloud, const uint32_t corners[3], uint32_t point) {
    return signed_volume(point_of(cloud, corners[0]), point_of(cloud, corners[1]),
                         point_of(cloud, corners[2]), point_of(cloud, point));
}

static inline double depth_under(const Wrap *wrap, const Triangle *triangle, Dvec point) {
    return dot(triangle->normal, subtract(point_of(wrap->cloud, triangle->corners[0]), point));
}

// Whether the triangle of `side`, whose ends are in the plane of `seed`, lies in that plane too.
static inline bool is_level_with(const Wrap *wrap, const Triangle *seed, uint32_t side) {
    const Cloud *cloud = wrap->cloud;
    uint32_t apex = apex_of(wrap, side);
    if (dot(seed->normal, triangle_of(wrap, side)->normal) <= 0)
        return false;
    return cloud->tolerance > 0 ? depth_under(wrap, seed, point_of(cloud, apex)) <= cloud->tolerance
                                : volume_over(cloud, seed->corners, apex) == 0;
}

// Step 1. `start` is four of `points`, the last behind the triangle of the others.
#define wrap_points INTERNAL(wrap_points)
bool wrap_points(Wrap *wrap, const uint32_t start[4], const U32Array *points);

// Step 2. Keeps in `points` those that are corners, and says whether all vertices are among them.
#define find_corners INTERNAL(find_corners)
bool find_corners(Wrap *wrap, U32Array *points, bool *all_kept);

// Step 3.
#define draft_faces INTERNAL(draft_faces)
bool draft_faces(Wrap *wrap, Draft *draft);

#endif
