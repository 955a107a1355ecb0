// The points where two boxes meet.
#ifndef TACTUS_GEOMETRY_2D_BOX_POINTS_LANES_H
#define TACTUS_GEOMETRY_2D_BOX_POINTS_LANES_H

#include "geometry/bracket_lanes.h"

// The side of a box that faces some way.
typedef struct {
    Vecs middle, half; // `half` is from the middle to one end
    Floats thickness;  // of the box behind it
} Side;

ALWAYS_INLINE Side facing_side(Vecs centre, const Vecs axes[2], Vecs half, Vecs direction) {
    Floats along_x = v_dot(axes[0], direction), along_y = v_dot(axes[1], direction);
    Bools faces_x = f_greater(f_abs(along_x), f_abs(along_y));
    Vecs x = v_times(axes[0], half.at[0]), y = v_times(axes[1], half.at[1]);
    Vecs outward = v_flip(v_select(faces_x, x, y), f_select(faces_x, along_x, along_y));
    return (Side){v_add(centre, outward), v_select(faces_x, y, x),
                  f_scale(f_select(faces_x, half.at[0], half.at[1]), 2)};
}

// Clips one box's side to that of the other, whose normal the contact has. All is in the frame of
// the first box, in which the second has this centre and these axes.
ALWAYS_INLINE void find_box_points(const Pairs *pairs, Vecs centre, const Vecs axes[2],
                                   Bools second_is_reference, Bracket *found) {
    const Vecs own_axes[2] = {v_along(0, f_splat(1)), v_along(1, f_splat(1))};
    Vecs backward = v_flip(found->normal, f_splat(-1));
    Side a = facing_side(v_zero(), own_axes, pairs->a.half, found->normal);
    Side b = facing_side(centre, axes, pairs->b.half, backward);
    Bools second = second_is_reference;
    Vecs middle = v_select(second, b.middle, a.middle), half = v_select(second, b.half, a.half);
    Vecs start = v_select(second, a.middle, b.middle), edge = v_select(second, a.half, b.half);
    Vecs outward = v_select(second, backward, found->normal);
    Floats offset = v_dot(v_sub(middle, start), half), limit = v_dot(half, half);
    Floats inverse = f_div(f_splat(1), v_dot(edge, half));
    // The reference may be thin enough for a point to come out of its back.
    Floats deepest = f_select(second, b.thickness, a.thickness);
    for (int i = 0; i < 2; i++) {
        Floats t = f_mul(i == 0 ? f_sub(offset, limit) : f_add(offset, limit), inverse);
        found->points[i] = v_advance(start, edge, f_clamp(t, f_splat(-1), f_splat(1)));
        Floats depth = v_dot(v_sub(middle, found->points[i]), outward);
        found->has_point[i] = b_and(f_greater(depth, f_zero()), f_less(depth, deepest));
        found->depths[i] = f_min(depth, f_negate(found->at_most));
        if (!pairs->near)
            continue;
        Bools sides_meet = f_less(f_abs(offset), f_add(limit, f_abs(v_dot(edge, half))));
        found->has_point[i] = b_and(sides_meet, f_less(f_negate(depth), pairs->sure_gap));
        found->points[i] = v_advance(found->points[i], outward, f_scale(depth, 0.5f));
    }
    found->needs_points = b_not(b_or(found->has_point[0], found->has_point[1]));
}

#endif
