#include "../rows.h"
#include "../shape.h"

#include <stdlib.h>

bool read_rotation(Field field, Rotation *rotation) {
    if (field.json && item_count(&field) != 4)
        return tac_field_expected(field, "a quaternion, [x, y, z, w]");
    return tac_read_direction(field, 4, rotation);
}

bool read_spin(Field field, Spin *spin) { return read_vec(field, spin); }

// The rows of the tensor, or just its diagonal.
bool read_inertia(Field field, tac3_inertia *inertia) {
    if (field.json && item_count(&field) != 3)
        return tac_field_expected(field, "an array of 3 moments, or of 3 rows");
    if (json_is_array(item(&field, 0).json))
        return read_vec(item(&field, 0), &inertia->x) && read_vec(item(&field, 1), &inertia->y) &&
               read_vec(item(&field, 2), &inertia->z);
    return tac_read_positive(item(&field, 0), &inertia->x.x) &&
           tac_read_positive(item(&field, 1), &inertia->y.y) &&
           tac_read_positive(item(&field, 2), &inertia->z.z);
}

static bool read_sphere(const Field *object, Assets *assets, Shape *shape) {
    (void)assets;
    float radius = 0;
    if (!tac_read_positive(member(object, "radius"), &radius))
        return false;
    *shape = tac3_sphere(radius);
    return true;
}

static bool read_cylinder(const Field *object, Assets *assets, Shape *shape) {
    (void)assets;
    float radius = 0, height = 0;
    if (!tac_read_positive(member(object, "radius"), &radius) ||
        !tac_read_positive(member(object, "height"), &height))
        return false;
    *shape = tac3_cylinder(radius, height);
    return true;
}

static bool check_height_rows(const Field *rows) {
    size_t width = json_array_size(item(rows, 0).json);
    if (item_count(rows) < 2)
        return tac_field_expected(*rows, "an array of two rows or more");
    for (size_t z = 0; z < item_count(rows); z++) {
        Field row = item(rows, z);
        if (width < 2 || !json_is_array(row.json))
            return tac_field_expected(row, "an array of two heights or more");
        if (item_count(&row) != width)
            return tac_field_fail(
                row, "the rows are ragged: this has %zu heights, and the first has %zu",
                item_count(&row), width);
    }
    return true;
}

static bool read_heights(const Field *rows, float *heights) {
    for (size_t z = 0; z < item_count(rows); z++) {
        Field row = item(rows, z);
        for (size_t x = 0; x < item_count(&row); x++)
            if (!tac_read_float(item(&row, x), heights++))
                return false;
    }
    return true;
}

static bool read_heightfield(const Field *object, Assets *assets, Shape *shape) {
    Field rows = member(object, "heights");
    size_t width = json_array_size(item(&rows, 0).json), depth = item_count(&rows);
    tac3_heightfield_desc desc = {
        .width = (int)width, .depth = (int)depth, .allocator = assets->allocator};
    if (!check_height_rows(&rows) ||
        !tac_read_positive(member(object, "cell_size"), &desc.cell_size))
        return false;
    float *heights = calloc(width * depth, sizeof *heights);
    if (!heights)
        return tac_field_out_of_memory(rows);
    bool good = read_heights(&rows, heights);
    if (good) {
        tac_error cause = {0};
        desc.heights = heights;
        *shape = tac3_heightfield(&desc, &cause);
        good = check_built(*object, shape, &cause);
    }
    free(heights);
    return good;
}

static bool read_triangle(Field triangle, size_t vertex_count, uint32_t indices[3]) {
    if (item_count(&triangle) != 3)
        return tac_field_expected(triangle, "an array of 3 indices");
    for (size_t k = 0; k < 3; k++) {
        int index = 0;
        if (!tac_read_index(item(&triangle, k), vertex_count, "vertices", &index))
            return false;
        indices[k] = (uint32_t)index;
    }
    return true;
}

static bool read_triangles(Field list, tac3_mesh_desc desc, Shape *shape) {
    desc.triangle_count = item_count(&list);
    uint32_t *indices = calloc(3 * desc.triangle_count + 1, sizeof *indices);
    if (!indices)
        return tac_field_out_of_memory(list);
    bool good = tac_read_array(list);
    for (size_t i = 0; good && i < desc.triangle_count; i++)
        good = read_triangle(item(&list, i), desc.vertex_count, &indices[3 * i]);
    if (good) {
        tac_error cause = {0};
        desc.indices = indices;
        *shape = tac3_mesh(&desc, &cause);
        good = check_built(list, shape, &cause);
    }
    free(indices);
    return good;
}

static bool read_mesh(const Field *object, Assets *assets, Shape *shape) {
    Field file = member(object, "file"), list = member(object, "vertices");
    Field triangles = member(object, "triangles");
    if (file.json ? list.json || triangles.json : !list.json || !triangles.json)
        return tac_field_fail(*object, "needs \"file\", or \"vertices\" and \"triangles\"%s",
                              file.json ? ", not both" : "");
    if (file.json)
        return tac_shared_mesh(assets, file, shape);
    Vec *vertices = read_points(list, 1);
    tac3_mesh_desc desc = {vertices, item_count(&list), .allocator = assets->allocator};
    bool good = vertices && read_triangles(triangles, desc, shape);
    free(vertices);
    return good;
}

static bool read_voxels(const Field *object, Assets *assets, Shape *shape) {
    Field slices = member(object, "slices");
    size_t depth = item_count(&slices);
    RowsSize size = {0};
    float cell_size = 1;
    if (depth == 0)
        return tac_field_expected(slices, "an array of one slice or more");
    if (!tac_read_positive(member(object, "cell_size"), &cell_size))
        return false;
    for (size_t z = 0; z < depth; z++)
        if (!tac_check_rows(item(&slices, z), "voxel", &size))
            return false;
    uint8_t *cells = calloc(depth, size.width * size.height);
    if (!cells)
        return tac_field_out_of_memory(slices);
    for (size_t z = 0; z < depth; z++)
        tac_copy_rows(item(&slices, z), size, cells + z * size.width * size.height);
    tac_error cause = {0};
    tac3_voxels_desc desc = {(int)size.width, (int)size.height, (int)depth,
                             cells,           cell_size,        assets->allocator};
    *shape = tac3_voxels(&desc, &cause);
    free(cells);
    return check_built(*object, shape, &cause);
}

const char *const other_kinds[] = {"circle", "mask", "polygon", "chain", NULL};

const ShapeKind own_kinds[MOST_OWN_KINDS] = {
    {{"sphere", WORDS("radius"), NULL}, read_sphere},
    {{"cylinder", WORDS("radius", "height"), NULL}, read_cylinder},
    {{"heightfield", WORDS("heights"), WORDS("cell_size")}, read_heightfield},
    {{"mesh", NULL, WORDS("file", "vertices", "triangles")}, read_mesh},
    {{"voxels", WORDS("slices"), WORDS("cell_size")}, read_voxels},
};
