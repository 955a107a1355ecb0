#include "answer.h"

#include <float.h>
#include <math.h>

void print_rotation(Rotation rotation) { print_float(tac2_angle_of(rotation)); }

void print_spin(Spin spin) { print_float(spin); }

static bool check_plain_mask(Field field, const Shape *shape, Pose pose) {
    if (shape->kind != TAC_SHAPE_MASK)
        return tac_field_fail(field, "must be a mask for \"area\"");
    if (pose.rotation.s != 0 || pose.rotation.c < 0 || shape->scale.x < 0 || shape->scale.y < 0)
        return tac_field_fail(field, "must not be rotated or mirrored for \"area\"");
    return true;
}

// A decimal such as 0.3 is three cells of 0.1 only to within the roundings of both.
static bool count_cells(float from, float to, float cell_size, int *cells) {
    enum { BEYOND_ANY_MASK = 1 << 30 };
    double apart = ((double)to - (double)from) / (double)cell_size, whole = floor(apart + 0.5);
    double rounding = (double)FLT_EPSILON * (fabs((double)from) + fabs((double)to));
    *cells = fabs(whole) < BEYOND_ANY_MASK ? (int)whole : BEYOND_ANY_MASK;
    return fabs(apart - whole) <= fmin(rounding / (double)cell_size, 0.01);
}

bool TOOL(pair_area)(const Question *q) {
    Field b = member(q->query, "b");
    if (!check_plain_mask(member(q->query, "a"), &q->a, q->pose_a) ||
        !check_plain_mask(b, &q->b, q->pose_b))
        return false;
    Vec cell = q->a.scale, from = q->pose_a.position, to = q->pose_b.position;
    if (cell.x != q->b.scale.x || cell.y != q->b.scale.y)
        return tac_field_fail(b, "must have the cell size of \"a\" for \"area\"");
    int x = 0, y = 0;
    if (!count_cells(from.x, to.x, cell.x, &x) || !count_cells(from.y, to.y, cell.y, &y))
        return tac_field_fail(b, "must be a whole number of cells from \"a\" for \"area\"");
    tac_error error = {0};
    size_t cells = tac2_mask_area(&q->a, &q->b, x, y, &error);
    if (error.status != TAC_OK)
        return tac_field_pass_on(*q->query, &error);
    printf("{\"cells\": %zu}", cells);
    return true;
}
