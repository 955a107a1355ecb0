// Angular quantities in double precision: one number in 2D, and three in 3D.
#ifndef TACTUS_MATH_SPIN_H
#define TACTUS_MATH_SPIN_H

#include "math/vector.h"

typedef struct {
    double at[SPIN_FLOATS];
} Dspin;

// A symmetric map from one angular quantity to another, such as an inertia.
typedef struct {
    Dspin row[SPIN_FLOATS];
} Tensor;

typedef TAC(inertia) Inertia;

static inline Dspin widen_spin(Spin spin) {
    float from[SPIN_FLOATS];
    memcpy(from, &spin, sizeof from);
    Dspin wide;
    for (int k = 0; k < SPIN_FLOATS; k++)
        wide.at[k] = (double)from[k];
    return wide;
}

static inline Spin narrow_spin(Dspin spin) {
    float to[SPIN_FLOATS];
    for (int k = 0; k < SPIN_FLOATS; k++)
        to[k] = (float)spin.at[k] + 0.0f;
    Spin result;
    memcpy(&result, to, sizeof result);
    return result;
}

static inline Tensor widen_tensor(const Inertia *inertia) {
    Spin rows[SPIN_FLOATS];
    memcpy(rows, inertia, sizeof rows);
    Tensor wide;
    for (int k = 0; k < SPIN_FLOATS; k++)
        wide.row[k] = widen_spin(rows[k]);
    return wide;
}

static inline Inertia narrow_tensor(const Tensor *tensor) {
    Spin rows[SPIN_FLOATS];
    for (int k = 0; k < SPIN_FLOATS; k++)
        rows[k] = narrow_spin(tensor->row[k]);
    Inertia result;
    memcpy(&result, rows, sizeof result);
    return result;
}

// from + rate * amount
static inline Dspin spin_advance(Dspin from, Dspin rate, double amount) {
    for (int k = 0; k < SPIN_FLOATS; k++)
        from.at[k] += rate.at[k] * amount;
    return from;
}

static inline Dspin spin_times(Dspin spin, double factor) {
    return spin_advance((Dspin){{0}}, spin, factor);
}

static inline Dspin spin_within_limit(Dspin spin) {
    for (int k = 0; k < SPIN_FLOATS; k++)
        spin.at[k] = clamped(spin.at[k], -(double)TAC_MAX_COORDINATE, (double)TAC_MAX_COORDINATE);
    return spin;
}

static inline double spin_dot(Dspin a, Dspin b) {
    double sum = 0;
    for (int k = 0; k < SPIN_FLOATS; k++)
        sum += a.at[k] * b.at[k];
    return sum;
}

static inline double spin_size(Dspin spin) {
    return SPIN_FLOATS == 1 ? fabs(spin.at[0]) : sqrt(spin_dot(spin, spin));
}

static inline Dspin tensor_apply(const Tensor *tensor, Dspin spin) {
    Dspin result;
    for (int k = 0; k < SPIN_FLOATS; k++)
        result.at[k] = spin_dot(tensor->row[k], spin);
    return result;
}

static inline Tensor tensor_times(Tensor tensor, double factor) {
    for (int k = 0; k < SPIN_FLOATS; k++)
        tensor.row[k] = spin_times(tensor.row[k], factor);
    return tensor;
}

// Gives moment_of(), swirl(), spin_about_normal(), tensor_to_world(), tensor_inverse(),
// inertia_of_spread(), turn_between() and tumbled().
#include DIM_HEADER(math, spin.h)

#endif
