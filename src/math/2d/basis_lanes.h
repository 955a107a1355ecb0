// The 2D part of math/vector_lanes.h, which includes it.
#ifndef TACTUS_MATH_2D_BASIS_LANES_H
#define TACTUS_MATH_2D_BASIS_LANES_H

ALWAYS_INLINE Vecs v_perpendicular(Vecs v) { return (Vecs){{f_negate(v.at[1]), v.at[0]}}; }

ALWAYS_INLINE Bases bases_of_unit(Rotations rotation) {
    Vecs x = v_of(rotation.at);
    return (Bases){{x, v_perpendicular(x)}};
}

// For a rotation of any length, or a zeroed one.
ALWAYS_INLINE Bases bases_of(Rotations rotation) {
    Vecs x = v_of(rotation.at);
    x.at[0] = f_select(f_greater(v_size(x), f_zero()), x.at[0], f_splat(1));
    x = v_normalized(x);
    return (Bases){{x, v_perpendicular(x)}};
}

// A rotation is the cosine of this share of its angle, at COSINE_AT, and after that, wrapping
// round, the sine along its axis.
#define ANGLE_SHARE 1.0f
enum { COSINE_AT = 0 };

// `b`, and then `a`.
ALWAYS_INLINE Rotations rotations_product(Rotations a, Rotations b) {
    Bases basis = bases_of_unit(a);
    Vecs x = v_to_world(&basis, v_of(b.at));
    return (Rotations){{x.at[0], x.at[1]}};
}

// The separating axes, besides its faces' normals, that a box has with an edge.
enum { CROSS_AXES = 1 };

ALWAYS_INLINE Vecs cross_axis(int which, Vecs edge) {
    (void)which;
    return v_perpendicular(edge);
}

#endif
