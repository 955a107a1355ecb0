// Any shape as convex pieces, found on demand. Pair tests, characters and rigid bodies know no more
// of a level than this.
#ifndef TACTUS_GEOMETRY_PIECES_H
#define TACTUS_GEOMETRY_PIECES_H

#include "geometry/convex.h"

typedef struct {
    Convex convex; // in the world
    uint32_t part;
    Dvec front; // the way that a piece of a surface faces, of any length; zero for a solid
} Piece;

// Finds, once each, the pieces that a box comes within `margin` of while it moves by `motion` times
// `limit`. It may find a few more. The nearer tend to come first, in an order that depends on the
// shape and the search alone. A piece may be cut off, but no nearer than its own cell's size beyond
// where the search reaches.
typedef struct PieceSearch PieceSearch;
struct PieceSearch {
    Dvec low, high, motion; // in the searched shape's frame, with its scale applied
    double margin;          // may be infinite
    double limit;
    // A PieceSearch is the first member of its context. This may lower `margin` or `limit`, and
    // stops the search by making `limit` negative.
    void (*found)(PieceSearch *search, const Piece *piece);
};

// Sets the box, the motion and a `limit` of 1, for a search of `placed` with `shape`. `motion` is
// in the world.
#define aim_search INTERNAL(aim_search)
void aim_search(PieceSearch *search, const Placed *placed, const Convex *shape, Dvec motion);

// A convex shape is its own only piece, and is always found.
#define find_pieces INTERNAL(find_pieces)
void find_pieces(const Placed *placed, PieceSearch *search);

typedef TAC(site) Site;

// Where `point`, which is on `piece`, is on `placed`.
#define site_at INTERNAL(site_at)
Site site_at(const Placed *placed, const Piece *piece, Dvec point);

static inline uint32_t part_at(const Placed *placed, const Piece *piece, Dvec point) {
    return site_at(placed, piece, point).part;
}

// Whether what moves along `direction` comes at a piece of a surface from behind.
static inline bool meets_back(const Piece *piece, Dvec direction) {
    return dot(piece->front, direction) > 0;
}

// Makes two opposite corners of a box its lowest and its highest.
static inline void sort_corners(Dvec *low, Dvec *high) {
    for (int k = 0; k < DIM; k++) {
        double one = low->at[k], other = high->at[k];
        low->at[k] = lesser(one, other);
        high->at[k] = greater(one, other);
    }
}

// `frame`, which is in the world, as it is in `outer`. It undoes frame_within().
static inline Frame frame_seen_from(const Frame *outer, Frame frame) {
    for (int k = 0; k < DIM; k++)
        frame.axis[k] = direction_to_local(outer, frame.axis[k]);
    frame.origin = point_to_local(outer, frame.origin);
    return frame;
}

// The shape itself if it is convex, and else a box around it.
#define convex_around INTERNAL(convex_around)
Convex convex_around(const Placed *placed);

// `search` needs only its `found`.
static inline void find_all_pieces(const Placed *placed, PieceSearch *search) {
    Convex around = convex_around(placed);
    aim_search(search, placed, &around, zero_vector());
    find_pieces(placed, search);
}

#endif
