// What drawing has in common in 2D and 3D.
#include "geometry/draw.h"

#include "base/trig.h"
#include "geometry/any_shape.h"

enum { USUAL_SIDES = 24, FEWEST_SIDES = 8, LONE_SHAPE_COLOUR = 0xE0C040 };

bool make_pen(const DrawDesc *desc, Pen *pen, tac_error *error) {
    const unsigned known = TAC_SHOW_SHAPES | TAC_SHOW_BOUNDS | TAC_SHOW_CONTACTS | TAC_SHOW_CELLS;
    if (!check_pointer(desc, "desc", error) || !CHECK_RESERVED(desc, "desc", error))
        return false;
    *pen = (Pen){.desc = *desc};
    if (all_zero(&desc->region, 2 * (size_t)DIM))
        pen->desc.region = aabb_of(endless_box());
    return (desc->line || desc->face ||
            tac_fail(error, TAC_ERROR_ARGUMENT, "desc.line and desc.face are both null")) &&
           (!(desc->show & ~known) || tac_fail(error, TAC_ERROR_ARGUMENT,
                                               "desc.show is %u, not tac_show bits", desc->show)) &&
           check_aabb(&desc->region, "desc.region", error) &&
           check_not_negative(desc->tolerance, "desc", ".tolerance", error) &&
           check_not_negative(desc->normal_length, "desc", ".normal_length", error);
}

void draw_box_edges(const Pen *pen, const Frame *frame, Dvec low, Dvec high) {
    for (int corner = 0; corner < 1 << DIM; corner++) {
        Dvec from;
        for (int k = 0; k < DIM; k++)
            from.at[k] = corner >> k & 1 ? high.at[k] : low.at[k];
        for (int k = 0; k < DIM; k++) {
            Dvec to = from;
            to.at[k] = high.at[k];
            if (!(corner >> k & 1))
                draw_line(pen, point_to_world(frame, from), point_to_world(frame, to));
        }
    }
}

void fan_finish(Fan *fan) {
    const DrawDesc *desc = &fan->pen->desc;
    if (desc->face && fan->count >= 3)
        desc->face(fan->corners, fan->count, &fan->pen->face, desc->context);
    fan->count = 0;
}

void fan_add(Fan *fan, Dvec corner) {
    Vec point = narrow(corner);
    if (fan->count > 0 &&
        magnitude(subtract(widen(point), widen(fan->corners[fan->count - 1]))) == 0)
        return;
    if (fan->count == FAN_CORNERS) {
        fan_finish(fan);
        fan->corners[1] = fan->corners[FAN_CORNERS - 1];
        fan->count = 2;
    }
    fan->corners[fan->count++] = point;
}

// A side of a circle of n strays by r (1 - cos(pi / n)), which is under r pi^2 / 2 n^2.
int circle_sides(const Pen *pen, double radius, int most) {
    if (pen->desc.tolerance == 0)
        return USUAL_SIDES;
    double sides = PI * sqrt(radius / (2 * fabs((double)pen->desc.tolerance)));
    return 4 * (int)ceil(clamped(sides, FEWEST_SIDES, most) / 4);
}

Dvec turned_toward(Dvec x, Dvec y, double radians) {
    double sine, cosine;
    tac_sine_cosine(radians, &sine, &cosine);
    return advance(times(x, cosine), y, sine);
}

typedef struct {
    PieceSearch search;
    const Pen *pen;
    const Placed *placed;
} Drawing;

static void found_piece(PieceSearch *search, const Piece *piece) {
    const Drawing *drawing = (Drawing *)search;
    draw_piece(drawing->pen, drawing->placed, piece);
}

void draw_shape(Pen *pen, const Placed *placed) {
    Box seen = box_of(shape_bounds(placed)), region = box_of(pen->desc.region);
    if (!boxes_overlap(&seen, &region))
        return;
    for (int k = 0; k < DIM; k++) {
        seen.min[k] = max_float(seen.min[k], region.min[k]);
        seen.max[k] = min_float(seen.max[k], region.max[k]);
    }
    pen->face.two_sided = !is_convex(placed->shape) && placed->shape->geometry->concave->is_surface;
    pen->line.two_sided = pen->face.two_sided;
    Frame upright = frame_at(zero_vector());
    Convex box = convex_box(&upright, widen(aabb_of(seen).min), widen(aabb_of(seen).max));
    Drawing drawing = {{.found = found_piece}, pen, placed};
    aim_search(&drawing.search, placed, &box, zero_vector());
    find_pieces(placed, &drawing.search);
}

tac_status TAC(shape_draw)(const Shape *shape, Pose pose, const DrawDesc *desc, tac_error *error) {
    Pen pen;
    if (!check_placement(shape, &pose, error) || !make_pen(desc, &pen, error))
        return TAC_ERROR_ARGUMENT;
    Placed placed = place(shape, pose);
    set_style(&pen, (Style){LONE_SHAPE_COLOUR, TAC_SHOW_SHAPES, .party.tag = ""});
    draw_shape(&pen, &placed);
    return TAC_OK;
}
