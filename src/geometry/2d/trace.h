// Simplifying the outline of some pixels.
#ifndef TACTUS_GEOMETRY_2D_TRACE_H
#define TACTUS_GEOMETRY_2D_TRACE_H

#include "base/memory.h"
#include "math/vector.h"

// The corners of an outline are whole numbers of these parts of a pixel, which floats hold exactly.
enum { TRACE_STEPS = 8 };

// Drops the corners of a closed outline that it can do without, and lowers `count` to suit. It must
// not touch itself, and will not afterward. Returns false if memory runs out.
#define simplify_outline INTERNAL(simplify_outline)
bool simplify_outline(Vec *corners, uint32_t *count, double tolerance, Memory *memory);

#endif
