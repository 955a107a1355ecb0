// The contact solver. It works on plain arrays, and knows nothing of worlds or shapes.
//
// A step is a few substeps, each with one pass of soft constraints and one that takes back the
// speed which those gave (Catto, "Solver2D", 2024, after Macklin et al., "Small Steps in Physics
// Simulation", 2019). Contacts are coloured so that no two of a colour share a body. A colour is
// then solved in any number of lanes and threads, with the same bits.
#ifndef TACTUS_DYNAMICS_SOLVER_H
#define TACTUS_DYNAMICS_SOLVER_H

#include "base/cpu.h"
#include "base/jobs.h"
#include "math/spin.h"

// A linear and an angular quantity, such as a body's velocities, padded to whole groups of lanes.
enum { RATE_FLOATS = DIM == 2 ? 4 : 8 };

typedef struct {
    float at[RATE_FLOATS]; // DIM linear ones, then SPIN_FLOATS angular ones
} Rates;

static inline Rates rates_of(Dvec linear, Dspin angular) {
    Rates rates = {{0}};
    for (int k = 0; k < DIM; k++)
        rates.at[k] = (float)linear.at[k];
    for (int k = 0; k < SPIN_FLOATS; k++)
        rates.at[DIM + k] = (float)angular.at[k];
    return rates;
}

static inline Dvec linear_part(const Rates *rates) {
    Dvec linear;
    for (int k = 0; k < DIM; k++)
        linear.at[k] = (double)rates->at[k];
    return linear;
}

static inline Dspin angular_part(const Rates *rates) {
    Dspin angular;
    for (int k = 0; k < SPIN_FLOATS; k++)
        angular.at[k] = (double)rates->at[DIM + k];
    return angular;
}

// How readily a body gives way, in the world's frame. It is zero where the body is locked.
enum { TENSOR_FLOATS = SPIN_FLOATS * (SPIN_FLOATS + 1) / 2 };

typedef struct {
    float inverse_mass[DIM];
    float inverse_inertia[TENSOR_FLOATS + (DIM == 2)]; // see tensor_index()
} Give;

static inline int tensor_index(int row, int column) {
    return row == column ? row : row + column + 2;
}

typedef struct {
    Vec arms[2]; // from each body's centre of mass
    float gap;   // negative in an overlap; the solver leaves the one after the step
    float drift; // the rate at which the gap grows by the motion of an immovable body
    float force; // in the last step, which this one starts from
} ManifoldPoint;

// Points at which two bodies touch, or may within the step, along one normal.
typedef struct {
    Vec normal; // from the first body toward the second
    float friction;
    Vec slip;         // of the second body's surface over the first's, besides their own motion
    float twist_slip; // the same, about the normal
    // The solver reads these two and each point's `force`, and writes them anew.
    Vec grip; // the force of friction on the second body
    float twist;
    // These three it only writes.
    float impulse; // along the normal, in the whole step
    float speed;   // at which the bodies were closing
    float end_gap; // the least, after the step
    float restitution;
    ManifoldPoint points[MAX_CONTACT_POINTS];
    // The rest is for the caller.
    float wear;
    Vec where;
    uint32_t parts[2];
} Manifold;

// What the solver must know of a manifold in order to schedule it. It is small, and apart from the
// rest, because one thread reads them all.
typedef struct {
    Manifold *manifold;
    uint32_t bodies[2];  // the second is NONE if it is immovable
    uint8_t point_count; // with none, it is not solved
    bool bouncy;
    // Unless this is 0, the link that comes this many before it is solved in its stead. Such a pool
    // is with something immovable, and hands all its results to its members, of which the first
    // comes straight after it.
    uint16_t pool_offset;
    uint32_t hint; // for the caller
} Link;

static inline bool is_solved(const Link *link) {
    return link->point_count > 0 && link->pool_offset == 0;
}

typedef struct {
    float dt;
    int substeps;
    float unit;
} SolverSettings;

// A contact that finds no free colour among these is solved by itself, after them.
enum { COLOURS = 32 };

// The contacts of one colour that have one number of points.
typedef struct {
    uint32_t first, count; // in `order`
    size_t offset;         // of its first batch in `batches`
} Run;

typedef struct {
    float dt, substep, inverse_substep;
    float push_rate, mass_share; // of a soft contact
    float max_push, flat, least_bounce, settling_time;
} Tuning;

// A contact's bounce, as energies.
typedef struct {
    bool struck;
    float taken;       // from its bodies, in the substeps
    float early, late; // its impulses, times the speeds before all the bounces, and after them
} Blow;

// Of bodies that bounce off each other, kept by one of them.
typedef struct {
    uint32_t keeper;
    float share; // of their bounces, that they can afford
    Blow sum;
} Budget;

// Zeroed, and with its first three members set, it is ready.
typedef struct {
    Memory *memory;
    const Jobs *jobs;
    tac_simd simd;

    // By body. After the last comes one that never moves, and then padding.
    uint32_t body_count;
    ARRAY(Give) gives;
    ARRAY(Rates) gains;      // accelerations
    ARRAY(Rates) keeps;      // the share of its velocities that a substep leaves
    ARRAY(Rates) velocities; // before the step, and then after it
    ARRAY(Rates) shifts;     // how far the step moved and turned it
    U32Array colours_used;   // bits; none if it has no contact
    ARRAY(Rates) unpushed;   // its velocities in this substep, had it no contact

    Tuning tuning;
    const Link *links;
    ARRAY(uint8_t) run_numbers; // by link
    bool has_pools, is_bouncy;
    U32Array order; // of the links, by run
    Run runs[COLOURS + 1][MAX_CONTACT_POINTS];
    ARRAY(char) batches;

    // Only if some contact is bouncy.
    ARRAY(Blow) blows;     // by link
    ARRAY(Budget) budgets; // by body
} Solver;

// Makes room for `count` bodies. The caller then sets their gives, gains, keeps and velocities.
#define solver_set_body_count INTERNAL(solver_set_body_count)
bool solver_set_body_count(Solver *solver, uint32_t count);

// Fails only for want of memory, before it has changed a manifold. `dt` must be positive.
#define solver_run INTERNAL(solver_run)
bool solver_run(Solver *solver, const Link *links, uint32_t count, SolverSettings settings);

#define solver_free INTERNAL(solver_free)
void solver_free(Solver *solver);

#endif
