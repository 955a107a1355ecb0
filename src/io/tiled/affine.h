// Points and affine maps in double precision, so that a shape is rounded to floats only once.
#ifndef TACTUS_IO_TILED_AFFINE_H
#define TACTUS_IO_TILED_AFFINE_H

#include "tactus/2d/math.h"

typedef struct {
    double x, y;
} Point;

// Where the two unit vectors and the origin go.
typedef struct {
    Point u, v, origin;
} Affine;

static inline tac2_vec vec_of(Point p) { return (tac2_vec){(float)p.x, (float)p.y}; }

static inline Point point_sum(Point a, Point b) { return (Point){a.x + b.x, a.y + b.y}; }

static inline Point point_product(Point a, Point b) { return (Point){a.x * b.x, a.y * b.y}; }

static inline Point point_times(Point p, double factor) {
    return (Point){p.x * factor, p.y * factor};
}

static inline Point map_direction(Affine a, Point p) {
    return point_sum(point_times(a.u, p.x), point_times(a.v, p.y));
}

static inline Point map_point(Affine a, Point p) {
    return point_sum(map_direction(a, p), a.origin);
}

// `inner` is applied first.
static inline Affine compose(Affine outer, Affine inner) {
    return (Affine){map_direction(outer, inner.u), map_direction(outer, inner.v),
                    map_point(outer, inner.origin)};
}

static inline Affine scaling(Point factors, Point then_shift) {
    return (Affine){{factors.x, 0}, {0, factors.y}, then_shift};
}

static inline Affine translation(Point shift) { return scaling((Point){1, 1}, shift); }

#endif
