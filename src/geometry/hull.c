// The public hull builder: checks the points, has them wrapped, and packs the result in one block.
#include "geometry/hull_build.h"

#include <float.h>

// Keeps every count and size of a hull's parts within 32 bits.
#define MAX_HULL_POINTS ((size_t)1 << 24)

bool draft_reserve(const Cloud *cloud, Draft *draft, uint32_t faces, uint32_t face_vertices) {
    return ARRAY_RESERVE(cloud->memory, draft->planes, faces) &&
           ARRAY_RESERVE(cloud->memory, draft->face_ends, faces) &&
           ARRAY_RESERVE(cloud->memory, draft->face_vertices, face_vertices);
}

void draft_end_face(const Cloud *cloud, Draft *draft, Dvec normal) {
    Plane plane = {normalized(normal), -DBL_MAX};
    uint32_t first = draft->planes.count > 0 ? draft->face_ends.at[draft->planes.count - 1] : 0;
    for (uint32_t i = first; i < draft->face_vertices.count; i++) {
        Dvec vertex = point_of(cloud, draft->corners.at[draft->face_vertices.at[i]]);
        plane.offset = greater(plane.offset, dot(plane.normal, vertex));
    }
    ARRAY_PUSH(draft->planes, plane);
    ARRAY_PUSH(draft->face_ends, draft->face_vertices.count);
}

static void draft_free(Memory *memory, Draft *draft) {
    ARRAY_FREE(memory, draft->corners);
    ARRAY_FREE(memory, draft->planes);
    ARRAY_FREE(memory, draft->face_ends);
    ARRAY_FREE(memory, draft->face_vertices);
    ARRAY_FREE(memory, draft->edges);
}

static Aabb bounds_of_points(const Vec *points, uint32_t count) {
    Dvec low = widen(points[0]), high = low;
    for (uint32_t i = 1; i < count; i++) {
        Dvec point = widen(points[i]);
        for (int k = 0; k < DIM; k++) {
            low.at[k] = lesser(low.at[k], point.at[k]);
            high.at[k] = greater(high.at[k], point.at[k]);
        }
    }
    return (Aabb){narrow(low), narrow(high)};
}

// Whether no coordinate uses the last four bits that a float as large as `largest` has. Rounded
// numbers would, so these were meant just as they are.
static bool is_on_lattice(const Cloud *cloud, double largest) {
    int exponent;
    frexp(largest, &exponent);
    double cells_per_unit = ldexp(1, FLT_MANT_DIG - 4 - exponent);
    for (uint32_t i = 0; i < cloud->count; i++) {
        Dvec cell = times(point_of(cloud, i), cells_per_unit);
        for (int k = 0; k < DIM; k++)
            if (cell.at[k] != floor(cell.at[k]))
                return false;
    }
    return true;
}

// A few float roundings; but far from the origin, where those are coarse, a share of the size.
static double tolerance_of(const Cloud *cloud) {
    Aabb bounds = bounds_of_points(cloud->points, cloud->count);
    Dvec low = widen(bounds.min), high = widen(bounds.max);
    double largest = greater(magnitude(low), magnitude(high));
    if (is_on_lattice(cloud, largest))
        return 0;
    return lesser(8 * (double)FLT_EPSILON * largest, 5e-7 * length_of(subtract(high, low)));
}

// Takes the next `size` bytes of a block, and fills them from `source` unless that is null.
static void *carve(char **cursor, const void *source, size_t size) {
    char *part = *cursor;
    *cursor += size;
    return source ? memcpy(part, source, size) : part;
}

static Lists pack_face_vertices(char **cursor, const Draft *draft) {
    const uint32_t *starts = carve(cursor, NULL, sizeof *starts); // the first is 0
    carve(cursor, draft->face_ends.at, draft->face_ends.count * sizeof *starts);
    return (Lists){starts, carve(cursor, draft->face_vertices.at,
                                 draft->face_vertices.count * sizeof *starts)};
}

// A counting sort of the faces' lists, by vertex.
static Lists pack_vertex_faces(char **cursor, const Hull *hull) {
    Lists faces = hull->face_vertices;
    uint32_t total = faces.starts[hull->face_count];
    uint32_t *starts = carve(cursor, NULL, (hull->vertex_count + 1) * sizeof *starts);
    uint32_t *items = carve(cursor, NULL, total * sizeof *items);
    for (uint32_t i = 0; i < total; i++)
        starts[faces.items[i]]++;
    for (uint32_t vertex = 0; vertex < hull->vertex_count; vertex++)
        starts[vertex + 1] += starts[vertex];
    for (uint32_t face = hull->face_count; face-- > 0;)
        for (uint32_t i = faces.starts[face]; i < faces.starts[face + 1]; i++)
            items[--starts[faces.items[i]]] = face;
    return (Lists){starts, items};
}

static size_t row_floats(const Draft *draft) {
    if (DIM == 2 || draft->rank < DIM || draft->corners.count > MAX_KERNEL_VERTICES)
        return 0;
    return DIM * hull_row_length(draft->corners.count) +
           (DIM + 1) * hull_row_length(draft->planes.count);
}

static const float *pack_rows(char **cursor, const Hull *hull, size_t floats) {
    float *rows = carve(cursor, NULL, floats * sizeof *rows), *next = rows;
    for (int k = 0; k < DIM; k++)
        for (uint32_t i = 0; i < hull_row_length(hull->vertex_count); i++)
            *next++ = (float)widen(hull->vertices[min_u32(i, hull->vertex_count - 1)]).at[k];
    for (int k = 0; k <= DIM; k++) {
        for (uint32_t i = 0; i < hull_row_length(hull->face_count); i++) {
            const Plane *plane = &hull->planes[min_u32(i, hull->face_count - 1)];
            *next++ = (float)(k < DIM ? plane->normal.at[k] : plane->offset);
        }
    }
    return rows;
}

static Hull *pack(const Cloud *cloud, const Draft *draft, tac_error *error) {
    size_t corners = draft->corners.count, faces = draft->planes.count, edges = draft->edges.count;
    size_t numbers = faces + 1 + corners + 1 + 2 * (size_t)draft->face_vertices.count;
    size_t size = sizeof(Hull) + faces * sizeof(Plane) + (corners + 1) * sizeof(Vec) +
                  edges * sizeof(HullEdge) + numbers * sizeof(uint32_t) +
                  row_floats(draft) * sizeof(float);
    Hull *hull = geometry_create(TAC_SHAPE_HULL, size, cloud->memory->allocator, error);
    if (!hull)
        return NULL;
    hull->rank = draft->rank;
    hull->vertex_count = draft->corners.count;
    hull->face_count = draft->planes.count;
    hull->edge_count = draft->edges.count;

    char *cursor = (char *)(hull + 1);
    hull->planes = carve(&cursor, draft->planes.at, faces * sizeof(Plane));
    Vec *vertices = carve(&cursor, NULL, (corners + 1) * sizeof(Vec));
    for (size_t i = 0; i < corners; i++)
        vertices[i] = narrow(point_of(cloud, draft->corners.at[i]));
    vertices[corners] = vertices[0];
    hull->vertices = vertices;
    hull->edges = edges > 0 ? carve(&cursor, draft->edges.at, edges * sizeof(HullEdge)) : NULL;
    hull->face_vertices = pack_face_vertices(&cursor, draft);
    hull->vertex_faces = pack_vertex_faces(&cursor, hull);
    hull->rows = row_floats(draft) > 0 ? pack_rows(&cursor, hull, row_floats(draft)) : NULL;
    hull->geometry.bounds = bounds_of_points(vertices, hull->vertex_count);
    return hull;
}

static bool check_points(const Vec *points, size_t count, tac_error *error) {
    if (count == 0)
        return tac_fail(error, TAC_ERROR_ARGUMENT, "desc.count is 0, and a hull needs a point");
    if (count > MAX_HULL_POINTS)
        return tac_fail(error, TAC_ERROR_LIMIT, "desc.count is %zu, past the limit of %zu points",
                        count, MAX_HULL_POINTS);
    if (!check_pointer(points, "desc.points", error))
        return false;
    size_t bad = first_out_of_range(points, count * DIM) / DIM;
    if (bad == count)
        return true;
    char name[48];
    tac_format(name, sizeof name, "desc.points[%zu]", bad);
    return check_vec(points[bad], name, error);
}

static bool check_desc(const TAC(hull_desc) *desc, tac_error *error) {
    if (!check_pointer(desc, "desc", error) || !CHECK_RESERVED(desc, "desc", error) ||
        !check_points(desc->points, desc->count, error) ||
        !check_floats(&desc->radius, 1, "desc", ".radius", error) ||
        !tac_check_allocator(&desc->allocator, "desc.allocator", error))
        return false;
    return desc->radius >= 0 ||
           tac_fail(error, TAC_ERROR_ARGUMENT, "desc.radius is %g, and must not be negative",
                    (double)desc->radius);
}

Shape TAC(hull)(const TAC(hull_desc) *desc, tac_error *error) {
    if (!check_desc(desc, error))
        return (Shape){0};
    Memory memory = {.allocator = desc->allocator};
    Cloud cloud = {desc->points, (uint32_t)desc->count, .memory = &memory};
    cloud.tolerance = tolerance_of(&cloud);
    Draft draft = {0};
    Hull *hull = NULL;
    if (draft_hull(&cloud, &draft))
        hull = pack(&cloud, &draft, error);
    else
        tac_fail(error, TAC_ERROR_MEMORY, "out of memory");
    draft_free(&memory, &draft);
    return hull ? shape_of_geometry(&hull->geometry, 1, desc->radius) : (Shape){0};
}
