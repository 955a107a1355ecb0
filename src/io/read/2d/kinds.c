#include "../rows.h"
#include "../shape.h"

#include <limits.h>
#include <stdlib.h>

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

bool read_inertia(Field field, tac2_inertia *inertia) { return tac_read_positive(field, inertia); }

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

static bool read_rows(Field rows, Assets *assets, tac_region region, Shape *mask) {
    RowsSize size = {0};
    if (!tac_check_rows(rows, "pixel", &size))
        return false;
    AlphaImage image = {malloc(size.width * size.height), (int)size.width, (int)size.height};
    if (!image.alpha)
        return tac_field_out_of_memory(rows);
    tac_copy_rows(rows, size, image.alpha);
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

static bool read_chain(const Field *object, Assets *assets, Shape *shape) {
    Field list = member(object, "points");
    tac2_chain_desc desc = {.count = item_count(&list), .allocator = assets->allocator};
    if (!tac_read_bool(member(object, "loop"), &desc.loop))
        return false;
    Vec *points = read_points(list, 2);
    if (!points)
        return false;
    tac_error cause = {0};
    desc.points = points;
    *shape = tac2_chain(&desc, &cause);
    free(points);
    return check_built(list, shape, &cause);
}

static bool read_polygon(const Field *object, Assets *assets, Shape *shape) {
    Field list = member(object, "points");
    Vec *points = read_points(list, 3);
    if (!points)
        return false;
    tac_error cause = {0};
    *shape =
        tac2_polygon(&(tac2_polygon_desc){points, item_count(&list), assets->allocator}, &cause);
    free(points);
    return check_built(list, shape, &cause);
}

const char *const other_kinds[] = {"sphere", "cylinder", "voxels", "mesh", "heightfield", NULL};

const ShapeKind own_kinds[MOST_OWN_KINDS] = {
    {{"circle", WORDS("radius"), NULL}, read_circle},
    {{"mask", NULL, WORDS("image", "rows", "threshold", "cell_size", "region")}, read_mask},
    {{"chain", WORDS("points"), WORDS("loop")}, read_chain},
    {{"polygon", WORDS("points"), NULL}, read_polygon},
};
