// Four lanes of SSE2. scalar.h says what each operation does.
#ifndef TACTUS_MATH_LANES_SSE2_H
#define TACTUS_MATH_LANES_SSE2_H

#include <emmintrin.h>

#define LANES 4

typedef __m128 Floats;
typedef __m128i Ints;
typedef __m128 Bools;

ALWAYS_INLINE Floats f_splat(float x) { return _mm_set1_ps(x); }
ALWAYS_INLINE Floats f_load(const float *from) { return _mm_loadu_ps(from); }
ALWAYS_INLINE void f_store(float *to, Floats x) { _mm_storeu_ps(to, x); }

ALWAYS_INLINE Floats f_load_bytes(const uint8_t *from) {
    int bytes;
    memcpy(&bytes, from, sizeof bytes);
    Ints zero = _mm_setzero_si128(), halves = _mm_unpacklo_epi8(_mm_cvtsi32_si128(bytes), zero);
    return _mm_cvtepi32_ps(_mm_unpacklo_epi16(halves, zero));
}

ALWAYS_INLINE Floats f_add(Floats a, Floats b) { return _mm_add_ps(a, b); }
ALWAYS_INLINE Floats f_sub(Floats a, Floats b) { return _mm_sub_ps(a, b); }
ALWAYS_INLINE Floats f_mul(Floats a, Floats b) { return _mm_mul_ps(a, b); }
ALWAYS_INLINE Floats f_div(Floats a, Floats b) { return _mm_div_ps(a, b); }
ALWAYS_INLINE Floats f_sqrt(Floats x) { return _mm_sqrt_ps(x); }
ALWAYS_INLINE Floats f_abs(Floats x) { return _mm_andnot_ps(f_splat(-0.0f), x); }
ALWAYS_INLINE Floats f_min(Floats a, Floats b) { return _mm_min_ps(a, b); }
ALWAYS_INLINE Floats f_max(Floats a, Floats b) { return _mm_max_ps(a, b); }
ALWAYS_INLINE Ints f_bits(Floats x) { return _mm_castps_si128(x); }
ALWAYS_INLINE Floats f_from_bits(Ints bits) { return _mm_castsi128_ps(bits); }

ALWAYS_INLINE Floats f_flip(Floats x, Floats sign) {
    return _mm_xor_ps(x, _mm_and_ps(sign, f_splat(-0.0f)));
}

ALWAYS_INLINE Bools f_less(Floats a, Floats b) { return _mm_cmplt_ps(a, b); }
ALWAYS_INLINE Bools f_at_most(Floats a, Floats b) { return _mm_cmple_ps(a, b); }

ALWAYS_INLINE Floats f_select(Bools which, Floats yes, Floats no) {
    return _mm_or_ps(_mm_and_ps(which, yes), _mm_andnot_ps(which, no));
}

ALWAYS_INLINE Bools b_splat(bool truth) { return f_from_bits(_mm_set1_epi32(-(int)truth)); }
ALWAYS_INLINE Bools b_and(Bools a, Bools b) { return _mm_and_ps(a, b); }
ALWAYS_INLINE Bools b_or(Bools a, Bools b) { return _mm_or_ps(a, b); }
ALWAYS_INLINE Bools b_not(Bools b) { return _mm_xor_ps(b, b_splat(true)); }
ALWAYS_INLINE unsigned b_bits(Bools b) { return (unsigned)_mm_movemask_ps(b); }

ALWAYS_INLINE Ints i_splat(uint32_t x) { return _mm_set1_epi32((int)x); }
ALWAYS_INLINE Ints i_load(const uint32_t *from) { return _mm_loadu_si128((const void *)from); }
ALWAYS_INLINE void i_store(uint32_t *to, Ints x) { _mm_storeu_si128((void *)to, x); }
ALWAYS_INLINE Ints i_add(Ints a, Ints b) { return _mm_add_epi32(a, b); }
ALWAYS_INLINE Ints i_sub(Ints a, Ints b) { return _mm_sub_epi32(a, b); }
ALWAYS_INLINE Ints i_and(Ints a, Ints b) { return _mm_and_si128(a, b); }
ALWAYS_INLINE Ints i_or(Ints a, Ints b) { return _mm_or_si128(a, b); }
ALWAYS_INLINE Ints i_shift_left(Ints x, int bits) { return _mm_slli_epi32(x, bits); }
ALWAYS_INLINE Ints i_shift_right(Ints x, int bits) { return _mm_srli_epi32(x, bits); }
ALWAYS_INLINE Bools i_less(Ints a, Ints b) { return f_from_bits(_mm_cmplt_epi32(a, b)); }

// SSE2 multiplies only the even lanes.
ALWAYS_INLINE Ints i_mul(Ints a, Ints b) {
    Ints even = _mm_mul_epu32(a, b);
    Ints odd = _mm_mul_epu32(_mm_srli_epi64(a, 32), _mm_srli_epi64(b, 32));
    return _mm_unpacklo_epi32(_mm_shuffle_epi32(even, 0x08), _mm_shuffle_epi32(odd, 0x08));
}

ALWAYS_INLINE Ints i_floor(Floats x) {
    Ints toward_zero = _mm_cvttps_epi32(x);
    return i_add(toward_zero, f_bits(f_less(x, _mm_cvtepi32_ps(toward_zero))));
}

ALWAYS_INLINE Floats f_look_up(const float *table, uint32_t size, const uint8_t *places) {
    (void)size;
    return _mm_setr_ps(table[places[0]], table[places[1]], table[places[2]], table[places[3]]);
}

ALWAYS_INLINE void f_transpose(Floats rows[4]) {
    _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
}

#include "math/lanes/four.h"

#endif
