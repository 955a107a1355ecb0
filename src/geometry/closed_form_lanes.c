// Balls, capsules and boxes against each other, a lane to a pair.
//
// Each kernel brackets the gap between the shapes: two points give a bound from above, and the
// plane across them a bound from below. Whatever rounding did on the way shows in the bracket.
#include "geometry/batch_lanes.h"
#include "geometry/manifold.h"

// A solver does with depths that are this many times less sure.
#define NEAR_LEEWAY 50

// A box or a capsule, about its centre. A ball is a capsule of no length.
typedef struct {
    Vecs centre; // from the origin of the pair's first shape
    Vecs half;   // a box's half extents, or half of a capsule's axis, in its own frame
    Bases basis;
    Floats radius;
} Solids;

typedef struct {
    Solids a, b;
    Vecs origin;
    Bools valid;
    Floats sure_gap, sure_depth;
    bool near; // whether the batch has margins, which `sure_gap` then holds
} Pairs;

// Returns the size of the shape's coordinates.
ALWAYS_INLINE Floats load_solids(const void *const shapes[LANES], const Poses *poses,
                                 tac_shape_kind kind, Solids *solids, Bools *valid) {
    Floats fields[1 + 2 * DIM];
    int count = kind == TAC_SHAPE_BALL ? 4 : 1 + 2 * DIM;
    f_gather(shapes, offsetof(Shape, radius), count, fields);
    solids->radius = fields[0];
    solids->half = v_zero();
    Bools sound = f_greater(solids->radius, f_zero());
    if (kind != TAC_SHAPE_BALL) {
        Vecs from = v_of(fields + 1), to = v_of(fields + 1 + DIM);
        solids->half = v_times(v_sub(to, from), f_splat(0.5f));
        solids->basis = bases_of(poses->rotation);
        solids->centre =
            v_add(solids->centre, v_to_world(&solids->basis, v_add(from, solids->half)));
    }
    if (kind == TAC_SHAPE_BOX) {
        sound = f_at_most(f_abs(solids->radius), f_zero());
        for (int k = 0; k < DIM; k++)
            sound = b_and(sound, f_greater(solids->half.at[k], f_zero()));
    }
    *valid = b_and(*valid, b_and(sound, poses_are_tame(poses)));
    return sum_of_magnitudes(fields, count);
}

ALWAYS_INLINE void load_pairs(const Batch *batch, const Job *jobs, tac_shape_kind kind_a,
                              tac_shape_kind kind_b, Pairs *pairs) {
    Operands in;
    find_operands(batch, jobs, &in);
    Poses a = gather_poses(in.poses[0], 0), b = gather_poses(in.poses[1], 0);
    pairs->origin = a.position;
    pairs->a.centre = v_zero();
    pairs->b.centre = v_sub(b.position, a.position);
    pairs->valid = b_splat(true);
    Floats size = v_size(pairs->b.centre);
    size = f_add(size, load_solids(in.shapes[0], &a, kind_a, &pairs->a, &pairs->valid));
    size = f_add(size, load_solids(in.shapes[1], &b, kind_b, &pairs->b, &pairs->valid));
    pairs->valid = b_and(pairs->valid, size_is_tame(size));
    pairs->sure_gap = f_scale(size, SURE_GAP);
    Floats extent_a = f_add(v_size(pairs->a.half), pairs->a.radius);
    Floats extent_b = f_add(v_size(pairs->b.half), pairs->b.radius);
    pairs->sure_depth = f_scale(f_add(extent_a, extent_b), SURE_DEPTH);
    pairs->near = batch->margins != NULL;
    if (pairs->near) {
        float margins[LANES];
        for (int lane = 0; lane < LANES; lane++)
            margins[lane] = batch->margins[jobs[lane] / 2];
        pairs->sure_gap = f_load(margins);
        pairs->sure_depth = f_scale(pairs->sure_depth, NEAR_LEEWAY);
    }
}

// What a kernel finds. All but the gap is needed only for a contact.
typedef struct {
    Floats at_least, at_most; // the gap, which is negative in an overlap
    Vecs normal, points[2];   // the points are from the first shape's centre
    Floats depths[2];
    Bools has_point[2], needs_points;
} Bracket;

ALWAYS_INLINE void start_bracket(Bracket *found, Floats gap, Vecs normal) {
    found->at_least = found->at_most = gap;
    found->normal = normal;
    found->needs_points = b_splat(false);
    for (int i = 0; i < 2; i++) {
        found->points[i] = v_zero();
        found->depths[i] = f_negate(gap);
        found->has_point[i] = b_splat(false);
    }
}

// `basis` is the frame of the findings' vectors, or null if that is the world's.
ALWAYS_INLINE void store_bracket(const Batch *batch, const Job *jobs, const Pairs *pairs,
                                 const Bracket *found, const Bases *basis) {
    Verdicts verdicts = {b_and(pairs->valid, f_greater(found->at_least, pairs->sure_gap)),
                         b_and(pairs->valid, f_less(found->at_most, f_negate(pairs->sure_gap))),
                         b_splat(false)};
    if (pairs->near)
        verdicts.overlapping = b_and(pairs->valid, f_at_most(found->at_least, pairs->sure_gap));
    if (batch->contacts) {
        Floats doubt = f_abs(f_sub(found->at_most, found->at_least));
        verdicts.overlapping = b_and(verdicts.overlapping, f_less(doubt, pairs->sure_depth));
        verdicts.needs_points = found->needs_points;
        Contacts contacts;
        contacts.normal = basis ? v_to_world(basis, found->normal) : found->normal;
        contacts.depth = f_negate(found->at_most);
        for (int i = 0; i < 2; i++) {
            Vecs point = basis ? v_to_world(basis, found->points[i]) : found->points[i];
            contacts.points[i] = v_add(pairs->origin, v_add(pairs->a.centre, point));
            contacts.depths[i] = found->depths[i];
            contacts.has_point[i] = found->has_point[i];
        }
        store_contacts(batch, jobs, verdicts.overlapping, &contacts);
    }
    store_verdicts(batch, jobs, verdicts);
}

// For cores whose nearest points are `on_a` and `on_a + apart`. It takes them to be exact; a kernel
// that may have missed them lowers `at_least`. With no distance, that and the normal are NaN.
ALWAYS_INLINE Bracket between_cores(const Pairs *pairs, Vecs on_a, Vecs apart) {
    Floats radius_a = pairs->a.radius, radius_b = pairs->b.radius, distance = v_length(apart);
    Bracket found;
    start_bracket(&found, f_sub(distance, f_add(radius_a, radius_b)),
                  v_times(apart, f_div(f_splat(1), distance)));
    found.has_point[0] = b_splat(true);
    Bools has_direction = f_greater(distance, f_splat(SMALLEST_SIZE * SMALLEST_SIZE));
    found.at_least = f_select(has_direction, found.at_most, f_splat(NAN));
    // Halfway along the stretch of the line through both cores that is in both shapes.
    Floats near = f_max(f_negate(radius_a), f_sub(distance, radius_b));
    Floats far = f_min(radius_a, f_add(distance, radius_b));
    found.points[0] = v_advance(on_a, found.normal, f_scale(f_add(near, far), 0.5f));
    return found;
}

static void balls(const Batch *batch, const Job *jobs) {
    Pairs pairs;
    load_pairs(batch, jobs, TAC_SHAPE_BALL, TAC_SHAPE_BALL, &pairs);
    Bracket found = between_cores(&pairs, v_zero(), pairs.b.centre);
    store_bracket(batch, jobs, &pairs, &found, NULL);
}

// Where, from -1 to 1 along `half`, a segment about the origin comes nearest to `point`.
ALWAYS_INLINE Floats nearest_along(Vecs half, Vecs point) {
    return f_clamp(f_div(v_dot(point, half), v_dot(half, half)), f_splat(-1), f_splat(1));
}

static void capsules(const Batch *batch, const Job *jobs) {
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

static void box_and_ball(const Batch *batch, const Job *jobs) {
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

static void box_and_capsule(const Batch *batch, const Job *jobs) {
    Pairs pairs;
    load_pairs(batch, jobs, TAC_SHAPE_BOX, TAC_SHAPE_CAPSULE, &pairs);
    Vecs half = pairs.a.half;
    Vecs edge = v_to_local(&pairs.a.basis, v_to_world(&pairs.b.basis, pairs.b.half));
    Spans segment = {centre_in_box(&pairs), {edge}, 1};
    Vecs on_segment = v_advance(segment.centre, edge, nearest_to_box(half, &segment));
    Vecs on_box = v_clamp(on_segment, half);
    Bracket found = between_cores(&pairs, on_box, v_sub(on_segment, on_box));
    Floats reach = f_add(joint_reach(half, &segment, found.normal), pairs.b.radius);
    found.at_least = f_min(f_sub(v_dot(segment.centre, found.normal), reach), found.at_least);
    if (batch->contacts) {
        Axes best = try_box_faces(half, &segment);
        try_across_edge(&best, half, &segment, edge, f_zero());
        use_axis_inside(&found, &pairs, best, on_box);
        for (int k = 0; k < DIM; k++)
            found.needs_points =
                b_or(found.needs_points,
                     f_greater(f_abs(found.normal.at[k]), f_splat((float)PARALLEL_COSINE)));
    }
    store_bracket(batch, jobs, &pairs, &found, &pairs.a.basis);
}

// Gives find_box_points().
#include DIM_HEADER(geometry, box_points_lanes.h)

static void boxes(const Batch *batch, const Job *jobs) {
    Pairs pairs;
    load_pairs(batch, jobs, TAC_SHAPE_BOX, TAC_SHAPE_BOX, &pairs);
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
    if (batch->contacts)
        find_box_points(&pairs, other.centre, axes, f_greater(best.gap, own_gap), &found);
    store_bracket(batch, jobs, &pairs, &found, &pairs.a.basis);
}

const ClosedFormKernels KERNELS_NAME(INTERNAL(closed_form_kernels)) = {
    LANES, balls, capsules, box_and_ball, box_and_capsule, boxes};
