// An object's shape, however it is turned, stretched or projected. Each becomes the simplest shape
// that it can.
#include "builder.h"

#include <math.h>
#include <stdlib.h>

enum { FEWEST_ARC_SIDES = 8, MOST_ARC_SIDES = 64 }; // for a quarter of an ellipse

static double length_of(Point p) { return sqrt(p.x * p.x + p.y * p.y); }

static bool nearly_same(double a, double b) { return fabs(a - b) <= 1e-6 * fmax(a, b); }

static bool keeps_right_angles(Affine a) {
    return fabs(a.u.x * a.v.x + a.u.y * a.v.y) <= 1e-6 * length_of(a.u) * length_of(a.v);
}

static bool same_vec(tac2_vec a, tac2_vec b) { return a.x == b.x && a.y == b.y; }

static tac2_pose pose_at(Point position) { return (tac2_pose){.position = vec_of(position)}; }

static bool add_hull(Builder *builder, const tac2_vec *points, size_t count, Point origin) {
    tac2_hull_desc desc = {points, count, .allocator = builder->desc->allocator};
    return tac_tiled_spend(builder, count) &&
           tac_tiled_add_part(builder, tac2_hull(&desc, &builder->cause), pose_at(origin));
}

// Adds nothing for what has no length.
static bool add_chain(Builder *builder, const tac2_vec *points, size_t count, tac2_pose pose) {
    bool loop = count > 3 && same_vec(points[0], points[count - 1]);
    tac2_chain_desc desc = {points, count - loop, loop, builder->desc->allocator};
    return count < 2 || tac_tiled_add_part(builder, tac2_chain(&desc, &builder->cause), pose);
}

// Tiled draws an outline with no area as a line, and fills one that crosses itself.
static bool add_polygon(Builder *builder, const tac2_vec *points, size_t count, tac2_pose pose) {
    tac2_polygon_desc desc = {points, count, builder->desc->allocator};
    size_t parts_before = builder->parts.count;
    if (count >= 3) {
        tac2_shape shape = tac2_polygon(&desc, &builder->cause);
        if (shape.kind != TAC_SHAPE_NONE || builder->cause.status != TAC_ERROR_ARGUMENT)
            return tac_tiled_add_part(builder, shape, pose);
        if (!tac_tiled_add_tangle(builder, points, count, pose))
            return false;
    }
    return builder->parts.count > parts_before || add_chain(builder, points, count, pose);
}

static bool add_outline(Builder *builder, const Point *given, size_t given_count, bool solid,
                        Affine place) {
    tac2_vec *points = tac_tiled_spend(builder, given_count)
                           ? tac_tiled_scratch(builder, given_count, sizeof *points)
                           : NULL;
    if (!points)
        return false;
    size_t count = 0;
    bool near = true;
    for (size_t i = 0; i < given_count; i++) {
        points[count] = vec_of(map_direction(place, given[i]));
        near = near && fabsf(points[count].x) <= TAC_MAX_COORDINATE &&
               fabsf(points[count].y) <= TAC_MAX_COORDINATE;
        count += count == 0 || !same_vec(points[count], points[count - 1]);
    }
    // A chain words the fault of a point that is too far.
    bool good =
        (solid && near ? add_polygon : add_chain)(builder, points, count, pose_at(place.origin));
    free(points);
    return good;
}

// `square` maps the square from (0, 0) to (1, 1) to the rectangle.
static bool add_rectangle(Builder *builder, Affine square) {
    Point diagonal = point_sum(square.u, square.v);
    if ((square.u.y == 0 && square.v.x == 0) || (square.u.x == 0 && square.v.y == 0)) {
        // Boxes that are flush in the map get the very same coordinate.
        Point a = square.origin, b = point_sum(a, diagonal);
        tac2_vec min = vec_of((Point){fmin(a.x, b.x), fmin(a.y, b.y)});
        tac2_vec max = vec_of((Point){fmax(a.x, b.x), fmax(a.y, b.y)});
        if (min.x < max.x && min.y < max.y)
            return tac_tiled_add_part(builder, tac2_box_between(min, max), (tac2_pose){0});
    }
    if (!keeps_right_angles(square)) {
        tac2_vec corners[] = {{0, 0}, vec_of(square.u), vec_of(diagonal), vec_of(square.v)};
        return add_hull(builder, corners, 4, square.origin);
    }
    Point size = {length_of(square.u), length_of(square.v)};
    tac2_vec along = vec_of(point_times(square.u, 1 / size.x));
    tac2_pose pose = {vec_of(map_point(square, (Point){0.5, 0.5})), {along.x, along.y}};
    return tac_tiled_add_part(builder, tac2_box(vec_of(size)), pose);
}

// `disc` maps the unit circle to an ellipse, which is swept by `reach` to either side of its
// centre.
static bool add_round(Builder *builder, Affine disc, Point reach) {
    const double quarter_turn = 1.57079632679489661923, deepest_cut = 0.05;
    double radius = fmax(length_of(disc.u), length_of(disc.v));
    bool swept = reach.x != 0 || reach.y != 0;
    if (keeps_right_angles(disc) && nearly_same(length_of(disc.u), length_of(disc.v))) {
        tac2_shape shape =
            swept ? tac2_capsule(vec_of(point_times(reach, -1)), vec_of(reach), (float)radius)
                  : tac2_circle((float)radius);
        return tac_tiled_add_part(builder, shape, pose_at(disc.origin));
    }
    // A side that spans the angle a cuts radius * a * a / 8 into the curve.
    double needed = ceil(quarter_turn * sqrt(radius / (8 * deepest_cut)));
    int sides = (int)fmin(fmax(needed, FEWEST_ARC_SIDES), MOST_ARC_SIDES);
    tac2_vec points[2 * 4 * MOST_ARC_SIDES];
    size_t count = 0;
    for (int i = 0; i < 4 * sides; i++) {
        tac2_rotation turn = tac2_rotation_of((float)(quarter_turn * i / sides));
        Point on_curve = map_direction(disc, (Point){(double)turn.c, (double)turn.s});
        points[count++] = vec_of(point_sum(on_curve, reach));
        if (swept)
            points[count++] = vec_of(point_sum(on_curve, point_times(reach, -1)));
    }
    return add_hull(builder, points, count, disc.origin);
}

// A rectangle, an ellipse or a capsule. One with no width or no height is drawn as a line.
static bool add_boxed(Builder *builder, const Object *object, Affine place) {
    const double thinnest = 1e-6; // far below what Tiled shows or saves of a pixel
    Point size = object->size, middle = point_times(size, 0.5);
    Affine square = compose(place, scaling(size, (Point){0, 0}));
    if (fmax(length_of(square.u), length_of(square.v)) < thinnest)
        return true;
    if (fmin(length_of(square.u), length_of(square.v)) < thinnest)
        return add_outline(builder, (Point[]){{0, 0}, size}, 2, false, place);
    if (object->form == TAC_TILED_RECTANGLE)
        return add_rectangle(builder, square);
    Point half = {fabs(middle.x), fabs(middle.y)}, radii = half;
    if (object->form == TAC_TILED_CAPSULE)
        radii.x = radii.y = fmin(half.x, half.y);
    Point reach = map_direction(place, (Point){half.x - radii.x, half.y - radii.y});
    return add_round(builder, compose(place, scaling(radii, middle)), reach);
}

bool tac_tiled_add_figure(Builder *builder, const Object *object, Affine place) {
    switch (object->form) {
    case TAC_TILED_RECTANGLE:
    case TAC_TILED_ELLIPSE:
    case TAC_TILED_CAPSULE:
        return add_boxed(builder, object, place);
    case TAC_TILED_POLYGON:
    case TAC_TILED_POLYLINE:
        return add_outline(builder, object->points, object->point_count,
                           object->form == TAC_TILED_POLYGON, place);
    default:
        return true;
    }
}

bool tac_tiled_add_tile_shapes(Builder *builder, const Tileset *tileset, const Tile *tile,
                               Affine from_image) {
    for (size_t i = 0; i < tile->shape_count; i++) {
        const Object *shape = &tile->shapes[i];
        Affine place = compose(from_image, tac_tiled_place_tile_shape(tileset, tile, shape));
        if (tac_tiled_spend(builder, 1) && tac_tiled_add_figure(builder, shape, place))
            continue;
        tac_error cause = builder->cause;
        return tac_file_fail(&builder->cause, cause.status, NULL,
                             "tileset " QUOTE ", tile %u, object %d: %s", tileset->name,
                             (unsigned)tile->id, shape->id, cause.message);
    }
    return true;
}
