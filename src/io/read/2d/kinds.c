#include "../shape.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_THRESHOLD = 128 };

bool read_rotation(Field field, Rotation *rotation) {
    float radians = 0;
    if (!tac_read_float(field, &radians))
        return false;
    if (field.json)
        *rotation = tac2_rotation_of(radians);
    return true;
}

bool read_spin(Field field, Spin *spin) { return tac_read_float(field, spin); }

static bool read_circle(const Field *object, Assets *assets, Shape *shape) {
    (void)assets;
    float radius = 0;
    if (!tac_read_positive(member(object, "radius"), &radius))
        return false;
    *shape = tac2_circle(radius);
    return true;
}

static bool read_region(Field field, tac_region *region) {
    if (field.json && item_count(&field) != 4)
        return tac_field_expected(field, "[x, y, width, height]");
    return tac_read_int(item(&field, 0), 0, INT_MAX, &region->x) &&
           tac_read_int(item(&field, 1), 0, INT_MAX, &region->y) &&
           tac_read_int(item(&field, 2), 1, INT_MAX, &region->width) &&
           tac_read_int(item(&field, 3), 1, INT_MAX, &region->height);
}

static bool check_row(Field row, size_t width) {
    const char *text = "";
    if (!tac_read_string(row, &text))
        return false;
    size_t length = strspn(text, "#.");
    const char *rest = text + length;
    if (*rest)
        return tac_field_fail(row, "has \"%s\" at column %zu, and may hold only # and .",
                              tac_next_glyph(&rest).text, length);
    return length == width ||
           tac_field_fail(row, "the rows are ragged: this has %zu pixels, and the first has %zu",
                          length, width);
}

static bool read_rows(Field rows, const Assets *assets, tac_region region, Shape *mask) {
    size_t height = item_count(&rows), width = json_string_length(item(&rows, 0).json);
    if (height == 0)
        return tac_field_expected(rows, "an array of one row or more");
    for (size_t y = 0; y < height; y++)
        if (!check_row(item(&rows, y), width))
            return false;
    if (width == 0)
        return tac_field_expected(item(&rows, 0), "one pixel or more");
    // The limit on a text's length keeps both within an int.
    AlphaImage image = {malloc(width * height), (int)width, (int)height};
    if (!image.alpha)
        return tac_field_out_of_memory(rows);
    for (size_t y = 0; y < height; y++) {
        const char *text = json_string_value(item(&rows, y).json);
        for (size_t x = 0; x < width; x++)
            image.alpha[y * width + x] = text[x] == '#' ? 0xFF : 0;
    }
    bool good = tac_cut_mask(assets, rows, image, DEFAULT_THRESHOLD, region, mask);
    free(image.alpha);
    return good;
}

static bool read_mask(const Field *object, Assets *assets, Shape *shape) {
    Field image = member(object, "image"), rows = member(object, "rows");
    int threshold = DEFAULT_THRESHOLD;
    float cell_size = 1;
    tac_region region = {0};
    if (!image.json == !rows.json)
        return tac_field_fail(*object, "needs \"image\" or \"rows\"%s",
                              image.json ? ", not both" : "");
    if (!tac_read_int(member(object, "threshold"), 0, 255, &threshold) ||
        !tac_read_positive(member(object, "cell_size"), &cell_size) ||
        !read_region(member(object, "region"), &region) ||
        !(image.json ? tac_shared_mask(assets, image, threshold, region, shape)
                     : read_rows(rows, assets, region, shape)))
        return false;
    // As a scale, the cell size is no bar to sharing the pixels.
    *shape = tac2_shape_scaled(*shape, (Vec){cell_size, cell_size});
    return true;
}

const ShapeKind own_kinds[OWN_KIND_COUNT] = {
    {{"circle", WORDS("radius"), NULL}, read_circle},
    {{"mask", NULL, WORDS("image", "rows", "threshold", "cell_size", "region")}, read_mask},
};
