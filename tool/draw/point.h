// Points of either dimension. In 2D a point of the world has a z of 0.
#ifndef TACTUS_TOOL_POINT_H
#define TACTUS_TOOL_POINT_H

#include <math.h>
#include <stdbool.h>

typedef struct {
    double x, y, z;
} Point;

static inline Point plus(Point a, Point b) { return (Point){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline Point minus(Point a, Point b) { return (Point){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline Point scaled(Point p, double by) { return (Point){p.x * by, p.y * by, p.z * by}; }
static inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double length_of(Point p) { return sqrt(dot(p, p)); }
static inline Point mixed(Point a, Point b, double t) { return plus(a, scaled(minus(b, a), t)); }
static inline double clamped(double x, double low, double high) { return fmin(fmax(x, low), high); }

static inline Point cross(Point a, Point b) {
    return (Point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// An upright box.
typedef struct {
    Point low, high;
} Extent;

static inline Extent no_extent(void) {
    return (Extent){{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
}

static inline bool is_empty(Extent box) { return box.low.x > box.high.x; }
static inline Point centre_of(Extent box) { return mixed(box.low, box.high, 0.5); }
static inline double size_of(Extent box) { return length_of(minus(box.high, box.low)); }

static inline void extend(Extent *box, Point p) {
    box->low = (Point){fmin(box->low.x, p.x), fmin(box->low.y, p.y), fmin(box->low.z, p.z)};
    box->high = (Point){fmax(box->high.x, p.x), fmax(box->high.y, p.y), fmax(box->high.z, p.z)};
}

enum { BOX_CORNERS = 8 };

static inline Point corner_of(Extent box, int number) {
    return (Point){(number & 1 ? box.high : box.low).x, (number & 2 ? box.high : box.low).y,
                   (number & 4 ? box.high : box.low).z};
}

#endif
