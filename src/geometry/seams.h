// Keeping seams out of contacts. A piece knows nothing of its neighbours, so its normal may be that
// of a face or an edge which they cover. This needs no record of what adjoins what, so it works
// between separate colliders, across T-junctions and on ground that has just been edited.
#ifndef TACTUS_GEOMETRY_SEAMS_H
#define TACTUS_GEOMETRY_SEAMS_H

#include "geometry/pieces.h"

// A piece near a convex shape.
typedef struct {
    Piece piece;
    Separation apart; // with that shape as `a`, and the piece as `b`
    uint32_t owner;   // for the caller
    bool mended;      // whether its normal was a seam's
    uint32_t leader;  // set by mend_seams(): the piece whose plane it took, or else itself
} NearPiece;

// Gives each piece whose normal is a seam's that of the surface which it is part of, and the
// distance along that. Pieces within `weld` of a plane count as flush with it. They keep their
// order. The cost follows their number, times that of the different planes among them.
#define mend_seams INTERNAL(mend_seams)
void mend_seams(const Convex *shape, NearPiece *near, uint32_t count, double weld);

#endif
