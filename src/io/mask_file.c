#include "io/read/png_alpha.h"

#include <stdlib.h>

tac2_shape tac2_mask_load(const char *path, const tac_mask_options *options, tac_error *error) {
    if (!path) {
        tac_file_fail(error, TAC_ERROR_ARGUMENT, NULL, "path is null");
        return (tac2_shape){0};
    }
    AlphaImage image = tac_png_read_alpha(path, &(Budget){0}, error);
    if (!image.alpha)
        return (tac2_shape){0};
    tac_error cause = {0};
    tac_image pixels = image_of(image);
    tac2_shape mask = tac2_mask(&pixels, options, &cause);
    if (mask.kind == TAC_SHAPE_NONE)
        tac_file_fail(error, cause.status, path, "%s", cause.message);
    free(image.alpha);
    return mask;
}
