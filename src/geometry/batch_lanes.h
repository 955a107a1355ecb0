// How a kernel of batch.h loads its pairs into lanes, and stores its answers.
#ifndef TACTUS_GEOMETRY_BATCH_LANES_H
#define TACTUS_GEOMETRY_BATCH_LANES_H

#include "geometry/batch.h"
#include "math/vector_lanes.h"

// A kernel is sure of a gap larger than this share of the pair's coordinates, which is some tens of
// float roundings.
#define SURE_GAP 4e-6f

// It gives a contact only if it knows the depth to this share of the shapes' extents.
#define SURE_DEPTH 1e-5f

// Pairs outside these sizes could overflow or underflow the fourth powers that kernels make.
#define SMALLEST_SIZE 1e-6f
#define LARGEST_SIZE 1e7f

typedef struct {
    const void *shapes[2][LANES], *poses[2][LANES];
} Operands;

static inline const Shape *job_shape(const Batch *batch, Job job, uint32_t side) {
    const Pair *pair = &batch->pairs[job / 2];
    return *(const Shape *const *)((const char *)pair + ((job ^ side) & 1) * offsetof(Pair, b));
}

static inline const Pose *job_pose(const Batch *batch, Job job, uint32_t side) {
    const Pair *pair = &batch->pairs[job / 2];
    return (const void *)((const char *)pair + offsetof(Pair, pose_a) +
                          ((job ^ side) & 1) * sizeof(Pose));
}

// As job_shape() and job_pose(), with the offsets worked out in lanes.
ALWAYS_INLINE void find_operands(const Batch *batch, const Job *jobs, Operands *operands) {
    const char *pairs = (const char *)batch->pairs;
    Ints job = i_load(jobs), pair = i_mul(i_shift_right(job, 1), i_splat(sizeof(Pair)));
    for (uint32_t side = 0; side < 2; side++) {
        Ints second = i_sub(i_splat(0), i_and(i_add(job, i_splat(side)), i_splat(1)));
        uint32_t shapes[LANES], poses[LANES];
        i_store(shapes, i_add(pair, i_and(second, i_splat(offsetof(Pair, b)))));
        i_store(poses, i_add(pair, i_and(second, i_splat(sizeof(Pose)))));
        for (int lane = 0; lane < LANES; lane++) {
            operands->shapes[side][lane] = *(const Shape *const *)(pairs + shapes[lane]);
            operands->poses[side][lane] = pairs + offsetof(Pair, pose_a) + poses[lane];
        }
    }
}

// False for a NaN, and for a rotation whose square would not fit a float.
ALWAYS_INLINE Bools poses_are_tame(const Poses *poses) {
    Floats turn = sum_of_magnitudes(poses->rotation.at, ROTATION_FLOATS);
    Bools not_faint = b_or(f_greater(turn, f_splat(SMALLEST_SIZE)), f_at_most(turn, f_zero()));
    return b_and(b_and(not_faint, f_less(turn, f_splat(LARGEST_SIZE))),
                 f_less(v_size(poses->position), f_splat(TAC_MAX_COORDINATE)));
}

ALWAYS_INLINE Bools size_is_tame(Floats size) {
    return b_and(f_greater(size, f_splat(SMALLEST_SIZE)), f_less(size, f_splat(LARGEST_SIZE)));
}

// A lane is in at most one of `apart` and `overlapping`.
typedef struct {
    Bools apart, overlapping, needs_points;
} Verdicts;

// A Verdict in each lane.
ALWAYS_INLINE Ints codes_of(Verdicts verdicts) {
    Floats overlap = f_select(verdicts.needs_points, f_from_bits(i_splat(NEEDS_POINTS)),
                              f_from_bits(i_splat(OVERLAPPING)));
    Floats other = f_select(verdicts.apart, f_zero(), f_from_bits(i_splat(UNSURE)));
    return f_bits(f_select(verdicts.overlapping, overlap, other));
}

ALWAYS_INLINE void store_verdicts(const Batch *batch, const Job *jobs, Verdicts verdicts) {
    uint32_t codes[LANES];
    i_store(codes, codes_of(verdicts));
    uint8_t *all = batch->verdicts; // or each byte written might have changed it
    for (int lane = 0; lane < LANES; lane++)
        all[jobs[lane] / 2] = (uint8_t)codes[lane];
}

// In the world's frame. A point after the second is there only if all before it are.
typedef struct {
    int most_points; // a constant, and 2 at least
    Vecs normal;     // from the kernel's first shape toward its second
    Floats depth;
    Bools has_point[MAX_CONTACT_POINTS];
    Vecs points[MAX_CONTACT_POINTS];
    Floats depths[MAX_CONTACT_POINTS];
} Contacts;

ALWAYS_INLINE void clear_contacts(const Batch *batch, const Job *jobs) {
    static const Contact none; // copying this is quicker than what gcc does to zero one
    for (int lane = 0; lane < LANES; lane++)
        batch->contacts[jobs[lane] / 2] = none;
}

// Lanes that are not `overlapping` get zeros.
ALWAYS_INLINE void store_contacts(const Batch *batch, const Job *jobs, Bools overlapping,
                                  const Contacts *found) {
    enum { FLOATS = sizeof(Contact) / sizeof(float), FIRST_POINT = DIM + 2 };
    void *records[LANES];
    for (int lane = 0; lane < LANES; lane++)
        records[lane] = &batch->contacts[jobs[lane] / 2];
    Floats swapped = f_from_bits(i_shift_left(i_load(jobs), 31));
    Floats fields[FLOATS];
    for (int k = 0; k < FLOATS; k++)
        fields[k] = f_zero();
    Vecs normal = v_add(v_flip(found->normal, swapped), v_zero()); // no -0
    for (int k = 0; k <= DIM; k++)
        fields[k] = f_select(overlapping, k < DIM ? normal.at[k] : found->depth, f_zero());
    const Bools *has = found->has_point;
    for (int i = 0; i < found->most_points; i++) {
        Bools kept = b_and(overlapping, i == 0 ? b_or(has[0], has[1]) : b_and(has[0], has[i]));
        fields[DIM + 1] = f_select(kept, f_from_bits(i_splat((uint32_t)i + 1)), fields[DIM + 1]);
        for (int k = 0; k <= DIM; k++) {
            Floats field = k < DIM ? found->points[i].at[k] : found->depths[i];
            if (i == 0)
                field =
                    f_select(has[0], field, k < DIM ? found->points[1].at[k] : found->depths[1]);
            fields[FIRST_POINT + i * (DIM + 1) + k] = f_select(kept, field, f_zero());
        }
    }
    f_scatter(records, 0, FLOATS, fields);
}

#endif
