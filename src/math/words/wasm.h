// Two words or eight shorts of WebAssembly SIMD. scalar.h says what each operation does.
#ifndef TACTUS_MATH_WORDS_WASM_H
#define TACTUS_MATH_WORDS_WASM_H

#include <wasm_simd128.h>

#define WORD_LANES 2
#define SHORT_LANES 8

typedef v128_t Words;
typedef v128_t Shorts;

ALWAYS_INLINE Words w_zero(void) { return wasm_i64x2_splat(0); }
ALWAYS_INLINE Words w_load(const uint64_t *from) { return wasm_v128_load(from); }
ALWAYS_INLINE Words w_and(Words a, Words b) { return wasm_v128_and(a, b); }
ALWAYS_INLINE Words w_or(Words a, Words b) { return wasm_v128_or(a, b); }
ALWAYS_INLINE Words w_add(Words a, Words b) { return wasm_i64x2_add(a, b); }

// A shift by 64 would be one by 0, so it is made in two.
ALWAYS_INLINE Words w_straddle(Words low, Words high, int first) {
    return w_or(wasm_u64x2_shr(low, (uint32_t)first),
                wasm_i64x2_shl(wasm_i64x2_shl(high, 1), (uint32_t)(63 - first)));
}

ALWAYS_INLINE bool w_any(Words x) { return wasm_v128_any_true(x); }

// Counts in each byte, and adds neighbours three times.
ALWAYS_INLINE Words w_count(Words x) {
    v128_t quarters = wasm_u16x8_extadd_pairwise_u8x16(wasm_i8x16_popcnt(x));
    v128_t halves = wasm_u32x4_extadd_pairwise_u16x8(quarters);
    return wasm_u64x2_shr(w_add(halves, wasm_i64x2_shl(halves, 32)), 32);
}

ALWAYS_INLINE uint64_t w_sum(Words x) {
    return (uint64_t)wasm_i64x2_extract_lane(x, 0) + (uint64_t)wasm_i64x2_extract_lane(x, 1);
}

ALWAYS_INLINE Shorts s_splat(int16_t x) { return i_splat((uint16_t)x * 0x10001u); }
ALWAYS_INLINE Shorts s_load(const int16_t *from) { return wasm_v128_load(from); }
ALWAYS_INLINE Shorts s_add(Shorts a, Shorts b) { return wasm_i16x8_add(a, b); }
ALWAYS_INLINE Shorts s_min(Shorts a, Shorts b) { return wasm_i16x8_min(a, b); }
ALWAYS_INLINE Shorts s_max(Shorts a, Shorts b) { return wasm_i16x8_max(a, b); }
ALWAYS_INLINE Shorts s_less(Shorts a, Shorts b) { return wasm_i16x8_lt(a, b); }
ALWAYS_INLINE Shorts s_or(Shorts a, Shorts b) { return wasm_v128_or(a, b); }
ALWAYS_INLINE bool s_any(Shorts x) { return w_any(x); }

#endif
