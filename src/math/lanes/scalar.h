// One lane, in plain C: the portable build, and the definition of each operation.
#ifndef TACTUS_MATH_LANES_SCALAR_H
#define TACTUS_MATH_LANES_SCALAR_H

#define LANES 1

typedef float Floats;
typedef uint32_t Ints;
typedef unsigned Bools; // 0 or 1

// No load or store needs alignment.
ALWAYS_INLINE Floats f_splat(float x) { return x; }
ALWAYS_INLINE Floats f_load(const float *from) { return *from; }
ALWAYS_INLINE void f_store(float *to, Floats x) { *to = x; }
ALWAYS_INLINE Floats f_load_bytes(const uint8_t *from) { return (float)*from; }

ALWAYS_INLINE Floats f_add(Floats a, Floats b) { return a + b; }
ALWAYS_INLINE Floats f_sub(Floats a, Floats b) { return a - b; }
ALWAYS_INLINE Floats f_mul(Floats a, Floats b) { return a * b; }
ALWAYS_INLINE Floats f_div(Floats a, Floats b) { return a / b; }
ALWAYS_INLINE Floats f_sqrt(Floats x) { return sqrtf(x); }
ALWAYS_INLINE Floats f_abs(Floats x) { return fabsf(x); }

// On a tie or a NaN, these give `b`.
ALWAYS_INLINE Floats f_min(Floats a, Floats b) { return a < b ? a : b; }
ALWAYS_INLINE Floats f_max(Floats a, Floats b) { return a > b ? a : b; }

// The least of all the lanes, in each. None may be a NaN, and a zero may have either sign.
ALWAYS_INLINE Floats f_least(Floats x) { return x; }

// The same bits, as the other type.
ALWAYS_INLINE Ints f_bits(Floats x) {
    Ints bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

ALWAYS_INLINE Floats f_from_bits(Ints bits) {
    Floats x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

// `x`, negated where the sign bit of `sign` is set.
ALWAYS_INLINE Floats f_flip(Floats x, Floats sign) {
    return f_from_bits(f_bits(x) ^ (f_bits(sign) & 0x80000000u));
}

ALWAYS_INLINE Bools f_less(Floats a, Floats b) { return a < b; }
ALWAYS_INLINE Bools f_at_most(Floats a, Floats b) { return a <= b; }
ALWAYS_INLINE Floats f_select(Bools which, Floats yes, Floats no) { return which ? yes : no; }

ALWAYS_INLINE Bools b_splat(bool truth) { return truth; }
ALWAYS_INLINE Bools b_and(Bools a, Bools b) { return a & b; }
ALWAYS_INLINE Bools b_or(Bools a, Bools b) { return a | b; }
ALWAYS_INLINE Bools b_not(Bools b) { return b ^ 1; }

// Lane i as bit i.
ALWAYS_INLINE unsigned b_bits(Bools b) { return b; }

// Integer arithmetic wraps.
ALWAYS_INLINE Ints i_splat(uint32_t x) { return x; }
ALWAYS_INLINE Ints i_load(const uint32_t *from) { return *from; }
ALWAYS_INLINE void i_store(uint32_t *to, Ints x) { *to = x; }
ALWAYS_INLINE Ints i_add(Ints a, Ints b) { return a + b; }
ALWAYS_INLINE Ints i_sub(Ints a, Ints b) { return a - b; }
ALWAYS_INLINE Ints i_mul(Ints a, Ints b) { return a * b; }
ALWAYS_INLINE Ints i_and(Ints a, Ints b) { return a & b; }
ALWAYS_INLINE Ints i_or(Ints a, Ints b) { return a | b; }
ALWAYS_INLINE Ints i_shift_left(Ints x, int bits) { return x << bits; }
ALWAYS_INLINE Ints i_shift_right(Ints x, int bits) { return x >> bits; }

// Compares as signed.
ALWAYS_INLINE Bools i_less(Ints a, Ints b) { return (int32_t)a < (int32_t)b; }

// Rounds down. `x` must fit a signed integer.
ALWAYS_INLINE Ints i_floor(Floats x) {
    int32_t toward_zero = (int32_t)x;
    return (Ints)(toward_zero - (x < (float)toward_zero));
}

// Stores the lanes whose bits are set, side by side. It may write LANES values.
ALWAYS_INLINE void i_pack(uint32_t *to, Ints x, unsigned bits) {
    (void)bits;
    *to = x;
}

// How many of the low LANES bits are set.
ALWAYS_INLINE uint32_t lanes_in(unsigned bits) { return bits; }

// Lane i is table[places[i]], or anything if that place is not below `size`. None is past
// MAX_TABLE, and so many floats may be read.
ALWAYS_INLINE Floats f_look_up(const float *table, uint32_t size, const uint8_t *places) {
    (void)size;
    return table[*places];
}

// Lane i of fields[k] is float k of the four that lie `offset` bytes into records[i].
ALWAYS_INLINE void f_gather4(const void *const records[LANES], size_t offset, Floats fields[4]) {
    for (size_t k = 0; k < 4; k++)
        memcpy(&fields[k], (const char *)records[0] + offset + k * sizeof(float), sizeof(float));
}

ALWAYS_INLINE void f_scatter4(void *const records[LANES], size_t offset, const Floats fields[4]) {
    for (size_t k = 0; k < 4; k++)
        memcpy((char *)records[0] + offset + k * sizeof(float), &fields[k], sizeof(float));
}

#endif
