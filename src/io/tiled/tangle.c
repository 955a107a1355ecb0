// The inside of an outline that crosses or touches itself, by the even-odd rule, as Tiled fills it.
//
// Level lines through every corner and crossing cut the plane into slabs. No two sides cross within
// a slab, so there they pair up from left to right, and each pair bounds a trapezoid. A pair that
// goes on into the next slab goes on with the same trapezoid.
#include "builder.h"

#include <math.h>
#include <stdlib.h>

typedef struct Side {
    Point top, bottom;
    double x;                   // in the middle of the slab at hand
    const struct Side *partner; // the right side of the trapezoid that is open on this one
    double open_from, open_to;
} Side;

typedef struct {
    Builder *builder;
    tac2_pose pose;
    Side *sides, **across; // all that are not level, and those that span the slab at hand
    size_t side_count;
} Tangle;

static double x_at(const Side *side, double y) {
    if (y == side->bottom.y)
        return side->bottom.x;
    return side->top.x +
           (side->bottom.x - side->top.x) * (y - side->top.y) / (side->bottom.y - side->top.y);
}

// Whether two sides cross, and at what height.
static bool cross(const Side *a, const Side *b, double *y) {
    double top = fmax(a->top.y, b->top.y), bottom = fmin(a->bottom.y, b->bottom.y);
    if (top >= bottom)
        return false;
    double above = x_at(a, top) - x_at(b, top), below = x_at(a, bottom) - x_at(b, bottom);
    if (above * below >= 0)
        return false;
    *y = top + (bottom - top) * above / (above - below);
    return true;
}

// Returns how many levels there are, and writes them unless `levels` is null.
static size_t find_levels(const Tangle *tangle, double *levels) {
    size_t count = 0;
    for (size_t i = 0; i < tangle->side_count; i++) {
        const Side *side = &tangle->sides[i];
        if (levels) {
            levels[count] = side->top.y;
            levels[count + 1] = side->bottom.y;
        }
        count += 2;
        for (size_t k = 0; k < i; k++)
            count += cross(side, &tangle->sides[k], levels ? &levels[count] : &(double){0});
    }
    return count;
}

static int by_value(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static int from_left(const void *a, const void *b) {
    const Side *first = *(Side *const *)a, *second = *(Side *const *)b;
    int order = by_value(&first->x, &second->x);
    return order != 0 ? order : (first > second) - (first < second);
}

// Adds the trapezoid that is open on `left`, unless rounding alone gives it an area.
static bool close_trapezoid(const Tangle *tangle, Side *left) {
    const Side *right = left->partner;
    left->partner = NULL;
    if (!right)
        return true;
    double top = left->open_from, bottom = left->open_to, size = 0;
    Point at[] = {{x_at(left, top), top},
                  {x_at(right, top), top},
                  {x_at(right, bottom), bottom},
                  {x_at(left, bottom), bottom}};
    tac2_vec corners[4];
    for (size_t i = 0; i < 4; i++) {
        corners[i] = vec_of(at[i]);
        size = fmax(size, fabs(at[i].x));
    }
    if (corners[0].y == corners[3].y || fmax(at[1].x - at[0].x, at[2].x - at[3].x) <= 1e-7 * size)
        return true;
    Builder *builder = tangle->builder;
    tac2_hull_desc desc = {corners, 4, .allocator = builder->desc->allocator};
    return tac_tiled_add_part(builder, tac2_hull(&desc, &builder->cause), tangle->pose);
}

static bool cross_slab(const Tangle *tangle, double top, double bottom) {
    size_t count = 0;
    for (size_t i = 0; i < tangle->side_count; i++) {
        Side *side = &tangle->sides[i];
        if (side->top.y <= top && side->bottom.y >= bottom) {
            side->x = x_at(side, (top + bottom) / 2);
            tangle->across[count++] = side;
        }
    }
    qsort(tangle->across, count, sizeof(Side *), from_left);
    for (size_t i = 0; i + 1 < count; i += 2) {
        Side *left = tangle->across[i];
        if (left->partner != tangle->across[i + 1] || left->open_to != top) {
            if (!close_trapezoid(tangle, left))
                return false;
            left->partner = tangle->across[i + 1];
            left->open_from = top;
        }
        left->open_to = bottom;
    }
    return true;
}

static bool sweep(const Tangle *tangle) {
    Builder *builder = tangle->builder;
    size_t sides = tangle->side_count;
    // Each side meets every other, and then every slab.
    for (size_t i = 0; i < sides; i++)
        if (!tac_tiled_spend(builder, i))
            return false;
    size_t count = find_levels(tangle, NULL);
    double *levels = tac_tiled_scratch(builder, count, sizeof *levels);
    if (!levels)
        return false;
    find_levels(tangle, levels);
    qsort(levels, count, sizeof *levels, by_value);
    bool good = true;
    for (size_t i = 1; good && i < count; i++)
        good = levels[i - 1] == levels[i] ||
               (tac_tiled_spend(builder, sides) && cross_slab(tangle, levels[i - 1], levels[i]));
    for (size_t i = 0; good && i < sides; i++)
        good = close_trapezoid(tangle, &tangle->sides[i]);
    free(levels);
    return good;
}

bool tac_tiled_add_tangle(Builder *builder, const tac2_vec *points, size_t count, tac2_pose pose) {
    Tangle tangle = {builder, pose, tac_tiled_scratch(builder, count, sizeof(Side)),
                     tac_tiled_scratch(builder, count, sizeof(Side *))};
    bool good = tangle.sides && tangle.across;
    for (size_t i = 0; good && i < count; i++) {
        tac2_vec next = points[(i + 1) % count];
        Point a = {(double)points[i].x, (double)points[i].y}, b = {(double)next.x, (double)next.y};
        if (a.y != b.y)
            tangle.sides[tangle.side_count++] = a.y < b.y ? (Side){a, b} : (Side){b, a};
    }
    good = good && sweep(&tangle);
    free(tangle.sides);
    free(tangle.across);
    return good;
}
