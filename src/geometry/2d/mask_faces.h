// The exposed faces of a mask that another shape is sunk in, in that mask's frame.
//
// Each face is tested as the whole run of solid pixels along it, which has no seams. That counts
// only if the way out leads through the face or round one of its corners.
#ifndef TACTUS_GEOMETRY_2D_MASK_FACES_H
#define TACTUS_GEOMETRY_2D_MASK_FACES_H

#include "geometry/2d/mask_pieces.h"

// A normal that leans less than this, in radians, does not lean.
#define LEAN 1e-6

typedef struct {
    Cells run;
    Cells pixel;  // if the other shape is a mask: its pixel that crosses the face,
    Upright skin; // and the outer layer of the face
    double depth;
    double sideways; // about where it is, across the normal
} Touch;

// The deepest touch, and the outermost two of those that share its normal. If there is none, the
// depth is zero.
typedef struct {
    Dvec normal; // into the mask
    Touch deepest, ends[2];
} Touches;

#define touch_faces INTERNAL(touch_faces)
Touches touch_faces(const Operand *a, const Operand *b);

#endif
