// A constraint on one direction of two bodies' relative motion, with a different one in each lane.
// Contacts are made of these, and so could joints be.
#ifndef TACTUS_DYNAMICS_ROW_LANES_H
#define TACTUS_DYNAMICS_ROW_LANES_H

#include "dynamics/solver.h"
#include "math/vector_lanes.h"

typedef struct {
    Floats at[SPIN_FLOATS];
} Turns;

// Rates and Gives, in lanes.
typedef struct {
    Vecs linear;
    Turns angular;
} Motions;

typedef struct {
    Vecs inverse_mass;
    Floats inverse_inertia[TENSOR_FLOATS];
} Gives;

// Its direction is kept by its owner, since rows often share one.
typedef struct {
    Turns levers[2];
    Floats mass;    // the impulse that changes its speed by 1
    Floats drift;   // its speed while neither body moves
    Floats impulse; // so far in this substep
} Row;

ALWAYS_INLINE Turns moments_of(Vecs arm, Vecs direction) {
    Turns moment;
    for (int k = 0; k < SPIN_FLOATS; k++) {
        int u = (k + 4 - SPIN_FLOATS) % 3, v = (u + 1) % 3; // in 2D the one axis is z
        moment.at[k] = f_sub(f_mul(arm.at[u], direction.at[v]), f_mul(arm.at[v], direction.at[u]));
    }
    return moment;
}

ALWAYS_INLINE Floats turns_dot(Turns a, Turns b) {
    Floats sum = f_mul(a.at[0], b.at[0]);
    for (int k = 1; k < SPIN_FLOATS; k++)
        sum = f_mul_add(a.at[k], b.at[k], sum);
    return sum;
}

ALWAYS_INLINE Turns turns_times(Turns turns, Floats factor) {
    for (int k = 0; k < SPIN_FLOATS; k++)
        turns.at[k] = f_mul(turns.at[k], factor);
    return turns;
}

ALWAYS_INLINE Turns turns_add(Turns a, Turns b) {
    for (int k = 0; k < SPIN_FLOATS; k++)
        a.at[k] = f_add(a.at[k], b.at[k]);
    return a;
}

// The spin that an angular impulse gives.
ALWAYS_INLINE Turns turned_by(const Gives *give, Turns impulse) {
    Turns spin;
    for (int k = 0; k < SPIN_FLOATS; k++) {
        Turns row;
        for (int j = 0; j < SPIN_FLOATS; j++)
            row.at[j] = give->inverse_inertia[tensor_index(k, j)];
        spin.at[k] = turns_dot(row, impulse);
    }
    return spin;
}

// The speed that a unit impulse along row `a` gives along row `b`.
ALWAYS_INLINE Floats coupling(const Gives gives[2], const Row *a, Vecs along_a, const Row *b,
                              Vecs along_b) {
    Vecs inverse_mass = v_add(gives[0].inverse_mass, gives[1].inverse_mass);
    Floats sum = v_dot(v_times_each(along_a, inverse_mass), along_b);
    for (int side = 0; side < 2; side++)
        sum = f_add(sum, turns_dot(turned_by(&gives[side], a->levers[side]), b->levers[side]));
    return sum;
}

// Zero where the bodies cannot move that way at all.
ALWAYS_INLINE Floats mass_of(Floats give) {
    return f_select(f_greater(give, f_splat(1e-30f)), f_div(f_splat(1), give), f_zero());
}

// Sets all but the mass.
ALWAYS_INLINE void aim_row(Row *row, const Vecs arms[2], Vecs direction, Floats drift,
                           Floats impulse) {
    for (int side = 0; side < 2; side++)
        row->levers[side] = moments_of(arms[side], direction);
    row->drift = drift;
    row->impulse = impulse;
}

// How the second body moves from the first along a row, without its drift.
ALWAYS_INLINE Floats along_row(const Row *row, Vecs direction, const Motions both[2]) {
    Floats turning = f_sub(turns_dot(row->levers[1], both[1].angular),
                           turns_dot(row->levers[0], both[0].angular));
    return f_add(v_dot(v_sub(both[1].linear, both[0].linear), direction), turning);
}

ALWAYS_INLINE Floats row_speed(const Row *row, Vecs direction, const Motions both[2]) {
    return f_add(along_row(row, direction, both), row->drift);
}

// The second body takes the impulse and its own moment, and the first the opposites.
ALWAYS_INLINE void push_bodies(Vecs impulse, const Turns moments[2], const Gives gives[2],
                               Motions both[2]) {
    both[0].linear = v_sub(both[0].linear, v_times_each(impulse, gives[0].inverse_mass));
    both[1].linear = v_add(both[1].linear, v_times_each(impulse, gives[1].inverse_mass));
    Turns spins[2] = {turned_by(&gives[0], moments[0]), turned_by(&gives[1], moments[1])};
    for (int k = 0; k < SPIN_FLOATS; k++) {
        both[0].angular.at[k] = f_sub(both[0].angular.at[k], spins[0].at[k]);
        both[1].angular.at[k] = f_add(both[1].angular.at[k], spins[1].at[k]);
    }
}

// Where friction acts, and what it starts from. One place serves all of a manifold's points.
typedef struct {
    Vecs normal, arms[2];
    Floats radius; // of the points around it
    Vecs slip, grip;
    Floats twist_slip, twist; // `grip` and `twist` are impulses here
} Footprint;

#endif
