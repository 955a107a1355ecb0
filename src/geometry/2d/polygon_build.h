// Cutting an outline into convex pieces: a sweep checks it and cuts it into triangles, flips make
// those fat, and neighbours are joined while they stay convex. No point is added or moved, and
// every decision that the result's soundness rests on is exact.
#ifndef TACTUS_GEOMETRY_2D_POLYGON_BUILD_H
#define TACTUS_GEOMETRY_2D_POLYGON_BUILD_H

#include "geometry/exact.h"
#include "geometry/hull_build.h"

// One vertex of a front.
typedef struct {
    uint32_t vertex, below, above;
} FrontLink;

typedef struct {
    Memory *memory;
    const Vec *points; // as given
    uint32_t point_count;
    U32Array vertices;  // a point for each different place, in rising order of x and then y
    U32Array triangles; // three vertices each, counter-clockwise
    ARRAY(FrontLink) links;
    U32Array corners, piece_ends; // the points of each piece, counter-clockwise
} Cutting;

static inline Dvec vertex_at(const Cutting *cutting, uint32_t vertex) {
    return widen(cutting->points[cutting->vertices.at[vertex]]);
}

// Positive if three vertices turn left. Its sign is exact.
static inline double turn_of(const Cutting *cutting, uint32_t first, uint32_t second,
                             uint32_t third) {
    Dvec a = vertex_at(cutting, first), b = vertex_at(cutting, second);
    Dvec c = vertex_at(cutting, third), u = subtract(b, a), v = subtract(c, a);
    double rough = cross(u, v);
    return fabs(rough) > 1e-14 * magnitude(u) * magnitude(v) ? rough : exact_area(a, b, c, 0, 1);
}

// Fills in the vertices and triangles. Fails if the outline crosses itself or has no area.
#define cut_into_triangles INTERNAL(cut_into_triangles)
bool cut_into_triangles(Cutting *cutting, tac_error *error);

// Fills in the pieces. Fails only for lack of memory.
#define join_triangles INTERNAL(join_triangles)
bool join_triangles(Cutting *cutting);

// Between two sides that the sweep has reached, the border of what is in triangles so far.
typedef struct {
    uint32_t ends[2]; // the lowest link and the highest
    uint32_t newest;
} Front;

// These need room for their links, of which a split makes three and the others one at most, and for
// a triangle for each link.

#define front_start INTERNAL(front_start)
Front front_start(Cutting *cutting, uint32_t vertex);

// Adds a vertex at the upper or the lower end.
#define front_extend INTERNAL(front_extend)
void front_extend(Cutting *cutting, Front *front, bool upper, uint32_t vertex);

// Parts a front at a vertex that is ahead of it. Keeps the lower part, and returns the upper.
#define front_split INTERNAL(front_split)
Front front_split(Cutting *cutting, Front *front, uint32_t vertex);

// For two fronts that have been extended to the same vertex.
#define front_join INTERNAL(front_join)
void front_join(Cutting *cutting, Front *lower, Front upper);

#endif
