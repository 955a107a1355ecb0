// Balls, capsules and boxes against each other, a lane to a pair.
#ifndef TACTUS_GEOMETRY_CLOSED_FORM_LANES_H
#define TACTUS_GEOMETRY_CLOSED_FORM_LANES_H

#include "geometry/bracket_lanes.h"
#include DIM_HEADER(geometry, box_points_lanes.h)

ALWAYS_INLINE void balls(const Batch *batch, const Job *jobs) {
    Pairs pairs;
    load_pairs(batch, jobs, TAC_SHAPE_BALL, TAC_SHAPE_BALL, &pairs);
    if (LANES == 1 && store_if_far(batch, jobs, &pairs, f_add(pairs.a.radius, pairs.b.radius)))
        return;
    Bracket found = between_cores(&pairs, v_zero(), pairs.b.centre);
    store_bracket(batch, jobs, &pairs, &found, NULL);
}

// Where, from -1 to 1 along `half`, a segment about the origin comes nearest to `point`.
ALWAYS_INLINE Floats nearest_along(Vecs half, Vecs point) {
    return f_clamp(f_div(v_dot(point, half), v_dot(half, half)), f_splat(-1), f_splat(1));
}

ALWAYS_INLINE void capsules(const Batch *batch, const Job *jobs) {
    Pairs pairs;
    load_pairs(batch, jobs, TAC_SHAPE_CAPSULE, TAC_SHAPE_CAPSULE, &pairs);
    Vecs a = v_to_world(&pairs.a.basis, pairs.a.half), b = v_to_world(&pairs.b.basis, pairs.b.half);
    Vecs offset = v_sub(pairs.b.centre, pairs.a.centre);
    // Seen along b, the second segment is a point. That stays accurate when they are near parallel.
    Floats both = v_dot(a, b), square_b = v_dot(b, b);
    Vecs a_across = v_sub(a, v_times(b, f_div(both, f_max(square_b, f_splat(1e-30f)))));
    Floats t = nearest_along(b, v_sub(v_times(a, nearest_along(a_across, offset)), offset));
    Vecs on_b = v_advance(offset, b, t), on_a = v_times(a, nearest_along(a, on_b));
    Bracket found = between_cores(&pairs, on_a, v_sub(on_b, on_a));
    Floats reach = f_add(f_abs(v_dot(a, found.normal)), f_abs(v_dot(b, found.normal)));
    reach = f_add(reach, f_add(pairs.a.radius, pairs.b.radius));
    found.at_least = f_min(f_sub(v_dot(offset, found.normal), reach), found.at_least);
    Floats if_parallel =
        f_scale(f_mul(v_dot(a, a), square_b), (float)(PARALLEL_COSINE * PARALLEL_COSINE));
    found.needs_points = f_greater(f_square(both), if_parallel);
    store_bracket(batch, jobs, &pairs, &found, NULL);
}

// The best separating axis so far, in the frame of the box that is the pair's first shape.
typedef struct {
    Floats gap;
    Vecs normal;
} Axes;

// The second shape, in that frame: its centre, and half of each of its edges.
typedef struct {
    Vecs centre, edges[DIM];
    int edge_count;
} Spans;

// `bias` keeps an earlier axis unless this one is better by that much.
ALWAYS_INLINE void keep_better(Axes *best, Vecs axis, Floats along, Floats reach, Floats bias) {
    Floats gap = f_sub(f_abs(along), reach);
    Bools better = f_greater(gap, f_add(best->gap, bias));
    best->gap = f_select(better, gap, best->gap);
    best->normal = v_select(better, v_flip(axis, along), best->normal);
}

ALWAYS_INLINE Floats joint_reach(Vecs half, const Spans *other, Vecs axis) {
    Floats reach = v_dot(v_abs(axis), half);
    for (int i = 0; i < other->edge_count; i++)
        reach = f_add(reach, f_abs(v_dot(other->edges[i], axis)));
    return reach;
}

ALWAYS_INLINE Axes try_box_faces(Vecs half, const Spans *other) {
    Axes best = {f_splat(-INFINITY), v_zero()};
    for (int k = 0; k < DIM; k++) {
        Floats reach = half.at[k];
        for (int i = 0; i < other->edge_count; i++)
            reach = f_add(reach, f_abs(other->edges[i].at[k]));
        keep_better(&best, v_along(k, f_splat(1)), other->centre.at[k], reach, f_zero());
    }
    return best;
}

ALWAYS_INLINE void try_across_edge(Axes *best, Vecs half, const Spans *other, Vecs direction,
                                   Floats bias) {
    for (int k = 0; k < CROSS_AXES; k++) {
        Vecs axis = cross_axis(k, direction);
        Floats length = v_length(axis);
        Bools usable = f_greater(length, f_splat(SMALLEST_SIZE * SMALLEST_SIZE));
        axis = v_times(axis, f_select(usable, f_div(f_splat(1), length), f_splat(NAN)));
        keep_better(best, axis, v_dot(other->centre, axis), joint_reach(half, other, axis), bias);
    }
}

ALWAYS_INLINE Vecs centre_in_box(const Pairs *pairs) {
    return v_to_local(&pairs->a.basis, v_sub(pairs->b.centre, pairs->a.centre));
}

// Where the second core reaches into the box, the way out is along the best axis.
ALWAYS_INLINE void use_axis_inside(Bracket *found, const Pairs *pairs, Axes best, Vecs point) {
    Bools inside = f_less(best.gap, f_zero());
    Floats gap = f_sub(best.gap, pairs->b.radius);
    found->at_least = f_select(inside, gap, found->at_least);
    found->at_most = f_select(inside, gap, found->at_most);
    found->normal = v_select(inside, best.normal, found->normal);
    found->points[0] = point;
    found->depths[0] = f_negate(found->at_most);
}

// The radii of the balls around a box and another shape, together.
ALWAYS_INLINE Floats reach_of_both(const Pairs *pairs) {
    return f_add(f_add(v_length(pairs->a.half), v_length(pairs->b.half)), pairs->b.radius);
}

ALWAYS_INLINE void box_and_ball(const Batch *batch, const Job *jobs) {
    Pairs pairs;
    load_pairs(batch, jobs, TAC_SHAPE_BOX, TAC_SHAPE_BALL, &pairs);
    Spans ball = {.centre = centre_in_box(&pairs)};
    Vecs on_box = v_clamp(ball.centre, pairs.a.half);
    Bracket found = between_cores(&pairs, on_box, v_sub(ball.centre, on_box));
    if (batch->contacts)
        use_axis_inside(&found, &pairs, try_box_faces(pairs.a.half, &ball), on_box);
    store_bracket(batch, jobs, &pairs, &found, &pairs.a.basis);
}

// Half the rate at which the squared distance to the box grows, at `t` along a segment.
ALWAYS_INLINE Floats slope_at(Vecs half, const Spans *segment, Floats t) {
    Vecs point = v_advance(segment->centre, segment->edges[0], t);
    return v_dot(v_sub(point, v_clamp(point, half)), segment->edges[0]);
}

// The slope rises, in straight pieces that bend where the segment crosses a face's plane. So its
// zero is between the last bend that is below zero and the first that is not.
ALWAYS_INLINE Floats nearest_to_box(Vecs half, const Spans *segment) {
    Floats low = f_splat(-1), high = f_splat(1);
    for (int k = 0; k < DIM; k++) {
        Floats inverse = f_div(f_splat(1), segment->edges[0].at[k]);
        for (int side = 0; side < 2; side++) {
            Floats face = side ? half.at[k] : f_negate(half.at[k]);
            Floats t = f_clamp(f_mul(f_sub(face, segment->centre.at[k]), inverse), f_splat(-1),
                               f_splat(1));
            Bools falling = f_less(slope_at(half, segment, t), f_zero());
            low = f_select(falling, f_max(t, low), low);
            high = f_select(falling, high, f_min(t, high));
        }
    }
    Floats below = slope_at(half, segment, low), above = slope_at(half, segment, high);
    Floats share = f_clamp_unit(f_div(below, f_min(f_sub(below, above), f_splat(-1e-30f))));
    return f_mul_add(f_sub(high, low), share, low);
}

// Where the normal is a face's, the points are at the ends of the part of the capsule over it.
ALWAYS_INLINE void clip_capsule(const Pairs *pairs, const Spans *segment, Bracket *found) {
    Vecs half = pairs->a.half, face, ends[2];
    Floats from = f_splat(-1), to = f_splat(1);
    Bools on_face = b_splat(false), has[2], fits = b_splat(true);
    for (int k = 0; k < DIM; k++) {
        Bools is_normal = f_greater(f_abs(found->normal.at[k]), f_splat((float)PARALLEL_COSINE));
        face.at[k] = f_select(is_normal, f_flip(f_splat(1), found->normal.at[k]), f_zero());
        clip_to_slab(segment->centre.at[k], segment->edges[0].at[k],
                     f_select(is_normal, f_splat(INFINITY), half.at[k]), &from, &to);
        on_face = b_or(on_face, is_normal);
    }
    if (!b_any(b_and(on_face, f_at_most(found->at_least, pairs->sure_gap))))
        return;
    Floats top = v_dot(v_abs(face), half), depths[2];
    for (int i = 0; i < 2; i++) {
        ends[i] = v_advance(segment->centre, segment->edges[0], i == 0 ? from : to);
        ends[i] = v_advance(ends[i], face, f_negate(pairs->b.radius));
        depths[i] = f_sub(top, v_dot(ends[i], face));
        has[i] =
            b_and(b_and(on_face, f_at_most(from, to)), f_greater(depths[i], least_depth(pairs)));
        // The box may be thin enough for a point to come out of its back.
        fits = b_and(fits, b_not(b_and(has[i], f_greater(depths[i], f_add(top, top)))));
    }
    Bools differ = f_greater(v_size(v_sub(ends[1], ends[0])), pairs->sure_depth);
    has[1] = b_and(has[1], b_or(differ, b_not(has[0])));
    Bools clipped = b_and(b_or(has[0], has[1]), fits);
    for (int i = 0; i < 2; i++) {
        Vecs point = pairs->near ? v_advance(ends[i], face, f_scale(depths[i], 0.5f)) : ends[i];
        Floats depth = pairs->near ? depths[i] : f_min(depths[i], f_negate(found->at_most));
        found->points[i] = v_select(clipped, point, found->points[i]);
        found->depths[i] = f_select(clipped, depth, found->depths[i]);
    }
    found->has_point[0] = b_or(has[0], b_not(clipped));
    found->has_point[1] = b_and(has[1], clipped);
    found->needs_points = b_or(b_not(fits), b_and(on_face, pairs->disparate));
}

ALWAYS_INLINE void box_and_capsule(const Batch *batch, const Job *jobs) {
    Pairs pairs;
    load_pairs(batch, jobs, TAC_SHAPE_BOX, TAC_SHAPE_CAPSULE, &pairs);
    if (LANES == 1 && store_if_far(batch, jobs, &pairs, reach_of_both(&pairs)))
        return;
    Vecs half = pairs.a.half;
    Vecs edge = v_to_local(&pairs.a.basis, v_to_world(&pairs.b.basis, pairs.b.half));
    Spans segment = {centre_in_box(&pairs), {edge}, 1};
    Vecs on_segment = v_advance(segment.centre, edge, nearest_to_box(half, &segment));
    Vecs on_box = v_clamp(on_segment, half);
    Bracket found = between_cores(&pairs, on_box, v_sub(on_segment, on_box));
    Floats reach = f_add(joint_reach(half, &segment, found.normal), pairs.b.radius);
    found.at_least = f_min(f_sub(v_dot(segment.centre, found.normal), reach), found.at_least);
    if (batch->contacts && !b_all(f_greater(found.at_least, pairs.sure_gap))) {
        Axes best = try_box_faces(half, &segment);
        try_across_edge(&best, half, &segment, edge, f_zero());
        use_axis_inside(&found, &pairs, best, on_box);
        clip_capsule(&pairs, &segment, &found);
    }
    store_bracket(batch, jobs, &pairs, &found, &pairs.a.basis);
}

// With `alone`, every lane has the same pair.
ALWAYS_INLINE void boxes(const Batch *batch, const Job *jobs, bool alone) {
    Pairs pairs;
    load_pairs(batch, jobs, TAC_SHAPE_BOX, TAC_SHAPE_BOX, &pairs);
    if (alone && store_if_far(batch, jobs, &pairs, reach_of_both(&pairs)))
        return;
    Vecs half = pairs.a.half, axes[DIM];
    Spans other = {.centre = centre_in_box(&pairs), .edge_count = DIM};
    for (int i = 0; i < DIM; i++) {
        axes[i] = v_to_local(&pairs.a.basis, pairs.b.basis.axis[i]);
        other.edges[i] = v_times(axes[i], pairs.b.half.at[i]);
    }
    Axes best = try_box_faces(half, &other);
    Floats own_gap = best.gap;
    for (int i = 0; i < DIM; i++) {
        Floats reach = f_add(v_dot(v_abs(axes[i]), half), pairs.b.half.at[i]);
        keep_better(&best, axes[i], v_dot(other.centre, axes[i]), reach, f_zero());
    }
    // In 2D, the axis across an edge is a face's normal.
    if (DIM == 3 && b_any(f_at_most(best.gap, pairs.sure_gap))) {
        // A face wins a near tie, for its points.
        Floats bias = f_scale(f_min(pairs.sure_gap, pairs.sure_depth), 0.05f);
        for (int i = 0; i < DIM; i++)
            try_across_edge(&best, half, &other, axes[i], bias);
    }
    Bracket found;
    start_bracket(&found, best.gap, best.normal);
    found.most_points = MAX_CONTACT_POINTS;
    if (batch->contacts && b_any(f_at_most(best.gap, pairs.sure_gap)))
        find_box_points(&pairs, other.centre, axes, f_greater(best.gap, own_gap), &found);
    found.needs_points = b_or(found.needs_points, pairs.disparate);
    store_bracket(batch, jobs, &pairs, &found, &pairs.a.basis);
}

#endif
