// A convex shape, made ready to be tested against many upright boxes: the pieces of a mask, in that
// mask's frame. The answers are those of convex_separation(), by closed forms.
#ifndef TACTUS_GEOMETRY_2D_MASK_SILHOUETTE_H
#define TACTUS_GEOMETRY_2D_MASK_SILHOUETTE_H

#include "geometry/cells.h"

enum { MAX_SILHOUETTE_SIDES = 16 };

typedef struct {
    Dvec centre, half;
} Upright;

static inline Upright upright_between(Dvec low, Dvec high) {
    return (Upright){times(add(low, high), 0.5), times(subtract(high, low), 0.5)};
}

// In the frame of the mask whose pixels are the size of `cell`.
static inline Upright upright_of(Cells cells, Dvec cell) {
    Upright box;
    for (int k = 0; k < 2; k++) {
        box.centre.at[k] = (cells.low[k] + cells.high[k]) * 0.5 * cell.at[k];
        box.half.at[k] = cells_side(cells, k) * 0.5 * fabs(cell.at[k]);
    }
    return box;
}

static inline double upright_size(Upright box) {
    return greater(fabs(box.centre.at[0]) + box.half.at[0],
                   fabs(box.centre.at[1]) + box.half.at[1]);
}

// How far the box extends from its centre along a unit `direction`.
static inline double upright_reach(Upright box, Dvec direction) {
    return fabs(direction.at[0]) * box.half.at[0] + fabs(direction.at[1]) * box.half.at[1];
}

static inline Dvec way_to_box(Dvec point, Upright box) {
    Dvec way = subtract(box.centre, point);
    for (int k = 0; k < 2; k++)
        way.at[k] -= clamped(way.at[k], -box.half.at[k], box.half.at[k]);
    return way;
}

// An upright box around one that is upright in `frame`.
static inline Upright upright_around(Upright box, const Frame *frame) {
    Upright around = {.centre = point_to_world(frame, box.centre)};
    for (int k = 0; k < 2; k++)
        around.half.at[k] =
            upright_reach(box, (Dvec){{frame->axis[0].at[k], frame->axis[1].at[k]}});
    return around;
}

static inline Convex convex_of_upright(Upright box, const Frame *frame) {
    return convex_box(frame, subtract(box.centre, box.half), add(box.centre, box.half));
}

typedef struct {
    const Convex *general; // a hull that has no closed form here, or null
    Upright core;          // around it
    double radius, size;
    Dvec from, to; // of a circle or a capsule
    int side_count;
    Plane sides[MAX_SILHOUETTE_SIDES];
} Silhouette;

// It refers to `shape`.
#define trace_convex INTERNAL(trace_convex)
void trace_convex(Silhouette *silhouette, const Convex *shape);

// `box` is upright in `frame`.
static inline void trace_box(Silhouette *silhouette, Upright box, const Frame *frame) {
    silhouette->general = NULL;
    silhouette->core = upright_around(box, frame);
    silhouette->radius = 0;
    silhouette->size = upright_size(box);
    silhouette->side_count = 4;
    for (int k = 0; k < 2; k++) { // in the order of outline.h, so that ties go the same way
        double middle = dot(frame->axis[k], silhouette->core.centre);
        silhouette->sides[1 + k] = (Plane){frame->axis[k], box.half.at[k] + middle};
        silhouette->sides[3 - 3 * k] = (Plane){negated(frame->axis[k]), box.half.at[k] - middle};
    }
}

typedef struct {
    double depth; // positive only in a strict overlap
    Dvec normal;  // toward the box
} Sinking;

#define sinking_in INTERNAL(sinking_in)
Sinking sinking_in(const Silhouette *silhouette, Upright box);

// The same as a positive depth, sooner.
#define sinks_in INTERNAL(sinks_in)
bool sinks_in(const Silhouette *silhouette, Upright box);

// How far the box has to move along a unit `direction` to be clear for good. It is the least that
// will do, unless the shape is round or `general`.
#define way_clear_of INTERNAL(way_clear_of)
double way_clear_of(const Silhouette *silhouette, Upright box, Dvec direction);

#endif
