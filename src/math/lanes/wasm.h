// Four lanes of WebAssembly SIMD. scalar.h says what each operation does.
#ifndef TACTUS_MATH_LANES_WASM_H
#define TACTUS_MATH_LANES_WASM_H

#include <wasm_simd128.h>

#define LANES 4

typedef v128_t Floats;
typedef v128_t Ints;
typedef v128_t Bools;

// clang 14 merges a load and a splat into one instruction, which it then moves past stores to the
// same place. So every splat goes through this, which hides where a variable came from.
#define HIDE_ORIGIN(x)                                                                             \
    if (!__builtin_constant_p(x))                                                                  \
    __asm__("" : "+r"(x))

ALWAYS_INLINE Floats f_splat(float x) {
    HIDE_ORIGIN(x);
    return wasm_f32x4_splat(x);
}

ALWAYS_INLINE Ints i_splat(uint32_t x) {
    HIDE_ORIGIN(x);
    return wasm_i32x4_splat((int32_t)x);
}

ALWAYS_INLINE Floats f_load(const float *from) { return wasm_v128_load(from); }
ALWAYS_INLINE void f_store(float *to, Floats x) { wasm_v128_store(to, x); }

ALWAYS_INLINE Floats f_load_bytes(const uint8_t *from) {
    v128_t halves = wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(from));
    return wasm_f32x4_convert_i32x4(wasm_u32x4_extend_low_u16x8(halves));
}

ALWAYS_INLINE Floats f_add(Floats a, Floats b) { return wasm_f32x4_add(a, b); }
ALWAYS_INLINE Floats f_sub(Floats a, Floats b) { return wasm_f32x4_sub(a, b); }
ALWAYS_INLINE Floats f_mul(Floats a, Floats b) { return wasm_f32x4_mul(a, b); }
ALWAYS_INLINE Floats f_div(Floats a, Floats b) { return wasm_f32x4_div(a, b); }
ALWAYS_INLINE Floats f_sqrt(Floats x) { return wasm_f32x4_sqrt(x); }
ALWAYS_INLINE Floats f_abs(Floats x) { return wasm_f32x4_abs(x); }
ALWAYS_INLINE Ints f_bits(Floats x) { return x; }
ALWAYS_INLINE Floats f_from_bits(Ints bits) { return bits; }

// On a tie or a NaN, the pseudo-minimum and pseudo-maximum give their first operand.
ALWAYS_INLINE Floats f_min(Floats a, Floats b) { return wasm_f32x4_pmin(b, a); }
ALWAYS_INLINE Floats f_max(Floats a, Floats b) { return wasm_f32x4_pmax(b, a); }

ALWAYS_INLINE Floats f_flip(Floats x, Floats sign) {
    return wasm_v128_xor(x, wasm_v128_and(sign, f_splat(-0.0f)));
}

ALWAYS_INLINE Bools f_less(Floats a, Floats b) { return wasm_f32x4_lt(a, b); }
ALWAYS_INLINE Bools f_at_most(Floats a, Floats b) { return wasm_f32x4_le(a, b); }

ALWAYS_INLINE Floats f_select(Bools which, Floats yes, Floats no) {
    return wasm_v128_bitselect(yes, no, which);
}

ALWAYS_INLINE Bools b_splat(bool truth) { return i_splat(truth ? UINT32_MAX : 0); }
ALWAYS_INLINE Bools b_and(Bools a, Bools b) { return wasm_v128_and(a, b); }
ALWAYS_INLINE Bools b_or(Bools a, Bools b) { return wasm_v128_or(a, b); }
ALWAYS_INLINE Bools b_not(Bools b) { return wasm_v128_not(b); }
ALWAYS_INLINE unsigned b_bits(Bools b) { return (unsigned)wasm_i32x4_bitmask(b); }

ALWAYS_INLINE Ints i_load(const uint32_t *from) { return wasm_v128_load(from); }
ALWAYS_INLINE void i_store(uint32_t *to, Ints x) { wasm_v128_store(to, x); }
ALWAYS_INLINE Ints i_add(Ints a, Ints b) { return wasm_i32x4_add(a, b); }
ALWAYS_INLINE Ints i_sub(Ints a, Ints b) { return wasm_i32x4_sub(a, b); }
ALWAYS_INLINE Ints i_mul(Ints a, Ints b) { return wasm_i32x4_mul(a, b); }
ALWAYS_INLINE Ints i_and(Ints a, Ints b) { return wasm_v128_and(a, b); }
ALWAYS_INLINE Ints i_or(Ints a, Ints b) { return wasm_v128_or(a, b); }
ALWAYS_INLINE Ints i_shift_left(Ints x, int bits) { return wasm_i32x4_shl(x, (uint32_t)bits); }
ALWAYS_INLINE Ints i_shift_right(Ints x, int bits) { return wasm_u32x4_shr(x, (uint32_t)bits); }
ALWAYS_INLINE Bools i_less(Ints a, Ints b) { return wasm_i32x4_lt(a, b); }
ALWAYS_INLINE Ints i_floor(Floats x) { return wasm_i32x4_trunc_sat_f32x4(wasm_f32x4_floor(x)); }

ALWAYS_INLINE Floats f_zip_low(Floats a, Floats b) { return wasm_i32x4_shuffle(a, b, 0, 4, 1, 5); }
ALWAYS_INLINE Floats f_zip_high(Floats a, Floats b) { return wasm_i32x4_shuffle(a, b, 2, 6, 3, 7); }

ALWAYS_INLINE Floats f_look_up(const float *table, uint32_t size, const uint8_t *places) {
    (void)size;
    return wasm_f32x4_make(table[places[0]], table[places[1]], table[places[2]], table[places[3]]);
}

ALWAYS_INLINE void f_transpose(Floats rows[4]) {
    Floats low01 = f_zip_low(rows[0], rows[1]), high01 = f_zip_high(rows[0], rows[1]);
    Floats low23 = f_zip_low(rows[2], rows[3]), high23 = f_zip_high(rows[2], rows[3]);
    rows[0] = wasm_i64x2_shuffle(low01, low23, 0, 2);
    rows[1] = wasm_i64x2_shuffle(low01, low23, 1, 3);
    rows[2] = wasm_i64x2_shuffle(high01, high23, 0, 2);
    rows[3] = wasm_i64x2_shuffle(high01, high23, 1, 3);
}

#include "math/lanes/four.h"

#endif
