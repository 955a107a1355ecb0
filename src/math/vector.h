// Vectors and rigid frames in double precision, for the code that must be right more than fast.
// Floats convert to doubles exactly, and so do their products.
#ifndef TACTUS_MATH_VECTOR_H
#define TACTUS_MATH_VECTOR_H

#include "base/compiler.h"
#include "math/dim.h"

#include <math.h>
#include <string.h>

typedef struct {
    double at[DIM];
} Dvec;

// Takes a local point p to origin + axis[0] p.x + axis[1] p.y...
typedef struct {
    Dvec axis[DIM], origin;
} Frame;

// Unlike fmin and fmax, these are one instruction. With a NaN they give `b`.
static inline double lesser(double a, double b) { return a < b ? a : b; }
static inline double greater(double a, double b) { return a > b ? a : b; }
static inline double clamped(double x, double low, double high) {
    return lesser(greater(x, low), high);
}

static inline Dvec widen(Vec v) {
    float from[DIM];
    memcpy(from, &v, sizeof from);
    Dvec wide;
    for (int k = 0; k < DIM; k++)
        wide.at[k] = (double)from[k];
    return wide;
}

// Adding zero turns -0 into 0. It also keeps gcc 12's vectoriser from dropping the rounding where a
// result is widened again.
static inline Vec narrow(Dvec v) {
    float to[DIM];
    for (int k = 0; k < DIM; k++)
        to[k] = (float)v.at[k] + 0.0f;
    Vec result;
    memcpy(&result, to, sizeof result);
    return result;
}

static inline Dvec zero_vector(void) { return (Dvec){{0}}; }

static inline Dvec all_of(double x) {
    Dvec v;
    for (int k = 0; k < DIM; k++)
        v.at[k] = x;
    return v;
}

static inline Dvec along_axis(int axis, double size) {
    Dvec v;
    for (int k = 0; k < DIM; k++)
        v.at[k] = k == axis ? size : 0;
    return v;
}

static inline Dvec add(Dvec a, Dvec b) {
    for (int k = 0; k < DIM; k++)
        a.at[k] += b.at[k];
    return a;
}

static inline Dvec subtract(Dvec a, Dvec b) {
    for (int k = 0; k < DIM; k++)
        a.at[k] -= b.at[k];
    return a;
}

static inline Dvec times(Dvec v, double factor) {
    for (int k = 0; k < DIM; k++)
        v.at[k] *= factor;
    return v;
}

static inline Dvec times_each(Dvec a, Dvec b) {
    for (int k = 0; k < DIM; k++)
        a.at[k] *= b.at[k];
    return a;
}

static inline Dvec over_each(Dvec a, Dvec b) {
    for (int k = 0; k < DIM; k++)
        a.at[k] /= b.at[k];
    return a;
}

static inline Dvec negated(Dvec v) { return times(v, -1); }

static inline Vec opposite(Vec v) { return narrow(negated(widen(v))); }

// Brings a vector within the limit of coordinates.
static inline Dvec within_limit(Dvec v) {
    for (int k = 0; k < DIM; k++)
        v.at[k] = clamped(v.at[k], -(double)TAC_MAX_COORDINATE, (double)TAC_MAX_COORDINATE);
    return v;
}

// A scale as users give it, in which zero means 1.
static inline Dvec scale_or_one(Vec scale) {
    Dvec factors = widen(scale);
    for (int k = 0; k < DIM; k++)
        factors.at[k] = factors.at[k] == 0 ? 1 : factors.at[k];
    return factors;
}

// from + direction * amount
static inline Dvec advance(Dvec from, Dvec direction, double amount) {
    return add(from, times(direction, amount));
}

static inline Dvec between(Dvec a, Dvec b, double t) { return advance(a, subtract(b, a), t); }

static inline double dot(Dvec a, Dvec b) {
    double sum = a.at[0] * b.at[0];
    for (int k = 1; k < DIM; k++)
        sum += a.at[k] * b.at[k];
    return sum;
}

static inline double length_of(Dvec v) { return sqrt(dot(v, v)); }

// The largest of the coordinates' magnitudes.
static inline double magnitude(Dvec v) {
    double most = fabs(v.at[0]);
    for (int k = 1; k < DIM; k++)
        most = greater(most, fabs(v.at[k]));
    return most;
}

// Zero stays zero. Dividing keeps a vector along an axis exact.
static inline Dvec normalized(Dvec v) {
    double size = length_of(v);
    for (int k = 0; k < DIM && size > 0; k++)
        v.at[k] /= size;
    return v;
}

static inline Dvec direction_to_world(const Frame *frame, Dvec local) {
    Dvec sum = times(frame->axis[0], local.at[0]);
    for (int k = 1; k < DIM; k++)
        sum = advance(sum, frame->axis[k], local.at[k]);
    return sum;
}

static inline Dvec direction_to_local(const Frame *frame, Dvec world) {
    Dvec local;
    for (int k = 0; k < DIM; k++)
        local.at[k] = dot(frame->axis[k], world);
    return local;
}

static inline Dvec point_to_world(const Frame *frame, Dvec local) {
    return add(frame->origin, direction_to_world(frame, local));
}

static inline Dvec point_to_local(const Frame *frame, Dvec world) {
    return direction_to_local(frame, subtract(world, frame->origin));
}

// `local`, which is given in `outer`, in the world.
static inline Frame frame_within(const Frame *outer, Frame local) {
    for (int k = 0; k < DIM; k++)
        local.axis[k] = direction_to_world(outer, local.axis[k]);
    local.origin = point_to_world(outer, local.origin);
    return local;
}

static inline Frame frame_at(Dvec origin) {
    Frame frame = {.origin = origin};
    for (int k = 0; k < DIM; k++)
        frame.axis[k] = along_axis(k, 1);
    return frame;
}

// Gives cross(), perpendicular(), is_unturned() and frame_of(). For a rotation of unit length,
// frame_of_unit() is the same to within a float's rounding.
#include DIM_HEADER(math, frame.h)

// Of unit length, and never zeroed.
#define rotation_normalized INTERNAL(rotation_normalized)
Rotation rotation_normalized(Rotation rotation);

// `from`, which is of unit length, turned for `seconds` at `spin`. It is exact for any angle.
#define rotation_advanced INTERNAL(rotation_advanced)
Rotation rotation_advanced(Rotation from, Spin spin, float seconds);

#endif
