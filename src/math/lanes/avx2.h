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

ALWAYS_INLINE Floats f_least(Floats x) {
    x = f_min(x, _mm256_permute2f128_ps(x, x, 1));
    x = f_min(x, _mm256_permute_ps(x, 0x4E));
    return f_min(x, _mm256_permute_ps(x, 0xB1));
}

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

// For each choice of lanes, their numbers in four bits each. Adding a lane below the others moves
// theirs up by one place.
#define ORDERS_1(above) (above), (above) << 4
#define ORDERS_2(above) ORDERS_1(above), ORDERS_1((above) << 4 | 1)
#define ORDERS_3(above) ORDERS_2(above), ORDERS_2((above) << 4 | 2)
#define ORDERS_4(above) ORDERS_3(above), ORDERS_3((above) << 4 | 3)
#define ORDERS_5(above) ORDERS_4(above), ORDERS_4((above) << 4 | 4)
#define ORDERS_6(above) ORDERS_5(above), ORDERS_5((above) << 4 | 5)
#define ORDERS_7(above) ORDERS_6(above), ORDERS_6((above) << 4 | 6)

// BMI2's pext would need no table, but takes hundreds of cycles on AMD processors before Zen 3.
ALWAYS_INLINE void i_pack(uint32_t *to, Ints x, unsigned bits) {
    static const uint32_t orders[256] = {ORDERS_7(0u), ORDERS_7(7u)};
    Ints order =
        _mm256_srlv_epi32(i_splat(orders[bits]), _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
    i_store(to, _mm256_permutevar8x32_epi32(x, order));
}

ALWAYS_INLINE uint32_t lanes_in(unsigned bits) { return (uint32_t)_mm_popcnt_u32(bits); }

ALWAYS_INLINE Floats f_look_up(const float *table, uint32_t size, const uint8_t *places) {
    Ints at = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)places));
    Floats found =
        f_select(f_from_bits(i_shift_left(at, 28)), _mm256_permutevar8x32_ps(f_load(table + 8), at),
                 _mm256_permutevar8x32_ps(f_load(table), at));
    if (size <= 16)
        return found;
    return f_select(f_from_bits(i_shift_left(at, 27)),
                    _mm256_permutevar8x32_ps(f_load(table + 16), at), found);
}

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
