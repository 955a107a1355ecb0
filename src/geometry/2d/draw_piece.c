// A convex piece as a face and an outline, less what other pieces of its shape lie against.
#include "base/trig.h"
#include "geometry/2d/outline.h"
#include "geometry/draw.h"

enum { MOST_SIDES = 256 };

// A gap of less than this share of a piece's size is a seam: tiles' shapes are placed in floats.
#define SEAM_WIDTH 1e-5

// Finds the first stretch of a segment that is in some piece, as shares of its length.
typedef struct {
    PieceSearch search;
    Dvec start, along; // in the world
    double least;      // a stretch that ends by this share is too short to count
    double enter, leave;
} CoverSearch;

static void offer_cover(PieceSearch *search, const Piece *piece) {
    CoverSearch *cover = (CoverSearch *)search;
    const Convex *shape = &piece->convex;
    if (shape->radius > 0 || is_flat(shape))
        return;
    Dvec start = point_to_local(&shape->frame, cover->start);
    Dvec along = direction_to_local(&shape->frame, cover->along);
    double enter = 0, leave = 1;
    for (uint32_t i = 0; i < outline_count(shape); i++) {
        Dvec normal = outline_normal(shape, i);
        double height = dot(normal, subtract(start, outline_corner(shape, i)));
        double rate = dot(normal, along);
        if (rate < 0)
            enter = greater(enter, -height / rate);
        else if (rate > 0)
            leave = lesser(leave, -height / rate);
        else if (height > 0)
            return;
    }
    if (leave - enter > cover->least && enter < cover->enter) {
        search->limit = cover->enter = enter;
        cover->leave = leave;
    }
}

// Draws the stretches of a side that have nothing at `outward` from them.
static void draw_bare_stretches(const Pen *pen, const Placed *whole, Dvec from, Dvec to,
                                Dvec outward) {
    double seam = length_of(outward), length;
    while ((length = length_of(subtract(to, from))) > 4 * seam) {
        CoverSearch cover = {.start = add(from, outward), .along = subtract(to, from)};
        Dvec local = point_to_local(&whole->frame, cover.start);
        cover.search = (PieceSearch){local, local, direction_to_local(&whole->frame, cover.along),
                                     .limit = 1, .found = offer_cover};
        cover.least = greater(seam / length, 1e-9);
        cover.enter = cover.leave = 1;
        find_pieces(whole, &cover.search);
        if (cover.enter > 4 * cover.least)
            draw_line(pen, from, between(from, to, cover.enter));
        Dvec next = between(from, to, cover.leave);
        if (cover.leave == 1 || magnitude(subtract(next, from)) == 0)
            return;
        from = next;
    }
}

static double thickness_of(const Convex *shape) {
    return lesser(fabs(shape->to.at[0] - shape->from.at[0]),
                  fabs(shape->to.at[1] - shape->from.at[1]));
}

static Dvec corner_of(const Convex *shape, uint32_t i) {
    return point_to_world(&shape->frame, outline_corner(shape, i));
}

static void draw_sharp(const Pen *pen, const Placed *whole, const Convex *shape) {
    // The second term is for the rounding of doubles, far from the origin.
    double seam = SEAM_WIDTH * thickness_of(shape) + 1e-14 * magnitude(shape->frame.origin);
    if (whole->shape->kind == TAC_SHAPE_MASK) // whose boxes can be a million pixels thick
        seam = lesser(seam, 0.01 * magnitude(widen(whole->shape->scale)));
    Fan fan = {.pen = pen};
    for (uint32_t i = 0; i < outline_count(shape); i++)
        fan_add(&fan, corner_of(shape, i));
    fan_finish(&fan);
    for (uint32_t i = 0; i < outline_count(shape) && pen->desc.line; i++) {
        Dvec from = corner_of(shape, i), to = corner_of(shape, outline_next(shape, i));
        Dvec normal = direction_to_world(&shape->frame, outline_normal(shape, i));
        if (is_convex(whole->shape))
            draw_line(pen, from, to);
        else
            draw_bare_stretches(pen, whole, from, to, times(normal, seam));
    }
}

// Each corner is an arc from the normal of the side before it to that of the side after it.
static void draw_rounded(const Pen *pen, const Convex *shape) {
    uint32_t count = outline_count(shape);
    bool is_ball = magnitude(outline_normal(shape, 0)) == 0;
    double step = 2 * PI / circle_sides(pen, shape->radius, MOST_SIDES);
    Fan fan = {.pen = pen};
    Dvec first = {{0}}, last = {{0}};
    for (uint32_t i = 0; i < (is_ball ? 1 : count); i++) {
        Dvec in = is_ball ? along_axis(0, 1) : outline_normal(shape, outline_previous(shape, i));
        Dvec out = outline_normal(shape, i);
        double turn = is_ball ? 2 * PI : tac_arctangent(fabs(cross(in, out)), dot(in, out));
        int sides = (int)greater(ceil(turn / step - 1e-6), 1);
        for (int j = 0; j < sides + !is_ball; j++) {
            Dvec normal = turned_toward(in, perpendicular(in), turn * j / sides);
            Dvec point = point_to_world(&shape->frame,
                                        advance(outline_corner(shape, i), normal, shape->radius));
            if (i == 0 && j == 0)
                first = point;
            else
                draw_line(pen, last, point);
            fan_add(&fan, last = point);
        }
    }
    draw_line(pen, last, first);
    fan_finish(&fan);
}

void draw_piece(const Pen *pen, const Placed *whole, const Piece *piece) {
    const Convex *shape = &piece->convex;
    if (shape->radius > 0)
        draw_rounded(pen, shape);
    else if (is_flat(shape))
        draw_line(pen, corner_of(shape, 0), corner_of(shape, outline_next(shape, 0)));
    else
        draw_sharp(pen, whole, shape);
}
