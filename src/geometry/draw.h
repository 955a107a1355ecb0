// Shapes as lines and flat faces, for the user's renderer.
#ifndef TACTUS_GEOMETRY_DRAW_H
#define TACTUS_GEOMETRY_DRAW_H

#include "geometry/concave.h"
#include "math/box.h"

typedef TAC(draw_desc) DrawDesc;
typedef TAC(style) Style;

typedef struct {
    DrawDesc desc;    // its region is never zeroed
    Style line, face; // of what is being drawn
} Pen;

// Checks the argument "desc".
#define make_pen INTERNAL(make_pen)
bool make_pen(const DrawDesc *desc, Pen *pen, tac_error *error);

static inline void set_style(Pen *pen, Style style) { pen->line = pen->face = style; }

static inline void draw_line(const Pen *pen, Dvec from, Dvec to) {
    if (pen->desc.line)
        pen->desc.line(narrow(from), narrow(to), &pen->line, pen->desc.context);
}

// The edges of a box.
#define draw_box_edges INTERNAL(draw_box_edges)
void draw_box_edges(const Pen *pen, const Frame *frame, Dvec low, Dvec high);

enum { FAN_CORNERS = 64 };

// A face, corner by corner. One with more corners than fit is drawn in slices.
typedef struct {
    const Pen *pen;
    size_t count;
    Vec corners[FAN_CORNERS];
} Fan;

#define fan_add INTERNAL(fan_add)
void fan_add(Fan *fan, Dvec corner);

#define fan_finish INTERNAL(fan_finish)
void fan_finish(Fan *fan);

// How many sides a whole circle needs: a multiple of four, and no more than `most`.
#define circle_sides INTERNAL(circle_sides)
int circle_sides(const Pen *pen, double radius, int most);

// The unit vector `radians` on from `x` toward `y`.
#define turned_toward INTERNAL(turned_toward)
Dvec turned_toward(Dvec x, Dvec y, double radians);

#define draw_shape INTERNAL(draw_shape)
void draw_shape(Pen *pen, const Placed *placed);

// Each dimension has its own. `piece` is one of those of `whole`.
#define draw_piece INTERNAL(draw_piece)
void draw_piece(const Pen *pen, const Placed *whole, const Piece *piece);

#endif
