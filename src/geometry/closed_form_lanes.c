#include "geometry/closed_form_lanes.h"

// The cheapest pairs cost about as much to find as to test, which is free if they come in a row.
static const Job in_a_row[MAX_LANES] = {0, 2, 4, 6, 8, 10, 12, 14};

ALWAYS_INLINE Batch batch_from(const Batch *batch, Job job) {
    return (Batch){batch->pairs + job / 2, batch->verdicts + job / 2,
                   batch->contacts ? batch->contacts + job / 2 : NULL};
}

static void balls_anywhere(const Batch *batch, const Job *jobs) {
    const Batch row = batch_from(batch, jobs[0]);
    if (!batch->margins && come_in_a_row(jobs, 2))
        balls(&row, in_a_row);
    else
        balls(batch, jobs);
}

static void boxes_anywhere(const Batch *batch, const Job *jobs) {
    const Batch row = batch_from(batch, jobs[0]);
    if (DIM == 2 && !batch->margins && come_in_a_row(jobs, 2))
        boxes(&row, in_a_row, false);
    else
        boxes(batch, jobs, false);
}

// The same pair in every lane is sooner done than in one, where each choice would be a branch.
static void boxes_alone(const Batch *batch, const Job *jobs) {
    static const Job all_the_first[LANES];
    (void)jobs;
    boxes(&(Batch){batch->pairs, batch->verdicts, batch->contacts}, all_the_first, true);
}

const ClosedFormKernels KERNELS_NAME(INTERNAL(closed_form_kernels)) = {
    LANES, balls_anywhere, capsules, box_and_ball, box_and_capsule, boxes_anywhere, boxes_alone};
