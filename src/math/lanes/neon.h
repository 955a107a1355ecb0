// Four lanes of NEON, on arm64. scalar.h says what each operation does.
#ifndef TACTUS_MATH_LANES_NEON_H
#define TACTUS_MATH_LANES_NEON_H

#include <arm_neon.h>

#define LANES 4

typedef float32x4_t Floats;
typedef uint32x4_t Ints;
typedef uint32x4_t Bools;

// Records of mixed types pass through these, so they move bytes, which may alias anything.
ALWAYS_INLINE Floats f_load(const float *from) {
    return vreinterpretq_f32_u8(vld1q_u8((const uint8_t *)from));
}

ALWAYS_INLINE void f_store(float *to, Floats x) {
    vst1q_u8((uint8_t *)to, vreinterpretq_u8_f32(x));
}

ALWAYS_INLINE Ints widen_bytes(const uint8_t *from) {
    uint32_t bytes;
    memcpy(&bytes, from, sizeof bytes);
    uint16x8_t halves = vmovl_u8(vreinterpret_u8_u32(vdup_n_u32(bytes)));
    return vmovl_u16(vget_low_u16(halves));
}

ALWAYS_INLINE Floats f_load_bytes(const uint8_t *from) { return vcvtq_f32_u32(widen_bytes(from)); }

ALWAYS_INLINE Floats f_splat(float x) { return vdupq_n_f32(x); }
ALWAYS_INLINE Floats f_add(Floats a, Floats b) { return vaddq_f32(a, b); }
ALWAYS_INLINE Floats f_sub(Floats a, Floats b) { return vsubq_f32(a, b); }
ALWAYS_INLINE Floats f_mul(Floats a, Floats b) { return vmulq_f32(a, b); }
ALWAYS_INLINE Floats f_div(Floats a, Floats b) { return vdivq_f32(a, b); }
ALWAYS_INLINE Floats f_sqrt(Floats x) { return vsqrtq_f32(x); }
ALWAYS_INLINE Floats f_abs(Floats x) { return vabsq_f32(x); }
ALWAYS_INLINE Ints f_bits(Floats x) { return vreinterpretq_u32_f32(x); }
ALWAYS_INLINE Floats f_from_bits(Ints bits) { return vreinterpretq_f32_u32(bits); }

ALWAYS_INLINE Floats f_flip(Floats x, Floats sign) {
    return f_from_bits(veorq_u32(f_bits(x), vandq_u32(f_bits(sign), vdupq_n_u32(0x80000000u))));
}

ALWAYS_INLINE Bools f_less(Floats a, Floats b) { return vcltq_f32(a, b); }
ALWAYS_INLINE Bools f_at_most(Floats a, Floats b) { return vcleq_f32(a, b); }
ALWAYS_INLINE Floats f_select(Bools which, Floats yes, Floats no) {
    return vbslq_f32(which, yes, no);
}

// NEON's own minimum and maximum put -0 below 0, and treat a NaN alike on either side.
ALWAYS_INLINE Floats f_min(Floats a, Floats b) { return f_select(f_less(a, b), a, b); }
ALWAYS_INLINE Floats f_max(Floats a, Floats b) { return f_select(f_less(b, a), a, b); }

ALWAYS_INLINE Bools b_splat(bool truth) { return vdupq_n_u32(truth ? UINT32_MAX : 0); }
ALWAYS_INLINE Bools b_and(Bools a, Bools b) { return vandq_u32(a, b); }
ALWAYS_INLINE Bools b_or(Bools a, Bools b) { return vorrq_u32(a, b); }
ALWAYS_INLINE Bools b_not(Bools b) { return vmvnq_u32(b); }

ALWAYS_INLINE unsigned b_bits(Bools b) {
    static const uint32_t bit_of_lane[LANES] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(b, vld1q_u32(bit_of_lane)));
}

ALWAYS_INLINE Ints i_splat(uint32_t x) { return vdupq_n_u32(x); }
ALWAYS_INLINE Ints i_load(const uint32_t *from) { return f_bits(f_load((const void *)from)); }
ALWAYS_INLINE void i_store(uint32_t *to, Ints x) { f_store((void *)to, f_from_bits(x)); }
ALWAYS_INLINE Ints i_add(Ints a, Ints b) { return vaddq_u32(a, b); }
ALWAYS_INLINE Ints i_sub(Ints a, Ints b) { return vsubq_u32(a, b); }
ALWAYS_INLINE Ints i_mul(Ints a, Ints b) { return vmulq_u32(a, b); }
ALWAYS_INLINE Ints i_and(Ints a, Ints b) { return vandq_u32(a, b); }
ALWAYS_INLINE Ints i_or(Ints a, Ints b) { return vorrq_u32(a, b); }
ALWAYS_INLINE Ints i_shift_left(Ints x, int bits) { return vshlq_u32(x, vdupq_n_s32(bits)); }
ALWAYS_INLINE Ints i_shift_right(Ints x, int bits) { return vshlq_u32(x, vdupq_n_s32(-bits)); }
ALWAYS_INLINE Ints i_floor(Floats x) { return vreinterpretq_u32_s32(vcvtmq_s32_f32(x)); }

ALWAYS_INLINE Bools i_less(Ints a, Ints b) {
    return vcltq_s32(vreinterpretq_s32_u32(a), vreinterpretq_s32_u32(b));
}

// NEON looks up bytes, and leaves alone those whose places are past its table.
ALWAYS_INLINE Floats f_look_up(const float *table, uint32_t size, const uint8_t *places) {
    const uint8_t *bytes = (const uint8_t *)table;
    uint8x16_t at =
        vreinterpretq_u8_u32(vmlaq_n_u32(vdupq_n_u32(0x03020100), widen_bytes(places), 0x04040404));
    uint8x16_t found = vqtbl4q_u8(vld1q_u8_x4(bytes), at);
    if (size > 16)
        found = vqtbx2q_u8(found, vld1q_u8_x2(bytes + 64), vsubq_u8(at, vdupq_n_u8(64)));
    return vreinterpretq_f32_u8(found);
}

ALWAYS_INLINE void f_transpose(Floats rows[4]) {
    Floats low02 = vzip1q_f32(rows[0], rows[2]), high02 = vzip2q_f32(rows[0], rows[2]);
    Floats low13 = vzip1q_f32(rows[1], rows[3]), high13 = vzip2q_f32(rows[1], rows[3]);
    rows[0] = vzip1q_f32(low02, low13);
    rows[1] = vzip2q_f32(low02, low13);
    rows[2] = vzip1q_f32(high02, high13);
    rows[3] = vzip2q_f32(high02, high13);
}

#include "math/lanes/four.h"

#endif
