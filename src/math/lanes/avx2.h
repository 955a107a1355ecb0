// Eight lanes of AVX2. scalar.h says what each operation does.
#ifndef TACTUS_MATH_LANES_AVX2_H
#define TACTUS_MATH_LANES_AVX2_H

#include <immintrin.h>

#define LANES 8

typedef __m256 Floats;
typedef __m256i Ints;
typedef __m256 Bools;

ALWAYS_INLINE Floats f_splat(float x) { return _mm256_set1_ps(x); }
ALWAYS_INLINE Floats f_load(const float *from) { return _mm256_loadu_ps(from); }
ALWAYS_INLINE void f_store(float *to, Floats x) { _mm256_storeu_ps(to, x); }

ALWAYS_INLINE Floats f_load_bytes(const uint8_t *from) {
    return _mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)from)));
}

ALWAYS_INLINE Floats f_add(Floats a, Floats b) { return _mm256_add_ps(a, b); }
ALWAYS_INLINE Floats f_sub(Floats a, Floats b) { return _mm256_sub_ps(a, b); }
ALWAYS_INLINE Floats f_mul(Floats a, Floats b) { return _mm256_mul_ps(a, b); }
ALWAYS_INLINE Floats f_div(Floats a, Floats b) { return _mm256_div_ps(a, b); }
ALWAYS_INLINE Floats f_sqrt(Floats x) { return _mm256_sqrt_ps(x); }
ALWAYS_INLINE Floats f_abs(Floats x) { return _mm256_andnot_ps(f_splat(-0.0f), x); }
ALWAYS_INLINE Floats f_min(Floats a, Floats b) { return _mm256_min_ps(a, b); }
ALWAYS_INLINE Floats f_max(Floats a, Floats b) { return _mm256_max_ps(a, b); }
ALWAYS_INLINE Ints f_bits(Floats x) { return _mm256_castps_si256(x); }
ALWAYS_INLINE Floats f_from_bits(Ints bits) { return _mm256_castsi256_ps(bits); }

ALWAYS_INLINE Floats f_flip(Floats x, Floats sign) {
    return _mm256_xor_ps(x, _mm256_and_ps(sign, f_splat(-0.0f)));
}

ALWAYS_INLINE Bools f_less(Floats a, Floats b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
ALWAYS_INLINE Bools f_at_most(Floats a, Floats b) { return _mm256_cmp_ps(a, b, _CMP_LE_OQ); }

ALWAYS_INLINE Floats f_select(Bools which, Floats yes, Floats no) {
    return _mm256_blendv_ps(no, yes, which);
}

ALWAYS_INLINE Bools b_splat(bool truth) { return f_from_bits(_mm256_set1_epi32(-(int)truth)); }
ALWAYS_INLINE Bools b_and(Bools a, Bools b) { return _mm256_and_ps(a, b); }
ALWAYS_INLINE Bools b_or(Bools a, Bools b) { return _mm256_or_ps(a, b); }
ALWAYS_INLINE Bools b_not(Bools b) { return _mm256_xor_ps(b, b_splat(true)); }
ALWAYS_INLINE unsigned b_bits(Bools b) { return (unsigned)_mm256_movemask_ps(b); }

ALWAYS_INLINE Ints i_splat(uint32_t x) { return _mm256_set1_epi32((int)x); }
ALWAYS_INLINE Ints i_load(const uint32_t *from) { return _mm256_loadu_si256((const void *)from); }
ALWAYS_INLINE void i_store(uint32_t *to, Ints x) { _mm256_storeu_si256((void *)to, x); }
ALWAYS_INLINE Ints i_add(Ints a, Ints b) { return _mm256_add_epi32(a, b); }
ALWAYS_INLINE Ints i_sub(Ints a, Ints b) { return _mm256_sub_epi32(a, b); }
ALWAYS_INLINE Ints i_mul(Ints a, Ints b) { return _mm256_mullo_epi32(a, b); }
ALWAYS_INLINE Ints i_and(Ints a, Ints b) { return _mm256_and_si256(a, b); }
ALWAYS_INLINE Ints i_or(Ints a, Ints b) { return _mm256_or_si256(a, b); }
ALWAYS_INLINE Ints i_shift_left(Ints x, int bits) { return _mm256_slli_epi32(x, bits); }
ALWAYS_INLINE Ints i_shift_right(Ints x, int bits) { return _mm256_srli_epi32(x, bits); }
ALWAYS_INLINE Bools i_less(Ints a, Ints b) { return f_from_bits(_mm256_cmpgt_epi32(b, a)); }
ALWAYS_INLINE Ints i_floor(Floats x) { return _mm256_cvttps_epi32(_mm256_floor_ps(x)); }

// Packs each half by a table of sixteen shuffles. BMI2's pext would do all eight at once, but takes
// hundreds of cycles on AMD processors before Zen 3.
ALWAYS_INLINE void i_pack(uint32_t *to, Ints x, unsigned bits) {
    static const uint32_t shuffles[16][4] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    Ints order =
        _mm256_loadu2_m128i((const void *)shuffles[bits >> 4], (const void *)shuffles[bits & 15]);
    Ints packed = f_bits(_mm256_permutevar_ps(f_from_bits(x), order));
    _mm_storeu_si128((void *)to, _mm256_castsi256_si128(packed));
    _mm_storeu_si128((void *)(to + _mm_popcnt_u32(bits & 15)), _mm256_extracti128_si256(packed, 1));
}

ALWAYS_INLINE uint32_t lanes_in(unsigned bits) { return (uint32_t)_mm_popcnt_u32(bits); }

// Transposes the 4 by 4 block in each half.
ALWAYS_INLINE void f_transpose_halves(const Floats in[4], Floats out[4]) {
    Floats low01 = _mm256_unpacklo_ps(in[0], in[1]), high01 = _mm256_unpackhi_ps(in[0], in[1]);
    Floats low23 = _mm256_unpacklo_ps(in[2], in[3]), high23 = _mm256_unpackhi_ps(in[2], in[3]);
    out[0] = _mm256_shuffle_ps(low01, low23, 0x44);
    out[1] = _mm256_shuffle_ps(low01, low23, 0xEE);
    out[2] = _mm256_shuffle_ps(high01, high23, 0x44);
    out[3] = _mm256_shuffle_ps(high01, high23, 0xEE);
}

ALWAYS_INLINE void f_gather4(const void *const records[LANES], size_t offset, Floats fields[4]) {
    Floats rows[4];
    for (int i = 0; i < 4; i++)
        rows[i] = _mm256_loadu2_m128((const void *)((const char *)records[i + 4] + offset),
                                     (const void *)((const char *)records[i] + offset));
    f_transpose_halves(rows, fields);
}

ALWAYS_INLINE void f_scatter4(void *const records[LANES], size_t offset, const Floats fields[4]) {
    Floats rows[4];
    f_transpose_halves(fields, rows);
    for (int i = 0; i < 4; i++)
        _mm256_storeu2_m128((void *)((char *)records[i + 4] + offset),
                            (void *)((char *)records[i] + offset), rows[i]);
}

#endif
