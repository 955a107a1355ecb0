// The 3D part of math/vector_lanes.h, which includes it.
#ifndef TACTUS_MATH_3D_BASIS_LANES_H
#define TACTUS_MATH_3D_BASIS_LANES_H

ALWAYS_INLINE Vecs v_cross(Vecs a, Vecs b) {
    Vecs product;
    for (int k = 0; k < 3; k++) {
        int u = (k + 1) % 3, v = (k + 2) % 3;
        product.at[k] = f_sub(f_mul(a.at[u], b.at[v]), f_mul(a.at[v], b.at[u]));
    }
    return product;
}

// `factor` is 2 over the quaternion's squared length.
ALWAYS_INLINE Bases bases_of_quaternion(Rotations q, Floats factor) {
    Vecs scaled = v_times(v_of(q.at), factor);
    Bases basis;
    for (int k = 0; k < 3; k++) {
        int u = (k + 1) % 3, v = (k + 2) % 3;
        Floats lost = f_mul_add(scaled.at[u], q.at[u], f_mul(scaled.at[v], q.at[v]));
        Floats shared = f_mul(scaled.at[u], q.at[v]), twist = f_mul(scaled.at[k], q.at[3]);
        basis.axis[k].at[k] = f_sub(f_splat(1), lost);
        basis.axis[u].at[v] = f_add(shared, twist);
        basis.axis[v].at[u] = f_sub(shared, twist);
    }
    return basis;
}

ALWAYS_INLINE Bases bases_of_unit(Rotations rotation) {
    return bases_of_quaternion(rotation, f_splat(2));
}

// For a rotation of any length, or a zeroed one.
ALWAYS_INLINE Bases bases_of(Rotations rotation) {
    Vecs vector = v_of(rotation.at);
    Floats square = f_mul_add(rotation.at[3], rotation.at[3], v_dot(vector, vector));
    return bases_of_quaternion(rotation, f_div(f_splat(2), f_max(square, f_splat(1e-30f))));
}

// A rotation is the cosine of this share of its angle, at COSINE_AT, and after that, wrapping
// round, the sine along its axis.
#define ANGLE_SHARE 0.5f
enum { COSINE_AT = 3 };

// `b`, and then `a`.
ALWAYS_INLINE Rotations rotations_product(Rotations a, Rotations b) {
    Vecs u = v_of(a.at), v = v_of(b.at);
    Vecs vector = v_advance(v_advance(v_cross(u, v), v, a.at[3]), u, b.at[3]);
    Floats scalar = f_sub(f_mul(a.at[3], b.at[3]), v_dot(u, v));
    return (Rotations){{vector.at[0], vector.at[1], vector.at[2], scalar}};
}

// The separating axes, besides its faces' normals, that a box has with an edge: the edge crossed
// with each of the box's own axes. Nothing is rounded, so they hold however near to parallel.
enum { CROSS_AXES = 3 };

ALWAYS_INLINE Vecs cross_axis(int which, Vecs edge) {
    int u = (which + 1) % 3, v = (which + 2) % 3;
    Vecs axis = v_along(u, f_negate(edge.at[v]));
    axis.at[v] = edge.at[u];
    return axis;
}

#endif
