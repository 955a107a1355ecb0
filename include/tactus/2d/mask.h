/// @file
/// Pixel masks: shapes that are exactly a sprite's solid pixels.
///
/// Pixel (column, row) is the square from (column, row) to (column + 1, row + 1), times the cell
/// size, so row 0 is at y = 0, as in an image. A mask works in every test of `pair.h` and as a
/// collider. The tests here are for masks whole cells apart, and ignore their cell sizes.
#ifndef TACTUS_2D_MASK_H
#define TACTUS_2D_MASK_H

#include "shape.h"

typedef enum tac_pixel_format {
    TAC_PIXELS_RGBA, ///< Four bytes a pixel, alpha last. BGRA works too.
    TAC_PIXELS_ALPHA ///< One byte a pixel.
} tac_pixel_format;

/// A rectangle of pixels.
typedef struct tac_region {
    int x, y, width, height;
} tac_region;

/// How an image becomes a mask.
typedef struct tac_mask_options {
    int threshold;     ///< Alpha at or above it is solid: 1 to 255, 128 by default.
    float cell_size;   ///< 1 by default.
    tac_region region; ///< The part of a sheet to use; all by default. Its corner is pixel (0, 0).
    tac_allocator allocator;
    TAC_RESERVED(4);
} tac_mask_options;

/// Pixels in memory.
typedef struct tac_image {
    const void *pixels;
    int width, height;
    tac_pixel_format format;
    size_t stride; ///< Bytes from one row to the next; by default the rows are packed.
} tac_image;

/// Builds a mask; `options` may be null. Give it back with tac2_shape_release().
TAC_API tac2_shape tac2_mask(const tac_image *image, const tac_mask_options *options,
                             tac_error *error);

typedef struct tac_mask_info {
    int width, height;
    size_t solid; ///< How many pixels are.
} tac_mask_info;

TAC_API tac_mask_info tac2_mask_info(const tac2_shape *mask, tac_error *error);

/// Whether a pixel is solid. None outside the mask is.
TAC_API bool tac2_mask_pixel(const tac2_shape *mask, int column, int row, tac_error *error);

typedef struct tac_pixel {
    int column, row;
} tac_pixel;

/// Whether a pixel is solid in both masks, with the corner of `b` on pixel (`x`, `y`) of `a`. If
/// so, and `first` is not null, it gets the first such pixel of `a` in reading order.
TAC_API bool tac2_mask_overlap(const tac2_shape *a, const tac2_shape *b, int x, int y,
                               tac_pixel *first, tac_error *error);

/// tac2_mask_overlap() with the corner of `b` on each of many pixels, as for bullets that share a
/// sprite. Returns how many overlap, and lists their places in `corners`, in rising order, in
/// `hits`, which has room for `count`.
TAC_API size_t tac2_mask_overlap_batch(const tac2_shape *a, const tac2_shape *b,
                                       const tac_pixel *corners, size_t count, uint32_t *hits,
                                       tac_error *error);

/// How many pixels are solid in both masks, placed as for tac2_mask_overlap().
TAC_API size_t tac2_mask_area(const tac2_shape *a, const tac2_shape *b, int x, int y,
                              tac_error *error);

#endif
