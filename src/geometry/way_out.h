// The normal and depth of a contact between a shape and the concave ground that it overlaps.
#ifndef TACTUS_GEOMETRY_WAY_OUT_H
#define TACTUS_GEOMETRY_WAY_OUT_H

#include "geometry/exposure.h"

// A move of `a`, by `depth` against `normal`, that leaves the pieces of `pair` apart.
typedef struct {
    Dvec normal;  // from `a` toward `b`
    double depth; // infinite if there is no way
    PiecePair pair;
} WayOut;

static inline bool way_exists(const WayOut *way) { return way->depth < (double)INFINITY; }

// One way beats another if it is below this share of it. So of two that tie, the first stays.
#define SHORTER (1 - 1e-9)

// Two shapes that overlap.
typedef struct {
    const Placed *a, *b; // `b` is the ground
    Dvec centre;         // of `a`, which says what side of a surface it is on
} Meeting;

#define meeting_of INTERNAL(meeting_of)
Meeting meeting_of(const Placed *a, const Placed *b);

// The deepest contact through an exposed face. There is none if the shapes do not overlap.
#define deepest_way_out INTERNAL(deepest_way_out)
WayOut deepest_way_out(const Meeting *meeting);

// Most pairs are parted by a way that was found for an earlier one. Forgetting one only costs time.
enum { REMEMBERED_WAYS = 8 };

// Zeroed, it is empty.
typedef struct {
    Plane ways[REMEMBERED_WAYS]; // each a normal and a depth
    uint32_t count;
    uint32_t pairs_tried; // in all the searches for them
} KnownWays;

// The normal and depth of a way through an exposed face that parts two pieces which overlap.
#define way_out_of_pair INTERNAL(way_out_of_pair)
WayOut way_out_of_pair(const Meeting *meeting, const PiecePair *pair, KnownWays *known);

// Makes `way` the shortest move found that ends every overlap, if that is shorter. `pair` is one
// that overlaps.
#define shorten_by_escape INTERNAL(shorten_by_escape)
void shorten_by_escape(const Meeting *meeting, const PiecePair *pair, WayOut *way);

// The same, with only the moves along the axes of the ground.
#define escape_along_axes INTERNAL(escape_along_axes)
void escape_along_axes(const Meeting *meeting, const PiecePair *pair, WayOut *way);

#endif
