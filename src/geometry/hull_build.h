// What the files that build a hull share. Each function that returns a bool fails only for lack of
// memory.
#ifndef TACTUS_GEOMETRY_HULL_BUILD_H
#define TACTUS_GEOMETRY_HULL_BUILD_H

#include "geometry/hull.h"

// The points to wrap.
typedef struct {
    const Vec *points;
    uint32_t count;
    // Points may be this far from where they were meant to be, by rounding. It is 0 if none was.
    double tolerance;
    Memory *memory; // for scratch
} Cloud;

static inline Dvec point_of(const Cloud *cloud, uint32_t index) {
    return widen(cloud->points[index]);
}

// A Hull, before it is packed into one block.
typedef struct {
    int rank;
    U32Array corners; // of the cloud's points
    ARRAY(Plane) planes;
    U32Array face_ends, face_vertices;
    ARRAY(HullEdge) edges;
} Draft;

// Each dimension has its own.
#define draft_hull INTERNAL(draft_hull)
bool draft_hull(const Cloud *cloud, Draft *draft);

#define draft_reserve INTERNAL(draft_reserve)
bool draft_reserve(const Cloud *cloud, Draft *draft, uint32_t faces, uint32_t face_vertices);

// Makes a face of the vertices pushed since the last one. `normal` may have any length.
#define draft_end_face INTERNAL(draft_end_face)
void draft_end_face(const Cloud *cloud, Draft *draft, Dvec normal);

// Sets the rank and the corners of a cloud that is flat, counter-clockwise on the first two axes of
// `view`.
#define draft_outline INTERNAL(draft_outline)
bool draft_outline(const Cloud *cloud, const Frame *view, Draft *draft);

// Whether `point` is within the tolerance of a segment. With no tolerance this is exact.
#define lies_on_segment INTERNAL(lies_on_segment)
bool lies_on_segment(const Cloud *cloud, Dvec point, Dvec from, Dvec to);

typedef struct {
    double key, tie;
    uint32_t index;
} Ranked;

// Into rising order of key, then tie, then index. Unlike qsort, it never allocates.
#define sort_ranked INTERNAL(sort_ranked)
void sort_ranked(Ranked *items, uint32_t count);

#endif
