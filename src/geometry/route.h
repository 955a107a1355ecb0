// Which kernel of batch.h takes a pair, and what becomes of a pair that it leaves open.
#ifndef TACTUS_GEOMETRY_ROUTE_H
#define TACTUS_GEOMETRY_ROUTE_H

#include "geometry/batch.h"
#include "geometry/hull.h"

typedef enum {
    NO_KERNEL,
    BALLS,
    CAPSULES,
    BOX_AND_BALL,
    BOX_AND_CAPSULE,
    BOXES,
    POLYTOPES,
    ROUTE_COUNT
} Route;

static inline bool fits_polytope_kernel(const Shape *shape) {
    if (shape->kind == TAC_SHAPE_BOX)
        return true;
    return shape->radius == 0 && shape->geometry && shape->geometry->kind == TAC_SHAPE_HULL &&
           hull_of(shape)->rank == DIM && hull_of(shape)->vertex_count <= MAX_KERNEL_VERTICES;
}

static inline Route route_of(const Pair *pair, bool contacts) {
    static const uint8_t routes[8][8] = {
        [TAC_SHAPE_BALL] = {NO_KERNEL, BALLS, CAPSULES, BOX_AND_BALL},
        [TAC_SHAPE_CAPSULE] = {NO_KERNEL, CAPSULES, CAPSULES, BOX_AND_CAPSULE},
        [TAC_SHAPE_BOX] = {NO_KERNEL, BOX_AND_BALL, BOX_AND_CAPSULE, BOXES, POLYTOPES},
        [TAC_SHAPE_HULL] = {NO_KERNEL, NO_KERNEL, NO_KERNEL, POLYTOPES, POLYTOPES}};
    if (!pair->a || !pair->b || ((unsigned)pair->a->kind | (unsigned)pair->b->kind) >= 8)
        return NO_KERNEL;
    Route route = routes[pair->a->kind][pair->b->kind];
    if (route == POLYTOPES && !(fits_polytope_kernel(pair->a) && fits_polytope_kernel(pair->b)))
        return NO_KERNEL;
    // In 3D, GJK says yes or no sooner than trying the edges does.
    return route == POLYTOPES && DIM == 3 && !contacts ? NO_KERNEL : route;
}

static inline Job job_of(const Pair *pair, size_t place, Route route) {
    return (Job)(2 * place + (route != NO_KERNEL && pair->a->kind < pair->b->kind));
}

// For a route between NO_KERNEL and POLYTOPES.
static inline PairKernel *closed_form_kernel(const ClosedFormKernels *kernels, Route route) {
    PairKernel *const in_order[] = {kernels->balls, kernels->capsules, kernels->box_and_ball,
                                    kernels->box_and_capsule, kernels->boxes};
    return in_order[route - BALLS];
}

// Finishes what a kernel left open. It stays UNSURE only if the pair is bad. `contact` may be null.
#define settle_pair INTERNAL(settle_pair)
Verdict settle_pair(const Pair *pair, Verdict verdict, Contact *contact, tac_error *error);

#endif
