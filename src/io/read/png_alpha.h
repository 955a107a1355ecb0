// The alpha of a PNG file.
#ifndef TACTUS_IO_READ_PNG_ALPHA_H
#define TACTUS_IO_READ_PNG_ALPHA_H

#include "budget.h"

// One byte a pixel, in packed rows. The owner frees `alpha`.
typedef struct {
    unsigned char *alpha;
    int width, height;
} AlphaImage;

static inline tac_image image_of(AlphaImage image) {
    return (tac_image){image.alpha, image.width, image.height, TAC_PIXELS_ALPHA, 0};
}

// On failure `alpha` is null.
AlphaImage tac_png_read_alpha(const char *path, Budget *budget, tac_error *error);

#endif
