// What the closed forms share: loading their shapes, and judging what they find.
//
// Each kernel brackets the gap between the shapes: two points give a bound from above, and the
// plane across them a bound from below. Whatever rounding did on the way shows in the bracket.
#ifndef TACTUS_GEOMETRY_BRACKET_LANES_H
#define TACTUS_GEOMETRY_BRACKET_LANES_H

#include "geometry/batch_lanes.h"
#include "geometry/manifold.h"

// A solver does with depths that are this many times less sure.
#define NEAR_LEEWAY 50

// Past this ratio of sizes, the larger shape's roundings would rock the smaller on its points.
#define MOST_DISPARITY 4096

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
    Bools valid, disparate;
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
    // A ball's rotation goes unused, so it need only be in range.
    Floats pose_size =
        f_add(v_size(poses->position), sum_of_magnitudes(poses->rotation.at, ROTATION_FLOATS));
    Bools tame = kind == TAC_SHAPE_BALL ? f_less(pose_size, f_splat(TAC_MAX_COORDINATE))
                                        : poses_are_tame(poses);
    *valid = b_and(*valid, b_and(sound, tame));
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
    pairs->disparate = f_greater(size, f_scale(f_min(extent_a, extent_b), MOST_DISPARITY));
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
    Floats at_least, at_most;                // the gap, which is negative in an overlap
    Vecs normal, points[MAX_CONTACT_POINTS]; // the points are from the first shape's centre
    Floats depths[MAX_CONTACT_POINTS];
    Bools has_point[MAX_CONTACT_POINTS], needs_points;
    int most_points;
} Bracket;

ALWAYS_INLINE void start_bracket(Bracket *found, Floats gap, Vecs normal) {
    found->at_least = found->at_most = gap;
    found->normal = normal;
    found->needs_points = b_splat(false);
    found->most_points = 2;
    for (int i = 0; i < MAX_CONTACT_POINTS; i++) {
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
    if (batch->contacts && b_all(verdicts.apart)) {
        clear_contacts(batch, jobs);
    } else if (batch->contacts) {
        Floats doubt = f_abs(f_sub(found->at_most, found->at_least));
        verdicts.overlapping = b_and(verdicts.overlapping, f_less(doubt, pairs->sure_depth));
        verdicts.needs_points = found->needs_points;
        Contacts contacts;
        contacts.normal = basis ? v_to_world(basis, found->normal) : found->normal;
        contacts.depth = f_negate(found->at_most);
        contacts.most_points = found->most_points;
        for (int i = 0; i < found->most_points; i++) {
            Vecs point = basis ? v_to_world(basis, found->points[i]) : found->points[i];
            contacts.points[i] = v_add(pairs->origin, v_add(pairs->a.centre, point));
            contacts.depths[i] = found->depths[i];
            contacts.has_point[i] = found->has_point[i];
        }
        store_contacts(batch, jobs, verdicts.overlapping, &contacts);
    }
    store_verdicts(batch, jobs, verdicts);
}

// Answers for pairs whose centres are well over `reach` apart, if all are, and says whether it did.
// The earlier a lone pair takes this branch, the less a wrong guess at it costs. It rounds unlike
// the full test, so it must not judge a margin, which has no zone of doubt around it.
ALWAYS_INLINE bool store_if_far(const Batch *batch, const Job *jobs, const Pairs *pairs,
                                Floats reach) {
    Vecs apart = v_sub(pairs->b.centre, pairs->a.centre);
    if (pairs->near ||
        !b_all(f_greater(v_dot(apart, apart), f_square(f_add(reach, pairs->sure_gap)))))
        return false;
    if (batch->contacts)
        clear_contacts(batch, jobs);
    store_verdicts(batch, jobs, (Verdicts){pairs->valid, b_splat(false), b_splat(false)});
    return true;
}

// A point must be deeper than this to count.
ALWAYS_INLINE Floats least_depth(const Pairs *pairs) {
    return pairs->near ? f_negate(pairs->sure_gap) : f_zero();
}

// Narrows the range of t to where `middle + t * rate` is within `limit` of zero.
ALWAYS_INLINE void clip_to_slab(Floats middle, Floats rate, Floats limit, Floats *from,
                                Floats *to) {
    Floats inverse = f_div(f_splat(1), rate);
    Floats low = f_mul(f_sub(f_negate(limit), middle), inverse);
    Floats high = f_mul(f_sub(limit, middle), inverse);
    *from = f_max(f_min(low, high), *from);
    *to = f_min(f_max(low, high), *to);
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

#endif
