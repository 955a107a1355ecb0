// Overlap and contact for many pairs: sorted by their kinds of shape, and run a lane to a pair.
//
// A kernel works in floats, and so answers only where it is sure: not for a pair that nearly
// touches, is ill-conditioned, or holds a bad number. Those few go on to the checks and the double
// precision tests. A pair's answer therefore depends on nothing but the pair.
#ifndef TACTUS_GEOMETRY_BATCH_H
#define TACTUS_GEOMETRY_BATCH_H

#include "base/cpu.h"
#include "geometry/shape.h"

// Lists in `hits` the pairs that overlap, and returns how many, or 0 on an error. If `contacts` is
// not null, it gets an item for each pair.
#define test_pairs INTERNAL(test_pairs)
size_t test_pairs(tac_simd simd, const Pair *pairs, size_t count, uint32_t *hits, Contact *contacts,
                  tac_error *error);

#define check_pair INTERNAL(check_pair)
bool check_pair(const Pair *pair, tac_error *error);

// The rest is between test_pairs() and its kernels.

typedef enum {
    APART = 0,
    OVERLAPPING = 1,
    UNSURE = 2,
    NEEDS_POINTS = 3 // overlapping, with a normal and a depth, and one point or none
} Verdict;

typedef struct {
    const Pair *pairs;
    uint8_t *verdicts;
    Contact *contacts;    // null if only verdicts are wanted
    const float *margins; // null but in test_near_pairs()
} Batch;

enum { BATCH_CHUNK = 256 };

// For a solver: runs the closed-form kernels alone, on up to BATCH_CHUNK checked pairs. Shapes that
// are within their margin count as overlapping, by a depth that may be negative, and their points
// are midway between the surfaces.
#define test_near_pairs INTERNAL(test_near_pairs)
void test_near_pairs(tac_simd simd, const Batch *batch, size_t count);

// Twice a pair's place in the batch, plus one if the kernel takes its shapes the other way round.
// A kernel's first shape is the one of the later tac_shape_kind.
typedef uint32_t Job;

// Does as many jobs as its table's `width`.
typedef void PairKernel(const Batch *batch, const Job *jobs);

typedef struct {
    uint32_t width;
    PairKernel *balls, *capsules, *box_and_ball, *box_and_capsule, *boxes;
    PairKernel *boxes_alone; // for a batch of one pair; it reads no job
} ClosedFormKernels;

// For the contacts of boxes and of hulls that fits_polytope_kernel().
typedef struct {
    uint32_t width;
    PairKernel *polytopes;
    PairKernel *alone; // for one job, given MAX_LANES times: it spreads the pair over the lanes
} PolytopeKernels;

KERNELS_DECLARE(ClosedFormKernels, INTERNAL(closed_form_kernels));
KERNELS_DECLARE(PolytopeKernels, INTERNAL(polytope_kernels));

#endif
