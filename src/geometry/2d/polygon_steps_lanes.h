// The steps of testing two polygons: separating axes, then clipping. A batch has a pair in each
// lane, and a lone pair a side in each. Both go by these, and so give the same bits.
#ifndef TACTUS_GEOMETRY_2D_POLYGON_STEPS_LANES_H
#define TACTUS_GEOMETRY_2D_POLYGON_STEPS_LANES_H

#include "geometry/batch_lanes.h"
#include "geometry/hull.h"

// In the world's directions, from the origin of the pair's first shape.
typedef struct {
    Vecs start, edge, normal;
} Sides;

ALWAYS_INLINE Sides select_sides(Bools which, const Sides *yes, const Sides *no) {
    return (Sides){v_select(which, yes->start, no->start), v_select(which, yes->edge, no->edge),
                   v_select(which, yes->normal, no->normal)};
}

// A box is this square, scaled and moved.
static const Vec unit_square[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};

// Side i runs from vertex i to the next.
typedef struct {
    const Vec *vertices;
    uint32_t last;
} Ring;

static inline Ring ring_of(const Shape *shape) {
    if (shape->kind == TAC_SHAPE_BOX)
        return (Ring){unit_square, 3};
    return (Ring){hull_of(shape)->vertices, hull_of(shape)->vertex_count - 1};
}

// Takes a ring's vertices to their places, and measures what it has placed.
typedef struct {
    Bases scaled;
    Vecs shift, shifted;
    Floats outward;
    Floats farthest, shortest; // of the vertices, and of the sides
} Placing;

enum { SHAPE_FLOATS = 8 }; // kind, radius, from, to and scale

ALWAYS_INLINE Placing start_placing(const Floats shape[SHAPE_FLOATS], const Poses *poses,
                                    Vecs origin, Bools *valid) {
    Bools box = i_less(f_bits(shape[0]), i_splat(TAC_SHAPE_HULL));
    Vecs from = v_of(shape + 2), size = v_sub(v_of(shape + 4), from);
    Vecs scale = v_select(box, size, v_of(shape + 6));
    Bases basis = bases_of(poses->rotation);
    Placing placing;
    *valid = b_and(*valid, b_and(f_at_most(f_abs(shape[1]), f_zero()), poses_are_tame(poses)));
    for (int k = 0; k < 2; k++) {
        *valid = b_and(*valid, size_is_tame(f_select(box, size.at[k], f_abs(shape[6 + k]))));
        placing.scaled.axis[k] = v_times(basis.axis[k], scale.at[k]);
    }
    placing.shift = v_select(box, from, v_zero());
    placing.shifted = v_add(origin, v_to_world(&basis, placing.shift));
    placing.outward = f_flip(f_splat(-1), f_mul(scale.at[0], scale.at[1]));
    placing.farthest = f_zero();
    placing.shortest = f_splat(INFINITY);
    return placing;
}

ALWAYS_INLINE Sides place_sides(Placing *placing, const Floats ends[4]) {
    // Subtracting before turning keeps the direction of a short side.
    Vecs edge = v_to_world(&placing->scaled, v_sub(v_of(ends + 2), v_of(ends)));
    Vecs start = v_to_world(&placing->scaled, v_of(ends));
    Floats length = v_length(edge);
    placing->farthest = f_max(placing->farthest, v_size(start));
    placing->shortest = f_min(placing->shortest, length);
    return (Sides){v_add(start, placing->shifted), edge,
                   v_times(v_perpendicular(edge), f_div(placing->outward, length))};
}

// Returns the size of the polygon's coordinates.
ALWAYS_INLINE Floats finish_placing(const Placing *placing, Bools *valid) {
    *valid = b_and(*valid, f_greater(placing->shortest, f_splat(SMALLEST_SIZE * SMALLEST_SIZE)));
    return f_add(placing->farthest, v_size(placing->shift));
}

// What the separating axes say.
typedef struct {
    Verdicts verdicts;
    Bools second; // whether the reference side is the second polygon's
    Floats gap, rounding;
} Ruling;

// `gaps` are how far each polygon's best side has the other in front of it.
ALWAYS_INLINE Ruling rule_on(const Floats gaps[2], Floats size, Bools valid) {
    Floats sure_gap = f_scale(size, SURE_GAP), rounding = f_scale(sure_gap, 0.05f);
    Bools second = f_greater(gaps[1], f_add(gaps[0], rounding));
    Floats gap = f_select(second, gaps[1], gaps[0]);
    valid = b_and(valid, size_is_tame(size));
    return (Ruling){{b_and(valid, f_greater(gap, sure_gap)),
                     b_and(valid, f_less(gap, f_negate(sure_gap))), b_splat(false)},
                    second,
                    gap,
                    rounding};
}

// The ends of the part of `incident` that lies over `reference`.
ALWAYS_INLINE void clip(const Sides *incident, const Sides *reference, Vecs points[2]) {
    Floats start = v_dot(v_sub(incident->start, reference->start), reference->edge);
    Floats inverse = f_div(f_splat(1), v_dot(incident->edge, reference->edge));
    Floats to_start = f_mul(f_negate(start), inverse);
    Floats to_end = f_mul(f_sub(v_dot(reference->edge, reference->edge), start), inverse);
    points[0] = v_advance(incident->start, incident->edge, f_clamp_unit(to_start));
    points[1] = v_advance(incident->start, incident->edge, f_clamp_unit(to_end));
}

ALWAYS_INLINE void find_points(const Sides *reference, const Sides *incident, const Ruling *ruling,
                               Contacts *found) {
    found->most_points = 2;
    found->normal =
        v_select(ruling->second, v_flip(reference->normal, f_splat(-1)), reference->normal);
    found->depth = f_negate(ruling->gap);
    clip(incident, reference, found->points);
    for (int k = 0; k < 2; k++) {
        Floats depth = v_dot(v_sub(reference->start, found->points[k]), reference->normal);
        found->has_point[k] = f_greater(depth, f_zero());
        found->depths[k] = f_min(depth, found->depth);
    }
}

// A point must be behind every side of the reference polygon: a deep one can be out of its back.
ALWAYS_INLINE Bools is_behind(Vecs point, const Sides *sides, const Ruling *ruling) {
    return f_less(v_dot(v_sub(point, sides->start), sides->normal), ruling->rounding);
}

ALWAYS_INLINE void store_points(const Batch *batch, const Job *jobs, Vecs origin, Contacts *found,
                                Verdicts *verdicts) {
    verdicts->overlapping =
        b_and(verdicts->overlapping, b_or(found->has_point[0], found->has_point[1]));
    for (int k = 0; k < 2; k++)
        found->points[k] = v_add(found->points[k], origin);
    store_contacts(batch, jobs, verdicts->overlapping, found);
}

#endif
