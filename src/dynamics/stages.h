// Between the solver's schedule and its kernels.
#ifndef TACTUS_DYNAMICS_STAGES_H
#define TACTUS_DYNAMICS_STAGES_H

#include "dynamics/solver.h"

// Some batches of one run. A batch has a contact in each lane.
typedef struct {
    const Solver *solver;
    const uint32_t *order; // the links of the first batch, and on
    uint32_t count;        // of links
    int point_count;
    char *batches;
} Batches;

typedef enum {
    PREPARE,
    WARM_START,
    PUSH,  // solves the soft constraints
    RELAX, // solves them as hard ones that push nothing apart
    STORE,
    // The rest run only if some contact is bouncy.
    TALLY, // adds up the work that each contact has done
    AIM_BOUNCE,
    BOUNCE,
    REPORT_BLOWS,
    END_BOUNCE,
    CONTACT_STAGES
} ContactStage;

typedef enum { START_STEP, START_SUBSTEP, SHIFT, BODY_STAGES } BodyStage;

typedef struct {
    uint32_t width;
    size_t head_size, point_size; // of a batch
    void (*contacts[CONTACT_STAGES])(const Batches *batches);
    // These take whole groups of MAX_LANES floats of the bodies' Rates.
    void (*bodies[BODY_STAGES])(const Solver *solver, Slice floats);
} SolverKernels;

KERNELS_DECLARE(SolverKernels, INTERNAL(solver_kernels));

// The contacts that have no colour may share bodies, so they go one at a time.
static inline const SolverKernels *kernels_of_colour(const Solver *solver, int colour) {
    return KERNELS_FOR(INTERNAL(solver_kernels), colour < COLOURS ? solver->simd : TAC_SIMD_SCALAR);
}

static inline size_t batch_size(const SolverKernels *kernels, int point_count) {
    return kernels->head_size + (size_t)point_count * kernels->point_size;
}

// Fills in the solver's runs, and makes room for their batches.
#define schedule_links INTERNAL(schedule_links)
bool schedule_links(Solver *solver, uint32_t count);

// Hands the results of the pools among `count` links to their members.
#define share_out_pools INTERNAL(share_out_pools)
void share_out_pools(const Solver *solver, uint32_t count);

// Scales back the bounces of `count` links, from the velocities in `unpushed`, wherever they would
// give more energy than their contacts took.
#define keep_to_budgets INTERNAL(keep_to_budgets)
void keep_to_budgets(Solver *solver, uint32_t count);

#endif
