// A solid outline: its convex pieces as hulls, with one tree over those and one over its sides.
#include "geometry/2d/polygon_build.h"
#include "geometry/mesh.h"
#include "geometry/piecewise.h"

// Keeps every count of its parts within 32 bits.
#define MAX_POLYGON_POINTS ((size_t)1 << 24)

typedef struct {
    Geometry geometry;
    BoxTree piece_tree, side_tree;
    Hull *pieces;    // with only the vertices and planes that a 2D hull is read by
    uint32_t *parts; // for each piece, a side that it meets
    Vec *points;     // as given, and the first once more
} Polygon;

static const Polygon *polygon_of(const Placed *placed) {
    return (const Polygon *)placed->shape->geometry;
}

static void offer_piece(PieceSearch *search, uint32_t number, const void *context) {
    const Placed *placed = context;
    const Polygon *polygon = polygon_of(placed);
    Shape hull = {TAC_SHAPE_HULL, .scale = placed->shape->scale,
                  .geometry = &polygon->pieces[number].geometry};
    Piece piece = {convex_of(&(Placed){&hull, placed->frame}), polygon->parts[number]};
    search->found(search, &piece);
}

static void polygon_pieces(const Placed *placed, PieceSearch *search) {
    box_tree_search(&polygon_of(placed)->piece_tree, widen(placed->shape->scale), search,
                    offer_piece, placed);
}

typedef struct {
    PieceSearch search;
    uint32_t side;
} SideSearch;

static void keep_nearest_side(PieceSearch *search, uint32_t side, const void *context) {
    const Placed *placed = context;
    const Vec *ends = polygon_of(placed)->points + side;
    Dvec scale = widen(placed->shape->scale), from = times_each(widen(ends[0]), scale);
    Dvec along = subtract(times_each(widen(ends[1]), scale), from);
    if (magnitude(along) == 0)
        return;
    Dvec offset = subtract(search->low, from);
    double share = clamped(dot(offset, along) / dot(along, along), 0, 1);
    double distance = length_of(advance(offset, along, -share));
    if (distance < search->margin) {
        search->margin = distance;
        ((SideSearch *)search)->side = side;
    }
}

static void locate(const Placed *placed, Dvec point, Site *site) {
    Dvec local = point_to_local(&placed->frame, point);
    SideSearch nearest = {{local, local, .margin = (double)INFINITY, .limit = 1}, site->part};
    box_tree_search(&polygon_of(placed)->side_tree, widen(placed->shape->scale), &nearest.search,
                    keep_nearest_side, placed);
    site->part = nearest.side;
}

static void release(Geometry *geometry) {
    tac_release(&geometry->memory, ((Polygon *)geometry)->piece_tree.nodes);
    tac_release(&geometry->memory, ((Polygon *)geometry)->side_tree.nodes);
}

static const ConcaveTests polygon_tests = {.find_pieces = polygon_pieces,
                                           PIECEWISE_PAIR_TESTS,
                                           .raycast = piecewise_raycast,
                                           .contains = piecewise_contains,
                                           .locate = locate,
                                           .release = release};

static Box box_around(const Vec *points, uint32_t count) {
    Box box = empty_box();
    for (uint32_t i = 0; i < count; i++)
        box = box_union(box, box_of((Aabb){points[i], points[i]}));
    return box;
}

// `vertices` has room for one more than `count`.
static Hull hull_through(const Vec *points, const uint32_t *corners, uint32_t count, Vec *vertices,
                         Plane *planes) {
    for (uint32_t i = 0; i <= count; i++)
        vertices[i] = points[corners[i == count ? 0 : i]];
    for (uint32_t i = 0; i < count; i++) {
        Dvec from = widen(vertices[i]), to = widen(vertices[i + 1]);
        Dvec normal = normalized(perpendicular(subtract(from, to)));
        planes[i] = (Plane){normal, greater(dot(normal, from), dot(normal, to))};
    }
    return (Hull){{.kind = TAC_SHAPE_HULL, .bounds = aabb_of(box_around(vertices, count))},
                  .rank = 2,
                  .vertex_count = count,
                  .face_count = count,
                  .vertices = vertices,
                  .planes = planes};
}

// A polygon with no trees yet, or null.
static Polygon *pack(const Cutting *cutting) {
    size_t pieces = cutting->piece_ends.count, corners = cutting->corners.count;
    size_t points = cutting->point_count;
    uint64_t size = sizeof(Polygon) + (uint64_t)pieces * (sizeof(Hull) + sizeof(uint32_t)) +
                    (uint64_t)corners * sizeof(Plane) +
                    (uint64_t)(points + 1 + corners + pieces) * sizeof(Vec);
    Polygon *polygon = size < SIZE_MAX ? geometry_create(TAC_SHAPE_POLYGON, (size_t)size,
                                                         cutting->memory->allocator, NULL)
                                       : NULL;
    if (!polygon)
        return NULL;
    polygon->geometry.concave = &polygon_tests;
    polygon->pieces = (Hull *)(polygon + 1);
    Plane *planes = (Plane *)(polygon->pieces + pieces);
    polygon->parts = (uint32_t *)(planes + corners);
    polygon->points = memcpy(polygon->parts + pieces, cutting->points, points * sizeof(Vec));
    polygon->points[points] = polygon->points[0];
    Vec *vertices = polygon->points + points + 1;
    for (uint32_t i = 0, first = 0; i < pieces; first = cutting->piece_ends.at[i++]) {
        polygon->parts[i] = cutting->corners.at[first];
        polygon->pieces[i] =
            hull_through(cutting->points, cutting->corners.at + first,
                         cutting->piece_ends.at[i] - first, vertices + first + i, planes + first);
    }
    return polygon;
}

static bool build_trees(Polygon *polygon, const Cutting *cutting) {
    Memory *memory = &polygon->geometry.memory;
    uint32_t pieces = cutting->piece_ends.count, sides = cutting->point_count;
    Box *boxes = tac_allocate(memory, max_u32(pieces, sides) * sizeof(Box)), bounds = empty_box();
    if (!boxes)
        return false;
    for (uint32_t i = 0; i < pieces; i++) {
        boxes[i] = box_of(polygon->pieces[i].geometry.bounds);
        bounds = box_union(bounds, boxes[i]);
    }
    polygon->geometry.bounds = aabb_of(bounds);
    bool built = box_tree_build(&polygon->piece_tree, memory, boxes, pieces);
    for (uint32_t i = 0; i < sides; i++)
        boxes[i] = box_around(polygon->points + i, 2);
    built = built && box_tree_build(&polygon->side_tree, memory, boxes, sides);
    tac_release(memory, boxes);
    return built;
}

static Shape build_from_triangles(Cutting *cutting, tac_error *error) {
    Polygon *polygon = join_triangles(cutting) ? pack(cutting) : NULL;
    Shape shape = polygon ? shape_of_geometry(&polygon->geometry, 1, 0) : (Shape){0};
    if (!polygon || !build_trees(polygon, cutting)) {
        tac2_shape_release(&shape);
        tac_fail(error, TAC_ERROR_MEMORY, "out of memory");
    }
    return shape;
}

Shape tac2_polygon(const tac2_polygon_desc *desc, tac_error *error) {
    if (!check_pointer(desc, "desc", error) || !CHECK_RESERVED(desc, "desc", error))
        return (Shape){0};
    if (desc->count < 3) {
        tac_fail(error, TAC_ERROR_ARGUMENT,
                 "the outline has no area: it has %zu points, and needs at least 3", desc->count);
        return (Shape){0};
    }
    if (!check_list(desc->points, "desc.points", desc->count, "desc.count", 3, MAX_POLYGON_POINTS,
                    error) ||
        !check_vertices(desc->points, desc->count, "desc.points", error) ||
        !tac_check_allocator(&desc->allocator, "desc.allocator", error))
        return (Shape){0};
    Memory memory = {.allocator = desc->allocator};
    Cutting cutting = {&memory, desc->points, (uint32_t)desc->count};
    Shape shape = {0};
    if (cut_into_triangles(&cutting, error))
        shape = build_from_triangles(&cutting, error);
    ARRAY_FREE(&memory, cutting.vertices);
    ARRAY_FREE(&memory, cutting.triangles);
    ARRAY_FREE(&memory, cutting.links);
    ARRAY_FREE(&memory, cutting.corners);
    ARRAY_FREE(&memory, cutting.piece_ends);
    return shape;
}
