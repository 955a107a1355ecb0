// The 3D part of geometry/rounded_box_lanes.h, which includes it. Shapes with a radius are settled
// by nearly the nearest points of their cores, and boxes by their separating axes.
#ifndef TACTUS_GEOMETRY_3D_BOX_GAP_LANES_H
#define TACTUS_GEOMETRY_3D_BOX_GAP_LANES_H

// How often each box's point is moved to be nearest to the other's.
enum { APPROACHES = 2 };

// An axis across edges that are this near to parallel adds less than SURE_GAP to those of the
// faces.
#define LEAST_SINE 1e-6f

// Two boxes in each other's frames.
typedef struct {
    Bases b_in_a;
    Vecs offset_in_a, offset_in_b; // from the centre of `a` to that of `b`
} Relation;

ALWAYS_INLINE Relation relation_of(const RoundedBoxes *a, const RoundedBoxes *b, Vecs offset) {
    Relation relation;
    for (int k = 0; k < DIM; k++)
        relation.b_in_a.axis[k] = v_to_local(&a->basis, b->basis.axis[k]);
    relation.offset_in_a = v_to_local(&a->basis, offset);
    relation.offset_in_b = v_to_local(&b->basis, offset);
    return relation;
}

// From a point of `a` to one of `b`.
ALWAYS_INLINE Vecs way_across(const RoundedBoxes *a, const RoundedBoxes *b, Vecs offset,
                              const Relation *relation) {
    Vecs in_a = v_clamp(relation->offset_in_a, a->half), in_b;
    for (int i = 0; i < APPROACHES; i++) {
        in_b = v_clamp(v_sub(v_to_local(&relation->b_in_a, in_a), relation->offset_in_b), b->half);
        in_a = v_clamp(v_add(v_to_world(&relation->b_in_a, in_b), relation->offset_in_a), a->half);
    }
    return v_sub(v_add(offset, v_to_world(&b->basis, in_b)), v_to_world(&a->basis, in_a));
}

ALWAYS_INLINE Floats reach_along(const RoundedBoxes *box, Vecs direction) {
    return v_dot(v_abs(v_to_local(&box->basis, direction)), box->half);
}

// The gap is no more than any way across, and no less than it is in that direction.
ALWAYS_INLINE Gaps gaps_along(const RoundedBoxes *a, const RoundedBoxes *b, Vecs offset, Vecs way) {
    Floats length = f_sqrt(f_add(v_dot(way, way), f_splat(LEAST_AXIS * LEAST_AXIS)));
    Floats reach = f_add(reach_along(a, way), reach_along(b, way));
    return (Gaps){f_div(f_sub(v_dot(offset, way), reach), length), length};
}

// The greatest gap along the axes across an edge of each box. These are left shorter than a unit,
// which takes a gap toward zero. `spread` is b_in_a without its signs.
ALWAYS_INLINE Floats gap_across_edges(Vecs a, Vecs b, const Relation *relation,
                                      const Bases *spread) {
    const Floats *offset = relation->offset_in_a.at;
    Floats most = f_splat(-INFINITY);
    for (int j = 0; j < DIM; j++) {
        const Floats *edge = relation->b_in_a.axis[j].at, *size = spread->axis[j].at;
        for (int i = 0; i < DIM; i++) {
            int u = (i + 1) % DIM, v = (i + 2) % DIM, s = (j + 1) % DIM, t = (j + 2) % DIM;
            Floats along = f_sub(f_mul(offset[v], edge[u]), f_mul(offset[u], edge[v]));
            Floats reach = f_add(
                f_mul_add(a.at[u], size[v], f_mul(a.at[v], size[u])),
                f_mul_add(b.at[s], spread->axis[t].at[i], f_mul(b.at[t], spread->axis[s].at[i])));
            Bools is_axis = f_greater(f_add(size[u], size[v]), f_splat(LEAST_SINE));
            most = f_select(is_axis, f_max(f_sub(f_abs(along), reach), most), most);
        }
    }
    return most;
}

// After Gottschalk, Lin and Manocha, "OBBTree" (1996). It is for shapes with no radius, which are
// never segments.
ALWAYS_INLINE Floats gap_along_axes(Vecs a, Vecs b, const Relation *relation) {
    Bases spread;
    for (int k = 0; k < DIM; k++)
        spread.axis[k] = v_abs(relation->b_in_a.axis[k]);
    Vecs past_a = v_sub(v_abs(relation->offset_in_a), v_add(a, v_to_world(&spread, b)));
    Vecs past_b = v_sub(v_abs(relation->offset_in_b), v_add(b, v_to_local(&spread, a)));
    Floats most = gap_across_edges(a, b, relation, &spread);
    for (int k = 0; k < DIM; k++)
        most = f_max(f_max(past_a.at[k], past_b.at[k]), most);
    return most;
}

ALWAYS_INLINE Gaps gaps_between(const RoundedBoxes *a, const RoundedBoxes *b, Vecs offset) {
    Relation relation = relation_of(a, b, offset);
    Bools are_sharp = f_at_most(f_add(a->radius, b->radius), f_zero());
    Floats gap = b_any(are_sharp) ? gap_along_axes(a->half, b->half, &relation) : f_zero();
    Gaps sharp = {gap, f_select(f_less(gap, f_zero()), gap, f_splat(INFINITY))};
    if (b_all(are_sharp))
        return sharp;
    Gaps round = gaps_along(a, b, offset, way_across(a, b, offset, &relation));
    return (Gaps){f_select(are_sharp, sharp.at_least, round.at_least),
                  f_select(are_sharp, sharp.at_most, round.at_most)};
}

#endif
