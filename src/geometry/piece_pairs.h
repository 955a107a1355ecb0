// The pieces of two shapes that are near each other, and what the piecewise tests ask of a piece.
#ifndef TACTUS_GEOMETRY_PIECE_PAIRS_H
#define TACTUS_GEOMETRY_PIECE_PAIRS_H

#include "geometry/concave.h"

typedef struct {
    Piece a, b;
} PiecePair;

// As a PieceSearch, but for the pairs that come within `margin` while `a` moves.
typedef struct PairSearch PairSearch;
struct PairSearch {
    double margin, limit;
    void (*found)(PairSearch *search, const Piece *a, const Piece *b);
};

#define find_piece_pairs INTERNAL(find_piece_pairs)
void find_piece_pairs(const Placed *a, Dvec motion, const Placed *b, PairSearch *search);

// Finds the pieces within `margin` of a point, and maybe a few more.
#define find_pieces_at INTERNAL(find_pieces_at)
void find_pieces_at(const Placed *placed, Dvec point, double margin, PieceSearch *search);

// Whether `a` is the ground, and `b` a thing upon it: the concave one of the two, or else the
// larger. Ties go by position and kind, so that the order of the arguments is seldom any matter.
#define is_ground_of INTERNAL(is_ground_of)
bool is_ground_of(const Placed *a, const Placed *b);

// Whether the shapes overlap. If so, `pair` gets two pieces that overlap, or that touch in a seam.
#define find_overlapping_pair INTERNAL(find_overlapping_pair)
bool find_overlapping_pair(const Placed *a, const Placed *b, PiecePair *pair);

static inline Convex convex_point(Dvec point) {
    return (Convex){TAC_SHAPE_BALL, .frame = frame_at(point)};
}

static inline Convex convex_moved(Convex shape, Dvec by) {
    shape.frame.origin = add(shape.frame.origin, by);
    return shape;
}

static inline Placed placed_moved(Placed placed, Dvec by) {
    placed.frame.origin = add(placed.frame.origin, by);
    return placed;
}

static inline Dvec convex_middle(const Convex *shape) {
    return point_to_world(&shape->frame, between(shape->from, shape->to, 0.5));
}

// How far `a` must move against the unit `normal` to be behind a plane that `b` is in front of.
static inline double depth_along(const Convex *a, const Convex *b, Dvec normal) {
    return convex_reach(a, normal) + convex_reach(b, negated(normal));
}

// A length that is just beyond doubt for the convex tests of this shape.
static inline double convex_hair(const Convex *shape) {
    return 100 * TOUCH_TOLERANCE * convex_size(shape) + 1e-13 * magnitude(shape->frame.origin);
}

// How much of a move of `a` against `normal`, which is `enough`, it takes to clear `b`. A sweep
// lets a shape sink in a little, so `a` is grown by more than that.
static inline double least_retreat(const Convex *a, const Convex *b, Dvec normal, double enough) {
    Dvec way = times(normal, enough);
    Convex clear = convex_moved(*a, negated(way));
    clear.radius += convex_hair(a) + convex_hair(b);
    Impact back = convex_sweep(&clear, way, b);
    return back.hit ? enough * (1 - back.at) : enough;
}

// The gap that still counts as a seam where these two meet. It allows for coordinates that were
// rounded to floats, but stays small beside either shape.
static inline double weld_between(const Convex *a, const Convex *b) {
    double span = lesser(convex_span(a), convex_span(b));
    double rounding = 2e-7 * (convex_size(a) + convex_size(b));
    return clamped(rounding, 1e-6 * span, 1e-3 * span) + convex_hair(a) + convex_hair(b);
}

// Directions into each quarter or eighth of a frame, askew so that no likely seam runs along one.
enum { NUDGE_COUNT = 1 << DIM };

static inline Dvec nudge_direction(const Frame *frame, int which) {
    static const double askew[3] = {0.8314, 0.5557, 0.6913};
    Dvec local;
    for (int k = 0; k < DIM; k++)
        local.at[k] = which >> k & 1 ? -askew[k] : askew[k];
    return direction_to_world(frame, local);
}

#endif
