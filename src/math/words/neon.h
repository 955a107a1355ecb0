// Two words or eight shorts of NEON. scalar.h says what each operation does.
#ifndef TACTUS_MATH_WORDS_NEON_H
#define TACTUS_MATH_WORDS_NEON_H

#include <arm_neon.h>

#define WORD_LANES 2
#define SHORT_LANES 8

typedef uint64x2_t Words;
typedef int16x8_t Shorts;

ALWAYS_INLINE Words w_zero(void) { return vdupq_n_u64(0); }
ALWAYS_INLINE Words w_load(const uint64_t *from) { return vld1q_u64(from); }
ALWAYS_INLINE Words w_and(Words a, Words b) { return vandq_u64(a, b); }
ALWAYS_INLINE Words w_or(Words a, Words b) { return vorrq_u64(a, b); }
ALWAYS_INLINE Words w_add(Words a, Words b) { return vaddq_u64(a, b); }

// A negative shift is to the right, and one by 64 gives zero.
ALWAYS_INLINE Words w_straddle(Words low, Words high, int first) {
    return w_or(vshlq_u64(low, vdupq_n_s64(-first)), vshlq_u64(high, vdupq_n_s64(64 - first)));
}

ALWAYS_INLINE bool w_any(Words x) { return vmaxvq_u32(vreinterpretq_u32_u64(x)) != 0; }

// Counts in each byte, and adds neighbours three times.
ALWAYS_INLINE Words w_count(Words x) {
    return vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u64(x)))));
}

ALWAYS_INLINE uint64_t w_sum(Words x) { return vaddvq_u64(x); }

ALWAYS_INLINE Shorts s_splat(int16_t x) { return vdupq_n_s16(x); }
ALWAYS_INLINE Shorts s_load(const int16_t *from) { return vld1q_s16(from); }
ALWAYS_INLINE Shorts s_add(Shorts a, Shorts b) { return vaddq_s16(a, b); }
ALWAYS_INLINE Shorts s_min(Shorts a, Shorts b) { return vminq_s16(a, b); }
ALWAYS_INLINE Shorts s_max(Shorts a, Shorts b) { return vmaxq_s16(a, b); }
ALWAYS_INLINE Shorts s_less(Shorts a, Shorts b) { return vreinterpretq_s16_u16(vcltq_s16(a, b)); }
ALWAYS_INLINE Shorts s_or(Shorts a, Shorts b) { return vorrq_s16(a, b); }
ALWAYS_INLINE bool s_any(Shorts x) { return vminvq_s16(x) < 0; }

#endif
