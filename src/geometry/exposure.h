// Telling a shape's true surface from the seams between its pieces, by looking at which other
// pieces hold the same point.
#ifndef TACTUS_GEOMETRY_EXPOSURE_H
#define TACTUS_GEOMETRY_EXPOSURE_H

#include "geometry/piece_pairs.h"

// Directions that differ by less than this, in radians, are the same.
#define SAME_DIRECTION 1e-6

static inline bool same_direction(Dvec one, Dvec other) {
    return magnitude(subtract(one, other)) < SAME_DIRECTION;
}

// The flat faces of a piece. A surface has two, back to back, and a round shape none.
#define piece_face_count INTERNAL(piece_face_count)
uint32_t piece_face_count(const Piece *piece);

// Outward, of unit length, and in the world.
#define piece_face_normal INTERNAL(piece_face_normal)
Dvec piece_face_normal(const Piece *piece, uint32_t face);

#define piece_has_face INTERNAL(piece_has_face)
bool piece_has_face(const Piece *piece, Dvec outward);

// A point of the face with this normal, `step` from `point` toward its middle: off its rim, where
// the pieces around it would be mistaken for a cover.
#define step_onto_face INTERNAL(step_onto_face)
Dvec step_onto_face(const Convex *shape, Dvec normal, Dvec point, double step);

// Whether `outward` is a normal of the whole shape at `point`, which is on its piece `own`. It is
// if no piece within `weld` of the point rises above the point that way.
#define is_exposed INTERNAL(is_exposed)
bool is_exposed(const Placed *placed, const Convex *own, Dvec point, Dvec outward, double weld);

// Whether a piece is within `slack` of `point`.
#define is_held INTERNAL(is_held)
bool is_held(const Placed *placed, Dvec point, double slack);

typedef struct {
    Piece piece;
    Dvec normal;
} ExposedFace;

// Of the exposed faces through `point` that `mover` is in front of, finds the one that `motion`
// meets most squarely. Returns false if it heads into none.
#define find_exposed_face INTERNAL(find_exposed_face)
bool find_exposed_face(const Placed *placed, Dvec point, const Convex *mover, Dvec motion,
                       double weld, ExposedFace *face);

#endif
