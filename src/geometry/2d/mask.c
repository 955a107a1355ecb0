// The public calls that read a mask pixel by pixel.
#include "geometry/2d/mask_lanes.h"

// Leaves out the scale, which none of these calls reads.
static bool is_mask(const Shape *shape) {
    return shape && shape->kind == TAC_SHAPE_MASK && shape->geometry &&
           shape->geometry->kind == TAC_SHAPE_MASK;
}

// Says why `shape` is not a mask, and returns false.
static bool refuse(const Shape *shape, const char *name, tac_error *error) {
    return check_shape(shape, name, error) &&
           tac_fail(error, TAC_ERROR_ARGUMENT, "%s is not a mask", name);
}

NEVER_INLINE bool refuse_pair(const Shape *a, const Shape *b, tac_error *error) {
    return is_mask(a) ? refuse(b, "b", error) : refuse(a, "a", error);
}

tac_mask_info tac2_mask_info(const Shape *mask, tac_error *error) {
    if (!is_mask(mask)) {
        refuse(mask, "mask", error);
        return (tac_mask_info){0};
    }
    const Mask *built = mask_of(mask);
    return (tac_mask_info){built->size[0], built->size[1], built->whole.sure};
}

bool tac2_mask_pixel(const Shape *mask, int column, int row, tac_error *error) {
    return is_mask(mask) ? mask_solid(mask_of(mask), column, row) : refuse(mask, "mask", error);
}

bool tac2_mask_overlap(const Shape *a, const Shape *b, int x, int y, tac_pixel *first,
                       tac_error *error) {
    if (!is_mask(a) || !is_mask(b))
        return refuse_pair(a, b, error);
    const MaskKernels *kernels = mask_of(a)->kernels;
    return first ? kernels->first(mask_of(a), mask_of(b), x, y, first)
                 : kernels->overlap(mask_of(a), mask_of(b), x, y);
}

size_t tac2_mask_overlap_batch(const Shape *a, const Shape *b, const tac_pixel *corners,
                               size_t count, uint32_t *hits, tac_error *error) {
    if (!is_mask(a) || !is_mask(b))
        return refuse_pair(a, b, error);
    if (!check_array(corners, count, "corners", error) ||
        !check_array(hits, count, "hits", error) || !check_batch_size(count, error))
        return 0;
    return mask_of(a)->kernels->overlap_each(mask_of(a), mask_of(b), corners, (uint32_t)count,
                                             hits);
}

size_t tac2_mask_area(const Shape *a, const Shape *b, int x, int y, tac_error *error) {
    if (!is_mask(a) || !is_mask(b))
        return refuse_pair(a, b, error);
    return mask_of(a)->kernels->area(mask_of(a), mask_of(b), x, y);
}
