/// @file
/// Tracing a mask into polygons, which turn, slide and stack more smoothly than its pixels do.
#ifndef TACTUS_2D_TRACE_H
#define TACTUS_2D_TRACE_H

#include "shape.h"

/// Gets an outline that tac2_polygon() accepts: it neither crosses nor touches itself. The points
/// are in the mask's frame, scaled by its cell size, and last until the function returns.
typedef void tac2_outline_fn(const tac2_vec *points, size_t count, void *context);

/// Calls `visit` with the outline of each part of a mask, the largest first, and returns how many
/// there are: 0 if no pixel is solid, or on failure, when it makes no call.
///
/// Pixels that meet at a corner are one part, joined by a bridge that reaches an eighth of a pixel
/// along their sides. Holes are filled, along with any part inside them. An outline stays within
/// `tolerance` pixels of the true one, which it is if that is 0. Memory is from the mask's
/// allocator.
TAC_API size_t tac2_mask_trace(const tac2_shape *mask, float tolerance, tac2_outline_fn *visit,
                               void *context, tac_error *error);

#endif
