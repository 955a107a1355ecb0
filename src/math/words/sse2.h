// Two words or eight shorts of SSE2. scalar.h says what each operation does.
#ifndef TACTUS_MATH_WORDS_SSE2_H
#define TACTUS_MATH_WORDS_SSE2_H

#include <emmintrin.h>

#define WORD_LANES 2
#define SHORT_LANES 8

typedef __m128i Words;
typedef __m128i Shorts;

ALWAYS_INLINE Words w_zero(void) { return _mm_setzero_si128(); }
ALWAYS_INLINE Words w_load(const uint64_t *from) { return _mm_loadu_si128((const void *)from); }
ALWAYS_INLINE Words w_and(Words a, Words b) { return _mm_and_si128(a, b); }
ALWAYS_INLINE Words w_or(Words a, Words b) { return _mm_or_si128(a, b); }
ALWAYS_INLINE Words w_add(Words a, Words b) { return _mm_add_epi64(a, b); }

// A shift by 64 gives zero here, unlike in C.
ALWAYS_INLINE Words w_straddle(Words low, Words high, int first) {
    return w_or(_mm_srl_epi64(low, _mm_cvtsi32_si128(first)),
                _mm_sll_epi64(high, _mm_cvtsi32_si128(64 - first)));
}

ALWAYS_INLINE bool w_any(Words x) {
    return _mm_movemask_epi8(_mm_cmpeq_epi8(x, w_zero())) != 0xFFFF;
}

// Adds neighbouring fields of 1, 2 and 4 bits, and then the bytes.
ALWAYS_INLINE Words w_count(Words x) {
    const Words ones = _mm_set1_epi8(0x55), twos = _mm_set1_epi8(0x33), fours = _mm_set1_epi8(0x0F);
    x = w_add(w_and(x, ones), w_and(_mm_srli_epi64(x, 1), ones));
    x = w_add(w_and(x, twos), w_and(_mm_srli_epi64(x, 2), twos));
    return _mm_sad_epu8(w_and(w_add(x, _mm_srli_epi64(x, 4)), fours), w_zero());
}

ALWAYS_INLINE uint64_t w_sum(Words x) {
    return (uint64_t)_mm_cvtsi128_si64(w_add(x, _mm_unpackhi_epi64(x, x)));
}

ALWAYS_INLINE Shorts s_splat(int16_t x) { return _mm_set1_epi16(x); }
ALWAYS_INLINE Shorts s_load(const int16_t *from) { return _mm_loadu_si128((const void *)from); }
ALWAYS_INLINE Shorts s_add(Shorts a, Shorts b) { return _mm_add_epi16(a, b); }
ALWAYS_INLINE Shorts s_min(Shorts a, Shorts b) { return _mm_min_epi16(a, b); }
ALWAYS_INLINE Shorts s_max(Shorts a, Shorts b) { return _mm_max_epi16(a, b); }

ALWAYS_INLINE Shorts s_less(Shorts a, Shorts b) { return _mm_cmpgt_epi16(b, a); }
ALWAYS_INLINE Shorts s_or(Shorts a, Shorts b) { return _mm_or_si128(a, b); }
ALWAYS_INLINE bool s_any(Shorts x) { return _mm_movemask_epi8(x) != 0; }

#endif
