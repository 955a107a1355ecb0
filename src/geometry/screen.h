// A first look at many pairs of shapes, where they are kept. It settles most of those that the
// broad phase finds, for much less than gathering them into a batch would cost.
#ifndef TACTUS_GEOMETRY_SCREEN_H
#define TACTUS_GEOMETRY_SCREEN_H

#include "geometry/batch.h"

// An array of records that each start with a checked Shape, and then its Pose. Rotations are of
// unit length, and a ball's `from` and `to` are zero.
typedef struct {
    const char *first;
    size_t size;
} PosedShapes;

static inline const void *shape_in(PosedShapes shapes, uint32_t number) {
    return shapes.first + number * shapes.size;
}

// Gives screen_pairs().
#include DIM_HEADER(geometry, screen.h)

#endif
