// Measuring a scene from a sample of its boxes. The sample depends only on how many there are, so
// the same scene always measures the same. None of these takes an empty list.
#ifndef TACTUS_INDEX_SAMPLE_H
#define TACTUS_INDEX_SAMPLE_H

#include "index/structure.h"

typedef struct {
    Box bounds;
    float typical[DIM]; // size, never zero: the mean, but for the few that are far above it
} Sample;

#define sample_of INTERNAL(sample_of)
Sample sample_of(const Items *items, const uint32_t *slots, uint32_t count);

// How many times larger than `cell` a cell must be for a box to share its own with about `company`
// others. It is at least 1. Unlike the count over the bounds, this is not misled by clusters, lines
// or outliers.
#define widening_for INTERNAL(widening_for)
float widening_for(const Items *items, const uint32_t *slots, uint32_t count, const float cell[DIM],
                   float company);

// Steps of the golden ratio spread evenly, and fall in with no pattern in the slots.
static inline uint32_t sample_place(uint32_t number, uint32_t count) {
    uint32_t fraction = number * 0x9E3779B9u;
    return (uint32_t)((uint64_t)fraction * count >> 32);
}

// The whole number at or below `x`, which is first clamped to 2^60.
static inline int64_t whole_part(double x) {
    x = x < -0x1p60 ? -0x1p60 : x > 0x1p60 ? 0x1p60 : x;
    int64_t cut = (int64_t)x;
    return cut - (x < (double)cut);
}

// Folds one more number into a hash, whose upper half is the better mixed.
static inline uint64_t hash_with(uint64_t hash, uint64_t number) {
    return ((hash ^ hash >> 32) + number) * 0x9E3779B97F4A7C15u;
}

#endif
