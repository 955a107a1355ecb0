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
    uint32_t offsets[2][LANES]; // of its bodies' Rates, in bytes
    Vecs normal;
    Gives gives[2];
    Floats coefficient; // of friction
    Floats total;       // its points' impulses in the substeps so far
    Floats work;        // the energy that it has given its bodies
    Friction friction;
} Head;

ALWAYS_INLINE uint32_t offset_of_body(uint32_t body) { return body * (uint32_t)sizeof(Rates); }

ALWAYS_INLINE uint32_t body_in(const Head *head, int side, size_t lane) {
    return head->offsets[side][lane] / (uint32_t)sizeof(Rates);
}

ALWAYS_INLINE Point *points_of(Head *head) { return (Point *)(head + 1); }

ALWAYS_INLINE Floats coupling_of(Head *head, int a, int b) {
    return points_of(head)[a > b ? a : b].couplings[a > b ? b : a];
}

ALWAYS_INLINE size_t batch_bytes(int point_count) {
    return sizeof(Head) + (size_t)point_count * sizeof(Point);
}

ALWAYS_INLINE Head *next_batch(Head *head, int point_count) {
    return (Head *)((char *)head + batch_bytes(point_count));
}

ALWAYS_INLINE void gather_motions(const Head *head, const Rates *rates, Motions both[2]) {
    for (int side = 0; side < 2; side++) {
        const void *records[LANES];
        for (int lane = 0; lane < LANES; lane++)
            records[lane] = (const char *)rates + head->offsets[side][lane];
        Floats fields[RATE_FLOATS];
        f_gather(records, 0, RATE_FLOATS, fields);
        both[side].linear = v_of(fields);
        for (int k = 0; k < SPIN_FLOATS; k++)
            both[side].angular.at[k] = fields[DIM + k];
    }
}

ALWAYS_INLINE void fields_of(const Motions *motions, Floats fields[RATE_FLOATS]) {
    for (int k = 0; k < RATE_FLOATS; k++)
        fields[k] = k < DIM                 ? motions->linear.at[k]
                    : k < DIM + SPIN_FLOATS ? motions->angular.at[k - DIM]
                                            : f_zero();
}

// Every thread reads the body that never moves, so none may write it. Few batches have it.
ALWAYS_INLINE void scatter_velocities(const Head *head, const Solver *solver,
                                      const Motions both[2]) {
    char *velocities = (char *)solver->velocities.at;
    uint32_t still = offset_of_body(solver->body_count);
    for (int side = 0; side < 2; side++) {
        const uint32_t *offsets = head->offsets[side];
        Rates unwanted;
        void *records[LANES];
        Floats fields[RATE_FLOATS];
        fields_of(&both[side], fields);
        if (b_all(i_less(i_load(offsets), i_splat(still)))) {
            for (int lane = 0; lane < LANES; lane++)
                records[lane] = velocities + offsets[lane];
            f_scatter(records, 0, RATE_FLOATS, fields);
        } else {
            for (int lane = 0; lane < LANES; lane++)
                records[lane] =
                    offsets[lane] == still ? (char *)&unwanted : velocities + offsets[lane];
            f_scatter(records, 0, RATE_FLOATS, fields);
        }
    }
}

// The links of the batch that starts at `first`. Lanes past the last get `spare`.
ALWAYS_INLINE void find_links(const Batches *batches, uint32_t first, const Link *spare,
                              const Link *links[LANES]) {
    const uint32_t *order = batches->order + first;
    uint32_t left = batches->count - first;
    for (uint32_t lane = 0; lane < LANES && left >= LANES; lane++)
        links[lane] = &batches->solver->links[order[lane]];
    for (uint32_t lane = 0; lane < LANES && left < LANES; lane++)
        links[lane] = lane < left ? &batches->solver->links[order[lane]] : spare;
}

ALWAYS_INLINE void find_manifolds(const Batches *batches, uint32_t first, Manifold *spare,
                                  void *manifolds[LANES]) {
    const Link unused = {spare}, *links[LANES];
    find_links(batches, first, &unused, links);
    for (uint32_t lane = 0; lane < LANES; lane++)
        manifolds[lane] = links[lane]->manifold;
}

// Where a member of a Manifold is among its floats.
#define FIELD(member) (offsetof(Manifold, member) / sizeof(float))

#endif
