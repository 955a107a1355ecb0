// The 2D part of geometry/rounded_box_lanes.h, which includes it.
#ifndef TACTUS_GEOMETRY_2D_BOX_GAP_LANES_H
#define TACTUS_GEOMETRY_2D_BOX_GAP_LANES_H

// How one box lies from another, without their radii.
typedef struct {
    Floats gap;    // along the other's axes, where it is most
    Floats square; // of the distance to its nearest corner
} View;

ALWAYS_INLINE Floats square_from_box(Vecs half, Vecs point) {
    Vecs beyond = v_sub(v_abs(point), half);
    for (int k = 0; k < DIM; k++)
        beyond.at[k] = f_max(beyond.at[k], f_zero());
    return v_dot(beyond, beyond);
}

// `offset` is between their centres, and may point either way.
ALWAYS_INLINE View view_from(const RoundedBoxes *own, const RoundedBoxes *other, Vecs offset) {
    Bases basis = {{own->basis.axis[0], v_perpendicular(own->basis.axis[0])}};
    Vecs centre = v_to_local(&basis, offset), axis = v_to_local(&basis, other->basis.axis[0]);
    Vecs x = v_times(axis, other->half.at[0]),
         y = v_times(v_perpendicular(axis), other->half.at[1]);
    Vecs gaps = v_sub(v_sub(v_abs(centre), own->half), v_add(v_abs(x), v_abs(y)));
    const Vecs diagonals[2] = {v_add(x, y), v_sub(x, y)};
    Floats squares[2];
    for (int i = 0; i < 2; i++)
        squares[i] = f_min(square_from_box(own->half, v_add(centre, diagonals[i])),
                           square_from_box(own->half, v_sub(centre, diagonals[i])));
    return (View){f_max(gaps.at[0], gaps.at[1]), f_min(squares[0], squares[1])};
}

// Boxes that no axis parts overlap by the least of those gaps. Others are nearest at a corner.
ALWAYS_INLINE Gaps gaps_between(const RoundedBoxes *a, const RoundedBoxes *b, Vecs offset) {
    View one = view_from(a, b, offset), other = view_from(b, a, offset);
    Floats gap = f_max(one.gap, other.gap), distance = f_sqrt(f_min(one.square, other.square));
    gap = f_select(f_less(gap, f_zero()), gap, distance);
    return (Gaps){gap, gap};
}

#endif
