// Four words or sixteen shorts of AVX2. scalar.h says what each operation does.
#ifndef TACTUS_MATH_WORDS_AVX2_H
#define TACTUS_MATH_WORDS_AVX2_H

#include <immintrin.h>

#define WORD_LANES 4
#define SHORT_LANES 16

typedef __m256i Words;
typedef __m256i Shorts;

ALWAYS_INLINE Words w_zero(void) { return _mm256_setzero_si256(); }
ALWAYS_INLINE Words w_load(const uint64_t *from) { return _mm256_loadu_si256((const void *)from); }
ALWAYS_INLINE Words w_and(Words a, Words b) { return _mm256_and_si256(a, b); }
ALWAYS_INLINE Words w_or(Words a, Words b) { return _mm256_or_si256(a, b); }
ALWAYS_INLINE Words w_add(Words a, Words b) { return _mm256_add_epi64(a, b); }

// A shift by 64 gives zero here, unlike in C.
ALWAYS_INLINE Words w_straddle(Words low, Words high, int first) {
    return w_or(_mm256_srlv_epi64(low, _mm256_set1_epi64x(first)),
                _mm256_sllv_epi64(high, _mm256_set1_epi64x(64 - first)));
}

ALWAYS_INLINE bool w_any(Words x) { return !_mm256_testz_si256(x, x); }

// Looks up each half byte in a table (Mula, Kurz and Lemire), and adds the bytes.
ALWAYS_INLINE Words w_count(Words x) {
    const Words table =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const Words half = _mm256_set1_epi8(0x0F);
    Words low = _mm256_shuffle_epi8(table, w_and(x, half));
    Words high = _mm256_shuffle_epi8(table, w_and(_mm256_srli_epi64(x, 4), half));
    return _mm256_sad_epu8(w_add(low, high), w_zero());
}

ALWAYS_INLINE uint64_t w_sum(Words x) {
    __m128i two = _mm_add_epi64(_mm256_castsi256_si128(x), _mm256_extracti128_si256(x, 1));
    return (uint64_t)_mm_cvtsi128_si64(_mm_add_epi64(two, _mm_unpackhi_epi64(two, two)));
}

ALWAYS_INLINE Shorts s_splat(int16_t x) { return _mm256_set1_epi16(x); }
ALWAYS_INLINE Shorts s_load(const int16_t *from) { return _mm256_loadu_si256((const void *)from); }
ALWAYS_INLINE Shorts s_add(Shorts a, Shorts b) { return _mm256_add_epi16(a, b); }
ALWAYS_INLINE Shorts s_min(Shorts a, Shorts b) { return _mm256_min_epi16(a, b); }
ALWAYS_INLINE Shorts s_max(Shorts a, Shorts b) { return _mm256_max_epi16(a, b); }

ALWAYS_INLINE Shorts s_less(Shorts a, Shorts b) { return _mm256_cmpgt_epi16(b, a); }
ALWAYS_INLINE Shorts s_or(Shorts a, Shorts b) { return _mm256_or_si256(a, b); }
ALWAYS_INLINE bool s_any(Shorts x) { return _mm256_movemask_epi8(x) != 0; }

#endif
