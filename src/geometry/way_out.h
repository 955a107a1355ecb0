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

// The shortest way for two overlapping pieces that leads through an exposed part of these two.
#define own_way_out INTERNAL(own_way_out)
WayOut own_way_out(const Meeting *meeting, const PiecePair *pair);

// Makes `way` the shortest move found that ends every overlap, if that is shorter. `pair` is one
// that overlaps.
#define shorten_by_escape INTERNAL(shorten_by_escape)
void shorten_by_escape(const Meeting *meeting, const PiecePair *pair, WayOut *way);

#endif
