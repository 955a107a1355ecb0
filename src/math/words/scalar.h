// One lane, in plain C: the portable build, and the definition of each operation.
#ifndef TACTUS_MATH_WORDS_SCALAR_H
#define TACTUS_MATH_WORDS_SCALAR_H

#define WORD_LANES 1
#define SHORT_LANES 1

typedef uint64_t Words;
typedef int Shorts;

// No load needs alignment.
ALWAYS_INLINE Words w_zero(void) { return 0; }
ALWAYS_INLINE Words w_load(const uint64_t *from) { return *from; }
ALWAYS_INLINE Words w_and(Words a, Words b) { return a & b; }
ALWAYS_INLINE Words w_or(Words a, Words b) { return a | b; }
ALWAYS_INLINE Words w_add(Words a, Words b) { return a + b; }

// The 64 bits that start at bit `first`, from 0 to 63, of `low`, and go on into `high`.
ALWAYS_INLINE Words w_straddle(Words low, Words high, int first) {
    return low >> first | high << 1 << (63 - first);
}

// Whether any lane has a bit set.
ALWAYS_INLINE bool w_any(Words x) { return x != 0; }

// How many bits each lane has set.
ALWAYS_INLINE Words w_count(Words x) { return (Words)count_bits(x); }

// Adds up the lanes.
ALWAYS_INLINE uint64_t w_sum(Words x) { return x; }

// Arithmetic must not overflow 16 bits.
ALWAYS_INLINE Shorts s_splat(int16_t x) { return x; }
ALWAYS_INLINE Shorts s_load(const int16_t *from) { return *from; }
ALWAYS_INLINE Shorts s_add(Shorts a, Shorts b) { return a + b; }
ALWAYS_INLINE Shorts s_min(Shorts a, Shorts b) { return a < b ? a : b; }
ALWAYS_INLINE Shorts s_max(Shorts a, Shorts b) { return a > b ? a : b; }

// A comparison gives truths, which are all that the other two take.
ALWAYS_INLINE Shorts s_less(Shorts a, Shorts b) { return a < b; }
ALWAYS_INLINE Shorts s_or(Shorts a, Shorts b) { return a | b; }
ALWAYS_INLINE bool s_any(Shorts x) { return x != 0; }

#endif
