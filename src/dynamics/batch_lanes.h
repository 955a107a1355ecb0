// A batch of contacts, one in each lane, and how it reads and writes their bodies.
#ifndef TACTUS_DYNAMICS_BATCH_LANES_H
#define TACTUS_DYNAMICS_BATCH_LANES_H

#include "dynamics/stages.h"
#include DIM_HEADER(dynamics, friction_lanes.h)

typedef struct {
    Row row;
    Floats first_gap, gap;
    Floats speed;                         // at which it was closing before the step
    Floats top_speed;                     // the same, before any substep; only if bouncy
    Floats couplings[MAX_CONTACT_POINTS]; // with each point up to itself: see coupling()
} Point;

// Its points follow it.
typedef struct {
    uint32_t bodies[2][LANES];
    Vecs normal;
    Gives gives[2];
    Floats coefficient; // of friction
    Floats total;       // its points' impulses in the substeps so far
    Floats work;        // the energy that it has given its bodies
    Friction friction;
} Head;

ALWAYS_INLINE Point *points_of(Head *head) { return (Point *)(head + 1); }

ALWAYS_INLINE Floats coupling_of(Head *head, int a, int b) {
    return points_of(head)[a > b ? a : b].couplings[a > b ? b : a];
}

ALWAYS_INLINE Head *next_batch(Head *head, int point_count) {
    return (Head *)(points_of(head) + point_count);
}

ALWAYS_INLINE void gather_motions(const Head *head, const Rates *rates, Motions both[2]) {
    for (int side = 0; side < 2; side++) {
        const void *records[LANES];
        for (int lane = 0; lane < LANES; lane++)
            records[lane] = &rates[head->bodies[side][lane]];
        Floats fields[RATE_FLOATS];
        f_gather(records, 0, RATE_FLOATS, fields);
        both[side].linear = v_of(fields);
        for (int k = 0; k < SPIN_FLOATS; k++)
            both[side].angular.at[k] = fields[DIM + k];
    }
}

// Every thread reads the body that never moves, so none may write it.
ALWAYS_INLINE void scatter_velocities(const Head *head, const Solver *solver,
                                      const Motions both[2]) {
    Rates unwanted, *velocities = solver->velocities.at;
    uint32_t still = solver->body_count;
    for (int side = 0; side < 2; side++) {
        void *records[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            uint32_t body = head->bodies[side][lane];
            records[lane] = body == still ? &unwanted : &velocities[body];
        }
        Floats fields[RATE_FLOATS];
        for (int k = 0; k < RATE_FLOATS; k++)
            fields[k] = k < DIM                 ? both[side].linear.at[k]
                        : k < DIM + SPIN_FLOATS ? both[side].angular.at[k - DIM]
                                                : f_zero();
        f_scatter(records, 0, RATE_FLOATS, fields);
    }
}

// The manifolds of the batch that starts at `first`. Lanes past the last get `spare`.
ALWAYS_INLINE void find_manifolds(const Batches *batches, uint32_t first, Manifold *spare,
                                  void *manifolds[LANES]) {
    for (uint32_t lane = 0; lane < LANES; lane++)
        manifolds[lane] = first + lane < batches->count
                              ? batches->solver->links[batches->order[first + lane]].manifold
                              : spare;
}

// Where a member of a Manifold is among its floats.
#define FIELD(member) (offsetof(Manifold, member) / sizeof(float))

#endif
