// SIMD lanes. A kernel is written once over these types, in a file named *_lanes.c, and compiled
// for each instruction set. LANES is 1, 4 or 8.
//
// Every operation is one exactly rounded IEEE operation, so a lane's result does not depend on the
// instruction set. lanes/scalar.h is the reference that says what each one does.
#ifndef TACTUS_MATH_LANES_H
#define TACTUS_MATH_LANES_H

#include "base/compiler.h"
#include "base/cpu.h"

#include <math.h>
#include <string.h>

#if defined(TAC_LANES_AVX2)
#include "math/lanes/avx2.h"
#define KERNELS_NAME(name) JOIN(name, _avx2)
#elif defined(TAC_LANES_SSE2)
#include "math/lanes/sse2.h"
#define KERNELS_NAME(name) JOIN(name, _sse2)
#elif defined(TAC_LANES_NEON)
#include "math/lanes/neon.h"
#define KERNELS_NAME(name) JOIN(name, _neon)
#elif defined(TAC_LANES_WASM)
#include "math/lanes/wasm.h"
#define KERNELS_NAME(name) JOIN(name, _wasm)
#else
#include "math/lanes/scalar.h"
#define KERNELS_NAME(name) JOIN(name, _scalar)
#endif

enum { ALL_LANES = (1 << LANES) - 1 };

ALWAYS_INLINE Floats f_zero(void) { return f_splat(0); }
ALWAYS_INLINE Floats f_square(Floats x) { return f_mul(x, x); }
ALWAYS_INLINE Floats f_scale(Floats x, float factor) { return f_mul(x, f_splat(factor)); }
ALWAYS_INLINE Bools f_greater(Floats a, Floats b) { return f_less(b, a); }
ALWAYS_INLINE Floats f_negate(Floats x) { return f_flip(x, f_splat(-1)); }

// a * b + c, rounded twice: a fused one would differ between processors.
ALWAYS_INLINE Floats f_mul_add(Floats a, Floats b, Floats c) { return f_add(f_mul(a, b), c); }

// A NaN becomes `low`.
ALWAYS_INLINE Floats f_clamp(Floats x, Floats low, Floats high) {
    return f_min(f_max(x, low), high);
}

ALWAYS_INLINE Floats f_clamp_unit(Floats x) { return f_clamp(x, f_zero(), f_splat(1)); }

ALWAYS_INLINE bool b_any(Bools b) { return b_bits(b) != 0; }
ALWAYS_INLINE bool b_all(Bools b) { return b_bits(b) == ALL_LANES; }

ALWAYS_INLINE uint32_t i_first_lane(Ints x) {
    uint32_t lanes[LANES];
    i_store(lanes, x);
    return lanes[0];
}

ALWAYS_INLINE float f_first_lane(Floats x) {
    float lanes[LANES];
    f_store(lanes, x);
    return lanes[0];
}

// No lane may be a NaN. Which of two zeros is the lesser would depend on the lanes, so it is 0.
ALWAYS_INLINE float least_lane(Floats x) { return f_first_lane(f_least(x)) + 0.0f; }

// The bits of the lanes that hold one of the `left` items that remain.
ALWAYS_INLINE unsigned live_lanes(uint32_t left) { return (1u << min_u32(left, LANES)) - 1; }

// LANES of the `left` numbers that remain. If there are too few, they go in `spare` with the last
// repeated.
ALWAYS_INLINE const uint32_t *fill_lanes(const uint32_t *numbers, uint32_t left,
                                         uint32_t spare[LANES]) {
    if (left >= LANES)
        return numbers;
    for (uint32_t lane = 0; lane < LANES; lane++)
        spare[lane] = numbers[min_u32(lane, left - 1)];
    return spare;
}

ALWAYS_INLINE const uint32_t *lane_numbers(void) {
    static const uint32_t numbers[MAX_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    return numbers;
}

// Whether LANES numbers go up by `step` from each to the next. A kernel that is inlined for that
// case finds its records at constant offsets.
ALWAYS_INLINE bool come_in_a_row(const uint32_t *numbers, uint32_t step) {
    if (LANES == 1)
        return false;
    Ints strays = i_sub(i_sub(i_load(numbers), i_splat(numbers[0])),
                        i_mul(i_load(lane_numbers()), i_splat(step)));
    return !b_any(b_or(i_less(strays, i_splat(0)), i_less(i_splat(0), strays)));
}

// Data stays in plain structs, and is transposed on its way in and out. These move `count` floats,
// at least 4, of one record for each lane. The last group of four is moved back so as not to pass
// the end.
ALWAYS_INLINE void f_gather(const void *const records[LANES], size_t offset, int count,
                            Floats *fields) {
    for (int first = 0; first + 4 <= count; first += 4)
        f_gather4(records, offset + sizeof(float) * (size_t)first, fields + first);
    if (count % 4 != 0)
        f_gather4(records, offset + sizeof(float) * (size_t)(count - 4), fields + count - 4);
}

// As f_gather(), with the same record for every lane.
ALWAYS_INLINE void f_splat_each(const void *record, int count, Floats *fields) {
    for (int k = 0; k < count; k++) {
        float field;
        memcpy(&field, (const char *)record + sizeof field * (size_t)k, sizeof field);
        fields[k] = f_splat(field);
    }
}

ALWAYS_INLINE void f_scatter(void *const records[LANES], size_t offset, int count,
                             const Floats *fields) {
    // Unrolled, it lets one lane keep the fields in registers.
    UNROLLED
    for (int first = 0; first + 4 <= count; first += 4)
        f_scatter4(records, offset + sizeof(float) * (size_t)first, fields + first);
    if (count % 4 != 0)
        f_scatter4(records, offset + sizeof(float) * (size_t)(count - 4), fields + count - 4);
}

#endif
