// From an image to a mask.
#include "geometry/2d/mask_lanes.h"

enum { DEFAULT_THRESHOLD = 128 };

static size_t pixel_bytes(const tac_image *image) {
    return image->format == TAC_PIXELS_RGBA ? 4 : 1;
}

static bool check_image(const tac_image *image, tac_error *error) {
    if (!check_pointer(image, "image", error))
        return false;
    if (image->width <= 0 || image->height <= 0)
        return tac_fail(error, TAC_ERROR_ARGUMENT, "image is %d by %d, and both must be positive",
                        image->width, image->height);
    if (image->format != TAC_PIXELS_RGBA && image->format != TAC_PIXELS_ALPHA)
        return tac_fail(error, TAC_ERROR_ARGUMENT, "image.format is %d, not a tac_pixel_format",
                        (int)image->format);
    uint64_t row = (uint64_t)image->width * pixel_bytes(image);
    uint64_t stride = image->stride ? image->stride : row;
    if (stride < row)
        return tac_fail(error, TAC_ERROR_ARGUMENT, "image.stride is %zu, but a row has %llu bytes",
                        image->stride, (unsigned long long)row);
    if (stride > (uint64_t)PTRDIFF_MAX / (uint64_t)image->height)
        return tac_fail(error, TAC_ERROR_ARGUMENT,
                        "image.stride is %llu, past the limit: no memory holds %d rows",
                        (unsigned long long)stride, image->height);
    return check_pointer(image->pixels, "image.pixels", error);
}

static bool check_region(tac_region region, const tac_image *image, tac_error *error) {
    if (region.width <= 0 || region.height <= 0)
        return tac_fail(error, TAC_ERROR_ARGUMENT,
                        "options.region is %d by %d, and both must be positive", region.width,
                        region.height);
    if (region.x < 0 || region.y < 0 || region.x > image->width - region.width ||
        region.y > image->height - region.height)
        return tac_fail(error, TAC_ERROR_ARGUMENT,
                        "options.region, %d by %d at (%d, %d), reaches outside the %d by %d image",
                        region.width, region.height, region.x, region.y, image->width,
                        image->height);
    if (max_int(region.width, region.height) > TAC_MAX_MASK_SIDE ||
        (int64_t)region.width * region.height > TAC_MAX_MASK_PIXELS)
        return tac_fail(error, TAC_ERROR_LIMIT,
                        "a mask of %d by %d is past the limit of %d pixels, or %d on a side",
                        region.width, region.height, TAC_MAX_MASK_PIXELS, TAC_MAX_MASK_SIDE);
    return true;
}

static bool check_options(const tac_mask_options *options, const tac_image *image,
                          tac_error *error) {
    if (options->threshold < 1 || options->threshold > UINT8_MAX)
        return tac_fail(error, TAC_ERROR_ARGUMENT, "options.threshold is %d, not from 1 to 255",
                        options->threshold);
    return CHECK_RESERVED(options, "options", error) &&
           check_region(options->region, image, error) &&
           check_cell_size(options->cell_size,
                           max_int(options->region.width, options->region.height),
                           "options.cell_size", error) &&
           tac_check_allocator(&options->allocator, "options.allocator", error);
}

static tac_mask_options with_defaults(const tac_mask_options *given, const tac_image *image) {
    tac_mask_options options = given ? *given : (tac_mask_options){0};
    tac_region region = options.region;
    if (options.threshold == 0)
        options.threshold = DEFAULT_THRESHOLD;
    if (options.cell_size == 0)
        options.cell_size = 1;
    if (region.x == 0 && region.y == 0 && region.width == 0 && region.height == 0)
        options.region = (tac_region){0, 0, image->width, image->height};
    return options;
}

// Where the arrays start in a mask's block, in bytes. One that it does not have is at 0.
typedef struct {
    size_t words, outlines[MAX_OUTLINES], levels[MAX_LEVELS], size;
} Layout;

static size_t append(Layout *layout, size_t count, size_t item_size) {
    size_t start = (layout->size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    layout->size = start + count * item_size;
    return start;
}

static Layout lay_out(int width, int height) {
    Layout layout = {.size = sizeof(Mask)};
    size_t strips = (size_t)squares_across(width, 0) + 2, rows = (size_t)height;
    layout.words = append(&layout, strips * (rows + SPARE_ROWS), sizeof(uint64_t));
    size_t pages = width <= MAX_OUTLINE_WIDTH ? SIZE_MAX : 0;
    for (int k = 0; k < MAX_OUTLINES && pages > 1; k++) {
        pages = (rows - 1) / (size_t)page_rows(k) + 1;
        layout.outlines[k] =
            append(&layout, (pages + (lead_rows(k) > 0)) * (size_t)page_pitch(k), sizeof(int16_t));
    }
    size_t squares = 0;
    for (int level = 0; squares != 1; level++) {
        squares = (size_t)squares_across(width, level) * (size_t)squares_across(height, level);
        layout.levels[level] = append(&layout, squares, sizeof(Patch));
    }
    return layout;
}

static void *array_at(Mask *mask, size_t start) { return start ? (char *)mask + start : NULL; }

// A mask with no solid pixel.
static Mask *create(int width, int height, tac_allocator allocator, tac_error *error) {
    Layout layout = lay_out(width, height);
    Mask *mask = geometry_create(TAC_SHAPE_MASK, layout.size, allocator, error);
    if (!mask)
        return NULL;
    mask->geometry.concave = &mask_concave_tests;
    mask->kernels = mask_kernels_for(best_simd());
    mask->size[0] = width;
    mask->size[1] = height;
    mask->pitch = height + SPARE_ROWS;
    mask->words = (uint64_t *)array_at(mask, layout.words) + mask->pitch;
    for (int k = 0; k < MAX_OUTLINES; k++)
        mask->outlines[k] = array_at(mask, layout.outlines[k]);
    for (int level = 0; level < MAX_LEVELS; level++)
        mask->levels[level] = array_at(mask, layout.levels[level]);
    return mask;
}

Geometry *mask_copy(const Geometry *geometry) {
    const Mask *mask = (const Mask *)geometry;
    Mask *copy = create(mask->size[0], mask->size[1], geometry->memory.allocator, NULL);
    if (!copy)
        return NULL;
    memcpy(copy + 1, mask + 1, lay_out(mask->size[0], mask->size[1]).size - sizeof *mask);
    copy->whole = mask->whole;
    copy->geometry.bounds = geometry->bounds;
    return &copy->geometry;
}

static uint64_t pack(const uint8_t *alpha, size_t step, int count, int threshold) {
    uint64_t word = 0;
    for (int i = 0; i < count; i++)
        word |= (uint64_t)(alpha[(size_t)i * step] >= threshold) << i;
    return word;
}

static void read_pixels(Mask *mask, const tac_image *image, tac_region region, int threshold) {
    size_t step = pixel_bytes(image);
    size_t stride = image->stride ? image->stride : step * (size_t)image->width;
    for (int y = 0; y < region.height; y++) {
        const uint8_t *alphas =
            (const uint8_t *)image->pixels + (size_t)(region.y + y) * stride + step - 1;
        for (int x = 0; x < region.width; x += WORD_BITS)
            mask->words[strip_of(x) * mask->pitch + y] =
                pack(alphas + (size_t)(region.x + x) * step, step,
                     min_int(region.width - x, WORD_BITS), threshold);
    }
}

Shape tac2_mask(const tac_image *image, const tac_mask_options *options, tac_error *error) {
    if (!check_image(image, error))
        return (Shape){0};
    tac_mask_options chosen = with_defaults(options, image);
    if (!check_options(&chosen, image, error))
        return (Shape){0};
    Mask *mask = create(chosen.region.width, chosen.region.height, chosen.allocator, error);
    if (!mask)
        return (Shape){0};
    read_pixels(mask, image, chosen.region, chosen.threshold);
    mask_summarize(mask, (Cells){{0, 0}, {mask->size[0], mask->size[1]}});
    return shape_of_geometry(&mask->geometry, chosen.cell_size, 0);
}
