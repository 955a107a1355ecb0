#include "ears.h"

#include <math.h>
#include <stdlib.h>

// In radians. Once a face is turned and rounded, the sides of a spike may cross by this much.
#define SPIKE_ANGLE 1e-5

// The higher, the sooner a corner is clipped. A corner that is no ear goes only from a face that
// crosses itself, which has no right answer.
typedef enum { NO_EAR, EAR, SLIVER } Worth;

// A corner as seen along the face's normal, so that the face is counter-clockwise.
typedef struct Corner {
    double x, y;
    struct Corner *before, *after;
    Worth worth;
} Corner;

static double along(tac3_vec v, int axis) {
    return (double)(axis == 0 ? v.x : axis == 1 ? v.y : v.z);
}

// Twice the area of the face's shadow on the plane of two axes.
static double shadow(const tac3_vec *points, size_t count, int x, int y) {
    double area = 0, x0 = along(points[0], x), y0 = along(points[0], y);
    for (size_t i = 2; i < count; i++)
        area += (along(points[i - 1], x) - x0) * (along(points[i], y) - y0) -
                (along(points[i - 1], y) - y0) * (along(points[i], x) - x0);
    return area;
}

static void flatten(const tac3_vec *points, size_t count, Corner *ring) {
    int x = 0, y = 1;
    double largest = 0;
    for (int axis = 0; axis < 3; axis++) {
        double area = shadow(points, count, axis, (axis + 1) % 3);
        if (fabs(area) <= largest)
            continue;
        largest = fabs(area);
        x = area > 0 ? axis : (axis + 1) % 3;
        y = area > 0 ? (axis + 1) % 3 : axis;
    }
    for (size_t i = 0; i < count; i++)
        ring[i] = (Corner){along(points[i], x), along(points[i], y), &ring[(i + count - 1) % count],
                           &ring[(i + 1) % count], EAR};
}

// Positive if `c` is to the left of the line from `a` to `b`.
static double turn(const Corner *a, const Corner *b, const Corner *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static bool coincide(const Corner *a, const Corner *b) { return a->x == b->x && a->y == b->y; }

static bool is_convex(const Corner *ring, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (turn(ring[i].before, &ring[i], ring[i].after) < 0 ||
            turn(&ring[0], &ring[i], ring[i].after) < 0)
            return false;
    return true;
}

// Whether a side leaves `p`, which is at the corner `b` of a triangle, into that triangle.
static bool leads_in(const Corner *p, const Corner *a, const Corner *b, const Corner *c) {
    return (turn(a, b, p->before) > 0 && turn(b, c, p->before) > 0) ||
           (turn(a, b, p->after) > 0 && turn(b, c, p->after) > 0);
}

// A slit passes twice through one place, so a corner that is on one of the ear's own need not be in
// its way.
static bool is_in_the_way(const Corner *p, const Corner *a, const Corner *b, const Corner *c) {
    if (turn(c, a, p) < 0 || turn(a, b, p) < 0 || turn(b, c, p) < 0)
        return false;
    return coincide(p, b) ? leads_in(p, a, b, c) : !coincide(p, a) && !coincide(p, c);
}

// A corner on a straight side waits until it is on no such side, so that it ends up in a true
// triangle. A repeated corner, or the tip of a spike, would mislead the test of its neighbours.
static Worth worth_of(const Corner *b) {
    const Corner *a = b->before, *c = b->after;
    double area = turn(a, b, c);
    double fold = (a->x - b->x) * (c->x - b->x) + (a->y - b->y) * (c->y - b->y);
    if (fabs(area) <= SPIKE_ANGLE * fold)
        return SLIVER;
    if (area <= 0)
        return NO_EAR;
    for (const Corner *p = c->after; p != a; p = p->after)
        if (is_in_the_way(p, a, b, c))
            return NO_EAR;
    return EAR;
}

static Corner *best_from(Corner *first) {
    Corner *best = first;
    for (Corner *corner = first->after; corner != first; corner = corner->after)
        best = corner->worth > best->worth ? corner : best;
    return best;
}

static bool judge_all(const Source *source, Corner *first, size_t count) {
    if (!tac_source_spend(source, COST_CLIPPING, (uint64_t)count * count))
        return false;
    Corner *corner = first;
    do
        corner->worth = worth_of(corner);
    while ((corner = corner->after) != first);
    return true;
}

// Clipping an ear of a simple face changes only its neighbours. With slivers and slits it may free
// other corners too, so all are judged again before a face is taken to cross itself. Null if that
// is past the limit.
static Corner *choose(const Source *source, Corner *first, size_t count, bool *crosses_itself) {
    Corner *best = best_from(first);
    if (best->worth != NO_EAR || *crosses_itself)
        return best;
    if (!judge_all(source, first, count))
        return NULL;
    best = best_from(first);
    *crosses_itself = best->worth == NO_EAR;
    return best;
}

bool tac_clip_ears(const Source *source, const tac3_vec *corners, size_t count, TriangleSink *sink,
                   void *context) {
    Corner *ring = calloc(count, sizeof *ring);
    if (!ring)
        return tac_source_out_of_memory(source);
    flatten(corners, count, ring);
    Corner *next = &ring[1];
    bool convex = is_convex(ring, count), crosses_itself = false;
    bool good = convex || judge_all(source, next, count);
    for (size_t left = count; good && left >= 3; left--) {
        const Corner *ear = convex ? next : choose(source, next, left, &crosses_itself);
        if (!ear) {
            good = false;
            break;
        }
        Corner *a = ear->before, *c = next = ear->after;
        good = sink(corners[a - ring], corners[ear - ring], corners[c - ring], context);
        a->after = c;
        c->before = a;
        if (!convex && left > 3) {
            a->worth = worth_of(a);
            c->worth = worth_of(c);
        }
    }
    free(ring);
    return good;
}
