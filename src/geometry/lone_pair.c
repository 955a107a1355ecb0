// Overlap and contact for one pair. It runs the batch's arithmetic, so the bits are the same.
#include "geometry/closed_form_lanes.h"
#include "geometry/route.h"

ALWAYS_INLINE PairKernel *kernel_for_one(Route route) {
    const ClosedFormKernels *scalar = KERNELS_FOR(INTERNAL(closed_form_kernels), TAC_SIMD_SCALAR);
    switch (route) {
    case POLYTOPES:
        return KERNELS_FOR(INTERNAL(polytope_kernels), best_simd())->alone;
    case BOXES:
        return KERNELS_FOR(INTERNAL(closed_form_kernels), best_simd())->boxes_alone;
    default:
        return closed_form_kernel(scalar, route);
    }
}

// `contact` may be null.
ALWAYS_INLINE Verdict judge_alone(const Pair *pair, Contact *contact, tac_error *error) {
    Route route = route_of(pair, contact != NULL);
    uint8_t verdict = UNSURE;
    Job jobs[MAX_LANES];
    for (int i = 0; i < MAX_LANES; i++)
        jobs[i] = job_of(pair, 0, route);
    if (route != NO_KERNEL)
        kernel_for_one(route)(&(Batch){pair, &verdict, contact}, jobs);
    return verdict < UNSURE ? verdict : settle_pair(pair, verdict, contact, error);
}

static inline bool is_ball(const Shape *shape) { return shape && shape->kind == TAC_SHAPE_BALL; }

// Two balls cost less than a call to their kernel would, so it is compiled in here, with one lane.
ALWAYS_INLINE Verdict judge_if_balls(const Pair *pair, Contact *contact) {
    uint8_t verdict = UNSURE;
    if (is_ball(pair->a) && is_ball(pair->b))
        balls(&(Batch){pair, &verdict, contact}, &(Job){0});
    return verdict;
}

bool TAC(overlap)(const Shape *a, Pose pose_a, const Shape *b, Pose pose_b, tac_error *error) {
    Verdict verdict = judge_if_balls(&(Pair){a, b, pose_a, pose_b}, NULL);
    if (verdict == UNSURE)
        verdict = judge_alone(&(Pair){a, b, pose_a, pose_b}, NULL, error);
    return verdict == OVERLAPPING;
}

NEVER_INLINE Contact contact_of(const Pair *pair, tac_error *error) {
    Contact contact;
    return judge_alone(pair, &contact, error) == UNSURE ? (Contact){0} : contact;
}

Contact TAC(collide)(const Shape *a, Pose pose_a, const Shape *b, Pose pose_b, tac_error *error) {
    Contact found;
    Verdict verdict = judge_if_balls(&(Pair){a, b, pose_a, pose_b}, &found);
    if (verdict >= UNSURE)
        return contact_of(&(Pair){a, b, pose_a, pose_b}, error);
    if (verdict == APART)
        return (Contact){0};
    // A copy of the whole would be in wide loads, which stall on the narrow stores that made it.
    return (Contact){
        found.normal, found.depth, 1, {{found.points[0].position, found.points[0].depth}}};
}
